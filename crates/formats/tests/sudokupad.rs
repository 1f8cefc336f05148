//! SudokuPad documents and links, in and out, and share fragments.

use levelwright_formats::{Format, MAX_PUZZLE_BYTES, Splitter, read, write};
use levelwright_grid::Puzzle;
use serde_json::{Value, json};

const EVERY_RULE: &str = include_str!("every-rule.json");
const SHORT: &str = "{id:'x',ce:[[{v:1},,,],[,,,],[,,,{centremarks:[2,3]}],[,,,]],\
    re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],\
    ca:[{v:'title: It\\'s } \"4\"'},{v:'solution: 1234341221434321'},{ce:[[0,0],[0,1]],v:3},{ce:[[3,3]],v:'FOGLIGHT'}],\
    l:[{wp:[[0.5,0.5],[0.5,2.5]],c:123456,th:16}],vd:[{d:5}]}";

fn small(mut keys: Value) -> String {
    keys["cells"] = json!(vec![vec![json!({}); 4]; 4]);
    keys["regions"] = (0..4).map(|row| (0..4).map(|col| json!([row, col])).collect::<Value>()).collect();
    keys.to_string()
}

#[test]
fn the_shortened_form_maps_into_four_parts_under_every_prefix() {
    let import = read(SHORT).unwrap();
    let preview = import.preview();
    assert_eq!(preview.rules, ["4x4 rows, columns and boxes", "givens: 1", "killer: 1"]);
    assert_eq!(preview.drawings, ["lines: 1", "fog, lit cells: 1"]);
    assert_eq!(preview.metadata, ["title: It's } \"4\"", "stored solution", "notes: 1"]);
    assert!(matches!(&preview.warnings[..], [only] if only.contains("only drawn")));
    let line = json!({ "shape": "line", "points": [[0.5, 0.5], [2.5, 0.5]], "layer": "under", "stroke": "#123456", "thickness": 0.25 });
    assert_eq!(json!(import.puzzle.drawings), json!([line]));

    let payload = lz_str::compress_to_base64(SHORT);
    let starts = [
        "",
        "scl",
        "ctc",
        "https://sudokupad.app/scl",
        "beta.sudokupad.app/ctc",
        "sudokupad://puzzle/scl",
        "https://test.crackingthecryptic.com/webapp/scl",
        "app.crackingthecryptic.com/sudoku/?puzzleid=ctc",
    ];
    for start in starts {
        assert_eq!(read(&format!("{start}{payload}")).map(|it| it.puzzle).as_ref(), Ok(&import.puzzle), "{start}");
    }
}

#[test]
fn what_cannot_be_kept_is_named() {
    let spot = |extra: Value| {
        let mut overlay = json!({ "center": [1, 1], "width": 1, "height": 1 });
        extra.as_object().unwrap().iter().for_each(|(key, value)| overlay[key] = value.clone());
        json!({ "overlays": [overlay] })
    };
    for (keys, named) in [
        (json!({ "lines": [{ "d": "M0 0L9 9" }] }), "SVG path"),
        (spot(json!({ "backgroundColor": "url(#x)" })), "url(#x)"),
        (spot(json!({ "html": "<b>" })), "html"),
        (spot(json!({ "backgroundColor": "#fff", "width": 1e9 })), "length"),
        (json!({ "svg": "<svg/>" }), "svg"),
        (json!({ "global": ["antiqueen"] }), "antiqueen"),
        (json!({ "metadata": { "bgimage": "x.png" } }), "bgimage"),
        (json!({ "cages": [{ "cells": [[0, 0], [9, 9]], "value": 3 }] }), "[9,9]"),
    ] {
        let import = read(&small(keys)).unwrap();
        let warnings: Vec<&String> = import.warnings.iter().filter(|it| !it.starts_with("clues that are")).collect();
        assert!(matches!(warnings[..], [only] if only.contains(named)), "{named}: {warnings:?}");
        assert!(import.puzzle.drawings.is_empty() && import.puzzle.rules.is_empty());
    }
    assert_eq!(read(&small(json!({ "videos": [{ "id": "x" }], "disabledlogic": ["aic"] }))).unwrap().warnings, [""; 0]);
    assert!(read(&small(json!({ "metadata": { "norowcol": true } }))).unwrap_err().message.contains("norowcol"));
    assert!(read(r#"{"cells":[[{},{}],[{},{}],[{},{}]]}"#).unwrap_err().message.contains("3 by 2"));
}

#[test]
fn a_drawing_never_becomes_a_rule_nor_makes_one_false() {
    let dot = json!({ "center": [0.5, 1], "width": 0.3, "height": 0.3, "rounded": true, "backgroundColor": "#fff" });
    let cages =
        json!([{ "cells": [[0, 0], [1, 1]], "value": 4, "unique": false }, { "cells": [[3, 3]], "value": "A" }]);
    let import = read(&small(json!({ "global": ["nonconsecutive"], "overlays": [dot], "cages": cages }))).unwrap();
    assert_eq!((import.puzzle.rules.len(), import.puzzle.drawings.len(), import.warnings.len()), (0, 6, 4));
}

#[test]
fn our_record_restores_everything_unless_the_puzzle_was_edited() {
    let puzzle = Puzzle::from_json(EVERY_RULE).unwrap();
    for format in [Format::Scl, Format::SclJson, Format::Share] {
        let import = read(&write(&puzzle, format).unwrap()).unwrap();
        assert_eq!((&import.puzzle, import.format), (&puzzle, format));
        let is_only_drawn: Vec<bool> = import.warnings.iter().map(|warning| warning.contains("only drawn")).collect();
        assert_eq!(is_only_drawn, Vec::from_iter((format != Format::Share).then_some(true)));
    }
    let mut json: Value = serde_json::from_str(&write(&puzzle, Format::SclJson).unwrap()).unwrap();
    (json["cages"][3]["value"], json["videos"]) = (json!(7), json!([{ "id": "x" }]));
    assert_eq!(read(&format!("{json:#}")).unwrap().puzzle, puzzle, "shortening and hosting change nothing");
    json["metadata"]["title"] = json!("Renamed");
    let renamed = read(&json.to_string()).unwrap().puzzle;
    assert_eq!((&renamed.metadata.title[..], &renamed.rules), ("Renamed", &puzzle.rules));
    json["cells"][1][1]["value"] = json!(4);
    let edited = read(&json.to_string()).unwrap();
    assert!(edited.puzzle.givens[7] == 4 && edited.warnings.iter().any(|warning| warning.contains("edited")));
    let native =
        ["extra-region: 1", "diagonal: 2", "disjoint-groups: 1", "anti-knight: 1", "anti-king: 1", "killer: 2"];
    assert_eq!(edited.preview().rules[2..], native);
}

#[test]
fn links_are_found_in_a_file_and_damage_is_noticed() {
    let fragment = write(&read(SHORT).unwrap().puzzle, Format::Share).unwrap();
    let (mut splitter, mut records) = (Splitter::default(), Vec::new());
    for line in ["# from sudokupad.app/x", &fragment, SHORT, &format!("https://example.com/play/{fragment}")] {
        splitter.push(line, &mut records);
    }
    splitter.finish(&mut records);
    assert_eq!(
        records.iter().map(|it| it.read().unwrap().puzzle).collect::<Vec<_>>(),
        vec![read(SHORT).unwrap().puzzle; 3]
    );
    assert!(read(&fragment[..fragment.len() - 4]).unwrap_err().message.contains("cut short"));
    assert!(read("#puzzle=2.AAAA").unwrap_err().message.contains("upgrade"));
}

#[test]
fn limits_hold_while_decoding() {
    use base64::Engine;
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; MAX_PUZZLE_BYTES * 4], 1);
    let line = json!({ "wayPoints": [[0, 0], [1, 1]] });
    for input in [
        format!("#puzzle=1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb)),
        format!("{{ce:[{}]}}", ",".repeat(1_000_000)),
        format!("scl{}", lz_str::compress_to_base64(&format!("{{id:[{}]}}", ",".repeat(400_000)))),
        format!("{{ce:{}}}", "[".repeat(1_000)),
        small(json!({ "lines": vec![line; 10_001] })),
        small(json!({ "cages": vec![json!({ "cells": [[0, 0]], "value": 1 }); 2_001] })),
    ] {
        assert!(read(&input).unwrap_err().message.contains("limit"), "{input:.40}");
    }
}

#[test]
fn the_rules_text_states_what_sudokupad_cannot_and_takes_an_edit() {
    let marked = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4], "ruleset": "Mine.", "negative": ["xv"],
        "xv": [{ "cells": ["R1C1", "R1C2"], "value": "V" }] });
    let puzzle = read(&marked.to_string()).unwrap().puzzle;
    let exported = write(&puzzle, "scl-json".parse().unwrap()).unwrap();
    assert_eq!(read(&exported).unwrap().puzzle, puzzle);
    let mut exported: Value = serde_json::from_str(&exported).unwrap();
    assert_eq!(exported["metadata"]["rules"], "Mine.\nAll X and V given.");
    exported["metadata"]["rules"] = json!("Reworded.");
    assert_eq!(read(&exported.to_string()).unwrap().puzzle.metadata.rules, "Reworded.");
    let flagged = read(&small(json!({ "metadata": { "nonconsecutive": true } }))).unwrap();
    assert!(flagged.warnings.iter().any(|warning| warning.contains("nonconsecutive")));
}
