//! What an audit says that it checked, and the checks that are asked for by a flag.

use serde_json::{Value, json};

use crate::level_files::{audit, found};
use crate::project::Project;

const WALK: &str = "-- python3 packs/walk/walk.py";

/// A walk, with a file `levels` that holds these.
fn walk(prelude: &str, levels: impl IntoIterator<Item = Value>) -> Project {
    let project = Project::walk(1, prelude, "");
    project.write("levels", levels.into_iter().map(|level| format!("{level}\n")).collect::<String>());
    project
}

fn goals(goals: impl IntoIterator<Item = u32>) -> impl Iterator<Item = Value> {
    goals.into_iter().map(|goal| json!({"board": {"goal": goal}}))
}

fn each(result: &Value, pointer: &str) -> Value {
    result["levels"].as_array().unwrap().iter().map(|row| row.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_par_that_is_neither_proved_nor_refuted_is_a_finding() {
    let project = Project::empty();
    let arguments = "01-unproved-par.jsonl --max-nodes 1000 -- python3 walk3.py";
    let findings = found(&project, arguments);
    assert!(findings == ["wrong-par 1"] || findings == ["unknown 1"], "{findings:?}");
    let unsearched = format!("--prove-nodes 0 {arguments}");
    audit(&project, &unsearched).expect(0, &["warning[unknown]", "not proved to be the shortest", "1 unproved"]);
    audit(&project, &format!("--strict {unsearched}")).expect(1, &["error[unknown]"]);

    project.write("levels", json!({"board": "1..4.4.2..4.4..1", "par": 9}).to_string());
    project
        .run("audit levels --engine sudoku")
        .expect(0, &["par of 9 was not checked", "Unique                1 of 1"]);
}

#[test]
fn a_pass_says_what_it_did_not_check() {
    let project = Project::empty();
    let other_key = "04-par-under-another-key.jsonl --engine lights-out";
    let run = audit(&project, other_key);
    assert!(run.out.contains("No level states a par") && run.out.contains("not used: optimalMoves"), "{}", run.out);
    let result = audit(&project, &format!("--json {other_key}")).json();
    assert_eq!((&result["unused"], &result["notChecked"][0]["check"]), (&json!(["optimalMoves"]), &json!("statedPar")));
    assert_eq!(result["checked"]["parProved"], json!({"passed": 1, "failed": 0, "unknown": 0}));
    assert_eq!(result["checked"]["comparedBy"], "symmetry");

    audit(&project, "05-reordered-pieces.jsonl -- python3 jam.py plain")
        .expect(0, &["Only identical boards were compared"]);
    let run =
        audit(&project, "05-reordered-pieces.jsonl -- python3 jam.py").expect(1, &["duplicate-level", "canonical"]);
    assert!(!run.out.contains("identical"));
}

#[test]
fn unique_shows_the_second_solution() {
    let project = Project::empty();
    audit(&project, "03-two-solutions.jsonl -- python3 nono.py").expect(0, &["Uniqueness was not checked", "--unique"]);
    let asked = "03-two-solutions.jsonl --unique -- python3 nono.py";
    audit(&project, asked).expect(1, &["not-unique", "`#. .#`", "`.# #.`"]);
    assert_eq!(
        each(&audit(&project, &format!("--json {asked}")).json(), "/solutions"),
        json!([[["#.", ".#"], [".#", "#."]]])
    );

    let project = walk("", goals([9]).chain([json!({"board": {"goal": 42}, "moves": "3 ".repeat(14)})]));
    let result = project.run(&format!("audit levels --json --unique --max-nodes 20 {WALK}")).expect(0, &[]).json();
    assert_eq!(each(&result, "/checks/unique"), json!(["passed", "unknown"]));
    project.run(&format!("audit levels --unique --strict --max-nodes 20 {WALK}")).expect(1, &["may have a second"]);

    project.write("levels", json!({"board": {"rows": ["##.", "#..", "..."], "maxMoves": 5}}).to_string());
    project.ok("audit levels --unique --strict --engine lights-out");
}

#[test]
fn a_key_that_forgets_the_solution_proves_no_uniqueness() {
    let prelude = "def start(board): return {'state': '', 'key': 0, 'outcome': 'playing'}
def child(state): return {'move': state[-1], 'state': state, 'key': len(state), 'outcome': 'won' if len(state) == 2 else 'playing'}
def expand(states): return [[child(state + letter) for letter in ('c' if state else 'ab')] for state in states]";
    let run = walk(prelude, goals([0])).run(&format!("audit levels --unique {WALK}"));
    run.expect(0, &["warning[unknown]", "different states that have one key", "`a c`", "`b c`"]);
}

#[test]
fn minimal_names_the_needless_piece() {
    // Each piece moves the goal further off.
    let prelude = "METHODS.append('simpler')
def start(board): return node(0, sum(board))
def simpler(board): return [{'name': f'piece {i + 1}', 'board': board[:i] + board[i + 1:]} for i in range(len(board))]";
    let project = walk(prelude, [json!({"board": [3, 3]}), json!({"board": [8, 1]}), json!({"board": [300, 2]})]);
    let arguments = format!("levels --minimal --max-nodes 30 --no-learn {WALK}");
    project.run(&format!("audit {arguments}")).expect(1, &["not-minimal", "par is still 3 without piece 2"]);
    let result = project.run(&format!("audit --json {arguments}")).json();
    assert_eq!(each(&result, "/checks/minimal"), json!(["passed", "failed", "unknown"]));
    assert_eq!(each(&result, "/needless"), json!([[], ["piece 2"], []]));

    let project = walk("", goals([9]));
    project.run(&format!("audit levels --minimal {WALK}")).expect(0, &["has no `simpler`"]);
    project.run(&format!("audit levels --minimal --strict {WALK}")).expect(1, &[]);
}

#[test]
fn a_stored_solution_is_judged_where_it_is_a_line_of_moves() {
    let project = Project::empty();
    let cases = [
        (json!("rRR"), "passed"),
        (json!(["r", "R", "R"]), "passed"),
        (json!(["rRR", "rlrRR"]), "passed"),
        (json!("rR"), "failed"),
        (json!("lRR"), "failed"),
        (json!(["rRR", "rR"]), "failed"),
        (json!("push the box home"), "unknown"),
        (json!(["#######", "#   @*#", "#######"]), "unknown"),
        (json!(3), "unknown"),
    ];
    let level = |(index, (solution, _)): (usize, &(Value, &str))| {
        format!(
            "{}\n",
            json!({"board": ["#######", "#@ $ .#", "#######", "#".repeat(index % 7), "#".repeat(index / 7)], "solution": solution})
        )
    };
    project.write("levels", cases.iter().enumerate().map(level).collect::<String>());
    let result = audit(&project, "levels --json -- python3 soko.py").json();
    assert_eq!(each(&result, "/checks/answer"), json!(cases.map(|case| case.1)));
    assert_eq!(found(&project, "levels -- python3 soko.py"), ["proof-failed 4", "proof-failed 5", "proof-failed 6"]);

    project.write("levels", json!({"board": {"rows": ["##.", "#..", "..."]}, "solution": "100/000/000"}).to_string());
    project.run("audit levels --engine lights-out").expect(0, &["stored answer was not checked for 1 level"]);
    project.run("audit levels --engine lights-out --strict").expect(1, &["error[unknown]"]);
}

#[test]
fn a_level_that_fails_the_game_spares_the_rest_at_any_number_of_jobs() {
    let prelude = "import time
plain = expand
def expand(states):
    at, goal = states[-1]
    if goal == 5 or goal == 12 and at > 3: sys.exit(3)
    if goal in (7, 8): time.sleep(600)
    if goal == 10: print('x' * (33 << 20))
    return plain(states)";
    let project = walk(prelude, goals(4..16));
    let run = |flags: &str| {
        let run = project.run(&format!("audit levels --json --timeout 8 --report page.html {flags} {WALK}"));
        (run.expect(1, &[]), project.read("page.html"))
    };
    let ((alone, page), (together, same_page)) = (run("--jobs 1"), run("--jobs 4"));
    assert!(alone.out == together.out && page == same_page, "{}\n{}", alone.out, together.out);
    let findings: Vec<String> = alone.findings().iter().map(|it| format!("{} {}", it["rule"], it["line"])).collect();
    assert_eq!(
        findings.join(", ").replace('"', ""),
        "engine-crash 2, engine-timeout 4, engine-timeout 5, engine-oversized 7, engine-crash 9"
    );
    assert_eq!(alone.json()["checked"]["winnable"], json!({"passed": 7, "failed": 0, "unknown": 5}));
}

#[test]
fn a_game_that_hangs_on_every_level_is_not_waited_for_on_each() {
    let prelude = "import time\ndef expand(states):\n    open('hangs', 'a').write('.')\n    time.sleep(600)";
    let project = walk(prelude, goals(1..200));
    project.write("hangs", "");
    let run = project.run(&format!("audit levels --timeout 1 --jobs 2 {WALK}"));
    run.expect(1, &["engine-timeout", "level 1:", "The audit stopped", "1 error"]);
    assert!(project.read("hangs").len() < 10);
}

#[test]
fn the_games_parse_reads_blocks_and_cells_and_may_fail_on_some() {
    let prelude = "METHODS.append('parse')
def parse(text): return {'goal': len(text.replace('\\n', ''))} if 'X' not in text else sys.exit(1)";
    let project = walk(prelude, []);
    for (text, bad_line) in
        [("; A\n>>>\n>>>\n\n; B\n>X>\n\n; C\n>>>>>>>", 6), ("name,board\nA,>>>>>>\nB,X\nC,>>>>>>>", 3)]
    {
        project.write("levels", text);
        let run = project.run(&format!("audit levels --json {WALK}"));
        assert_eq!(
            (each(&run.json(), "/par"), each(&run.json(), "/name")),
            (json!([2, null, 3]), json!(["A", "B", "C"]))
        );
        assert_eq!(run.findings()[0]["line"], bad_line);
    }
    project.write("levels", "X\n\nXX");
    project.run(&format!("audit levels {WALK}")).expect(2, &["engine-crash"]);
}

#[test]
fn a_level_is_printed_before_the_next_is_finished() {
    // The last level's game waits until the first one's line is in the output.
    let prelude = "import time
plain = expand
def expand(states):
    while states[-1][1] == 90 and states[-1][0] > 9 and 'level 1: par 2, proved' not in open('out').read(): time.sleep(0.02)
    return plain(states)";
    let project = walk(
        prelude,
        goals((6..22).chain([90])).map(|mut level| {
            level["board"]["pad"] = "x".repeat(level["board"]["goal"].as_u64().unwrap() as usize).into();
            level
        }),
    );
    project.shell(&format!("levelwright audit levels {WALK} > out")).expect(0, &[]);
    assert!(project.read("out").contains("[17/17] level 17: par 30, proved"));
}

#[test]
fn the_page_has_each_board_its_line_and_the_curve() {
    let project = Project::empty();
    let levels = [
        json!({"name": "</script><b id=x>", "board": {"rows": ["##.", "#..", "..."]}, "par": 4}),
        json!({"board": 7}),
        json!({"board": {"rows": ["###", "###", "###"]}}),
    ];
    project.write("levels", json!(levels).to_string());
    project.run("audit levels --engine lights-out --report page.html").expect(1, &["Wrote page.html"]);
    let page = project.read("page.html");
    for words in ["Par by level", "Level 3: 5", "wrong-par", "Uniqueness was not checked", r#""line":["r1c1"]"#] {
        assert!(page.contains(words), "no `{words}`");
    }
    assert_eq!(page.matches("class=\"tile\"").count(), 3);
    assert!(!page.contains("<b id=x>") && !page.contains("src=") && !page.contains("https://"));
    project.run("audit levels --engine lights-out --report levels").expect(2, &["left alone"]);
}
