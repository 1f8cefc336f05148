//! Skyline and Sudoku, as the pipeline sees them.

use std::collections::BTreeSet;
use std::sync::Arc;

use levelwright_engine::{Budget, Ending, Engine, Limits, Question, Recipe, Rng, Search, StarKind, StarRule, Verdict};
use levelwright_grid::exact::{self, Options};
use levelwright_grid::generate::Family;
use levelwright_grid::{Document, Puzzle};
use serde_json::{Value, json};

fn engine(name: &str) -> Arc<dyn Engine> {
    levelwright_games::engine(name).unwrap()
}

fn prove(name: &str, board: &Value) -> Verdict {
    engine(name).prove(board, &Question::new(StarKind::Time, Budget::default(), &json!({}))).unwrap()
}

fn line(moves: &[&str]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

#[test]
fn skyline_lines_replay_and_their_times_follow_the_size() {
    for (size, seconds) in [(4, 180), (5, 360), (6, 600)] {
        let board = engine("skyline").create(&Recipe::new(1, 0, &json!({"size": size, "grade": "medium"}))).unwrap();
        let Verdict::Proved(proof) = prove("skyline", &board) else { panic!("{board}") };
        assert_eq!((proof.stars, proof.claims.grade.as_deref()), (StarRule::Time { seconds }, Some("medium")));
        assert_eq!(engine("skyline").replay(&board, &proof.line).unwrap().ending, Ending::Won);
    }
}

#[test]
fn both_solutions_of_an_ambiguous_board_win_but_it_is_not_proved() {
    let board = json!({"size": 4, "regions": "boxes", "givens": ["..34", "3412", "..43", "4321"]});
    for moves in [["r1c1=1", "r1c2=2", "r3c1=2", "r3c2=1"], ["r1c1=2", "r1c2=1", "r3c1=1", "r3c2=2"]] {
        assert_eq!(engine("sudoku").replay(&board, &line(&moves)).unwrap().ending, Ending::Won);
    }
    assert!(matches!(prove("sudoku", &board), Verdict::NotUnique(why) if why.contains("r3c2 (1 or 2)")));
}

#[test]
fn a_wrong_digit_is_legal_and_must_be_erased() {
    let board = json!({"size": 4, "regions": "boxes", "givens": ["1...", "..2.", ".3..", "...4"]});
    let finish = |moves| engine("sudoku").finish(&board, &line(moves), Limits::default()).unwrap();
    assert_eq!(finish(&["r1c2=4"]), Search::Unsolvable);
    assert!(matches!(finish(&["r1c2=4", "r1c2=0"]), Search::Solved(rest) if rest.len() == 12));
    for illegal in ["r1c1=2", "r5c1=1", "r1c2=5", "r1c2"] {
        assert!(matches!(engine("sudoku").replay(&board, &line(&[illegal])).unwrap().ending, Ending::Illegal { .. }));
    }
}

#[test]
fn a_changed_cage_sum_is_named_and_a_puzzle_past_logic_needs_a_guess() {
    let mut board = engine("sudoku").create(&Recipe::new(2, 0, &json!({"families": ["killer"]}))).unwrap();
    board["rules"][0]["sum"] = (board["rules"][0]["sum"].as_u64().unwrap() + 1).into();
    assert!(
        matches!(prove("sudoku", &board), Verdict::Unsolvable(why) if why.contains("cage")),
        "{:?}",
        prove("sudoku", &board)
    );

    let request = levelwright_grid::generate::Request::new(&[Family::Classic], 9, "beyond".parse().ok());
    let hard = levelwright_grid::generate::Generator::new(request).unwrap().generate(1).unwrap().puzzle;
    assert!(matches!(prove("sudoku", &json!(hard)), Verdict::NeedsGuess(_)));
}

#[test]
fn twins_are_puzzles_with_one_solution_and_one_form() {
    let mut forms = BTreeSet::new();
    for &family in Family::ALL {
        let (name, tuning) = match family {
            Family::Skyscrapers => ("skyline", json!({"size": 5})),
            _ => ("sudoku", json!({"families": [family], "size": if family == Family::Thermo { 6 } else { 9 }})),
        };
        let game = engine(name);
        let board = game.create(&Recipe::new(3, 30, &tuning)).unwrap();
        let (form, twins) = (game.canonical(&board).unwrap(), game.symmetries(&board).unwrap());
        assert!(twins.len() >= 8);
        for twin in twins {
            assert_eq!(game.canonical(&twin).unwrap(), form, "{family}");
            let twin: Puzzle = serde_json::from_value(twin).unwrap();
            assert!(exact::solve(&twin, &Options::default()).unique().is_some(), "{}", twin.to_json());
        }
        assert!(forms.insert(form));
    }
}

#[test]
fn the_classic_form_sees_through_any_shuffle_but_not_a_missing_given() {
    let (game, mut rng) = (engine("sudoku"), Rng::new(8));
    for (seed, (size, height, width)) in (0..40).zip([(9, 3, 3), (4, 2, 2), (6, 2, 3), (9, 3, 3)].into_iter().cycle()) {
        let tuning = json!({"size": size, "symmetry": "half-turn", "min_givens": seed as usize * size * size / 41});
        let board = game.create(&Recipe::new(seed, 0, &tuning)).unwrap();
        let original: Document = serde_json::from_value(board.clone()).unwrap();
        let mut shuffled = |count: usize| {
            let mut order: Vec<usize> = (0..count).collect();
            rng.shuffle(&mut order);
            order
        };
        let [rows, columns] = [height, width].map(|block| {
            let lines = shuffled(size / block)
                .into_iter()
                .flat_map(|it| shuffled(block).into_iter().map(move |line| it * block + line));
            lines.collect::<Vec<_>>()
        });
        let (names, mut twin) = (shuffled(size), original.clone());
        for (at, given) in twin.givens.iter_mut().enumerate() {
            let digit = usize::from(original.givens[rows[at / size] * size + columns[at % size]]);
            *given = if digit == 0 { 0 } else { names[digit - 1] as u8 + 1 };
        }
        assert_eq!(game.canonical(&json!(twin)).unwrap(), game.canonical(&board).unwrap());
        let given = twin.givens.iter().position(|&it| it != 0).unwrap();
        twin.givens[given] = 0;
        assert_ne!(game.canonical(&json!(twin)).unwrap(), game.canonical(&board).unwrap());
    }
}

#[test]
fn bad_knobs_are_named_and_an_unreachable_grade_gives_no_board() {
    let error = |name, tuning| engine(name).check_tuning(&tuning).unwrap_err().to_string();
    assert!(error("skyline", json!({"size": 10})).contains("`size`"));
    assert!(error("skyline", json!({"sise": 5})).contains("`sise`"));
    assert!(error("sudoku", json!({"grade": "beyond"})).contains("`grade`"));
    assert!(error("sudoku", json!({"pick_from": ["skyscrapers"]})).contains("`pick_from`"));
    let tiny = engine("skyline").create(&Recipe::new(1, 0, &json!({"size": 3, "grade": "master"})));
    assert!(tiny.unwrap_err().to_string().contains("too easy"));
}

#[test]
fn a_board_is_drawn_with_its_clues() {
    let clue = |side, line, count| json!({"type": "skyscraper", "side": side, "line": line, "count": count});
    let rules = json!([clue("top", 2, 3), clue("right", 1, 2), {"type": "killer", "cells": ["r3c1"], "sum": 2}]);
    let board = json!({"size": 3, "regions": "none", "rules": rules});
    let expected = "      3\n  +-------+\n  | . 1 . | 2\n  | . . . |\n  | . . . |\n  +-------+\n\ncage: r3c1, sum 2";
    assert_eq!(engine("sudoku").describe(&board, &line(&["r1c2=1"])).unwrap(), expected);
}

#[test]
fn skyline_refuses_what_is_not_skyscrapers() {
    let refusal = |board| engine("skyline").replay(&board, &[]).unwrap_err().message;
    assert!(refusal(json!({"size": 4, "regions": "boxes"})).contains("it has regions"));
    assert!(refusal(json!({"size": 4, "regions": "none", "rules": [{"type": "anti-king"}]})).contains("`anti-king`"));
}
