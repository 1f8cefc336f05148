//! What the release commands print, write and exit with. Their logic is tested in memory, in `levelwright-plan`.

use crate::project::{CONTRACT, PACK_1, PLAN, Project};

fn released() -> Project {
    let project = Project::small();
    project.ok("release 1.0");
    project
}

#[test]
fn diff_reviews_the_changes_as_text_markdown_and_json() {
    let project = released();
    let (fourth, seventh, ninth) = (project.id("4"), project.id("7"), project.id("9"));
    project.append(
        PLAN,
        &format!("[[curate]]\nlevel = 2\ninsert = true\n[[retire]]\nid = \"{fourth}\"\nreason = \"dull\""),
    );
    project.append(
        PLAN,
        &format!("[[curate]]\nlevel = 9\nreleased = \"{seventh}\"\n[[curate]]\nlevel = 7\nreleased = \"{ninth}\""),
    );
    project.ok("unpin lights-out 10 --reason ugly");
    project.append(PLAN, "[[curate]]\nlevel = 10\nreroll = 1");
    project.ok("diff").expect(0, &["since 1.0", "level 4 is retired: dull", "level 9 was level 7", "before", "after"]);
    project.ok("diff --markdown").expect(0, &["### Retired (1)", "- level 4 is retired: dull"]);
    let gravest = project.ok("diff --json").json()["games"][0]["changes"][0].take();
    assert_eq!((gravest["kind"].as_str(), gravest["level"].as_u64()), (Some("replaced"), Some(10)));
}

#[test]
fn a_refused_release_writes_no_lock() {
    let project = Project::small();
    project.replace(PLAN, "presses = 5", "presses = 6");
    project.run("release 1").expect(1, &["pack-stale", "Nothing was released"]);
    project.ok("generate");
    project.run("release 1").expect(1, &["golden-drift"]);
    assert!(!project.path("contracts/released.json").exists());
}

#[test]
fn a_command_that_would_change_a_release_says_what_it_left_undone() {
    let project = released();
    project.edit(PACK_1, |pack| drop(pack["levels"].as_array_mut().unwrap().remove(1)));
    project.run("export --out shipped").expect(1, &["level-numbering", "released-changed", "Nothing was exported"]);
    project.replace(PLAN, "[daily]", "[daily]\nsalt = 7");
    project.finds("released-changed", PLAN, "effective");
    project.run("generate").expect(1, &["Nothing was written"]);
}

#[test]
fn the_day_after_today_has_begun_somewhere() {
    let project = released();
    project.run("unpin lights-out 2026-12-26 --reason x").expect(1, &["has begun"]);
    project.ok("unpin lights-out 2026-12-27 --reason x");
}

#[test]
fn a_waived_level_is_shown_with_its_broken_line_and_its_reason_as_text() {
    const PLAN: &str = "packs/walk/plan.toml";
    let project = Project::walk(1, "", "");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 15 }");
    project.settle();
    assert_eq!(project.ok("show walk 1 --line --json").json()["par"], "proved");
    project.ok("release 1.0");
    project.set_rules("STEPS = [2]");
    project.append(
        PLAN,
        &format!("[[waive]]\nrule = \"unsolvable\"\nid = \"{}\"\nreason = \"mended <soon>\"", project.id("1")),
    );
    project.settle();
    project.ok("verify");
    project.ok("show walk 1 --line").expect(0, &["the stored line has an illegal move 1", "claims {}"]);
    project.ok("diff --markdown").expect(0, &[r"mended \<soon\>"]);
}

#[test]
fn an_export_has_checksums_no_proofs_and_respects_other_files() {
    let project = Project::new("lights-out");
    project.write("shipped/mine.txt", "mine");
    project.ok("export --out shipped");
    project.replace(PLAN, "from = 2026-12-01", "from = 2027-01-01");
    project.settle();
    project.ok("export --out shipped");
    let manifest = project.json("shipped/manifest.json");
    let listed: Vec<&String> = manifest["sha256"].as_object().unwrap().keys().collect();
    let files = project.files();
    let shipped: Vec<&str> = files.keys().filter_map(|path| path.strip_prefix("shipped/")).collect();
    assert_eq!(
        shipped.iter().filter(|path| !["manifest.json", "mine.txt"].contains(path)).collect::<Vec<_>>(),
        listed.iter().collect::<Vec<_>>()
    );
    assert!(
        shipped.contains(&"mine.txt") && !shipped.iter().any(|path| path.contains("proofs") || path.contains("2026"))
    );
    project.write("site/manifest.json", "{}");
    project.run("export --out site").expect(1, &["not from an earlier export"]);
}

#[test]
fn an_adapter_with_no_score_cannot_take_the_score_rule() {
    let project = Project::walk(1, "", "");
    project.replace(CONTRACT, "\"par\"", "\"score\"");
    project.run("generate").expect(1, &["engine-reply", "no `score`"]);
}
