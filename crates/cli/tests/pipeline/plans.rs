//! What a plan makes, and how its mistakes are told.

use std::collections::BTreeSet;

use levelwright_engine::{Budget, Question, Recipe, StarKind, StarRule, Verdict, level_id, seed};
use serde_json::json;

use crate::project::{CONTRACT, PACK_1, PLAN, PROOFS, Project};

/// A pack that uses up most of the 3x3 boards, so that slots fight over them.
fn crowded() -> Project {
    let project = Project::empty();
    project.write(
        CONTRACT,
        r#"{"games": [{"id": "lights-out", "packCount": 1, "levelsPerPack": 30, "starRule": "par"}]}"#,
    );
    let pack = "[[pack]]\nid = \"all\"\nlevels = 30\ndifficulty = 20\nmin_par = 2";
    project.write(PLAN, format!("engine = \"lights-out\"\ngenerator = 1\nmax_tries = 900\n{pack}"));
    project
}

#[test]
fn any_number_of_jobs_gives_the_serial_order() {
    let engine = levelwright_games::engine("lights-out").unwrap();
    let (no_knobs, mut taken) = (json!({}), BTreeSet::new());
    let mut is_accepted = |seed: &u32| {
        let board = engine.create(&Recipe::new(*seed, 20, &no_knobs)).unwrap();
        let verdict = engine.prove(&board, &Question::new(StarKind::Par, Budget::default(), &no_knobs)).unwrap();
        matches!(verdict, Verdict::Proved(proof) if proof.stars != StarRule::Par { par: 1 })
            && taken.insert(engine.canonical(&board).unwrap())
    };
    let serial: Vec<_> =
        (1..=30).map(|level| (0..).map(|n| seed::level("lights-out", level, n)).find(&mut is_accepted)).collect();
    let mut outputs = BTreeSet::new();
    for jobs in [1, 2, 3, 16, 64] {
        let project = crowded();
        project.ok(&format!("generate --jobs {jobs}"));
        let entries = project.entries();
        assert!((1..=30).all(|level| entries[&level.to_string()]["seed"] == json!(serial[level - 1])), "{jobs} jobs");
        outputs.insert(project.files());
    }
    assert_eq!(outputs.len(), 1);
}

#[test]
fn a_failure_reads_the_same_at_any_number_of_jobs() {
    let project = crowded();
    project.replace(PLAN, "difficulty = 20", "difficulty = 0");
    let serial = project.run("generate --jobs 1").expect(1, &["level 9", "run out of boards"]).err;
    assert_eq!(project.run("generate --jobs 16").err, serial);
}

#[test]
fn packs_have_the_documented_shape() {
    let project = Project::new("lights-out");
    let (text, entry) = (project.read(PACK_1), &project.entries()["1"]);
    let head = r#"{"format":1,"game":"lights-out","pack":"first-steps","nameKey":"lights-out.pack-name.1","starsToUnlock":0,"levels":["#;
    assert_eq!((text.lines().next(), text.lines().count()), (Some(head), 7));
    assert!(entry.as_object().unwrap().keys().eq(["id", "seed", "difficulty", "stars", "board"]));
    assert_eq!(entry["id"], level_id(&entry["board"]));
    assert_eq!(
        (1..=5).map(|level| project.entries()[&level.to_string()]["difficulty"].clone()).collect::<Vec<_>>(),
        [0, 4, 9, 14, 19]
    );
}

#[test]
fn seven_difficulties_start_on_monday() {
    let project = Project::new("lights-out");
    project.replace(PLAN, "difficulty = 50", "difficulty = [50, 51, 52, 53, 54, 55, 56]");
    project.ok("generate");
    assert_eq!(["2027-01-04", "2027-01-10"].map(|date| project.entries()[date]["difficulty"].clone()), [50, 56]);
}

#[test]
fn daily_only_and_endless_only_games_work() {
    let project = Project::empty();
    let game = |id: &str, mode: &str| json!({"id": id, "packCount": 0, "levelsPerPack": 0, mode: true});
    project.write(CONTRACT, json!({"games": [game("today", "daily"), game("forever", "endless")]}).to_string());
    let daily = "[daily]\ndifficulty = 45\nfrom = 2027-01-01\nuntil = 2027-04-30";
    project.write("packs/today/plan.toml", format!("engine = \"pig\"\ngenerator = 1\n{daily}"));
    project.write("packs/forever/plan.toml", "engine = \"pig\"\ngenerator = 1");
    project.settle();
    project.ok("verify").expect(0, &["120 proofs"]);
    project.ok("show forever endless").expect(0, &["target none turns 20"]);
    assert_eq!(project.files().keys().filter(|path| path.ends_with(".snap")).count(), 4);
}

#[test]
fn a_date_that_cannot_be_won_is_tried_again() {
    let project = Project::new("pig");
    project.replace("packs/pig/plan.toml", "from = 2026-12-01", "from = 2026-04-12");
    project.settle();
    assert_ne!(project.entries()["2026-04-12"]["seed"], seed::daily("2026-04-12", seed::default_salt("pig"), 0));
}

#[test]
fn a_stored_proof_that_still_holds_is_kept() {
    let project = Project::new("lights-out");
    let mut line = project.json(PROOFS)["proofs"][project.id("1")]["line"].clone();
    let fresh = line.to_string();
    line.as_array_mut().unwrap().reverse();
    project.replace(PROOFS, &fresh, &line.to_string());
    project.ok("generate").expect(0, &["up to date"]);
    project.ok("check");
}

#[test]
fn mistakes_point_at_their_line_and_suggest_a_key() {
    let project = Project::new("lights-out");
    let plan = project.read(PLAN);
    let mistakes = [
        ("min_par = 2", "min_pra = 2", "did you mean `min_par`?"),
        ("side = 4", "sied = 4", "did you mean `side`?"),
        ("side = 4", "side = 40", "must be from 2 to 32"),
        ("side = 4", "side = \"big\"", "expected a whole number"),
        ("from = 20\n", "form = 20\n", "did you mean `from`?"),
        ("from = 20\n", "from = 0\n", "rising `from`"),
        ("\"lights-out\"", "\"light-out\"", "did you mean `lights-out`?"),
        ("generator = 1", "generator = 2", "its newest is 1"),
        ("{ from = 0, to = 19 }", "{ from = 0, too = 19 }", "did you mean `to`?"),
        ("{ from = 0, to = 19 }", "[1, 2]", "2 values, and 5 are needed"),
        ("difficulty = 50", "difficulty = 100", "0 to 99"),
        ("until = 2027-06-30", "until = 2026-06-30", "before `from`"),
        ("until = 2027-06-30", "until = 9999-12-31", "at most 36600 days"),
        ("id = \"first-steps\"", "id = first-steps", "not valid TOML"),
        ("levels = 5", "levels = 4000000000", "100000 levels"),
        ("until = 2027-06-30", "until = 30/06/2027", "as in 2027-01-31"),
        ("until = 2027-06-30", "until = 2027-06-30T00:00:00Z", "as in 2027-01-31"),
        ("gate = 5", "gate = 5,000", "without commas"),
        ("[daily]", "[[daily]]", "in single brackets"),
        ("[daily]", "[pack]", "in double brackets"),
        ("gate = 5", "levels = 5", "keep only one"),
        ("gate = 5", "max_tries = 500", "above the first table"),
        ("presses = 7", "max_nodes = 500", "above the first table"),
    ];
    for (right, wrong, advice) in mistakes {
        let line = plan[..plan.find(right).unwrap()].matches('\n').count() + 1;
        project.write(PLAN, plan.replacen(right, wrong, 1));
        project.run("generate").expect(2, &[&format!("{PLAN}:{line}:"), wrong.trim(), advice]);
    }
    let line = plan[..plan.find("[daily]").unwrap()].matches('\n').count() + 1;
    project.write(PLAN, plan.replacen("[daily]", "<<<<<<< HEAD", 1));
    project.run("generate").expect(2, &[&format!("{PLAN}:{line}"), "conflict markers", "finish the merge"]);
    project.write(PLAN, plan.replace("min_par", "minimum_par").replace("presses = 7", "press = 7"));
    assert_eq!(project.run("check --json").findings().len(), 4);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let project = Project::new("lights-out");
    let windows = |text: String| format!("\u{FEFF}\r\n{}\r\n", text.replace('\n', "\r\n"));
    let plan = project.read(PLAN).replace("engine = \"lights-out\"", "Engine = \"Lights-Out\"").replace("side", "SIDE");
    project.write(
        PLAN,
        windows(plan.replace("min_par", "min-par").replace("2026-12-01", "\"2026-12-01\"") + "rollover = \"Local\""),
    );
    let contract = windows(project.read(CONTRACT).replace("packCount", "pack_count").replace("\"par\"", "\"PAR\""));
    project.write(CONTRACT, contract.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["packs/lights-out/names/en.json", "goldens/lights-out/level-1.snap"] {
        project.write(file, project.read(file).replace('\n', "\r\n"));
    }
    project.ok("check");
}

#[test]
fn numbers_read_with_a_point_or_in_quotes_and_a_date_is_never_guessed() {
    let project = Project::small();
    let before = project.entries();
    project.replace(CONTRACT, r#""levelsPerPack": 5"#, r#""levelsPerPack": 5.0"#);
    project.replace(CONTRACT, r#""format": 1"#, r#""format": 1.0"#);
    project.replace(CONTRACT, r#""par""#, r#"" Par ""#);
    project.replace(PLAN, "to = 19", r#"to = "19""#);
    project.replace(PLAN, "from = 20\nside = 4\npresses = 5", "from = 20.0\nside = 4.0\npresses = '5'");
    project.edit("packs/lights-out/names/en.json", |names| names["format"] = "A word of my own game".into());
    project.settle();
    assert_eq!(project.entries(), before);
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard = { rows = ['##.', '#..', '...'], maxMoves = 3.0 }");
    project.ok("generate");
    assert!(project.entries()["1"]["board"]["maxMoves"].is_u64());
    project.replace(PLAN, "2027-01-15", "'01/02/2027'");
    project.run("generate").expect(2, &["\"01/02/2027\" is not a date", "as in 2027-01-31"]);
    project.replace(PLAN, "generator = 1", "generator\u{a0}= 1");
    project.run("generate").expect(2, &["no-break"]);
    project.write(CONTRACT, "\n");
    project.run("generate").expect(2, &["the file is empty"]);
}

#[test]
fn a_backslash_that_became_an_escape_in_a_path_is_named() {
    let project = Project::new("lights-out");
    project.append(PLAN, "[[curate]]\nlevel = 1\nboard_file = \"boards\\b.json\"");
    project.run("generate").expect(2, &["read as an escape", "write `/` instead"]);
}
