//! Puzzles keep the meaning that their setters published them with.

use base64::Engine;
use levelwright_formats::{Format, Import, read, write};
use levelwright_grid::{Puzzle, Shape};
use serde_json::{Value, json};

const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/published/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn import(name: &str) -> Import {
    read(&text(name)).unwrap()
}

fn rules(puzzle: &Puzzle) -> Vec<&'static str> {
    puzzle.rules.iter().map(|clue| clue.rule.kind().id).collect()
}

fn warns(import: &Import, words: &str) -> bool {
    import.warnings.iter().any(|warning| warning.contains(words))
}

fn exported(puzzle: &Puzzle) -> Value {
    let link = write(puzzle, Format::Fpuzzles).unwrap();
    let payload = link.split_once('=').unwrap().1.replace("%2B", "+").replace("%2F", "/");
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&payload).unwrap()).unwrap()).unwrap()
}

fn fpuzzles(mut keys: Value) -> Import {
    keys["size"] = json!(4);
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    read(&keys.to_string()).unwrap()
}

#[test]
fn a_cell_that_is_not_checked_keeps_the_solution_and_the_fog_through_every_export() {
    let puzzle = import("partial-fog.json").puzzle;
    assert_eq!(puzzle.solution.as_ref().unwrap()[..4], [1, 2, 0, 4]);
    assert_eq!(puzzle.fog.as_ref().unwrap().lights.len(), 1);
    for format in [Format::Json, Format::Share, Format::Scl, Format::Fpuzzles] {
        assert_eq!(read(&write(&puzzle, format).unwrap()).unwrap().puzzle, puzzle, "{format}");
    }
    assert!(write(&puzzle, Format::SclJson).unwrap().contains("12?4"));
}

#[test]
fn a_cage_that_the_solution_breaks_is_only_drawn() {
    let doubled = import("doubled-cage.json");
    assert_eq!(doubled.puzzle.solution.as_deref(), Some(&SOLUTION[..]));
    assert!(doubled.puzzle.rules.is_empty() && doubled.puzzle.fog.is_some() && warns(&doubled, "adds up to 3"));
    assert!(doubled.puzzle.drawings.iter().any(|it| matches!(&it.shape, Shape::Text { text, .. } if text == "4")));

    let cages = json!([{ "cells": ["R1C1", "R1C2"], "value": "4" }, { "cells": ["R2C1", "R2C2"], "value": "7" }]);
    let mixed = fpuzzles(json!({ "killercage": cages, "solution": SOLUTION })).puzzle;
    assert_eq!(json!(mixed.rules), json!([{ "type": "killer", "cells": ["r2c1", "r2c2"], "sum": 7 }]));
    // A solution that also breaks a row is simply wrong, and says nothing of the cages.
    let wrong = fpuzzles(json!({ "killercage": cages, "solution": vec![1; 16] })).puzzle;
    assert_eq!((wrong.rules.len(), &wrong.solution), (2, &None));
}

#[test]
fn every_stored_solution_is_kept_and_obeys_the_rules_that_were_read() {
    for name in ["partial-fog.json", "doubled-cage.json", "empty-foglight.json"] {
        let puzzle = import(name).puzzle;
        assert_eq!(puzzle.check(puzzle.solution.as_ref().unwrap()), [], "{name}");
    }
}

#[test]
fn a_tagged_drawing_is_dropped_only_where_its_rule_is() {
    let orphan = import("orphan-cosmetic.json");
    assert!(orphan.puzzle.drawings.len() == 1 && orphan.puzzle.rules.is_empty() && warns(&orphan, "Renban"));
    let line = |cells: [&str; 2]| json!({ "lines": [cells], "fromConstraint": "Renban" });
    let lines = [line(["R1C2", "R1C1"]), line(["R3C1", "R3C2"])];
    let puzzle = fpuzzles(json!({ "renban": [{ "lines": [["R1C1", "R1C2"]] }], "line": lines })).puzzle;
    assert_eq!((rules(&puzzle), puzzle.drawings.len()), (vec!["renban"], 1));
}

#[test]
fn f_puzzles_metadata_acts() {
    assert_eq!(rules(&import("meta-antiknight.json").puzzle), ["anti-knight"]);
    assert!(read(&text("meta-norowcol.json")).unwrap_err().message.contains("norowcol"));
    let both = import("meta-solution.json");
    assert_eq!((rules(&both.puzzle), &both.puzzle.metadata.title[..]), (vec!["anti-knight"], "Mine"));
    assert!(both.puzzle.metadata.other.is_empty() && both.answer.as_deref() == Some(&SOLUTION[..]));
    assert!(fpuzzles(json!({ "metadata": { "solution": "1234341221434321" } })).puzzle.solution.is_some());
    let twice = fpuzzles(json!({ "antiking": true, "metadata": { "antiking": "true" } }));
    assert_eq!(rules(&twice.puzzle), ["anti-king"]);
}

#[test]
fn whispers_go_to_f_puzzles_only_with_a_gap_that_it_has_and_with_their_rules_in_words() {
    let with_gap =
        |gap: u8| read(&text("whisper-gap.json").replace("\"gap\": 3", &format!("\"gap\": {gap}"))).unwrap().puzzle;
    assert!(write(&with_gap(3), Format::Fpuzzles).unwrap_err().message.contains("whispers with a gap of 3"));
    for (gap, tag) in [(4, "Dutch Whispers"), (5, "German Whispers")] {
        let json = exported(&with_gap(gap));
        assert_eq!(json["line"][0]["fromConstraint"], tag);
        assert!(json["ruleset"].as_str().unwrap().lines().nth(1).unwrap().contains(&gap.to_string()), "{json}");
        assert_eq!(read(&json.to_string()).unwrap().puzzle, with_gap(gap));
    }
}

#[test]
fn penpa_givens_are_black_and_of_the_normal_or_large_size() {
    assert_eq!(import("penpa-long-given.txt").puzzle.givens[0], 3);
    let pale = import("penpa-white-number.txt");
    assert_eq!((&pale.puzzle.givens[..], pale.puzzle.drawings.len()), (&[0; 16][..], 2));
    assert!(warns(&pale, "not black"));
}

#[test]
fn a_penpa_diagonal_is_a_rule_only_while_all_of_it_is_drawn() {
    let erased = import("penpa-erased-diagonal.txt");
    assert!(erased.puzzle.rules.is_empty() && warns(&erased, "erased"));
    let link = text("penpa-erased-diagonal.txt");
    let base64 = base64::engine::general_purpose::STANDARD;
    let plain =
        miniz_oxide::inflate::decompress_to_vec(&base64.decode(link.trim().split_once("p=").unwrap().1).unwrap());
    let plain = String::from_utf8(plain.unwrap()).unwrap();
    for (strokes, expected) in [(r#""73,82":12,"82,91":12,"91,100":12,"100,109":12,"#, 1), (r#""73,82":12,"#, 0)] {
        let drawn = plain.replace("\"lineE\": {", &format!("\"lineE\": {{{strokes}"));
        let payload = base64.encode(miniz_oxide::deflate::compress_to_vec(drawn.as_bytes(), 1));
        assert_eq!(read(&format!("m=edit&p={payload}")).unwrap().puzzle.rules.len(), expected);
    }
}

#[test]
fn fog_with_no_light_numbered_colours_and_unseen_groups_are_read() {
    assert_eq!(import("empty-foglight.json").puzzle.fog.as_ref().unwrap().lights, []);
    let coloured = import("palette-colour.json").puzzle;
    let fills: Vec<String> = coloured.drawings.iter().map(|it| it.fill.unwrap().to_string().to_lowercase()).collect();
    assert_eq!(fills, ["#ffa0a0", "#b0ffb0"]);
    assert_eq!(rules(&import("disjoint-style-null.json").puzzle), ["disjoint-groups"]);
}
