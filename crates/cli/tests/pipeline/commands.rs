//! The commands around `generate` and `check`.

use std::process::Stdio;

use levelwright::ShareCode;
use serde_json::json;

use crate::project::{CONTRACT, PACK_1, PLAN, Project, eventually};

#[test]
fn init_makes_a_passing_project_for_every_engine() {
    let registered = levelwright_games::registry().into_iter().map(|(name, _)| name);
    for engine in registered.chain(["python", "javascript"]) {
        let project = Project::new(engine);
        let before = project.files();
        assert_eq!(project.ok("check").out.lines().last(), Some("RESULT: PASS"), "{engine}");
        project.run(&format!("init --engine {engine}")).expect(1, &["already there"]);
        assert_eq!(project.files(), before);
    }
    Project::empty().run("init --engine pyton").expect(2, &["did you mean `python`?"]);
}

#[test]
fn the_project_is_found_upward_or_named() {
    let project = Project::new("lights-out");
    assert!(project.command("verify").current_dir(project.path("packs/lights-out")).output().unwrap().status.success());
    let elsewhere = Project::empty();
    elsewhere.run("check").expect(2, &["init", "--root"]);
    elsewhere.ok(&format!("check --root {}", project.path("").display()));
    project.run("check --game light-out").expect(2, &["did you mean `lights-out`?"]);
}

#[test]
fn drift_waits_for_review_and_check_writes_nothing() {
    let project = Project::new("lights-out");
    let (golden, accepted) = ("goldens/lights-out/level-6.snap", project.read("goldens/lights-out/level-6.snap"));
    project.replace(PLAN, "presses = 5", "presses = 6");
    let before = project.files();
    assert_eq!(project.run("check").out.lines().last(), Some("RESULT: FAIL"));
    assert_eq!(project.files(), before);
    project.ok("generate").expect(0, &["2 goldens pending"]);
    assert_eq!(project.read(golden), accepted);
    project.ok("review").expect(0, &[golden, "- moves left 15", "+ moves left 18"]);
    project.replace(PLAN, "presses = 6", "presses = 5");
    project.ok("generate");
    project.ok("review").expect(0, &["No golden is pending"]);
    project.replace(PLAN, "presses = 5", "presses = 6");
    project.settle();
    assert!(project.read(golden).contains("moves left 18") && !project.path(&format!("{golden}.new")).exists());
}

#[test]
fn unchanged_files_are_left_untouched() {
    let project = Project::new("lights-out");
    let long_ago = std::time::UNIX_EPOCH;
    std::fs::File::options().write(true).open(project.path(PACK_1)).unwrap().set_modified(long_ago).unwrap();
    project.replace(PLAN, "presses = 5", "presses = 6");
    project.ok("generate");
    assert_eq!(project.path(PACK_1).metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn show_finds_levels_dates_and_today() {
    let mut project = Project::new("lights-out");
    let entries = project.entries();
    assert!(!project.ok("show lights-out 3").out.contains("line"));
    project.ok("show lights-out 3 --line").expect(0, &["level 3", "line (3 moves): r"]);
    assert_eq!(project.ok("show lights-out today --json").json()["board"], entries["2026-12-25"]["board"]);
    project.today = "2027-07-02";
    assert_eq!(project.ok("show lights-out today --json").json()["id"], entries["2026-12-02"]["id"]);
    project.run("show lights-out 11").expect(2, &["it has 10 levels"]);
    project.run("show lights-out 2020-01-01").expect(2, &["2026-12-01"]);
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::empty().ok(&format!("completions {shell}")).expect(0, &["generate", "verify"]);
    }
}

#[test]
fn watch_follows_plans_and_rules_and_outlives_a_mistake() {
    let project = Project::walk(2, "", "");
    let logs = Project::empty();
    let log = std::fs::File::create(logs.path("log")).unwrap();
    let mut watch =
        project.command("watch").stdout(log.try_clone().unwrap()).stderr(log).stdin(Stdio::null()).spawn().unwrap();
    let round = |number: usize, words: &str| {
        eventually(|| logs.read("log").matches("Watching").count() >= number && logs.read("log").contains(words));
    };
    round(1, "2 levels");
    project.replace("packs/walk/plan.toml", "difficulty = 0", "dificulty = 0");
    round(2, "did you mean `difficulty`?");
    project.replace("packs/walk/plan.toml", "dificulty = 0", "difficulty = 7");
    round(3, "difficulty 7");
    project.set_rules("def create(seed, difficulty, tuning): return {'goal': 60 + seed % 30, 'new': True}");
    round(4, "\"new\":true");
    project.write("game/theme.txt", "sand");
    project.set_rules(
        "THEME = open('../../game/theme.txt').read()\ndef create(seed, **_): return {'goal': 6 + seed % 9, 'in': THEME}",
    );
    round(5, "sand");
    let listed = "rules_files = ['../../game']\n[search]\nlearn = false\n[[pack]]";
    let plan = project.read("packs/walk/plan.toml").replace("[[pack]]", listed);
    project.write("packs/walk/plan.toml", plan.replace("difficulty = 7", "difficulty = 9"));
    eventually(|| logs.read("log").split_once("difficulty 9").is_some_and(|(_, after)| after.contains("Watching")));
    project.write("game/theme.txt", "snow");
    round(7, "snow");
    watch.kill().unwrap();
    watch.wait().unwrap();
}

#[test]
fn triage_names_the_losing_move_or_the_rule() {
    let project = Project::new("lights-out");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { rows = [\"##.\", \"#..\", \"...\"], maxMoves = 3 }");
    project.settle();
    let triage =
        |moves: &str| format!("triage {}", ShareCode::new("lights-out", project.id("1"), moves.split_whitespace()));
    let verdict = |moves| project.ok(&(triage(moves) + " --json")).json();
    assert_eq!(verdict("r2c2")["verdict"], "winnable");
    assert_eq!(verdict("r1c1")["verdict"], "won");
    let lost = verdict("r2c2 r3c3 r1c1");
    assert_eq!((&lost["verdict"], &lost["at"], &lost["move"]), (&json!("lost"), &json!(2), &json!("r3c3")));
    project.ok(&triage("r2c2 r4c1")).expect(0, &["Move 2 (r4c1) breaks a rule: the board has 3 rows"]);
    let code = triage("r2c2");
    project.run(&code[..code.len() - 3]).expect(2, &["cut short"]);
}

#[test]
fn one_game_can_be_worked_on_while_another_is_broken() {
    let project = Project::new("lights-out");
    let other = json!({"id": "other", "packCount": 0, "levelsPerPack": 0, "endless": true});
    project.edit(CONTRACT, |contract| contract["games"].as_array_mut().unwrap().push(other));
    project.run("check").expect(1, &["packs/other/plan.toml"]);
    project.ok("check --game lights-out");
}

#[test]
fn triage_says_unknown_when_its_search_runs_out() {
    let project = Project::walk(1, "", "max_nodes = 2");
    project.append(
        "packs/walk/plan.toml",
        "[[curate]]\nlevel = 1\nboard = { goal = 12 }\nline = [\"3\", \"3\", \"3\", \"3\"]",
    );
    project.settle();
    let code = ShareCode::new("walk", project.id("1"), ["1"]);
    assert_eq!(project.ok(&format!("triage {code} --json")).json()["verdict"], "unknown");
}
