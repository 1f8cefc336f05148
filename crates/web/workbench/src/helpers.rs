//! The helpers, asked of what is in view.

use levelwright_grid::logic::Logic;
use levelwright_grid::{Cell, helpers};
use levelwright_web_common::distinct_groups;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::seen::Seen;
use crate::{Answer, parse, read, write};

/// The cages and the 45-rule residuals of a selection, and what each of its cells may hold and which of them it sees.
#[wasm_bindgen]
pub fn survey(document: &str, selection: &str) -> Answer {
    let (Seen { puzzle, position, .. }, selection) = (Seen::of(&parse(document)?)?, read::<Vec<Cell>>(selection)?);
    let (size, candidates) = (puzzle.size, Logic::new(&puzzle).candidates(&position));
    let options = |at: usize| Some(position.digits.get(at)?.checked_sub(1).map_or(candidates[at], |bit| 1 << bit));
    let cage = |at: usize| {
        let cells = puzzle.rules[at].rule.cells(&puzzle);
        cells.iter().find(|cell| selection.contains(cell))?;
        Some(json!({"question": helpers::cage(&puzzle, &position, at)?, "cells": cells}))
    };
    let groups = distinct_groups(&puzzle);
    let rivals = |cell: &Cell| {
        let sees = |other: &Cell| {
            other != cell && groups.iter().any(|it| it.contains(&cell.index(size)) && it.contains(&other.index(size)))
        };
        selection.iter().take(16).rev().fold(0, |set: u16, other| set << 1 | u16::from(sees(other)))
    };
    write(&json!({
        "rivals": selection.iter().take(16).map(rivals).collect::<Vec<u16>>(),
        "options": selection.iter().filter_map(|cell| options(cell.index(puzzle.size))).collect::<Vec<u16>>(),
        "cages": (0..puzzle.rules.len()).filter_map(cage).collect::<Vec<Value>>(),
        "residuals": helpers::residuals(&puzzle, &position, &selection),
    }))
}

/// The links from one cell, or among several.
#[wasm_bindgen]
pub fn links(document: &str, cells: &str) -> Answer {
    let Seen { puzzle, position, .. } = Seen::of(&parse(document)?)?;
    write(&match &read::<Vec<Cell>>(cells)?[..] {
        [cell] => helpers::cell_links(&puzzle, &position, *cell),
        cells => helpers::house_links(&puzzle, &position, cells),
    })
}

/// The combinations of a sum.
#[wasm_bindgen]
pub fn sums(question: &str) -> Answer {
    write(&helpers::sums(&read(question)?)?)
}

/// The pairs of digits that fit a relation and two masks of candidates.
#[wasm_bindgen]
pub fn pairs(size: u8, relation: &str, first: u16, second: u16) -> Answer {
    write(&helpers::pairs(size, read(relation)?, [first, second]))
}
