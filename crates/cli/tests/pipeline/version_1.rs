//! What the first release stored opens in every later one. The samples in `../version-1` never change.

use levelwright::{Pack, Progress, ShareCode};
use serde_json::json;

use crate::project::{CONTRACT, PACK_1, PLAN, PROOFS};
use crate::sample::{Sample, exported, json_fields};

const SAMPLE: Sample = Sample("version-1");
const LOCK: &str = "contracts/released.json";
const AUDIT: &str = "audit audit.jsonl --engine lights-out";

#[test]
fn the_project_verifies_and_is_made_again_to_the_byte() {
    let project = SAMPLE.project();
    project.ok("verify").expect(0, &["Replayed 13 proofs"]);
    project.ok("generate");
    let (mut files, mut samples) = (project.files(), SAMPLE.files());
    // Schemas describe the release at hand, and ratings are pinned by the repository's own proofs.
    for files in [&mut files, &mut samples] {
        files.retain(|path, _| !path.ends_with(".schema.json") && path != "packs/sudoku/proofs.json");
    }
    let changed: Vec<_> = files.keys().chain(samples.keys()).filter(|it| files.get(*it) != samples.get(*it)).collect();
    assert!(changed.is_empty(), "{changed:?}");
    project.ok("check");
}

#[test]
fn every_claim_of_a_proof_is_read() {
    let project = SAMPLE.project();
    for game in ["lights-out", "pig", "sudoku"] {
        let shown = project.ok(&format!("show {game} 1 --line --json")).json();
        let stored = &project.json(&format!("packs/{game}/proofs.json"))["proofs"][shown["id"].as_str().unwrap()];
        assert!(stored.as_object().unwrap().len() >= 2);
        stored.as_object().unwrap().iter().for_each(|(claim, value)| assert_eq!(&shown[claim], value));
    }
}

#[test]
fn the_lock_loses_nothing_when_it_is_written_again() {
    let project = SAMPLE.project();
    let before = project.json(LOCK);
    project.ok("unpin pig 1 --reason dull");
    let mut after = project.json(LOCK);
    assert_eq!(after["games"]["pig"]["unpinned"].as_array_mut().unwrap().pop().unwrap()["reason"], "dull");
    assert_eq!(after, before);
}

#[test]
fn an_export_is_replaced_by_the_same_content() {
    let project = SAMPLE.project();
    let before = exported(&project);
    project.ok("export --out export");
    assert!(before.0.len() > 10 && exported(&project) == before);
}

#[test]
fn audit_files_and_their_baseline_are_read() {
    let project = SAMPLE.project();
    for file in ["audit.jsonl", "audit.json"] {
        let audit = format!("audit {file} --engine lights-out");
        project.run(&audit).expect(1, &["level 2 (Corners): par is 6", "3 levels: 2 errors"]);
        project.ok(&format!("{audit} --baseline baseline.json")).expect(0, &["covers 3 findings; 0 in it"]);
    }
    project.ok(&format!("audit {PACK_1} --engine lights-out"));
}

#[test]
fn a_share_code_and_a_save_are_read() {
    let project = SAMPLE.project();
    let text = project.read("share-code.txt");
    let code: ShareCode = text.parse().unwrap();
    assert_eq!((&*code.game, &*code.moves.join(" "), &*code.to_string()), ("lights-out", "r1c1 r9c9", text.trim()));
    project.ok(&format!("triage {text}")).expect(0, &["Move 2 (r9c9) breaks a rule"]);
    let save: Progress = serde_json::from_str(&project.read("save.json")).unwrap();
    assert_eq!((save.total_stars(), save.daily_stars("2027-01-01", "q")), (5, 2));
    assert!(save.is_pack_open(&Pack::new("two", 99, ["c"])));
    assert_eq!(json!(save), project.json("save.json"));
}

#[test]
fn every_format_states_its_version_and_a_newer_one_is_refused_and_left_alone() {
    let baseline = format!("{AUDIT} --baseline baseline.json");
    let (compact, spaced) = (r#""format":1"#, r#""format": 1"#);
    for (file, version, command) in [
        (CONTRACT, spaced, "generate"),
        ("contracts/goldens.json", spaced, "generate"),
        (LOCK, compact, "release 2"),
        (PLAN, "format = 1", "generate"),
        ("packs/lights-out/names/en.json", spaced, "export --out export"),
        ("packs/sudoku/mine.json", spaced, "generate --game sudoku"),
        (PACK_1, compact, "generate --game lights-out"),
        ("packs/lights-out/daily-2027.json", compact, "generate --game lights-out"),
        (PROOFS, compact, "generate --game lights-out"),
        ("packs/sudoku/pack-1.json", compact, "puzzle solve packs/sudoku/pack-1.json"),
        ("goldens/lights-out/level-1.snap", "format: 1", "accept"),
        ("export/manifest.json", compact, "export --out export"),
        ("audit.json", spaced, "audit audit.json --engine lights-out"),
        ("baseline.json", compact, &baseline),
        ("packs/walk/rules.py", r#""protocol": 1"#, "generate --game walk"),
        ("share-code.txt", "lw1", "triage $(cat share-code.txt)"),
    ] {
        let project = SAMPLE.project();
        project.replace(file, version, &version.replace('1', "2"));
        let before = project.files();
        let run = project.shell(&format!("levelwright --today {} {command}", project.today));
        let said = run.out + &run.err;
        assert!(run.status != 0 && said.contains("upgrade Levelwright"), "{file}: {said}");
        assert!(project.files() == before, "{file}");
    }
}

#[test]
fn json_output_keeps_its_fields() {
    let project = SAMPLE.project();
    project.write("puzzles.txt", "1234341221434.2.\n1234341221......\n");
    project.write("full.txt", "123434122143432.\n");
    project.ok("unpin pig 1 --reason dull");
    project.append("packs/pig/plan.toml", "[[curate]]\nlevel = 1\nreroll = 1");
    let mut text = String::new();
    for command in [
        "check --game pig",
        "verify",
        AUDIT,
        "diff --game pig",
        "show sudoku 1 --line",
        "show lights-out 2027-01-01 --line",
        "show pig endless",
        "triage $(cat share-code.txt)",
        "puzzle solve puzzles.txt",
        "puzzle explain full.txt",
        "puzzle explain full.txt --hint",
        "puzzle rate puzzles.txt",
        "puzzle quality puzzles.txt",
        "puzzle convert full.txt --preview",
        "puzzle generate --size 4 --grade easy",
    ] {
        text += &format!("{command}\n{}", String::from_iter(json_fields(&project, command)));
    }
    insta::assert_snapshot!(text);
}
