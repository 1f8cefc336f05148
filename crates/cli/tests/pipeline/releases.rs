//! Releases never hurt a player.

use std::collections::BTreeMap;

use levelwright::{Pack, Progress};
use serde_json::{Value, json};

use crate::project::{CONTRACT, PACK_1, PLAN, Project};

fn released() -> Project {
    let project = Project::new("lights-out");
    project.ok("release 1.0");
    project
}

fn changes(project: &Project) -> Vec<String> {
    let diff = project.ok("diff --json").json();
    let changes = diff["games"][0]["changes"].as_array().unwrap().iter().filter(|change| change["kind"] != "golden");
    let place =
        |change: &Value| change.get("level").or(change.get("date")).map_or(String::new(), |place| format!(" {place}"));
    changes.map(|change| format!("{}{}", change["kind"], place(change)).replace('"', "")).collect()
}

/// The packs as a game gets them from an export.
fn exported_packs(project: &Project) -> Vec<Pack> {
    project.ok("export --out shipped");
    let pack = |path: &Value| {
        let file = project.json(&format!("shipped/{}", path.as_str().unwrap()));
        let ids: Vec<_> = file["levels"].as_array().unwrap().iter().map(|level| &level["id"]).collect();
        serde_json::from_value(json!({"id": file["pack"], "starsToUnlock": file["starsToUnlock"], "levels": ids}))
            .unwrap()
    };
    project.json("shipped/manifest.json")["games"][0]["packs"].as_array().unwrap().iter().map(pack).collect()
}

fn place(id: &str, level: u32) -> String {
    format!("[[curate]]\nlevel = {level}\nreleased = \"{id}\"")
}

fn begun(entries: BTreeMap<String, Value>, through: &str) -> Vec<(String, Value)> {
    entries.into_iter().filter(|(place, _)| place.contains('-') && place.as_str() <= through).collect()
}

#[test]
fn the_whole_story_loses_no_star_no_pack_and_no_begun_date() {
    let mut project = released();
    let (first, packs) = (project.entries(), exported_packs(&project));
    let id = |level: u32| first[&level.to_string()]["id"].as_str().unwrap().to_owned();
    let mut save = Progress::default();
    (1..=4).for_each(|level| save.record(&packs, &id(level), 2));
    assert!(save.is_pack_open(&packs[1]));

    // Retuning reaches only new slots.
    project.replace(PLAN, "presses = 3", "presses = 4");
    project.replace(PLAN, "presses = 7", "presses = 9");
    project.replace(PLAN, "2027-06-30", "2027-07-01");
    project.settle();
    assert_eq!(project.changed_since(&first), ["2027-07-01"]);
    assert_eq!(project.entries()["2027-07-01"]["board"]["maxMoves"], 27);

    // Insert at 2, retire 4, swap 7 and 9, replace 10 and one future date, raise a gate.
    project.append(
        PLAN,
        &format!("[[curate]]\nlevel = 2\ninsert = true\n[[retire]]\nid = \"{}\"\nreason = \"dull\"", id(4)),
    );
    project.append(PLAN, &[place(&id(7), 9), place(&id(9), 7)].join("\n"));
    project.append(PLAN, "[[curate]]\nlevel = 10\nreroll = 1");
    project.replace(PLAN, "gate = 5", "gate = 15");
    project.finds("released-changed", PLAN, "unpin");
    project.ok("unpin lights-out 10 --reason ugly");
    project.ok("unpin lights-out 2027-02-01 --reason holiday");
    project.settle();
    let expected = [
        "gate-raised",
        "daily-changed 2027-02-01",
        "replaced 10",
        "retired 4",
        "moved 3",
        "moved 4",
        "moved 7",
        "moved 9",
        "added 2",
        "calendar",
    ];
    assert_eq!(changes(&project), expected);
    project.ok("diff").expect(0, &["since 1.0", "level 4 is retired: dull", "level 9 was level 7", "before", "after"]);
    project.ok("diff --markdown").expect(0, &["### Retired (1)", "- level 4 is retired: dull"]);
    let second = project.entries();
    project.today = "2027-01-20";
    project.ok("release 1.1");

    // The same plan now describes what is released, whatever the tuning.
    project.replace(PLAN, "presses = 4", "presses = 5");
    project.settle();
    assert_eq!((project.changed_since(&second), changes(&project)), (vec![], vec![]));
    project.append(PLAN, &format!("[[retire]]\nid = \"{}\"\nreason = \"too easy\"", id(1)));
    project.settle();
    assert_eq!(changes(&project), ["replaced 1"]);
    project.ok("release 2.0");

    // A player goes from the first release straight to the third.
    let packs = exported_packs(&project);
    assert_eq!((save.total_stars(), save.stars(&project.id("1")), save.stars(&project.id("3"))), (8, 0, 2));
    assert!(
        save.is_pack_open(&packs[1])
            && save.is_level_open(&packs[0], 4)
            && !Progress::default().is_pack_open(&packs[1])
    );
    assert_eq!(begun(project.entries(), "2027-01-21"), begun(first.clone(), "2027-01-21"));
    let manifest = &project.json("shipped/manifest.json")["games"][0];
    assert_eq!(
        (&manifest["release"], &manifest["releases"][0]["packs"][0]["levels"][3]),
        (&json!("2.0"), &json!(id(4)))
    );
}

#[test]
fn release_refuses_a_failing_check_a_pending_golden_and_a_used_name() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "presses = 5", "presses = 6");
    project.run("release 1").expect(1, &["pack-stale", "Nothing was released"]);
    project.ok("generate");
    project.run("release 1").expect(1, &["golden-drift"]);
    assert!(!project.path("contracts/released.json").exists());
    project.ok("accept");
    project.ok("release 1");
    project.run("release 1").expect(1, &["already has a release named `1`"]);
    assert_eq!(project.read("contracts/released.json").lines().filter(|line| line.contains("\"board\"")).count(), 222);
}

#[test]
fn released_changed_guards_entries_packs_and_the_calendar() {
    let project = released();
    project.edit(PACK_1, |pack| pack["levels"][0]["difficulty"] = json!(1));
    assert_eq!(project.finds("released-changed", PACK_1, "restore")["levels"], json!([1]));
    let plan = project.read(PLAN);
    let edits = [
        ("[daily]", "[daily]\nsalt = 7"),
        ("[daily]", "[daily]\nsalt = 7\neffective = 2026-12-26"),
        ("[daily]", "[daily]\nrollover = \"utc\""),
        ("difficulty = 50", "difficulty = 51"),
        ("from = 2026-12-01", "from = 2026-12-02"),
        ("from = 2026-12-01", "from = 2026-12-02\neffective = 2027-03-01"),
        ("until = 2027-06-30", "until = 2027-06-29"),
        ("id = \"further-on\"", "id = \"renamed\""),
    ];
    for (old, new) in edits {
        project.write(PLAN, plan.replace(old, new));
        project.finds("released-changed", PLAN, "");
        project.run("generate").expect(1, &["Nothing was written"]);
    }
}

#[test]
fn daily_settings_change_from_a_future_date() {
    let project = released();
    let before = project.entries();
    project.replace(PLAN, "[daily]", "[daily]\nsalt = 7\nrollover = \"utc\"\neffective = 2027-06-29");
    project.settle();
    assert_eq!(project.changed_since(&before), ["2027-06-29", "2027-06-30"]);
    project.ok("release 1.1");
    project.ok("export --out shipped");
    let daily = &project.json("shipped/manifest.json")["games"][0]["daily"];
    assert_eq!(daily["rolloverChange"], json!({"before": "local", "effective": "2027-06-29"}));
}

#[test]
fn a_date_that_has_begun_anywhere_never_changes() {
    let mut project = released();
    let before = project.entries();
    for date in ["2026-12-01", "2026-12-25", "2026-12-26"] {
        project.run(&format!("unpin lights-out {date} --reason x")).expect(1, &["has begun"]);
    }
    project.ok("unpin lights-out 2026-12-27 --reason x");
    project.append(PLAN, "[[curate]]\ndate = 2026-12-27\nreroll = 1");
    project.settle();
    assert_eq!(project.changed_since(&before), ["2026-12-27"]);
    // The date begins before the change is released.
    project.today = "2026-12-26";
    project.run("release 1.1").expect(1, &["released-changed"]);
    project.run("export --out shipped").expect(1, &["released-changed", "daily 2026-12-27"]);
}

#[test]
fn extending_a_calendar_that_ran_out_writes_what_was_served() {
    let mut project = released();
    project.today = "2027-07-02";
    project.replace(PLAN, "2027-06-30", "2027-12-31");
    project.settle();
    assert_eq!(
        ["2027-07-01", "2027-07-03"].map(|date| project.id(date)),
        ["2026-12-01", "2026-12-03"].map(|date| project.id(date))
    );
    assert_ne!(project.id("2027-07-04"), project.id("2026-12-04"));
    project.ok("release 1.1");
    assert!(project.ok("check --json").findings().is_empty());
}

#[test]
fn a_pack_can_grow_and_shrink_round_its_released_levels() {
    let project = released();
    let before = project.entries();
    let resize = |sizes: [u32; 2], old: &str| {
        project.edit(CONTRACT, |contract| contract["games"][0]["levelsPerPack"] = json!(sizes));
        project.replace(PLAN, old, &format!("levels = {}", sizes[0]));
    };
    resize([6, 5], "levels = 5");
    project.settle();
    assert_eq!((&project.entries()["5"], &project.entries()["7"]), (&before["5"], &before["6"]));
    resize([4, 5], "levels = 6");
    project.finds("released-changed", PLAN, "[[retire]]");
    project.append(PLAN, &format!("[[retire]]\nid = {}\nreason = \"dull\"", before["2"]["id"]));
    project.settle();
    assert_eq!(project.entries()["2"], before["3"]);
}

#[test]
fn a_new_generator_leaves_released_boards_as_they_are() {
    let project = Project::walk(3, "", "");
    project.settle();
    project.ok("release 1.0");
    let before = project.files();
    project.set_rules("def create(seed, difficulty, tuning): return {'goal': 50 + seed % 40}");
    project.settle();
    assert_eq!(project.files()["packs/walk/pack-1.json"], before["packs/walk/pack-1.json"]);
}

#[test]
fn a_rule_change_tells_a_broken_line_from_an_unsolvable_level() {
    const PLAN: &str = "packs/walk/plan.toml";
    let project = Project::walk(2, "", "");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 12 }\n[[curate]]\nlevel = 2\nboard = { goal = 15 }");
    project.settle();
    project.ok("release 1.0");
    project.set_rules("STEPS = [2]");
    assert_eq!(changes(&project), ["unsolvable 2", "line-broken 1"]);
    project.ok("diff").expect(0, &["another exists (par 4 to 6)", "illegal move 1 (`3`)", "level 2 is now unsolvable"]);
    project.ok("generate");
    project.finds("wrong-par", PLAN, "rerate");
    project.finds("unsolvable", PLAN, "[[waive]]");
    project.replace(PLAN, "board = { goal = 12 }", &format!("released = \"{}\"\nrerate = true", project.id("1")));
    project.append(
        PLAN,
        &format!("[[waive]]\nrule = \"unsolvable\"\nid = \"{}\"\nreason = \"mended <soon>\"", project.id("2")),
    );
    project.settle();
    project.ok("verify");
    assert_eq!(changes(&project), ["unsolvable 2", "line-broken 1", "stars-eased 1", "waiver 2"]);
    project.ok("show walk 2 --line").expect(0, &["the stored line has an illegal move 1", "claims {}"]);
    assert_eq!(project.ok("show walk 1 --line --json").json()["par"], "proved");
    project.ok("diff --markdown").expect(0, &[r"mended \<soon\>"]);
    project.ok("release 1.1");
    assert_eq!(changes(&project), [""; 0]);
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
fn an_export_refuses_a_pack_that_lost_a_level() {
    let project = released();
    project.edit(PACK_1, |pack| drop(pack["levels"].as_array_mut().unwrap().remove(1)));
    project.run("export --out shipped").expect(1, &["level-numbering", "released-changed", "Nothing was exported"]);
}

#[test]
fn a_released_daily_is_moved_only_once_unpinned_and_retired_only_before_it_begins() {
    let project = released();
    let (plan, before) = (project.read(PLAN), project.entries());
    let retire =
        |date: &str| project.write(PLAN, format!("{plan}[[retire]]\nid = {}\nreason = \"rude\"", before[date]["id"]));
    retire("2026-12-02");
    project.finds("released-changed", PLAN, "[[waive]]");
    retire("2027-03-03");
    project.settle();
    assert_eq!(project.changed_since(&before), ["2027-03-03"]);
    project.write(PLAN, format!("{plan}[[curate]]\ndate = 2027-03-03\nreleased = {}", before["8"]["id"]));
    project.ok("unpin lights-out 2027-03-03 --reason x");
    assert_eq!(project.finds("released-changed", PLAN, "unpin")["levels"], json!([8]));
}

#[test]
fn the_star_rule_of_a_released_game_is_fixed() {
    let project = Project::walk(1, "", "");
    project.settle();
    project.replace(CONTRACT, "\"par\"", "\"score\"");
    project.run("generate").expect(1, &["engine-reply", "no `score`"]);
    project.replace(CONTRACT, "\"score\"", "\"par\"");
    project.ok("release 1.0");
    project.replace(CONTRACT, "\"par\"", "\"score\"");
    project.finds("released-changed", CONTRACT, "change it back");
}
