//! The example projects whose rules are in another language.

use std::path::Path;

use crate::project::{Project, files_in};

fn copy_of(example: &str) -> Project {
    let project = Project::empty();
    for (path, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(example)) {
        if !path.starts_with(".levelwright") {
            project.write(&path, bytes);
        }
    }
    project
}

#[test]
fn water_sort_is_checked_by_replay_and_its_pars_are_proved_again() {
    let project = copy_of("water-sort");
    project.ok("check").expect(0, &["Replayed 20 levels with no search", "0 errors, 0 warnings"]);
    project.ok("check --deep").expect(0, &["0 errors, 0 warnings"]);
    assert_eq!(project.entries()["20"]["board"]["tubes"].as_array().unwrap().len(), 12 + 2);
}

#[test]
fn each_hint_of_water_sort_leaves_the_par_as_it_is() {
    let project = copy_of("water-sort");
    let level = &project.entries()["3"];
    project.write("level.jsonl", level.to_string());
    for hint in ["", "symmetryKey", "minMoves", "distance", "view"] {
        let run = project.ok(&format!("audit level.jsonl --json -- node packs/water-sort/water.mjs {hint}"));
        let row = &run.json()["levels"][0];
        assert!(row["par"] == level["stars"]["par"] && row["certainty"] == "proved", "{hint}: {row}");
    }
}

#[test]
fn sokoban_is_checked_by_replay() {
    copy_of("sokoban").ok("check").expect(0, &["Replayed 32 levels with no search", "0 errors, 0 warnings"]);
}

#[test]
fn match_3_is_checked_by_replay_and_falls_from_90_to_30_per_cent() {
    let project = copy_of("match-3");
    project.ok("check").expect(0, &["Replayed 12 levels with no search", "0 errors, 0 warnings"]);
    project.ok("report");
    let page = project.read("report.html");
    for words in ["The bot's win rate", "The least score for stars", "openings", "a bot of skill 60 wins"] {
        assert!(page.contains(words), "no `{words}`");
    }
    let rate =
        |level: &str| project.ok(&format!("show match-3 {level} --line --json")).json()["bot"]["winRate"].as_u64();
    assert!(rate("1") >= Some(85) && rate("11") <= Some(35));
}
