//! `audit`, on levels that were made elsewhere.

use serde_json::{Value, json};

use crate::project::Project;

fn level(rows: &str) -> Value {
    json!({"board": {"rows": rows.split(' ').collect::<Vec<_>>()}})
}

fn lines(levels: &[Value]) -> String {
    levels.iter().map(|level| format!("{level}\n")).collect()
}

fn summary(project: &Project, arguments: &str) -> Vec<String> {
    let findings = project.run(&format!("audit --json {arguments}")).findings();
    findings.iter().map(|it| format!("{} {}", it["rule"].as_str().unwrap(), it["levels"])).collect()
}

#[test]
fn each_fault_is_found_by_position_in_any_layout() {
    let project = Project::empty();
    let mut levels =
        ["### ### ###", "#.# ... #.#", "#... .... .... ....", "##. #.. ...", ".. ..", "... ..# .##"].map(level);
    (levels[1]["par"], levels[0]["moves"], levels[2]["name"]) = (json!(6), json!(["r1c1"]), json!("Corner"));
    let expected = [
        "proof-failed [1]",
        "wrong-par [2]",
        "unsolvable [3]",
        "duplicate-level [4,6]",
        "trivial-level [5]",
        "par-curve [4]",
        "par-curve [6]",
    ];
    let as_saved =
        format!("\u{FEFF}My levels\r\n\r\n{}\r\n", lines(&levels).replace('\n', "\r\n").replace("board", "Board"));
    let fenced = format!("```json\n{}```", lines(&levels));
    let in_an_object = json!({"levels": levels}).to_string();
    let capitalised = json!({"Format": 1, "Levels": levels}).to_string();
    for text in [lines(&levels), format!("{:#}", json!(levels)), fenced, in_an_object, capitalised, as_saved] {
        project.write("levels", text);
        assert_eq!(summary(&project, "levels --engine lights-out"), expected);
    }
    project.run("audit levels --engine lights-out").expect(1, &["level 3 (Corner)", "levels:5", "parity"]);
}

#[test]
fn an_unreadable_level_or_file_names_its_line() {
    let project = Project::empty();
    project.write("levels", lines(&[level("##"), json!({"bord": 1})]));
    project.run("audit levels --engine lights-out").expect(1, &["bad-board", "levels:2", "is `bord` meant"]);
    project.run("audit nowhere --engine lights-out").expect(2, &["cannot read nowhere"]);
}

#[test]
fn out_of_budget_is_unknown_and_a_shorter_line_is_a_wrong_par() {
    let project = Project::walk(1, "", "");
    project.write(
        "levels",
        lines(&[json!({"board": {"goal": 30}}), json!({"board": {"goal": 9}, "par": 4, "moves": "3 3 3"})]),
    );
    let found = summary(&project, "levels --max-nodes 2 -- python3 packs/walk/walk.py");
    assert_eq!(found, ["wrong-par [2]", "unknown [1]"]);
}

#[test]
fn a_baseline_lets_only_new_findings_fail() {
    let project = Project::empty();
    let (old, new) = (level("#... .... .... ...."), level(".#.. .... .... ...."));
    project.write("levels", lines(std::slice::from_ref(&old)));
    project.ok("audit levels --engine lights-out --write-baseline known.json");
    project.write("levels", lines(&[level("### ### ###"), old.clone()]));
    project.ok("audit levels --engine lights-out --baseline known.json");
    project.write("levels", lines(&[new, old]));
    assert_eq!(summary(&project, "levels --engine lights-out --baseline known.json"), ["unsolvable [1]"]);
    project.run("audit levels --engine lights-out --write-baseline levels").expect(2, &["not a baseline"]);
}

#[test]
fn grid_engines_take_puzzle_files_and_show_where_two_solutions_differ() {
    let project = Project::empty();
    let puzzles = ["12343412214343..", "1.3.3.1.21434321", "11.............."];
    let as_boards = puzzles.map(|puzzle| json!({"board": puzzle}));
    for text in [puzzles.join("\n"), lines(&as_boards)] {
        project.write("levels", text);
        assert_eq!(summary(&project, "levels --engine sudoku"), ["not-unique [2]", "unsolvable [3]"]);
    }
    project.run("audit levels --engine sudoku").expect(1, &["r1c2"]);
}

#[test]
fn pieces_listed_in_another_order_are_duplicates() {
    let project =
        Project::walk(1, "METHODS.append('canonical')\ndef canonical(board): return str(sorted(board['pieces']))", "");
    project.write(
        "levels",
        lines(&[[1, 2], [1, 3], [2, 1]].map(|pieces| json!({"board": {"goal": 9, "pieces": pieces}}))),
    );
    assert_eq!(summary(&project, "levels -- python3 packs/walk/walk.py"), ["duplicate-level [1,3]"]);
}

#[test]
fn a_board_may_write_its_integers_with_a_point() {
    let project = Project::empty();
    project.write("levels", json!({"board": {"rows": ["##.", "#..", "..."], "maxMoves": 3.0}, "par": 1.0}).to_string());
    project.ok("audit levels --engine lights-out");
}

#[test]
fn a_sudoku_is_no_skyline_level() {
    let project = Project::empty();
    project.write("levels", "1..4.4.2..4.4..1");
    project.ok("audit levels --engine sudoku");
    project.run("audit levels --engine skyline").expect(1, &["bad-board", "use the `sudoku` engine"]);
}
