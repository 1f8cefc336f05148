//! Puzzles that the first release wrote read whole in every later one. The samples in `version-1` never change.

use levelwright_formats::{Format, read};
use serde_json::Value;

const EVERY_RULE: &str = include_str!("version-1/every-rule.json");
const EVERY_KEY: &str = include_str!("version-1/every-key.json");
const SHARE: &str = include_str!("version-1/share.txt");
const SUDOKUPAD_JSON: &str = include_str!("version-1/sudokupad.json");

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn each_sample_gives_the_whole_document() {
    for (sample, format, document) in [
        (EVERY_RULE, Format::Json, EVERY_RULE),
        (EVERY_KEY, Format::Json, EVERY_KEY),
        (SHARE, Format::Share, EVERY_KEY),
        (SUDOKUPAD_JSON, Format::SclJson, EVERY_RULE),
        (include_str!("version-1/sudokupad.txt"), Format::Scl, EVERY_RULE),
    ] {
        let import = read(sample).unwrap();
        assert_eq!((import.format, json(&import.puzzle.to_json())), (format, json(document)));
    }
}

#[test]
fn an_f_puzzles_link_keeps_every_rule() {
    let puzzle = read(include_str!("version-1/f-puzzles.txt")).unwrap().puzzle;
    assert_eq!(puzzle.rules.len(), read(EVERY_RULE).unwrap().puzzle.rules.len());
}

#[test]
fn a_newer_version_is_refused_as_that() {
    let document = EVERY_KEY.replace(r#""format":1"#, r#""format":2,"novelty":true"#);
    for newer in [document, SHARE.replace("puzzle=1.", "puzzle=2.")] {
        assert!(read(&newer).unwrap_err().message.contains("upgrade Levelwright"));
    }
    // SudokuPad's own part of the link can still be read.
    let import = read(&SUDOKUPAD_JSON.replace(r#""puzzle":"1."#, r#""puzzle":"2."#)).unwrap();
    assert!(import.warnings.iter().any(|warning| warning.contains("upgrade Levelwright")));
}
