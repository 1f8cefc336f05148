//! Drawings that look like clues, and what an import says of answers and of lines that skip cells.

use levelwright_formats::{Format, lookalikes, read, write};
use levelwright_grid::Puzzle;
use serde_json::{Value, json};

const SOLUTION: [&str; 6] = ["123456", "456123", "231564", "564231", "312645", "645312"];

fn drawn(drawings: Value) -> Puzzle {
    serde_json::from_value(json!({"size": 6, "regions": "boxes", "solution": SOLUTION, "drawings": drawings})).unwrap()
}

fn offered(drawings: Value) -> Value {
    json!(lookalikes(&drawn(drawings)).into_iter().flat_map(|it| it.clues).collect::<Vec<_>>())
}

fn line(colour: &str, points: Value) -> Value {
    json!({"shape": "line", "points": points, "stroke": colour, "thickness": 0.2})
}

fn circle(fill: &str, centre: [f32; 2], radius: f32) -> Value {
    json!({"shape": "circle", "centre": centre, "radius": radius, "fill": fill})
}

#[test]
fn a_thermometer_is_read_from_its_bulb_through_every_cell_and_branch() {
    let backwards = line("#ccc", json!([[3.5, 0.5], [0.5, 0.5]]));
    let branch = line("#ccc", json!([[1.5, 0.5], [1.5, 1.5]]));
    let expected = json!([
        {"type": "thermometer", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]},
        {"type": "thermometer", "cells": ["r1c1", "r1c2", "r2c2"]},
    ]);
    assert_eq!(offered(json!([branch, backwards, circle("#ccc", [0.5, 0.5], 0.4)])), expected);
}

#[test]
fn arrows_dots_and_numerals_are_read() {
    let arrow =
        json!({"shape": "line", "points": [[2.1, 0.5], [0.7, 0.5]], "head": 0.3, "stroke": "#aaa", "thickness": 0.05});
    let clues = offered(json!([
        arrow,
        circle("#fff", [2.5, 0.5], 0.4),
        circle("#fff", [1.0, 1.5], 0.15),
        circle("#000", [1.0, 0.5], 0.15),
        {"shape": "text", "centre": [1.0, 2.5], "text": "V", "size": 0.3, "fill": "#000"},
    ]));
    let kinds: Vec<&str> = clues.as_array().unwrap().iter().map(|it| it["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["arrow", "xv", "white-dot", "black-dot"]);
    assert_eq!(clues[0], json!({"type": "arrow", "bulb": ["r1c3"], "cells": ["r1c2", "r1c1"]}));
}

#[test]
fn a_plain_line_needs_its_colour_or_the_setters_word() {
    let points = json!([[0.5, 0.5], [2.5, 0.5]]);
    assert_eq!(offered(json!([line("#f067f0", points.clone())]))[0]["type"], "renban");
    assert_eq!(offered(json!([line("#111", points.clone())])), json!([]));
    let mut worded = drawn(json!([line("#111", points)])).into_document();
    worded.metadata.rules = "Black lines are Renban lines.".to_owned();
    assert_eq!(lookalikes(&Puzzle::new(worded).unwrap())[0].name, "renban line");
}

#[test]
fn nothing_is_offered_that_the_solution_breaks_or_cannot_vouch_for() {
    let falling = json!([line("#ccc", json!([[3.5, 0.5], [0.5, 0.5]])), circle("#ccc", [3.5, 0.5], 0.4)]);
    let found = lookalikes(&drawn(falling));
    assert_eq!((found[0].name, found[0].count, found[0].clues.len()), ("thermometer", 1, 0));
    let mut unsolved = drawn(json!([circle("#fff", [1.0, 1.5], 0.15)])).into_document();
    unsolved.solution = None;
    assert!(lookalikes(&Puzzle::new(unsolved).unwrap())[0].clues.is_empty());
}

#[test]
fn entries_that_spell_the_stored_solution_are_no_progress() {
    let mut document = drawn(json!([])).into_document();
    document.progress.values = document.solution.clone().unwrap();
    let import = read(&write(&Puzzle::new(document).unwrap(), Format::Fpuzzles).unwrap()).unwrap();
    assert!(import.puzzle.progress.values.is_empty() && import.puzzle.solution.is_some());
}

#[test]
fn a_line_that_skips_cells_is_warned_of() {
    let with = |cells: [&str; 3]| {
        let rules = json!([{"type": "thermometer", "cells": cells}]);
        read(&json!({"size": 6, "regions": "boxes", "rules": rules}).to_string()).unwrap().warnings
    };
    assert!(with(["r1c1", "r1c2", "r2c3"]).is_empty());
    assert!(with(["r1c1", "r1c2", "r1c5"])[0].contains("thermometer at r1c1 jumps from r1c2 to r1c5"));
}

#[test]
fn a_stroke_that_goes_out_and_comes_back_is_no_palindrome() {
    assert_eq!(offered(json!([line("#ccc", json!([[0.5, 0.5], [1.5, 1.5], [0.5, 0.5]]))])), json!([]));
}
