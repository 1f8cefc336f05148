//! f-puzzles links, in and out.

use levelwright_formats::{Format, read, write};
use levelwright_grid::rules::KINDS;
use levelwright_grid::{Puzzle, Shape};
use serde_json::{Value, json};

const EVERY_RULE: &str = include_str!("every-rule.json");

fn small(mut keys: Value) -> String {
    keys["size"] = json!(4);
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    keys.to_string()
}

#[test]
fn every_rule_survives_a_round_trip() {
    let puzzle = Puzzle::from_json(EVERY_RULE).unwrap();
    for kind in KINDS {
        assert!(puzzle.rules.iter().any(|clue| clue.rule.kind() == *kind), "add {} to every-rule.json", kind.id);
    }
    let import = read(&write(&puzzle, Format::Fpuzzles).unwrap()).unwrap();
    assert_eq!(import.warnings, [""; 0]);
    let expected = Puzzle::from_json(&EVERY_RULE.replace("inequality", "thermometer")).unwrap();
    assert_eq!(import.puzzle.identity(), expected.identity());
    assert_eq!((&import.puzzle.metadata, &import.puzzle.progress), (&puzzle.metadata, &puzzle.progress));
    assert_eq!(import.puzzle.drawings, puzzle.drawings);
}

#[test]
fn damaged_links_read_like_clean_ones() {
    let with_title = |number: u32| {
        let title: String = (0..200).filter_map(|it| char::from_u32(0x100 + (it * it * number) % 0x7000)).collect();
        lz_str::compress_to_base64(&small(json!({ "title": title })))
    };
    let payload =
        (1..500).map(with_title).find(|it| it.contains("//") && !it.contains("///") && it.contains('+')).unwrap();
    let escaped = payload.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    let clean = read(&payload).unwrap();
    for link in [
        format!("https://www.f-puzzles.com/?load={escaped}&x=1"),
        format!("f-puzzles.com/?load={}#top", escaped.replace('%', "%25")),
        format!("<https://sudokupad.app/fpuzzles{}?setting-nogrid=1>", payload.replace('+', " ")),
        format!("https://app.crackingthecryptic.com/sudoku/fpuz{}\r\n{}", &payload[..50], &payload[50..]),
        format!("sudokupad://puzzle/fpuz{payload}"),
        format!("https://sudokupad.app/fpuz{payload}").replace("//", "/"),
    ] {
        assert_eq!(read(&link).as_ref(), Ok(&clean), "{link}");
    }
    assert!(read(&payload[..payload.len() / 2]).unwrap_err().message.contains("cut short"));
}

#[test]
fn short_links_are_refused_with_the_reason() {
    for link in ["https://f-puzzles.com/?id=abcd1234", "https://sudokupad.app/setter/slug", "https://example.com/x"] {
        assert!(read(link).unwrap_err().message.contains("never fetched"), "{link}");
    }
}

#[test]
fn nothing_is_dropped_without_a_warning_that_names_it() {
    for (keys, named) in [
        (json!({ "nabner": [{ "lines": [["R1C1", "R1C2"]] }] }), "nabner"),
        (json!({ "antiqueen": true }), "antiqueen"),
        (json!({ "negative": ["difference2"] }), "difference2"),
        (json!({ "killercage": [{ "cells": ["R1C1"], "value": "<3" }] }), "<3"),
        (json!({ "thermometer": [{ "lines": [["R1C1", "R5C1"]] }] }), "R5C1"),
        (json!({ "renban": [{ "cells": ["R1C1"] }] }), "renban"),
        (json!({ "text": [{ "cells": ["R1C1"], "value": "a", "fontC": "url(x)" }] }), "url(x)"),
        (json!({ "solution": vec![1; 16] }), "repeats 1"),
        (json!({ "foglight": ["R1C1"] }), "fog"),
    ] {
        let warnings = read(&small(keys)).unwrap().warnings;
        assert!(matches!(&warnings[..], [only] if only.contains(named)), "{named}: {warnings:?}");
    }
    let harmless = json!({ "disabledlogic": ["aic"], "nabner": [], "antiking": false, "xv": [{ "value": "" }] });
    assert_eq!(read(&small(harmless)).unwrap().warnings, [""; 0]);
}

#[test]
fn fog_and_cosmetics_add_no_rule() {
    let keys = json!({ "solution": "1234341221434321", "fogofwar": ["R1C1"], "foglight": ["R4C4"],
        "cage": [{ "cells": ["R1C1"], "value": "9" }] });
    let puzzle = read(&small(keys)).unwrap().puzzle;
    assert_eq!(format!("{:?}", puzzle.fog.as_ref().unwrap().lights), "[r1c1, r1c2, r2c1, r2c2, r4c4]");
    assert!(puzzle.rules.is_empty());
    assert!(matches!(&puzzle.drawings[1].shape, Shape::Text { text, .. } if text == "9"));
}

#[test]
fn a_false_clue_is_refused_by_name() {
    let liar = r#"{"size":4,"regions":"boxes","rules":[{"type":"odd","cell":"r1c1","false":true}]}"#;
    assert!(write(&read(liar).unwrap().puzzle, Format::Fpuzzles).unwrap_err().message.contains("false odd"));
}

#[test]
fn all_that_was_imported_can_be_exported() {
    let ring = ["R1C1", "R1C2", "R1C3", "R2C1", "R2C3", "R3C1", "R3C2", "R3C3"];
    let cages =
        json!([{ "cells": ring, "value": "A", "outlineC": "#FF0000" }, { "cells": ["R0C4", "R4C4"], "value": "B" }]);
    let mut keys: Value = serde_json::from_str(&small(json!({ "cage": cages }))).unwrap();
    keys["grid"][0][0] = json!({ "cArray": ["#111111", "#222222", "#333333"], "highlights": ["#FFA0A0", "#8080F0"] });
    let puzzle = read(&keys.to_string()).unwrap().puzzle;
    assert_eq!((puzzle.drawings.len(), puzzle.progress.colours.values().flatten().count()), (9, 2));
    assert_eq!(read(&write(&puzzle, Format::Fpuzzles).unwrap()).unwrap().puzzle, puzzle);
}
