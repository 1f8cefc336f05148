//! Hand-made boards of a real game, from a file on disk. Curation's logic is tested in memory, in `levelwright-plan`.

use serde_json::json;

use crate::project::{PLAN, Project};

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
    project.write("packs/lights-out/boards/mine.json", json!({"rows": ["###", "###", "###"]}).to_string());
    project.settle();
    assert_eq!(project.entries()["6"]["stars"]["par"], 5);
}
