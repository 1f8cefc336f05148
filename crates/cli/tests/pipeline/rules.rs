//! Each check rule, seen by breaking a real project.

use serde_json::json;

use crate::project::{CONTRACT, PACK_1, PLAN, PROOFS, Project};

const PACK_2: &str = "packs/lights-out/pack-2.json";
const CALENDAR: &str = "packs/lights-out/daily-2027.json";

fn project() -> Project {
    Project::new("lights-out")
}

#[test]
fn levels_config() {
    let project = project();
    project.replace(CONTRACT, "\"packCount\": 2", "\"packCount\": 3");
    assert_eq!(project.finds("levels-config", CONTRACT, "agree")["line"], 7);
    project.run("generate").expect(1, &["promises 3 packs", "Nothing was written"]);
    project.write(CONTRACT, r#"{"games": []}"#);
    project.finds("levels-config", CONTRACT, "add one");
    project.write(CONTRACT, "{\n\"games\": [,]}");
    assert_eq!(project.finds("levels-config", CONTRACT, "syntax")["line"], 2);
    project.write(CONTRACT, r#"{"games": [{"id": "../up", "packCount": 0, "levelsPerPack": 0, "daily": true}]}"#);
    project.finds("levels-config", CONTRACT, "lower-case");
}

#[test]
fn levels_file_missing() {
    let project = project();
    for file in [PACK_1, CALENDAR, PROOFS, "contracts/pack.schema.json"] {
        project.remove(file);
        project.finds("levels-file-missing", file, "generate");
    }
    project.remove(PLAN);
    project.finds("levels-file-missing", PLAN, "write the plan");
}

#[test]
fn orphan_file() {
    let project = project();
    for file in ["packs/lights-out/pack-9.json", "goldens/lights-out/level-3.snap", "packs/stray/plan.toml"] {
        project.write(file, "{}");
    }
    project.finds("orphan-file", "packs/lights-out/pack-9.json", "move away");
    project.finds("orphan-file", "goldens/lights-out/level-3.snap", "accept");
    project.finds("orphan-file", "packs/stray", "list the game");
}

#[test]
fn pack_json() {
    let project = project();
    project.replace(PACK_1, r#""level":2,"id""#, r#""level":2,"name""#);
    assert_eq!(project.finds("pack-json", PACK_1, "generate")["line"], 3);
    project.edit(PACK_2, |pack| pack["levels"][0]["board"]["rows"] = json!(["#?"]));
    project.finds("pack-json", PACK_2, "generate");
}

#[test]
fn a_newer_format_is_refused_by_name_and_left_alone() {
    for file in [PACK_1, PROOFS, CONTRACT, PLAN] {
        let project = project();
        let text = project.read(file);
        project.write(
            file,
            text.replace("\"format\":1", "\"format\":2").replace("t\": 1", "t\": 2").replace("t = 1", "t = 2"),
        );
        let before = project.files();
        project.run("check").expect(1, &[file, "format 2", "upgrade"]);
        assert!(project.run("generate").err.contains("format 2"));
        assert_eq!(project.files(), before);
    }
}

#[test]
fn level_numbering() {
    let project = project();
    project.replace(PACK_2, "\"level\":7", "\"level\":8");
    assert_eq!(project.finds("level-numbering", PACK_2, "generate")["line"], 3);
    project.replace(CALENDAR, "2027-01-05", "2027-01-06");
    assert_eq!(project.finds("level-numbering", CALENDAR, "generate")["line"], 6);
}

#[test]
fn pack_config() {
    let changes: [fn(&mut serde_json::Value); 3] = [
        |pack| pack["starsToUnlock"] = json!(14),
        |pack| drop(pack["levels"].as_array_mut().unwrap().pop()),
        |pack| pack["levels"][0]["stars"] = json!({"kind": "time", "seconds": 9}),
    ];
    let project = project();
    for change in changes {
        project.edit(PACK_2, change);
        project.finds("pack-config", PACK_2, "generate");
        project.ok("generate");
    }
    project.replace(PLAN, "gate = 5", "gate = 16");
    project.finds("pack-config", PLAN, "lower the gate");
}

#[test]
fn daily_mode_and_endless_mode() {
    let project = project();
    project.replace(CONTRACT, "\"daily\": true", "\"daily\": false");
    project.finds("daily-mode", CONTRACT, "agree");
    project.replace(CONTRACT, "\"endless\": false", "\"endless\": true");
    assert!(project.finds("endless-mode", PLAN, "unwinnable")["message"].to_string().contains("can be won"));
    project.replace(CONTRACT, "\"endless\": true", "\"endless\": false");
    project.append(PLAN, "[[tuning]]\nfrom = 100");
    project.finds("endless-mode", CONTRACT, "agree");
}

#[test]
fn daily_salt_shared() {
    let project = project();
    let twin = json!({"id": "twin", "packCount": 0, "levelsPerPack": 0, "daily": true});
    project.edit(CONTRACT, |contract| contract["games"].as_array_mut().unwrap().push(twin));
    let daily = "[daily]\nsalt = 31902\ndifficulty = 1\nfrom = 2027-01-01\nuntil = 2027-01-09";
    project.write("packs/twin/plan.toml", format!("engine = \"pig\"\ngenerator = 1\n{daily}"));
    assert_eq!(project.finds("daily-salt-shared", "packs/twin/plan.toml", "another `salt`")["line"], 4);
}

#[test]
fn pack_name_key() {
    let project = project();
    project.write("packs/lights-out/names/ar.json", r#"{"lights-out.pack-name.1": "الغسق"}"#);
    project.finds("pack-name-key", "packs/lights-out/names/ar.json", "lights-out.pack-name.2");
    project.write("packs/lights-out/names/en copy.json", project.read("packs/lights-out/names/en.json"));
    project.finds("pack-name-key", "packs/lights-out/names/en copy.json", "move it away");
    std::fs::remove_dir_all(project.path("packs/lights-out/names")).unwrap();
    project.finds("pack-name-key", "packs/lights-out/names/en.json", "create it");
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_listed_does_not_pass_for_empty() {
    let project = project();
    let folder = project.path("goldens/lights-out");
    std::fs::remove_dir_all(&folder).unwrap();
    // A link to itself stops root too, which permissions do not.
    std::os::unix::fs::symlink(&folder, &folder).unwrap();
    project.run("review").expect(2, &["goldens/lights-out", "cannot read the folder"]);
}

#[test]
fn a_level_with_too_many_values_is_refused_and_mended() {
    let project = project();
    let clean = project.read(PACK_1);
    project.write(PACK_1, clean.replacen("\"rows\":[", &format!("\"rows\":[{}", "0,".repeat(500_000)), 1));
    let finding = project.finds("pack-json", PACK_1, "generate");
    assert!(finding["message"].as_str().unwrap().contains("over the limit of 500000"));
    project.run("generate").expect(0, &[]);
    assert_eq!(project.read(PACK_1), clean);
}

#[test]
fn plan_failure() {
    let project = project();
    project.replace(PLAN, "min_par = 4", "min_par = 9");
    let finding = project.finds("plan-failure", PLAN, "raise the tuning");
    assert_eq!(finding["levels"], json!([6]));
    let before = project.files();
    project.run("generate").expect(1, &["50 tries: 0 duplicate, 50 too easy, 0 too hard, 0 over budget, 0 unsolvable"]);
    assert_eq!(project.files(), before);
}

#[test]
fn pack_stale_and_pack_format() {
    let project = project();
    project.write(PACK_1, project.read(PACK_1).replace('\n', "\r\n"));
    project.ok("check");
    project.ok("generate").expect(0, &["up to date"]);
    project.edit(PACK_1, |_| ());
    project.finds("pack-format", PACK_1, "formatters");
    project.replace(PLAN, "presses = 5", "presses = 6");
    assert_eq!(project.finds("pack-stale", PACK_2, "generate")["levels"], json!([6, 7, 8, 9, 10]));
}

#[test]
fn proof_failed() {
    let project = project();
    let id = project.id("2");
    project.edit(PROOFS, |file| file["proofs"][&id]["line"][1] = json!("r9c9"));
    let finding = project.finds("proof-failed", PROOFS, "generate");
    assert!(finding["message"].to_string().contains("level 2: the stored line has an illegal move 2 (`r9c9`)"));
    project.run("verify").expect(1, &["proof-failed", "RESULT: FAIL"]);
    project.edit(PROOFS, |file| drop(file["proofs"].as_object_mut().unwrap().shift_remove(&id)));
    project.run("verify").expect(1, &["level 2: no proof is stored"]);
}

#[test]
fn stars_unreachable() {
    let project = Project::new("pig");
    project.edit("packs/pig/pack-1.json", |pack| pack["levels"][0]["stars"]["thresholds"][2] = json!(123));
    let finding = project.finds("stars-unreachable", "packs/pig/pack-1.json", "generate");
    assert!(finding["message"].to_string().contains("a score of 120"));
}

#[test]
fn duplicate_level_sees_a_mirror_in_the_calendar() {
    let project = project();
    let mut board = project.entries()["7"]["board"].clone();
    board["rows"].as_array_mut().unwrap().reverse();
    project.edit(CALENDAR, |calendar| calendar["days"][0]["board"] = board);
    let finding = project.finds("duplicate-level", CALENDAR, "generate");
    assert_eq!((&finding["levels"], &finding["dates"]), (&json!([7]), &json!(["2027-01-01"])));
}

#[test]
fn unsolvable_and_wrong_par() {
    let project = project();
    project.edit(PACK_2, |pack| {
        pack["levels"][0]["board"]["rows"] = json!(["#...", "....", "....", "...."]);
        pack["levels"][1]["stars"]["par"] = json!(11);
    });
    assert_eq!(project.finds("unsolvable", PACK_2, "generate")["levels"], json!([6]));
    assert_eq!(project.finds("wrong-par", PACK_2, "generate")["levels"], json!([7]));
}

#[test]
fn difficulty_curve_can_be_switched_off_with_a_reason() {
    let project = project();
    project.replace(PLAN, "{ from = 0, to = 19 }", "[0, 9, 4, 12, 19]");
    assert_eq!(project.finds("difficulty-curve", PLAN, "[[allow]]")["levels"], json!([2, 3]));
    project.ok("generate").expect(0, &["`check` will fail"]);
    assert_eq!(project.finds("difficulty-curve", PACK_1, "[[allow]]")["line"], 4);
    project.append(PLAN, "[[allow]]\nrule = \"difficulty-curve\"\nreason = \"Level 3 is a rest.\"");
    project.settle();
    project.replace(PLAN, "rule = \"difficulty-curve\"", "rule = \"unsolvable\"");
    project.finds("levels-config", PLAN, "only difficulty-curve");
}

#[test]
fn par_curve_and_trivial_level() {
    let project = project();
    project.replace(PLAN, "min_par = 2", "par = [3, 1, 3, 1, 3]");
    project.ok("generate");
    project.finds("par-curve", PLAN, "reorder");
    assert_eq!(project.finds("trivial-level", PACK_1, "min_moves")["levels"], json!([4]));
    project.replace(PLAN, "par = [3, 1, 3, 1, 3]", "min_par = 3");
    project.replace(PLAN, "presses = 5", "presses = 2");
    project.replace(PLAN, "min_par = 4", "min_par = 2");
    project.ok("generate");
    assert!(
        project.finds("par-curve", PACK_2, "raise")["message"].to_string().contains("3.00 in `first-steps` to 2.00")
    );
}

#[test]
fn determinism_across_processes() {
    let by_process =
        "import os\ndef create(seed, difficulty, tuning): return {'goal': 6 + 3 * (seed % 9), 'tag': os.getpid()}";
    let project = Project::walk(2, by_process, "");
    project.finds("determinism", "packs/walk/plan.toml", "seed");
    project.run("generate --jobs 1").expect(1, &["determinism", "Nothing was written"]);
}

#[test]
fn goldens_that_are_missing_or_drift() {
    let project = project();
    for (rule, name) in [("level-golden", "level-5"), ("daily-golden", "daily-2027-01-01")] {
        let golden = format!("goldens/lights-out/{name}.snap");
        project.remove(&golden);
        project.finds(rule, &golden, "accept");
    }
    project.replace("goldens/lights-out/level-1.snap", "difficulty 0", "difficulty 1");
    project.finds("golden-drift", "goldens/lights-out/level-1.snap", "review");
    project.write("goldens/lights-out/level-1.snap", " ".repeat(9 << 20));
    let finding = project.finds("golden-drift", "goldens/lights-out/level-1.snap", "review");
    assert!(finding["message"].as_str().unwrap().ends_with("over the limit of 8 MiB"));
    project.write("contracts/goldens.json", r#"{"games": {"lights-out": {"levels": [3], "dates": ["2027-02-01"]}}}"#);
    project.finds("level-golden", "goldens/lights-out/level-3.snap", "accept");
    project.finds("daily-golden", "contracts/goldens.json", "add them");
}

#[test]
fn gate_change() {
    let project = project();
    let git = |arguments: &[&str]| {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        assert!(git.args(arguments).current_dir(project.path("")).output().unwrap().status.success());
    };
    git(&["init"]);
    git(&["add", "."]);
    git(&["commit", "-m", "Start"]);
    project.replace(PLAN, "presses = 5", "presses = 6");
    project.settle();
    git(&["commit", "-am", "Retune"]);
    let finding = &project.run("check --json --since HEAD~1").expect(1, &["Retune"]).findings()[0];
    assert_eq!(finding["rule"], "gate-change");
    assert!(finding["file"].to_string().contains("lights-out/") && finding["fix"].to_string().contains("--trailer"));
    git(&["commit", "--amend", "-m", "Retune\n\nGate-Change: the second pack was too easy"]);
    project.ok("check --since HEAD~1");
    project.run("check --since nowhere").expect(2, &["nowhere"]);
}

#[test]
fn warnings_do_not_fail_the_check() {
    let mut project = project();
    project.today = "2027-04-01";
    assert!(project.ok("check --json").findings().is_empty());
    project.today = "2027-04-02";
    assert_eq!(project.finds("calendar-short", PLAN, "until")["severity"], "warning");
    project.replace(PLAN, "gate = 5", "");
    project.settle();
    assert_eq!(project.finds("gate-blocks", PLAN, "lower its `gate`")["severity"], "warning");
    let walk = Project::walk(2, "", "max_nodes = 8");
    walk.settle();
    assert_eq!(walk.finds("unknown", "packs/walk/plan.toml", "max_nodes")["severity"], "warning");
}
