//! What a scene holds, and what it must not.

use levelwright_grid::notation::undrawn_rules;
use levelwright_grid::rules::KINDS;
use levelwright_grid::{Cell, Puzzle};
use levelwright_render::{Mark, Options, Scene, Shape, fogged};

fn texts(scene: &Scene) -> Vec<&str> {
    scene
        .marks
        .iter()
        .filter_map(|mark| if let Shape::Text { text, .. } = &mark.shape { Some(&text[..]) } else { None })
        .collect()
}

#[test]
fn every_rule_is_drawn_or_named() {
    let puzzle = Puzzle::from_json(include_str!("../../formats/tests/every-rule.json")).unwrap();
    let scene = Scene::new(&puzzle, &Options::default());
    let drawn = KINDS.iter().filter(|kind| scene.marks.iter().any(|mark| mark.role == kind.id)).count();
    assert_eq!(drawn + undrawn_rules(&puzzle).len(), KINDS.len());
    assert!(scene.marks.is_sorted_by_key(|mark| mark.layer));
    assert!(!scene.marks.iter().any(|mark| mark.role == "entry"));
    let svg = scene.to_svg();
    assert!(svg.contains("Anti-knight") && svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
}

fn foggy(first_row: &str) -> Puzzle {
    Puzzle::from_json(&format!(
        r#"{{"size":4,"regions":"boxes","solution":["1234","3412","2143","4321"],"fog":{{"lights":["r1c1"],"radius":1}},
        "rules":[{{"type":"thermometer","cells":["r1c1","r1c2","r1c3","r1c4"]}},
                 {{"type":"killer","cells":["r2c2","r3c2"],"sum":5}}],
        "progress":{{"values":["{first_row}","....","....","...."],"centre":{{"r4c4":[1,2]}}}}}}"#
    ))
    .unwrap()
}

#[test]
fn fog_leaks_nothing_until_a_correct_digit_clears_it() {
    let mut options = Options::default();
    options.progress = true;
    let wrong = Scene::new(&foggy("2..."), &options);
    assert_eq!((wrong.hidden.len(), texts(&wrong)), (15, vec!["2"]));
    let lines = wrong.marks.iter().filter(|mark| mark.clue.is_some() && matches!(mark.shape, Shape::Line { .. }));
    assert_eq!(
        lines.map(|mark| &mark.shape).collect::<Vec<_>>(),
        [&Shape::Line { points: vec![[0.5, 0.5], [1.0, 0.5]] }]
    );

    let right = foggy("1...");
    assert!(!fogged(&right).contains(&Cell::new(1, 1)));
    assert_eq!(texts(&Scene::new(&right, &options)), ["5", "1"]);
    assert_eq!(texts(&Scene::new(&right, &Options::player())), ["5"]);
    assert_eq!(Scene::new(&right, &Options::default()).hidden.len(), 15);
}

#[test]
fn a_scene_is_flat_json() {
    let scene = serde_json::to_value(Scene::new(&foggy("...."), &Options::player())).unwrap();
    let paper = &scene["marks"][0];
    assert_eq!([&paper["shape"], &paper["layer"], &paper["fill"]], ["rectangle", "paper", "#ffffff"]);
    assert_eq!(scene["hidden"][0], "r1c2");
}

#[test]
fn a_corner_note_keeps_clear_of_a_cage_total() {
    let document = r#"{"size": 4, "regions": "boxes", "progress": {"corner": {"r1c1": [1], "r1c2": [1]}},
        "rules": [{"type": "killer", "cells": ["r1c1", "r1c2"], "sum": 3}]}"#;
    let mut options = Options::default();
    options.progress = true;
    let scene = Scene::new(&Puzzle::from_json(document).unwrap(), &options);
    let notes = scene.marks.iter().filter(|mark| mark.role == "note");
    let is_left = |mark: &Mark| matches!(mark.shape, Shape::Text { centre: [x, _], .. } if x.fract() < 0.5);
    assert_eq!(notes.map(is_left).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_cell_that_the_solution_does_not_check_clears_no_fog() {
    let hidden = |first_row: &str| {
        let json = format!(
            r#"{{"size":3,"regions":"none","solution":["12.","231","312"],"fog":{{"radius":0}},
            "progress":{{"values":["{first_row}","...","..1"]}}}}"#
        );
        levelwright_render::fogged(&levelwright_grid::Puzzle::from_json(&json).unwrap()).len()
    };
    assert_eq!([hidden("..."), hidden("..3"), hidden("1.3")], [9, 9, 8]);
}
