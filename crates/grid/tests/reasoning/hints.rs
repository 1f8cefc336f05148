//! Hints that lead to a digit: how short they are, what they give away, and the last resort.

use levelwright_grid::exact::{self, Options};
use levelwright_grid::generate::Family;
use levelwright_grid::logic::{Candidate, Ending, Grade, Hint, Logic, Position, Step, Supposition, Technique};
use levelwright_grid::quality::{self, Control, Limits};
use levelwright_grid::{Document, Puzzle};
use serde_json::json;

use crate::{made, proved, puzzle};

/// Each hint of a solve by hints alone, with the position that it was given in.
fn hints(puzzle: &Puzzle) -> Vec<(Position, Vec<Step>)> {
    let (mut logic, mut position, mut all) = (proved(puzzle), Position::new(puzzle.givens.clone()), Vec::new());
    while let Hint::Steps { steps } = logic.hint_to_digit(&position) {
        let placed = steps.last().unwrap().placements[0];
        all.push((position.clone(), steps));
        position.digits[placed.cell.index(puzzle.size)] = placed.digit;
    }
    assert!(puzzle.is_solved_by(&position.digits), "hints ran out in {}", puzzle.to_json());
    all
}

/// Makes the steps again one by one, each from an instance that the engine finds there. Gives where they lead.
fn replayed(logic: &mut Logic, start: &Position, steps: &[Step]) -> Option<Position> {
    let mut position = start.clone();
    for step in steps {
        let open = logic.candidates(&position);
        let is_open = |it: &&Candidate| open[it.cell.index(open.len().isqrt() as u8)] >> (it.digit - 1) & 1 != 0;
        let does_as_much = |it: &Step| {
            it.placements == step.placements
                && step.eliminations.iter().filter(is_open).all(|gone| it.eliminations.contains(gone))
        };
        match &step.supposition {
            Some(supposition) => follows(logic, &position, supposition),
            None => drop(logic.instances(&position, step.technique).into_iter().find(does_as_much)?),
        }
        position = logic.apply(&position, step);
    }
    Some(position)
}

fn follows(logic: &mut Logic, start: &Position, Supposition { candidate, steps, .. }: &Supposition) {
    let mut supposed = start.clone();
    supposed.digits[candidate.cell.index(start.digits.len().isqrt() as u8)] = candidate.digit;
    // A position cannot say that a cell has no candidate, so the last step is judged by where the solve then ends.
    let (last, rest) = steps.split_last().map_or((None, &steps[..]), |(last, rest)| (Some(last), rest));
    let before = replayed(logic, &supposed, rest).expect("each step follows from those before it");
    assert!(last.is_none_or(|it| replayed(logic, &before, std::slice::from_ref(it)).is_some()));
    assert!(matches!(logic.explain_from(&before, &|_| false).ending, Ending::Contradiction(_)));
}

#[test]
fn no_step_of_a_hint_can_be_left_out() {
    let mut longest = 0;
    for (family, size, grade) in [(Family::Skyscrapers, 6, Grade::Expert), (Family::Killer, 6, Grade::Hard)] {
        let puzzle = made(family, size, grade, 2).puzzle;
        let mut logic = proved(&puzzle);
        for (position, steps) in hints(&puzzle) {
            assert!(replayed(&mut logic, &position, &steps).is_some(), "{steps:#?}");
            for left_out in 0..steps.len() - 1 {
                let fewer = [&steps[..left_out], &steps[left_out + 1..]].concat();
                assert!(replayed(&mut logic, &position, &fewer).is_none(), "step {left_out} of {steps:#?}");
            }
            longest = longest.max(steps.len());
        }
    }
    assert!(longest > 2, "these puzzles need hints of several steps");
}

#[test]
fn suppositions_finish_what_the_techniques_cannot_and_change_no_grade() {
    for (family, size) in [(Family::Classic, 9), (Family::Skyscrapers, 6), (Family::Arrow, 6), (Family::Thermo, 6)] {
        let generated = made(family, size, Grade::Beyond, 1);
        let mut logic = proved(&generated.puzzle);
        let is_true = |it: &Candidate| generated.solution[it.cell.index(size)] == it.digit;
        let mut supposed = 0;
        for (position, steps) in hints(&generated.puzzle) {
            assert!(steps.iter().all(|it| it.placements.iter().all(is_true) && !it.eliminations.iter().any(is_true)));
            assert!(replayed(&mut logic, &position, &steps).is_some(), "{steps:#?}");
            supposed += steps.iter().filter(|it| it.technique == Technique::Supposition).count();
        }
        assert!(supposed > 0, "{family} needed no supposition");
        let explained = logic.explain_from(&Position::default(), &|_| false);
        assert_eq!((&explained.ending, explained.grade()), (&Ending::Solved, Grade::Beyond));
        assert_eq!((logic.solve().ending, logic.rate().grade), (Ending::Stalled, Grade::Beyond));
    }
}

#[test]
fn a_player_who_keeps_candidates_gets_one_supposition_at_a_stall() {
    let puzzle = made(Family::Classic, 9, Grade::Beyond, 1).puzzle;
    let mut logic = proved(&puzzle);
    let stall = logic.solve().steps.iter().fold(Position::default(), |position, step| logic.apply(&position, step));
    let Hint::Steps { steps } = logic.hint(&stall) else { panic!("the last resort has a step") };
    let Supposition { candidate, .. } = **steps[0].supposition.as_ref().unwrap();
    assert_eq!((steps.len(), &steps[0].eliminations[..]), (1, &[candidate][..]));
    let opening = format!("Suppose that {} is {}.", candidate.cell, candidate.digit);
    assert!(steps[0].explanation.reasoning.starts_with(&opening));
    assert_eq!(serde_json::from_value::<Technique>(json!(steps[0].technique)).unwrap(), Technique::Supposition);
}

#[test]
fn nothing_is_concluded_where_every_candidate_has_a_solution() {
    let empty = Puzzle::new(Document::new(6, levelwright_grid::Regions::Boxes)).unwrap();
    assert!(exact::solve(&empty, &Options::default()).unique().is_none());
    let mut logic = Logic::new(&empty);
    assert_eq!(logic.hint(&Position::default()), Hint::Stalled);
    assert_eq!(logic.hint_to_digit(&Position::default()), Hint::Stalled);
}

#[test]
fn words_give_no_digit_away_early_and_name_only_marks_that_are_there() {
    let first = |json| Logic::new(&puzzle(json)).solve().steps.remove(0).explanation;
    let tower = json!({"type": "skyscraper", "side": "left", "line": 2, "count": 1});
    let words = first(json!({"size": 5, "regions": "none", "rules": [tower]}));
    let early = [words.look, words.technique, words.reasoning].concat().to_lowercase();
    assert!(!early.contains('5') && !early.contains("tallest") && words.effect == "Place 5 in r2c1.", "{early}");

    let givens = ["2.....", "......", "......", "......", "......", "......"];
    let words = first(json!({"size": 6, "regions": "boxes", "givens": givens, "rules": [{"type": "non-consecutive"}]}));
    assert!(words.reasoning.starts_with("Cells that share an edge are not consecutive."), "{}", words.reasoning);
}

#[test]
fn clues_that_start_in_one_cell_have_different_names() {
    let rules = json!([
        {"type": "white-dot", "cells": ["r1c1", "r1c2"]},
        {"type": "white-dot", "cells": ["r1c1", "r2c1"]},
        {"type": "thermometer", "cells": ["r1c2", "r1c3"]},
        {"type": "thermometer", "cells": ["r1c2", "r2c2"]},
    ]);
    let full =
        puzzle(json!({"size": 4, "regions": "boxes", "givens": ["2134", "3421", "1243", "4312"], "rules": rules}));
    let names = json!(quality::analyse(&full, Limits::default(), &|_| Control::Continue)).to_string();
    for name in ["dot between r1c1 and r1c2", "dot between r1c1 and r2c1", "from r1c2 to r1c3", "from r1c2 to r2c2"] {
        assert!(names.contains(name), "{name}: {names}");
    }
}
