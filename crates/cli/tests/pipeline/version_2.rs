//! What the second release added to the stored formats opens in every later one. The samples in `../version-2` never change.
//!
//! All three games have `[search]`. `walk` has hand-made, grown and tuned levels, `hike` best-known pars, and `darts` a bot
//! and a dial. Each has levels that are not released, and so are only kept. The lock has a withdrawal, a merge and a `rerate`.

use serde_json::json;

use crate::sample::{Sample, exported, json_fields};

const SAMPLE: Sample = Sample("version-2");
const LOCK: &str = "contracts/released.json";
const LOG: &str = "playtests/walk.csv";
const GROWN: &str = "packs/walk/grown.jsonl";

#[test]
fn the_project_is_kept_to_the_byte_with_no_search() {
    let project = SAMPLE.project();
    project.ok("verify").expect(0, &["Replayed 21 proofs"]);
    project
        .ok("generate")
        .expect(0, &["(15 kept with no search)", "(2 kept with no search)", "(4 kept with no search)"]);
    SAMPLE.assert_matches(&project);
    assert_eq!(project.ok("check --json").json()["notSearched"], 21);
}

#[test]
fn every_claim_and_measure_of_a_proof_is_read() {
    let project = SAMPLE.project();
    for (game, level) in [("walk", 5), ("hike", 1), ("darts", 1)] {
        let shown = project.ok(&format!("show {game} {level} --line --json")).json();
        let stored = &project.json(&format!("packs/{game}/proofs.json"))["proofs"][shown["id"].as_str().unwrap()];
        for (claim, value) in stored.as_object().unwrap() {
            assert_eq!(&shown[claim], value);
        }
    }
}

#[test]
fn the_lock_loses_nothing_when_it_is_written_again_and_its_seals_still_guard_it() {
    let project = SAMPLE.project();
    let before = project.json(LOCK);
    project.ok("unpin darts 1 --reason dull");
    let mut after = project.json(LOCK);
    assert_eq!(after["games"]["darts"]["unpinned"].as_array_mut().unwrap().pop().unwrap()["reason"], "dull");
    assert_eq!(after, before);

    project.replace(LOCK, "The store rejected", "A store rejected");
    project.run("check").expect(1, &["released-changed", "1.1"]);
}

#[test]
fn an_export_is_replaced_by_the_same_content() {
    let project = SAMPLE.project();
    let before = exported(&project);
    assert!(before.1[0]["releases"][2]["edits"].is_array());
    project.ok("export --out export");
    assert!(exported(&project) == before);
}

#[test]
fn every_row_of_a_play_test_is_read_and_a_newer_one_is_refused() {
    let project = SAMPLE.project();
    let levels = &project.ok("tune walk --json").json()["levels"];
    let counts = |at: usize| json!([levels[at]["players"], levels[at]["attempts"], levels[at]["wins"]]);
    assert_eq!([counts(0), counts(2)], [json!([3, 3, 2]), json!([1, 2, 1])]);

    project.replace(LOG, "Z,1", "Z,2");
    project.run("tune walk").expect(2, &["version 2", "upgrade Levelwright"]);
}

/// The file's level 2 is the slow one, and `tune --apply` has since moved it to 3.
#[test]
fn a_file_that_was_applied_keeps_the_meaning_of_its_numbers() {
    let levels = &SAMPLE.project().ok("tune walk playtests/totals.csv --json").json()["levels"];
    assert!(levels[1]["seconds"].as_f64().unwrap() < levels[2]["seconds"].as_f64().unwrap());
}

#[test]
fn grown_and_sifted_levels_are_read_and_added_to() {
    let project = SAMPLE.project();
    for (file, count) in [("grown", 3), ("grown.kept", 2), ("grown.dropped", 1)] {
        let audit = project.ok(&format!("audit packs/walk/{file}.jsonl --json -- python3 rules.py walk")).json();
        assert_eq!(audit["checked"]["statedPar"]["passed"], count, "{file}");
        assert_eq!(audit["checked"]["answer"]["passed"], count, "{file}");
    }
    let before = project.read(GROWN);
    project.ok(&format!("grow walk --count 1 --min-par 30 --difficulty 60 --out {GROWN} --append"));
    assert_eq!(project.read(GROWN).strip_prefix(&before).unwrap().lines().count(), 1);
}

/// Each paragraph of `json-fields.txt` is a command, and fields that it printed.
#[test]
fn json_output_keeps_its_fields() {
    let project = SAMPLE.project();
    project.write("swapped.csv", "level,attempts,wins,seconds\n1,200,190,90\n2,200,190,10\n");
    project.write("wrong.txt", "1..4.4.2..4.4..1\n");
    for paragraph in project.read("json-fields.txt").split("\n\n") {
        let (command, promised) = paragraph.split_once('\n').unwrap();
        let fields = json_fields(&project, command);
        for field in promised.lines() {
            assert!(fields.contains(&format!("{field}\n")), "{command}: {field}");
        }
    }
}

#[test]
fn a_released_level_is_known_when_its_file_gains_decimal_points() {
    let project = SAMPLE.project();
    let before = project.read("packs/walk/pack-1.json");
    project.replace("packs/walk/drawn.csv", ":17}", ":17.0}");
    project.ok("generate");
    assert_eq!(project.read("packs/walk/pack-1.json"), before);
}
