//! Hints for Play. They rest on the clues in view and on the player's own marks.

use levelwright_grid::exact::Options;
use levelwright_grid::logic::{Hint, Logic, Position};
use levelwright_grid::{Cell, Puzzle};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::board::strays;
use crate::searches::PROOF_NODES;
use crate::seen::{Seen, renumber};
use crate::{Answer, parse, write};

/// The first step on the way to a digit, how many steps that way has, and every cell's candidates after the step.
#[wasm_bindgen]
pub fn hint(document: &str) -> Answer {
    let whole = parse(document)?;
    let Seen { puzzle, places, mut position } = Seen::of(&whole)?;
    if let Some(mistake) = against_the_solution(&whole, &position) {
        return mistake;
    }
    let mut logic = Logic::new(&puzzle);
    if position.hidden.is_empty() {
        logic.prove_unique(&Options::default().max_nodes(PROOF_NODES));
    }
    let mut hint = logic.hint_to_digit(&position);
    if hint == Hint::Hidden {
        // The clues in view may settle a cell under the fog, which takes digits like any other.
        position.hidden.clear();
        hint = logic.hint_to_digit(&position);
    }
    let (first, steps) = match hint {
        Hint::Steps { steps } => (steps.first().cloned(), steps.len()),
        Hint::Stalled if whole.fog.is_none() => (logic.solve_from(&position, &|steps| steps > 0).steps.pop(), 0),
        Hint::Stalled => return write(&Hint::Hidden),
        _ => return write(&hint),
    };
    let Some(mut step) = first else { return write(&Hint::Stalled) };
    let after = logic.apply(&position, &step);
    renumber(&mut step, &places);
    write(&json!({"kind": "step", "step": step, "steps": steps, "candidates": after.candidates}))
}

/// The stored solution knows the clues that are hidden or only drawn. The words name no clue, so they give none away.
fn against_the_solution(puzzle: &Puzzle, position: &Position) -> Option<Answer> {
    let solution = puzzle.solution.as_ref()?;
    let lacks_its_digit = |cell: &Cell| {
        let at = cell.index(puzzle.size);
        let (notes, digit) = (position.candidates[at], solution[at]);
        position.digits[at] == 0 && notes != 0 && digit != 0 && notes & 1 << (digit - 1) == 0
    };
    let (mut cells, mut message) = (strays(puzzle, &position.digits), "a digit in the marked cells is wrong");
    if cells.is_empty() {
        cells = Cell::all(puzzle.size).filter(lacks_its_digit).collect();
        message = "the right digit is missing from the centre notes of the marked cells";
    }
    if cells.is_empty() { None } else { Some(write(&json!({"kind": "mistake", "cells": cells, "message": message}))) }
}
