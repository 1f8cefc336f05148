//! Single levels and dates chosen by hand.

use levelwright_plan::Rule;
use serde_json::json;

use crate::support::{PLAN, Sandbox, assert_refused};

const BY_HAND: &str = "board = { goal = 9 }";

#[test]
fn one_edit_changes_one_entry() {
    let mut project = Sandbox::new();
    let edits = [
        ("2", "level = 2\nreroll = 1"),
        ("3", &format!("level = 3\n{BY_HAND}")),
        ("7", "level = 7\nseed = 12345"),
        ("2027-03-01", "date = 2027-03-01\nreroll = 2"),
        ("2027-03-02", "date = 2027-03-02\nboard = { goal = 14 }"),
    ];
    for (place, curation) in edits {
        let before = project.entries();
        project.append(PLAN, &format!("[[curate]]\n{curation}"));
        project.settle();
        assert_eq!(project.changed_since(&before), [place]);
    }
    let entries = project.entries();
    assert_eq!((&entries["7"]["seed"], &entries["3"]["seed"]), (&json!(12345), &json!(null)));
    assert_eq!(entries["2027-03-02"]["stars"]["par"], 5);
    project.replace(PLAN, "reroll = 1", "reroll = 2");
    project.settle();
    assert_eq!(project.changed_since(&entries), ["2"]);
}

#[test]
fn hand_made_boards_get_the_same_proofs() {
    let mut project = Sandbox::new();
    project.rules.steps = vec![2, 3];
    project.settle();
    let mut mirror = project.entries()["8"]["board"].clone();
    project.append(PLAN, "[[curate]]\nlevel = 6\nboard_file = \"boards/mine.json\"");
    project.finds(Rule::LevelsConfig, PLAN, "from the plan's folder");
    mirror["goal"] = json!(-mirror["goal"].as_i64().unwrap());
    let boards = [
        (Rule::Unsolvable, json!({"goal": 1})),
        (Rule::TrivialLevel, json!({"goal": 0})),
        (Rule::BadBoard, json!({"goal": "far"})),
        (Rule::DuplicateLevel, mirror),
    ];
    for (rule, board) in boards {
        project.write("packs/walk/boards/mine.json", board.to_string());
        project.finds(rule, PLAN, "");
        assert_refused(project.generate(), rule, "level 6");
    }
}

#[test]
fn a_curated_slot_needs_no_candidate_of_its_own() {
    let mut project = Sandbox::new();
    project.replace(PLAN, "min_par = 2", "par = [3, 3, 3, 3, 40]");
    project.append(PLAN, &format!("[[curate]]\nlevel = 5\n{BY_HAND}"));
    project.generate().unwrap();
}

#[test]
fn a_human_line_proves_what_search_cannot_and_its_par_is_best_known() {
    let mut project = Sandbox::one_pack(1, "max_nodes = 2");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 12 }");
    project.finds(Rule::StarsUnreachable, PLAN, "give a winning line");
    project.append(PLAN, r#"line = ["3", "3", "3", "2"]"#);
    project.finds(Rule::ProofFailed, PLAN, "correct the line");
    project.replace(PLAN, r#""2"]"#, r#""2", "1"]"#);
    let par = |project: &mut Sandbox| {
        project.settle();
        (project.entries()["1"]["stars"]["par"].clone(), project.proof("1")["par"].take())
    };
    assert_eq!(par(&mut project), (json!(5), json!("best-known")));
    project.replace(PLAN, "max_nodes = 2", "");
    assert_eq!(par(&mut project), (json!(4), json!("proved")));
}

#[test]
fn a_line_that_must_not_win_fails_the_check_when_it_does() {
    let mut project = Sandbox::one_pack(1, "");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 8 }\nmust_not_win = [[\"4\", \"4\"]]");
    project.settle();
    project.rules.steps.push(4);
    assert_eq!(project.finds(Rule::MustNotWin, PLAN, "shortcut").levels, [1]);
}

#[test]
fn an_edited_board_can_keep_its_id() {
    let mut project = Sandbox::new();
    let id = project.id("4");
    project.append(PLAN, &format!("[[curate]]\nlevel = 4\n{BY_HAND}\nsame_as = \"{id}\""));
    project.settle();
    assert_eq!((project.id("4"), &project.entries()["4"]["board"]), (id.clone(), &json!({"goal": 9})));
    assert!(project.proof("4").is_object());
    project.replace(PLAN, &id, &project.id("9"));
    project.finds(Rule::DuplicateLevel, PLAN, "another board");
}

#[test]
fn a_board_with_a_wide_number_is_refused() {
    let mut project = Sandbox::one_pack(1, "");
    project.rules.create = |_, _| json!({"goal": 9, "hash": 1u64 << 40});
    assert_refused(project.generate(), Rule::BadBoard, "wider than 32 bits");
}
