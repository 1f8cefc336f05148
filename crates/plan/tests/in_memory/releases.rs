//! Releases never hurt a player.

use std::collections::BTreeMap;

use jiff::civil::date;
use levelwright_engine::{Pack, Progress};
use levelwright_plan::{CONTRACT, ChangeKind, Rule};
use serde_json::{Value, json};

use crate::support::{LOCK, PACK_1, PLAN, Sandbox, assert_refused};

fn changes(project: &Sandbox) -> Vec<String> {
    let changes = project.diff().into_iter().filter(|change| change.kind != ChangeKind::Golden).map(|it| json!(it));
    let place =
        |change: &Value| change.get("level").or(change.get("date")).map_or(String::new(), |place| format!(" {place}"));
    changes.map(|change| format!("{}{}", change["kind"], place(&change)).replace('"', "")).collect()
}

#[track_caller]
fn assert_diff_says(project: &Sandbox, phrases: &[&str]) {
    let messages: Vec<String> = project.diff().into_iter().map(|change| change.message).collect();
    for phrase in phrases {
        assert!(messages.iter().any(|message| message.contains(phrase)), "no `{phrase}` in {messages:#?}");
    }
}

fn manifest(project: &Sandbox) -> Value {
    project.export().unwrap()["manifest.json"]["games"][0].clone()
}

/// The packs as a game gets them from an export.
fn exported_packs(project: &Sandbox) -> Vec<Pack> {
    let files = project.export().unwrap();
    let pack = |path: &Value| {
        let file = &files[path.as_str().unwrap()];
        let ids: Vec<_> = file["levels"].as_array().unwrap().iter().map(|level| &level["id"]).collect();
        serde_json::from_value(json!({"id": file["pack"], "starsToUnlock": file["starsToUnlock"], "levels": ids}))
            .unwrap()
    };
    manifest(project)["packs"].as_array().unwrap().iter().map(pack).collect()
}

fn place(id: &str, level: u32) -> String {
    format!("[[curate]]\nlevel = {level}\nreleased = \"{id}\"")
}

fn begun(entries: BTreeMap<String, Value>, through: &str) -> Vec<(String, Value)> {
    entries.into_iter().filter(|(place, _)| place.contains('-') && place.as_str() <= through).collect()
}

#[test]
fn the_whole_story_loses_no_star_no_pack_and_no_begun_date() {
    let mut project = Sandbox::released();
    let (first, packs) = (project.entries(), exported_packs(&project));
    let id = |level: u32| first[&level.to_string()]["id"].as_str().unwrap().to_owned();
    let mut save = Progress::default();
    (1..=4).for_each(|level| save.record(&packs, &id(level), 2));
    assert!(save.is_pack_open(&packs[1]));

    // Retuning reaches only new slots.
    project.replace(PLAN, "least = 6", "least = 7");
    project.replace(PLAN, "least = 21", "least = 27");
    project.replace(PLAN, "2027-06-30", "2027-07-01");
    project.settle();
    assert_eq!(project.changed_since(&first), ["2027-07-01"]);
    assert!((27..30).contains(&project.entries()["2027-07-01"]["board"]["goal"].as_u64().unwrap()));

    // Insert at 2, retire 4, swap 7 and 9, replace 10 and one future date, raise a gate.
    project.append(
        PLAN,
        &format!("[[curate]]\nlevel = 2\ninsert = true\n[[retire]]\nid = \"{}\"\nreason = \"dull\"", id(4)),
    );
    project.append(PLAN, &[place(&id(7), 9), place(&id(9), 7)].join("\n"));
    project.append(PLAN, "[[curate]]\nlevel = 10\nreroll = 1");
    project.replace(PLAN, "gate = 5", "gate = 15");
    project.finds(Rule::ReleasedChanged, PLAN, "unpin");
    project.unpin("10", "ugly").unwrap();
    project.unpin("2027-02-01", "holiday").unwrap();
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
    assert_diff_says(&project, &["level 4 is retired: dull", "level 9 was level 7"]);
    let second = project.entries();
    project.today = date(2027, 1, 20);
    project.release("1.1").unwrap();

    // The same plan now describes what is released, whatever the tuning.
    project.replace(PLAN, "least = 7", "least = 8");
    project.settle();
    assert_eq!((project.changed_since(&second), changes(&project)), (vec![], vec![]));
    project.append(PLAN, &format!("[[retire]]\nid = \"{}\"\nreason = \"too easy\"", id(1)));
    project.settle();
    assert_eq!(changes(&project), ["replaced 1"]);
    project.release("2.0").unwrap();

    // A player goes from the first release straight to the third.
    let packs = exported_packs(&project);
    assert_eq!((save.total_stars(), save.stars(&project.id("1")), save.stars(&project.id("3"))), (8, 0, 2));
    assert!(
        save.is_pack_open(&packs[1])
            && save.is_level_open(&packs[0], 4)
            && !Progress::default().is_pack_open(&packs[1])
    );
    assert_eq!(begun(project.entries(), "2027-01-21"), begun(first.clone(), "2027-01-21"));
    let manifest = &manifest(&project);
    assert_eq!(
        (&manifest["release"], &manifest["releases"][0]["packs"][0]["levels"][3]),
        (&json!("2.0"), &json!(id(4)))
    );
}

#[test]
fn release_refuses_a_failing_check_a_pending_golden_and_a_used_name() {
    let mut project = Sandbox::new();
    project.replace(PLAN, "least = 15", "least = 18");
    assert_refused(project.release("1"), Rule::PackStale, "");
    project.generate().unwrap();
    assert_refused(project.release("1"), Rule::GoldenDrift, "");
    project.accept();
    project.release("1").unwrap();
    assert_refused(project.release("1"), Rule::ReleasedChanged, "already has a release named `1`");
    assert_eq!(project.read(LOCK).lines().filter(|line| line.contains("\"board\"")).count(), 222);
}

#[test]
fn released_changed_guards_entries_packs_and_the_calendar() {
    let mut project = Sandbox::released();
    project.edit(PACK_1, |pack| pack["levels"][0]["difficulty"] = json!(1));
    assert_eq!(project.finds(Rule::ReleasedChanged, PACK_1, "restore").levels, [1]);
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
        project.finds(Rule::ReleasedChanged, PLAN, "");
        assert_refused(project.generate(), Rule::ReleasedChanged, "");
    }
}

#[test]
fn daily_settings_change_from_a_future_date() {
    let mut project = Sandbox::released();
    let before = project.entries();
    project.replace(PLAN, "[daily]", "[daily]\nsalt = 7\nrollover = \"utc\"\neffective = 2027-06-29");
    project.settle();
    assert_eq!(project.changed_since(&before), ["2027-06-29", "2027-06-30"]);
    project.release("1.1").unwrap();
    let daily = &manifest(&project)["daily"];
    assert_eq!(daily["rolloverChange"], json!({"before": "local", "effective": "2027-06-29"}));
}

#[test]
fn a_date_that_has_begun_anywhere_never_changes() {
    let mut project = Sandbox::released();
    let before = project.entries();
    for day in ["2026-12-01", "2026-12-25", "2026-12-26"] {
        assert!(project.unpin(day, "x").unwrap_err().contains("has begun"));
    }
    project.unpin("2026-12-27", "x").unwrap();
    project.append(PLAN, "[[curate]]\ndate = 2026-12-27\nreroll = 1");
    project.settle();
    assert_eq!(project.changed_since(&before), ["2026-12-27"]);
    // The date begins before the change is released.
    project.today = date(2026, 12, 26);
    assert_refused(project.release("1.1"), Rule::ReleasedChanged, "");
    assert_refused(project.export(), Rule::ReleasedChanged, "daily 2026-12-27");
}

#[test]
fn extending_a_calendar_that_ran_out_writes_what_was_served() {
    let mut project = Sandbox::released();
    project.today = date(2027, 7, 2);
    project.replace(PLAN, "2027-06-30", "2027-12-31");
    project.settle();
    assert_eq!(
        ["2027-07-01", "2027-07-03"].map(|date| project.id(date)),
        ["2026-12-01", "2026-12-03"].map(|date| project.id(date))
    );
    assert_ne!(project.id("2027-07-04"), project.id("2026-12-04"));
    project.release("1.1").unwrap();
    assert!(project.check().is_empty());
}

#[test]
fn a_pack_can_grow_and_shrink_round_its_released_levels() {
    let mut project = Sandbox::released();
    let before = project.entries();
    let resize = |project: &mut Sandbox, sizes: [u32; 2], old: &str| {
        project.edit(CONTRACT, |contract| contract["games"][0]["levelsPerPack"] = json!(sizes));
        project.replace(PLAN, old, &format!("levels = {}", sizes[0]));
    };
    resize(&mut project, [6, 5], "levels = 5");
    project.settle();
    assert_eq!((&project.entries()["5"], &project.entries()["7"]), (&before["5"], &before["6"]));
    resize(&mut project, [4, 5], "levels = 6");
    project.finds(Rule::ReleasedChanged, PLAN, "[[retire]]");
    project.append(PLAN, &format!("[[retire]]\nid = {}\nreason = \"dull\"", before["2"]["id"]));
    project.settle();
    assert_eq!(project.entries()["2"], before["3"]);
}

#[test]
fn a_new_generator_leaves_released_boards_as_they_are() {
    let mut project = Sandbox::one_pack(3, "");
    project.settle();
    project.release("1.0").unwrap();
    let before = project.read(PACK_1);
    project.rules.create = |seed, _| json!({"goal": 50 + seed % 40});
    project.settle();
    assert_eq!(project.read(PACK_1), before);
}

#[test]
fn a_rule_change_tells_a_broken_line_from_an_unsolvable_level() {
    let mut project = Sandbox::one_pack(2, "");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { goal = 12 }\n[[curate]]\nlevel = 2\nboard = { goal = 15 }");
    project.settle();
    project.release("1.0").unwrap();
    project.rules.steps = vec![2];
    assert_eq!(changes(&project), ["unsolvable 2", "line-broken 1"]);
    assert_diff_says(&project, &["another exists (par 4 to 6)", "illegal move 1 (`3`)", "level 2 is now unsolvable"]);
    project.generate().unwrap();
    project.finds(Rule::WrongPar, PLAN, "rerate");
    project.finds(Rule::Unsolvable, PLAN, "[[waive]]");
    project.replace(PLAN, "board = { goal = 12 }", &format!("released = \"{}\"\nrerate = true", project.id("1")));
    project.append(
        PLAN,
        &format!("[[waive]]\nrule = \"unsolvable\"\nid = \"{}\"\nreason = \"mended <soon>\"", project.id("2")),
    );
    project.settle();
    assert_eq!(project.load().verify(), (2, vec![]));
    assert_eq!(changes(&project), ["unsolvable 2", "line-broken 1", "stars-eased 1", "waiver 2"]);
    assert_eq!(project.proof("2"), json!({"line": ["3", "3", "3", "3", "3"]}));
    assert_eq!(project.proof("1")["par"], "proved");
    assert_diff_says(&project, &["mended <soon>"]);
    project.release("1.1").unwrap();
    assert_eq!(changes(&project), [""; 0]);
}

#[test]
fn an_export_refuses_a_pack_that_lost_a_level() {
    let mut project = Sandbox::released();
    project.edit(PACK_1, |pack| drop(pack["levels"].as_array_mut().unwrap().remove(1)));
    assert_refused(project.export(), Rule::LevelNumbering, "");
    assert_refused(project.export(), Rule::ReleasedChanged, "");
}

#[test]
fn a_released_daily_is_moved_only_once_unpinned_and_retired_only_before_it_begins() {
    let mut project = Sandbox::released();
    let (plan, before) = (project.read(PLAN), project.entries());
    let retiring = |day: &str| format!("{plan}[[retire]]\nid = {}\nreason = \"rude\"", before[day]["id"]);
    project.write(PLAN, retiring("2026-12-02"));
    project.finds(Rule::ReleasedChanged, PLAN, "[[waive]]");
    project.write(PLAN, retiring("2027-03-03"));
    project.settle();
    assert_eq!(project.changed_since(&before), ["2027-03-03"]);
    project.write(PLAN, format!("{plan}[[curate]]\ndate = 2027-03-03\nreleased = {}", before["8"]["id"]));
    project.unpin("2027-03-03", "x").unwrap();
    assert_eq!(project.finds(Rule::ReleasedChanged, PLAN, "unpin").levels, [8]);
}

#[test]
fn the_star_rule_of_a_released_game_is_fixed() {
    let mut project = Sandbox::one_pack(1, "");
    project.settle();
    project.release("1.0").unwrap();
    project.replace(CONTRACT, "\"par\"", "\"score\"");
    project.finds(Rule::ReleasedChanged, CONTRACT, "change it back");
}

#[test]
fn the_advice_for_a_level_that_moves_between_packs_works() {
    let mut project = Sandbox::released();
    let (easy, hard) = (place(&project.id("2"), 7), place(&project.id("7"), 2));
    project.append(PLAN, &format!("{easy}\n{hard}"));
    project.generate().unwrap();
    for finding in project.check().iter().filter(|finding| finding.rule == Rule::DifficultyCurve) {
        let key = finding.fix.split('`').nth(1).unwrap();
        let table = if finding.fix.contains("table of level 7") { &easy } else { &hard };
        project.replace(PLAN, table, &format!("{table}\n{key}"));
    }
    assert_eq!(project.read(PLAN).matches("\"\ndifficulty = ").count(), 2);
    project.settle();
    assert_eq!(project.check(), []);
}

#[test]
fn a_trivial_hand_made_level_is_told_at_its_table() {
    let mut project = Sandbox::one_pack(4, "");
    project.append(PLAN, "[[curate]]\nlevel = 4\nboard = { goal = 1 }");
    project.generate().unwrap();
    let line = project.finds(Rule::TrivialLevel, PLAN, "a harder board").line.unwrap();
    assert_eq!(project.read(PLAN).lines().nth(line as usize - 1), Some("[[curate]]"));
}
