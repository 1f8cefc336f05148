//! Penpa+ links. On a 4x4 board, r1c1 is point 18, a row is 8 points long, and each kind of point takes 64.

use base64::Engine;
use levelwright_formats::read;
use serde_json::json;

const HEADER: &str = "sudoku,4,4,38,0,1,1,190,190,0,0,1,0,0,0,Title: FizZzZ%2C pop,Author: ,,One%2Dtwo,OFF,false";
const BOXES: &str = r#"zE:{"73,82":12,"82,91":12,"91,100":12,"100,109":12,"75,83":2,"83,91":2,"91,99":2,"99,107":2,"89,90":2,"90,91":2,"91,92":2,"92,93":2}"#;

fn pack(text: &str) -> String {
    base64::engine::general_purpose::STANDARD.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6))
}

fn link(header: &str, question: &str, entries: &str) -> String {
    let text = format!("{header}\n[0,0,0,0]\n{{}}\n{{{question}}}\n{entries}\n[18,1,1,1,5,1,1,1,5,1,1,1,5,1,1,1]");
    format!("https://example.com/penpa-edit/#m=edit&p={}", pack(&text))
}

#[test]
fn rules_digits_and_drawings_are_told_apart() {
    let question = format!(
        r#"{BOXES},zN:{{"18":[1,1,"1"],"10":["7",1,"1"]}},zT:[[],[19,20]],z3:[[26,34,35]],z6:[[],[45,44]],
        z1:{{"432":[" 3",1]}},zC:{{"432,433":10}},zY:{{"21":[3,"square_L",1],"27":[1,"star",1]}},z5:[[1,2,3]],zR:{{z_:[]}}"#
    );
    let import =
        read(&link(HEADER, &question.replace('\n', ""), r#"{zN:{"19":["2",2,"1"],"20":[[0,0,1,1],2,"7"]}}"#)).unwrap();
    let rules = json!([
        { "type": "diagonal", "slope": "falling" },
        { "type": "killer", "cells": ["r4c3", "r4c4"], "sum": 3 },
        { "type": "thermometer", "cells": ["r1c2", "r1c3"] },
        { "type": "arrow", "bulb": ["r2c1"], "cells": ["r3c1", "r3c2"] },
    ]);
    assert_eq!(json!(import.puzzle.rules), rules);
    let preview = import.preview();
    assert_eq!(preview.rules[..2], ["4x4 rows, columns and boxes", "givens: 1"]);
    assert_eq!(preview.drawings, ["symbol: 1", "number: 1"]);
    assert_eq!(preview.metadata, ["title: Fizz, pop", "rules: One two", "entered digits: 1", "notes: 1"]);
    for (warning, named) in preview.warnings.iter().zip(["polygon", "star", "--outside", "only drawn"]) {
        assert!(warning.contains(named) && preview.warnings.len() == 4, "{:?}", preview.warnings);
    }
}

#[test]
fn the_answer_becomes_the_stored_solution() {
    let solution = [1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3];
    let entries: Vec<String> =
        (0..16).map(|index| format!("{},{}", 18 + index / 4 * 8 + index % 4, solution[index])).collect();
    let answer = pack(&json!([[], [], [], [], entries]).to_string());
    let import = read(&format!("{}&a={answer}", link(HEADER, BOXES, "")).replace('+', " ")).unwrap();
    assert_eq!(import.puzzle.solution.as_deref(), Some(&solution[..]));
}

#[test]
fn other_layouts_are_refused_by_name() {
    for (from, to, named) in
        [("sudoku", "hex", "hex"), ("38,0", "38,90", "rotated"), ("4,4", "5,4", "square"), ("4,4", "4,x", "size")]
    {
        let error = read(&link(&HEADER.replace(from, to), BOXES, "")).unwrap_err();
        assert!(error.message.contains(named), "{error}");
    }
    assert!(
        read("https://example.com/#m=solve&p=https://example.com/x").unwrap_err().message.contains("never fetched")
    );
}
