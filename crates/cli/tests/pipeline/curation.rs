//! Single levels and dates chosen by hand.

use serde_json::json;

use crate::project::{PLAN, PROOFS, Project};

const CORNERS: &str = r##"board = { rows = ["#.#", "...", "#.#"] }"##;
const WALK_PLAN: &str = "packs/walk/plan.toml";

#[test]
fn one_edit_changes_one_entry() {
    let project = Project::new("lights-out");
    let edits = [
        ("2", "level = 2\nreroll = 1"),
        ("3", &format!("level = 3\n{CORNERS}")),
        ("7", "level = 7\nseed = 12345"),
        ("2027-03-01", "date = 2027-03-01\nreroll = 2"),
        ("2027-03-02", "date = 2027-03-02\nboard = { rows = [\"###\", \"###\", \"###\"] }"),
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
    let project = Project::new("lights-out");
    project.append(PLAN, "[[curate]]\nlevel = 6\nboard_file = \"boards/mine.json\"");
    project.finds("levels-config", PLAN, "from the plan's folder");
    let mut mirror = project.entries()["8"]["board"].clone();
    mirror["rows"].as_array_mut().unwrap().reverse();
    let boards = [
        ("unsolvable", json!({"rows": ["#...", "....", "....", "...."]})),
        ("trivial-level", json!({"rows": ["..", ".."]})),
        ("bad-board", json!({"rows": ["#?"]})),
        ("duplicate-level", mirror),
    ];
    for (rule, board) in boards {
        project.write("packs/lights-out/boards/mine.json", board.to_string());
        project.finds(rule, PLAN, "");
        project.run("generate").expect(1, &[rule, "level 6", "Nothing was written"]);
    }
}

#[test]
fn a_curated_slot_needs_no_candidate_of_its_own() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "min_par = 2", "par = [3, 3, 3, 3, 40]");
    project.append(PLAN, &format!("[[curate]]\nlevel = 5\n{CORNERS}"));
    project.ok("generate");
}

#[test]
fn a_human_line_proves_what_search_cannot_and_its_par_is_best_known() {
    let project = Project::walk(1, "", "max_nodes = 2");
    project.append(WALK_PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 12 }");
    project.finds("stars-unreachable", WALK_PLAN, "give a winning line");
    project.append(WALK_PLAN, r#"line = ["3", "3", "3", "2"]"#);
    project.finds("proof-failed", WALK_PLAN, "correct the line");
    project.replace(WALK_PLAN, r#""2"]"#, r#""2", "1"]"#);
    let par = || {
        project.settle();
        let shown = project.ok("show walk 1 --line --json").json();
        (shown["stars"]["par"].clone(), shown["par"].clone())
    };
    assert_eq!(par(), (json!(5), json!("best-known")));
    project.replace(WALK_PLAN, "max_nodes = 2", "");
    assert_eq!(par(), (json!(4), json!("proved")));
}

#[test]
fn a_line_that_must_not_win_fails_the_check_when_it_does() {
    let project = Project::walk(1, "", "");
    project.append(WALK_PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 8 }\nmust_not_win = [[\"4\", \"4\"]]");
    project.settle();
    project.set_rules("STEPS.append(4)");
    assert_eq!(project.finds("must-not-win", WALK_PLAN, "shortcut")["levels"], json!([1]));
}

#[test]
fn an_edited_board_can_keep_its_id() {
    let project = Project::new("lights-out");
    let id = project.id("4");
    project.append(PLAN, &format!("[[curate]]\nlevel = 4\n{CORNERS}\nsame_as = \"{id}\""));
    project.settle();
    assert_eq!((project.id("4"), &project.entries()["4"]["board"]["rows"][0]), (id.clone(), &json!("#.#")));
    assert!(project.json(PROOFS)["proofs"][&id].is_object());
    project.replace(PLAN, &id, &project.id("9"));
    project.finds("duplicate-level", PLAN, "another board");
}

#[test]
fn a_board_with_a_wide_number_is_refused() {
    let project = Project::walk(1, "def create(seed, difficulty, tuning): return {'goal': 9, 'hash': 2**40}", "");
    project.run("generate").expect(1, &["wider than 32 bits"]);
}
