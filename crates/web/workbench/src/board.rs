//! What the board shows. All of it is quick enough to ask after every key.

use levelwright_grid::generate::{Density, Family, Rank, Symmetry};
use levelwright_grid::logic::{Grade, Logic, Position, Technique};
use levelwright_grid::notation::{jumps, rules_in_words};
use levelwright_grid::quality::Limits;
use levelwright_grid::rules::KINDS;
use levelwright_grid::{Cell, Puzzle, digit_of_char};
use levelwright_render::{Options, Scene};
use levelwright_web_common::{distinct_groups, spoken};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::seen::Seen;
use crate::{Answer, numbered, parse, read, write};

/// Every rule, technique and generator option, so that the screens list none of their own.
#[wasm_bindgen]
pub fn registry() -> Answer {
    let kinds = KINDS.iter().map(|it| json!({"id": it.id, "name": it.name, "negatable": it.negatable}));
    let techniques = Technique::ALL.iter().map(|it| json!({"id": it.id(), "name": it.name()}));
    write(&json!({
        "kinds": kinds.collect::<Vec<_>>(),
        "techniques": techniques.collect::<Vec<_>>(),
        "grades": Grade::ALL,
        "families": Family::ALL,
        "densities": Density::ALL,
        "symmetries": Symmetry::ALL,
        "ranks": Rank::ALL,
        "limits": Limits::default(),
    }))
}

/// The document in its usual spelling, or why it is no puzzle.
#[wasm_bindgen]
pub fn validate(document: &str) -> Answer {
    Ok(parse(document)?.to_json())
}

/// A clue in words.
#[wasm_bindgen]
pub fn describe(clue: &str) -> Result<String, String> {
    Ok(spoken::clue(&read(clue)?))
}

/// The picture, the conflicts and the clues of each cell, with nothing of what the fog hides.
#[wasm_bindgen]
pub fn view(document: &str) -> Answer {
    let whole = parse(document)?;
    let Seen { puzzle, places, position } = Seen::of(&whole)?;
    let (size, scene) = (whole.size, Scene::new(&whole, &Options::player()));
    let in_view = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().filter(|it| !position.hidden.contains(it)));

    let mut marks = spoken::marks(&puzzle);
    for (at, clue) in whole.rules.iter().enumerate() {
        if !places.contains(&at) && scene.marks.iter().any(|mark| mark.clue == Some(at)) {
            for cell in in_view(clue.rule.cells(&whole)) {
                marks[cell.index(size)].push(format!("{} that may run under the fog", clue.rule.kind().name));
            }
        }
    }
    let conflicts: Vec<Value> = (puzzle.check(&position.digits).into_iter())
        .map(|it| json!({"cells": numbered(&it.cells, size), "message": it.message}))
        .collect();
    let clues = places.iter().zip(&puzzle.rules);
    let clues = clues.map(|(at, it)| json!({"at": at, "cells": numbered(&it.rule.cells(&puzzle), size)}));
    let is_full = !position.digits.contains(&0);
    let won = whole.is_solved_by(&position.digits) && strays(&whole, &position.digits).is_empty();
    let jumps = jumps(&whole).into_iter().filter(|(at, _)| places.contains(at)).map(|(_, warning)| warning);
    write(&json!({
        "scene": scene,
        "hidden": numbered(&position.hidden, size),
        "digits": position.digits,
        "rules": rules_in_words(&whole),
        "marks": marks,
        "conflicts": conflicts,
        "won": won,
        "full": is_full,
        "jumps": jumps.collect::<Vec<_>>(),
        "regions": Cell::all(size).map(|cell| whole.region_of(cell)).collect::<Vec<_>>(),
        "groups": distinct_groups(&puzzle),
        "clues": clues.collect::<Vec<_>>(),
    }))
}

/// For each empty cell, the digits that would break no rule in view.
#[wasm_bindgen]
pub fn legal(document: &str) -> Result<Vec<u16>, String> {
    let Seen { puzzle, position, .. } = Seen::of(&parse(document)?)?;
    let mut digits = position.digits;
    let mut masks = Logic::new(&puzzle).candidates(&Position::new(digits.clone()));
    for (at, mask) in masks.iter_mut().enumerate() {
        let cell = Cell::at(at, puzzle.size);
        if *mask == 0 || puzzle.rules.is_empty() {
            continue;
        }
        for digit in 1..=puzzle.size {
            let bit = 1 << (digit - 1);
            digits[at] = digit;
            if *mask & bit != 0 && puzzle.check(&digits).iter().any(|it| it.cells.contains(&cell)) {
                *mask &= !bit;
            }
        }
        digits[at] = 0;
    }
    Ok(masks)
}

/// Judges a pasted grid by the plain checker. Anything but digits and blanks only lays it out.
#[wasm_bindgen]
pub fn judge(document: &str, claim: &str) -> Answer {
    let puzzle = parse(document)?;
    let digits: Vec<u8> = claim.chars().filter_map(digit_of_char).collect();
    if digits.len() != puzzle.givens.len() {
        let (found, cells) = (digits.len(), puzzle.givens.len());
        return Err(format!("that has {found} cells and the puzzle has {cells}; paste the whole grid, row by row"));
    }
    write(&json!({"violations": puzzle.check(&digits), "strays": strays(&puzzle, &digits).len(), "digits": digits}))
}

/// The filled cells that differ from the stored solution.
pub(crate) fn strays(puzzle: &Puzzle, digits: &[u8]) -> Vec<Cell> {
    let Some(solution) = &puzzle.solution else { return Vec::new() };
    let differs = |at: usize| digits[at] != 0 && solution[at] != 0 && digits[at] != solution[at];
    Cell::all(puzzle.size).filter(|cell| differs(cell.index(puzzle.size))).collect()
}
