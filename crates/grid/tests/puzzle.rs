//! The document, the checker's words, and the solver's limits.

use std::cell::Cell;

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{Options, Solver, Stop, Verdict, solve};

fn small(members: &str) -> Result<Puzzle, String> {
    Puzzle::from_json(&format!(r#"{{"size":4,"regions":"boxes"{members}}}"#)).map_err(|error| error.to_string())
}

fn digits(text: &str) -> Vec<u8> {
    text.chars().filter_map(levelwright_grid::digit_of_char).collect()
}

#[test]
fn malformed_documents_name_the_place_and_the_cause() {
    for (members, expected) in [
        (r#","format":2,"novelty":1"#, "format: 2 is newer"),
        (r#","givns":[]"#, "unknown field `givns`"),
        (r#","givens":["5...","....","....","...."]"#, "givens: r1c1 holds 5"),
        (r#","givens":["...","....","....","...."]"#, "row 1 has 3 characters"),
        (r#","rules":[{"type":"killer","cells":["r1c5"]}]"#, "rule 1 (killer): r1c5 is outside"),
        (r#","rules":[{"type":"killer","cells":["r1c1"],"total":3}]"#, "unknown field `total`"),
        (r#","rules":[{"type":"xv","cells":["r1c1","r2c2"],"sum":5}]"#, "do not share an edge"),
        (r#","rules":[{"type":"anti-king","false":true}]"#, "only a local clue can be false"),
        (r#","rules":[{"type":"extra-region","cells":["r1c1"],"false":true}]"#, "only a local clue can be false"),
        (r#","fog":{"radius":1}"#, "needs a stored solution"),
        (r#","solution":["1234","2143","3412","4321"]"#, "solution: it breaks a rule: box 1 repeats 1"),
        (r#","progress":{"colours":{"r1c1":[9]}}"#, "progress: r1c1 has colour 9"),
        (r#","drawings":[{"shape":"circle","centre":[1,1],"radius":1,"fill":"url(#x)"}]"#, "is not a colour"),
        (r#","drawings":[{"shape":"circle","centre":[1e9,1],"radius":1}]"#, "drawing 1: a point is over"),
    ] {
        let error = small(members).unwrap_err();
        assert!(error.contains(expected), "{members}: {error}");
    }
}

#[test]
fn identity_ignores_presentation_and_the_order_of_rules() {
    let (odd, even) = (r#"{"type":"odd","cell":"r1c1"}"#, r#"{"type":"even","cell":"r1c2"}"#);
    let plain = small(&format!(r#","rules":[{odd},{even}]"#)).unwrap();
    let dressed =
        r#","metadata":{"title":"A"},"solution":["1234","3412","2143","4321"],"progress":{"centre":{"r1c1":[1]}}"#;
    assert_eq!(small(&format!(r#","rules":[{even},{odd}]{dressed}"#)).unwrap().identity(), plain.identity());
    assert_ne!(small(&format!(r#","rules":[{odd}]"#)).unwrap().identity(), plain.identity());
    assert_eq!(plain.identity().get("format"), None);
}

#[test]
fn violations_name_the_rule_and_its_cells() {
    for (rule, grid, message) in [
        (
            r#""skyscraper","side":"top","line":4,"count":3"#,
            "...1 ...2 ...3 ...4",
            "column 4 sees 4, clue says 3 (from the top)",
        ),
        (r#""killer","cells":["r1c2","r2c3"]"#, ".1.. ..1. .... ....", "the cage at r1c2 repeats 1 in r1c2 and r2c3"),
        (
            r#""killer","cells":["r1c1","r1c2"],"sum":4"#,
            "12.. .... .... ....",
            "the cage at r1c1 adds up to 3, clue says 4",
        ),
        (
            r#""odd","cell":"r1c1","false":true"#,
            "1... .... .... ....",
            "the odd mark on r1c1 must be false, but it holds",
        ),
    ] {
        let violations = small(&format!(r#","rules":[{{"type":{rule}}}]"#)).unwrap().check(&digits(grid));
        assert!(matches!(&violations[..], [only] if only.message == message && only.clue == Some(0)), "{violations:?}");
    }
}

#[test]
fn towers_behind_a_gap_are_no_violation() {
    let puzzle = small(r#","rules":[{"type":"skyscraper","side":"left","line":1,"count":1}]"#).unwrap();
    assert_eq!(puzzle.check(&digits(".123 .... .... ....")), []);
}

#[test]
fn limits_budgets_and_cancelling_never_give_a_false_verdict() {
    for regions in ["boxes", "none"] {
        let puzzle = Puzzle::from_json(&format!(r#"{{"size":9,"regions":"{regions}"}}"#)).unwrap();
        let two = solve(&puzzle, &Options::default());
        assert_eq!((two.verdict(), two.stop), (Verdict::Ambiguous, Stop::Limit));
        assert!(two.solutions[0] != two.solutions[1] && two.solutions.iter().all(|it| puzzle.is_solved_by(it)));
        assert_ne!(solve(&puzzle, &Options::default().reversed(true)).solutions, two.solutions);
        assert_eq!(solve(&puzzle, &Options::default().limit(1)).verdict(), Verdict::Unknown);

        let mut solver = Solver::new(&puzzle);
        let starved = solver.solve(&puzzle.givens, &Options::default().max_nodes(3));
        assert_eq!((starved.verdict(), starved.stop, starved.nodes), (Verdict::Unknown, Stop::Budget, 3));
        let calls = Cell::new(0);
        let third_call = |_| calls.replace(calls.get() + 1) == 2;
        assert_eq!(
            solver.solve(&puzzle.givens, &Options::default().limit(u64::MAX).cancel(&third_call)).stop,
            Stop::Cancelled
        );
        assert_eq!(solver.solve(&puzzle.givens, &Options::default()), two, "an earlier search left a trace");
    }
}

#[test]
fn the_published_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/puzzle.schema.json");
    let schema = format!("{:#}\n", Puzzle::schema());
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == schema, "run this test with UPDATE_SCHEMA=1");
}
