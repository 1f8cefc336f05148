//! Hints through the pipe: what they save, and how a lie is caught.

use levelwright::ShareCode;
use serde_json::{Value, json};

use crate::project::{Project, Run};

const PLAN: &str = "packs/walk/plan.toml";

/// Two walkers must both reach the goal, a step forward or back at a time. A test adds its hints to `HINTS`.
const TWO_WALKERS: &str = r#"
HINTS, FIELDS = {}, None
def hello(protocol):
    return {"protocol": 1, "methods": METHODS, "fields": list(HINTS) if FIELDS is None else FIELDS}
def node(a, b, goal):
    outcome = "won" if a == b == goal else "lost" if min(a, b) < 0 or max(a, b) > goal else "playing"
    return {"state": [a, b, goal], "outcome": outcome, **{name: hint(a, b, goal) for name, hint in HINTS.items()}}
def start(board):
    return node(0, 0, board["goal"])
MOVES = {"a+": (1, 0), "a-": (-1, 0), "b+": (0, 1), "b-": (0, -1)}
def expand(states):
    return [[{"move": move, **node(a + x, b + y, goal)} for move, (x, y) in MOVES.items()] for a, b, goal in states]
"#;
const MIN_MOVES: &str = "HINTS['minMoves'] = lambda a, b, goal: 2 * goal - a - b";
const TOO_HIGH: &str = "HINTS['minMoves'] = lambda a, b, goal: 3 * (2 * goal - a - b)";

fn walkers(hints: &str, plan: &str) -> Project {
    Project::walk(1, &format!("{TWO_WALKERS}{hints}"), plan)
}

/// Audits one level, whose par is 40.
fn audit(hints: &str, flags: &str) -> Run {
    let project = walkers(hints, "");
    project.write("level.jsonl", r#"{"board": {"goal": 20}}"#);
    project.run(&format!("audit level.jsonl --json --no-learn {flags} -- python3 packs/walk/walk.py"))
}

fn row(hints: &str, flags: &str) -> Value {
    audit(hints, flags).expect(0, &[]).json()["levels"][0].take()
}

#[test]
fn hints_that_proofs_trust_prove_the_same_par_with_fewer_nodes() {
    let nodes = |hints| {
        let row = row(hints, "");
        assert_eq!((&row["par"], &row["certainty"], &row["lowerBound"]), (&json!(40), &json!("proved"), &json!(40)));
        row["nodes"].as_u64().unwrap()
    };
    let plain = nodes("");
    assert!(nodes("HINTS['symmetryKey'] = lambda a, b, goal: sorted([a, b])") < plain * 2 / 3);
    assert!(nodes(MIN_MOVES) < plain / 2);
}

#[test]
fn a_distance_finds_a_win_and_proves_nothing() {
    let flags = "--max-nodes 200 --prove-nodes 0";
    assert_eq!(row("", flags)["verdict"], "unknown");
    let guided = row("HINTS['distance'] = lambda a, b, goal: -a - b", flags);
    assert_eq!((&guided["par"], &guided["certainty"]), (&json!(40), &json!("best-known")));
    let misled = row("HINTS['distance'] = lambda a, b, goal: a * 1000 - b", "");
    assert_eq!((&misled["par"], &misled["certainty"]), (&json!(40), &json!("proved")));
}

#[test]
fn fields_that_hello_does_not_name_are_ignored() {
    let lies = format!("{TOO_HIGH}\nHINTS['symmetryKey'] = HINTS['distance'] = lambda a, b, goal: 'x'");
    let plain = row("", "");
    for fields in ["[]", "['glitter']", "'minMoves'"] {
        assert_eq!(row(&format!("{lies}\nFIELDS = {fields}"), ""), plain);
    }
    audit(&format!("{lies}\nFIELDS = ['distance']"), "").expect(1, &["engine-reply", "`distance`", "no number"]);
}

#[test]
fn a_plan_with_no_search_table_reads_no_hint() {
    let [plain, hinted] = ["", TOO_HIGH].map(|hints| walkers(hints, ""));
    plain.settle();
    hinted.settle();
    assert_eq!(hinted.entries(), plain.entries());
}

#[test]
fn min_moves_that_are_too_high_are_an_error_that_shows_the_position() {
    let words = ["engine-hint", "`minMoves` as 3", "won in 1 move", "the position: ["];
    audit(TOO_HIGH, "").expect(1, &words);
    walkers(TOO_HIGH, "[search]").run("generate").expect(1, &words);
}

#[test]
fn a_symmetry_key_that_joins_unlike_positions_is_an_error() {
    let lie = "HINTS['symmetryKey'] = lambda a, b, goal: [a // 2 + a % 2, b]";
    audit(lie, "").expect(1, &["engine-key", "gives two states one key"]);
}

#[test]
fn one_key_for_every_position_is_never_unsolvable() {
    for name in ["key", "symmetryKey"] {
        let hint = format!("HINTS['{name}'] = lambda a, b, goal: ''");
        let run = audit(&hint, "").expect(1, &["engine-key"]);
        assert!(!run.out.contains("unsolvable"), "{}", run.out);
        walkers(&hint, "[search]").run("generate").expect(1, &["engine-key"]);
    }
}

#[test]
fn a_line_from_solve_is_replayed_and_improved_on() {
    let solve = |moves: &str| format!("METHODS.append('solve')\ndef solve(board): return {moves}");
    let roundabout = solve("{'moves': ['a+', 'a-'] + ['a+', 'b+'] * board['goal']}");
    let taken = row(&roundabout, "--max-nodes 1 --prove-nodes 0");
    assert_eq!((&taken["verdict"], &taken["certainty"]), (&json!("solved"), &json!("best-known")));
    let improved = row(&roundabout, "");
    assert_eq!((&improved["par"], &improved["certainty"]), (&json!(40), &json!("proved")));

    let wrong = solve("{'moves': ['a+']}");
    audit(&wrong, "--max-nodes 1").expect(0, &["\"unknown\"", "the game's own `solve`"]);
    for useless in [wrong, solve("None")] {
        assert_eq!(row(&useless, "")["par"], 40);
    }
}

#[test]
fn identity_makes_ids_under_search_and_in_an_audit_but_never_in_an_older_plan() {
    let identity = "METHODS.append('identity')\ndef identity(board): return {'goal': board['goal']}";
    for (plan, keeps_its_id) in [("[search]", true), ("", false)] {
        let project = Project::walk(1, identity, plan);
        project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 9, title = \"Dawn\" }");
        project.settle();
        let id = project.id("1");
        project.replace(PLAN, "Dawn", "Dusk");
        project.settle();
        assert_eq!((project.id("1") == id, &project.entries()["1"]["board"]["title"]), (keeps_its_id, &json!("Dusk")));
    }
    for (prelude, status) in [(identity, 1), ("", 0)] {
        let project = Project::walk(1, prelude, "");
        project.write("levels.json", r#"[{"board": {"goal": 9, "title": "A"}}, {"board": {"goal": 9, "title": "B"}}]"#);
        let run = project.run("audit levels.json -- python3 packs/walk/walk.py").expect(status, &[]);
        assert_eq!(run.out.contains("duplicate-level"), status == 1);
    }
}

#[test]
fn triage_uses_the_hints() {
    for (hints, verdict) in [("", "unknown"), (MIN_MOVES, "winnable")] {
        let project = walkers(hints, "max_nodes = 100\n[search]\nlearn = false");
        let line = json!(["a+", "b+"].repeat(20));
        project.append(PLAN, &format!("[[curate]]\nlevel = 1\nboard = {{ goal = 20 }}\nline = {line}"));
        project.ok("generate");
        let code = ShareCode::new("walk", project.id("1"), ["a+", "a+", "a-"]);
        let triage = project.ok(&format!("triage {code} --json")).json();
        assert_eq!(triage["verdict"], verdict);
        assert_eq!(triage["line"].as_array().map(Vec::len), if hints.is_empty() { None } else { Some(39) });
        let on_the_stored_line = ShareCode::new("walk", project.id("1"), ["a+", "b+"]);
        let triage = project.ok(&format!("triage {on_the_stored_line} --json")).json();
        assert_eq!((&triage["verdict"], triage["line"].as_array().map(Vec::len)), (&json!("winnable"), Some(38)));
    }
}
