//! `tune`, from a log of attempts to a retuned project. Its statistics are tested in `crates/tune`.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::project::{CONTRACT, Project};

const PLAN: &str = "packs/walk/plan.toml";
const LOG: &str = "playtests/walk.csv";
/// Walks of 11 to 70 steps, three at most to a move.
const RULES: &str = r#"
def create(seed, difficulty, tuning):
    return {"goal": 11 + seed % 60}
"#;

/// Two packs of six. `first` are keys of the first pack.
fn project(top: &str, first: &str) -> Project {
    let project = Project::walk(6, RULES, "");
    project.edit(CONTRACT, |contract| contract["games"][0]["packCount"] = 2.into());
    project.write("packs/walk/names/en.json", r#"{"walk.pack-name.1": "One", "walk.pack-name.2": "Two"}"#);
    let boards = [20, 14, 17, 29, 23, 26].map(|goal| json!({"title": format!("To {goal}"), "board": {"goal": goal}}));
    project.write("packs/walk/mine.json", json!(boards).to_string());
    let plan = format!(
        "# Our walks\ncommand = [\"python3\", \"walk.py\"]\n{top}\n\
         [[pack]]\nid = \"one\" # short\nlevels = 6\ndifficulty = {{ from = 0, to = 25 }}\nmax_par = 14\n{first}\n\
         [[pack]]\nid = \"two\"\nlevels = 6\ndifficulty = 30\nmin_par = 15\ngate = 17 # steep\n# The end\n"
    );
    project.write(PLAN, plan);
    project.settle();
    project
}

fn ids(project: &Project) -> Vec<String> {
    let entries = project.entries();
    (1..=12).map(|level| entries[&level.to_string()]["id"].as_str().unwrap().to_owned()).collect()
}

/// Forty players find levels 2 and 5 swapped and level 9 a wall, never make par on level 4, and lack stars for the gate.
fn log(project: &Project, name: impl Fn(usize) -> String) -> String {
    let (entries, mut log) = (project.entries(), "player,level,won,seconds,moves\n".to_owned());
    let seconds = [10, 50, 23, 34, 15, 75, 80, 90, 100, 110, 120, 130];
    for player in 0..40 {
        for level in 1..=12 {
            let stars = &entries[&level.to_string()]["stars"];
            let par = stars["par"].as_u64().or(stars["three"].as_u64()).unwrap() as usize;
            let over = if level == 4 { 4 + player % 5 } else { (player + level) % 2 * 9 };
            let won = level != 9 || player % 5 == 0;
            let seconds = seconds[level - 1] * (20 + (player * 7 + level * 3) % 9) / 24;
            writeln!(log, "p{player},{},{},{seconds},{}", name(level), u8::from(won), par + over).unwrap();
        }
    }
    log
}

fn log_by_id(project: &Project) {
    let ids = ids(project);
    project.write(LOG, log(project, |level| ids[level - 1].clone()));
}

fn advised(report: &Value) -> Value {
    report["advice"].as_array().unwrap().iter().map(|advice| json!([advice["kind"], advice["levels"]])).collect()
}

/// Applies the advice, and sees that all of it was taken and that the project is sound.
#[track_caller]
fn apply(project: &Project) {
    let (before, entries) = (ids(project), project.entries());
    let report = project.ok("tune walk --apply --json").json();
    assert_eq!(advised(&report), json!([["wall", [9]], ["order", [2, 5]], ["stars-too-hard", [4]], ["gate", []]]));
    assert_eq!(ids(project), [1, 5, 3, 4, 2, 6, 7, 8, 10, 11, 12, 9].map(|level| before[level - 1].clone()));
    assert_eq!(project.entries()["2"], entries["5"]);
    assert_eq!(project.entries()["4"]["stars"]["kind"], "moves");
    assert!(project.json("packs/walk/pack-2.json")["starsToUnlock"].as_u64().unwrap() < 17);
    let plan = project.read(PLAN);
    assert!(["# Our walks", "\"one\" # short", " # steep", "# The end"].iter().all(|it| plan.contains(it)), "{plan}");
    project.ok("accept");
    let files = project.files();
    for command in ["generate", "check", "verify", "tune walk --apply"] {
        project.ok(command);
    }
    assert!(project.files() == files, "a second round changed something");
}

#[test]
fn advice_is_applied_to_generated_sorted_and_hand_made_packs() {
    let slack = "order = \"par\"\nslack = { three = 10, two = 30 }";
    for (top, first) in [("", ""), ("[search]", slack), ("[search]", "levels_file = \"mine.json\"\norder = \"par\"")] {
        let project = project(top, first);
        log_by_id(&project);
        apply(&project);
        if !top.is_empty() {
            project.run("generate").expect(0, &["12 kept with no search"]);
        }
        let tuned = project.entries();
        project.ok("release 1.0");
        project.settle();
        assert_eq!(project.entries(), tuned);
    }
}

#[test]
fn released_levels_move_with_their_ids_and_lose_no_star() {
    for (top, first) in [("", ""), ("[search]", "levels_file = \"mine.json\"")] {
        let project = project(top, first);
        project.ok("release 1.0");
        project.write(LOG, log(&project, |level| level.to_string()));
        apply(&project);
        let diff = project.ok("diff --json").json();
        let changes = diff["games"][0]["changes"].as_array().unwrap();
        let mut kinds: Vec<&str> = changes.iter().map(|change| change["kind"].as_str().unwrap()).collect();
        kinds.dedup();
        assert_eq!(kinds, ["moved", "stars-eased", "gate-lowered", "golden"]);
        project.ok("export --out shipped");
        project.ok("release 1.1");
        project.settle();
        // The log still counts levels as 1.0 did.
        assert_eq!(advised(&project.ok("tune walk --json").json()), json!([["wall", [12]]]));
        project.append(LOG, "p99,1,1,10,9");
        assert_eq!(advised(&project.ok("tune walk --json --release 1.0").json()), json!([["wall", [12]]]));
        project.run("tune walk --release 0.9").expect(2, &["no release `0.9`"]);
    }
}

#[test]
fn a_log_by_numbers_is_not_misread_once_its_levels_have_moved() {
    let project = project("", "");
    project.write(PLAN, project.read(PLAN).replace('\n', "\r\n"));
    project.write(LOG, log(&project, |level| level.to_string()));
    apply(&project);
    assert!(!project.read(PLAN).replace("\r\n", "").contains('\n'));
    project.run("tune walk").expect(0, &["read as they were when it was applied"]);
    project.append(LOG, project.read(LOG).lines().last().unwrap());
    project.run("tune walk --apply").expect(2, &["has moved levels", "Nothing was written"]);
}

#[test]
fn exports_that_overlap_or_seem_to_mean_something_else_are_not_taken_as_they_stand() {
    let project = project("", "");
    project.write("week.csv", "player,level,won\nann,1,1\n");
    project.write("month.csv", "player,level,won\nann,1,1\nbo,1,0\n");
    project.run("tune walk week.csv month.csv").expect(0, &["week.csv is the start of another", "2 attempts"]);
    project.write("packs.csv", "player,pack,level,won\nann,one,1,1\nann,two,1,1\n");
    project.run("tune walk packs.csv").expect(2, &["packs.csv:3", "across all packs"]);
    project.write("ms.csv", "player,level,won,duration\nann,1,1,12126\n");
    project.run("tune walk ms.csv").expect(2, &["`duration_ms`"]);
}

#[test]
fn nothing_is_written_unless_asked_or_when_the_plan_has_moved_on() {
    let project = project("", "");
    project.run("tune walk").expect(2, &["there is no playtests/walk.csv"]);
    log_by_id(&project);
    project.replace(PLAN, "min_par = 15", "min_par = 21");
    let files = project.files();
    project.run("tune walk").expect(0, &["wall: level 9 is a wall", "32 of its 40 players never won it", "--apply"]);
    project.run("tune walk --apply").expect(1, &["nothing was written", "run `generate`"]);
    project.write("bad.csv", "player,level,won\nann,1,perhaps\n");
    project.run("tune walk playtests/walk.csv bad.csv --apply").expect(2, &["bad.csv:2: `perhaps` under `won`"]);
    project.remove("bad.csv");
    assert!(project.files() == files);
}

#[test]
fn a_tuned_table_is_held_to_the_levels() {
    let project = project("", "");
    let id = project.id("12");
    project.append(PLAN, "[tuned]\norder = [\"0123456789abcdef\"]");
    project.finds("levels-config", PLAN, "delete their lines");
    project.append(PLAN, &format!("[tuned.stars]\n{id} = {{ kind = \"moves\", three = 2, two = 3 }}"));
    project.run("generate").expect(1, &["stars-unreachable", "level 12"]);
}

#[test]
fn thin_data_gives_every_level_and_daily_an_estimate_and_says_that_it_is_thin() {
    let project = Project::small();
    project.write("mine.tsv", format!("player\tlevel\twon\tseconds\nann\t{}\tyes\t20\n", project.id("2")));
    project.run("tune lights-out mine.tsv").expect(0, &["too little to judge 10 of 10 levels"]);
    let levels = project.ok("tune lights-out mine.tsv --json").json()["levels"].take();
    assert_eq!((&levels[1]["level"], &levels[1]["id"]), (&json!(2), &json!(project.id("2"))));
    assert_eq!((&levels[1]["players"], &levels[9]["players"], &levels[10]), (&json!(1), &json!(0), &Value::Null));
    let figure = |key: &str| levels[9][key].as_f64().unwrap();
    assert!(figure("secondsLow") < figure("seconds") && figure("seconds") < figure("secondsHigh"));
    assert!(figure("seconds") > 20.0 && (0.0..1.0).contains(&figure("winRate")));

    project.append("mine.tsv", "ann\t2026-12-02\tno\t90");
    let levels = project.ok("tune lights-out mine.tsv --json").json()["levels"].take();
    assert_eq!((&levels[11]["level"], &levels[11]["players"]), (&json!("2026-12-02"), &json!(1)));
}

#[test]
fn each_piece_of_advice_has_a_plot_in_both_reports() {
    let project = project("", "");
    log_by_id(&project);
    project.ok("tune walk --report tuning.html");
    project.ok("report --runs 1");
    for page in ["tuning.html", "report.html"].map(|file| project.read(file)) {
        let cards: Vec<&str> = page.split("<h3 class=\"advice\">").skip(1).collect();
        assert_eq!(cards.len(), 4);
        assert!(cards.iter().all(|card| card.split("</section>").next().unwrap().contains("class=\"bar third\"")));
    }
}

#[cfg(unix)]
#[test]
fn the_manuals_round_can_be_followed() {
    let (project, mut log) = (Project::small(), "player,level,won,seconds\n".to_owned());
    let first = project.id("1");
    for player in 0..12 {
        for level in 1..=5 {
            writeln!(log, "p{player},{level},{},{}", u8::from(level != 1), 10 * level + player).unwrap();
        }
    }
    project.write("playtests/lights-out.csv", log);
    let round = crate::manual::blocks("docs/tuning-from-play.md", "sh").concat();
    project.shell(&round).expect(0, &["level 1 is a wall", "Accepted", "RESULT: PASS"]);
    assert_eq!(project.id("5"), first);
}
