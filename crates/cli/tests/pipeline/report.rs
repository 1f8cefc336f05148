//! The report's content.

use crate::project::{PLAN, Project};

#[test]
fn the_report_has_every_board_and_what_changed() {
    let project = Project::new("lights-out");
    project.ok("release 1.0");
    project.ok("unpin lights-out 9 --reason dull");
    project.append(PLAN, "[[curate]]\nlevel = 9\nboard = { rows = [\".#.\", \"...\", \".#.\"] }");
    project.ok("report --runs 3");
    let page = project.read("report.html");
    for words in
        ["Measured par", "3 runs", "✓ opens", "June 2027", "since 1.0", "level 9 is a new board", "<b>before</b>"]
    {
        assert!(page.contains(words), "no `{words}`");
    }
    assert_eq!(page.matches("\"edits\":[[").count(), 10 + 212);
    assert!(!page.contains("src=") && !page.contains("https://"));
}

#[test]
fn an_outside_games_text_stays_text() {
    let describe =
        "METHODS.append('describe')\ndef describe(board, moves): return f'</script><b id=x>{len(moves)} steps'";
    let project = Project::walk(2, describe, "");
    project.write("packs/walk/names/en.json", r#"{"walk.pack-name.1": "<b id=x>"}"#);
    project.ok("report --runs 2 --out pages/walk.html");
    let page = project.read("pages/walk.html");
    assert!(page.contains(r"\u003cb id=x>0 steps") && page.contains("&lt;b id=x&gt;") && !page.contains("<b id=x>"));
}

#[test]
fn a_broken_line_is_shown_as_far_as_it_plays_and_no_plan_is_overwritten() {
    let describe =
        "METHODS.append('describe')\ndef describe(board, moves): return str([STEPS.index(int(m)) for m in moves])";
    let project = Project::walk(1, describe, "");
    project.settle();
    project.ok("release 1.0");
    project.set_rules(&format!("{describe}\nSTEPS = [1]"));
    project.ok("report --runs 1");
    assert!(project.read("report.html").contains("no longer plays"));
    project.run("report --out packs/walk/plan.toml").expect(2, &["left alone"]);
    project.write("index.html", "<h1>Mine</h1>");
    project.run("report --out index.html").expect(2, &["left alone"]);
}
