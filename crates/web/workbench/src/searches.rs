//! Work that may be long. It runs in a worker, which is ended to cancel it.

use levelwright_grid::exact::{self, Options, Stop};
use levelwright_grid::generate::{Generator, member_seed};
use levelwright_grid::logic::{Hint, Logic, Position};
use levelwright_grid::quality::{self, Control, Progress, Witness};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::seen::Seen;
use crate::{Answer, parse, read, text, write};

/// The guesses that may go into proving one solution before a hint or a logical solve.
const PROOF_NODES: u64 = 2_000_000;

#[wasm_bindgen]
extern "C" {
    /// Hears how far the work has come, and keeps its time limits.
    pub type Watcher;

    /// Answers 0 to go on, 1 to give up the current check and 2 to stop.
    #[wasm_bindgen(method)]
    fn watch(this: &Watcher, done: u32, planned: u32, effort: u32) -> u8;
}

/// Counts solutions up to `limit`, within `nodes` guesses.
#[wasm_bindgen]
pub fn count(document: &str, limit: u32, nodes: u32, watcher: &Watcher) -> Answer {
    let puzzle = parse(document)?;
    let cancel = |nodes: u64| watcher.watch(0, 0, nodes as u32) != 0;
    let options = Options::default().limit(limit.into()).max_nodes(nodes.into()).cancel(&cancel);
    let outcome = exact::solve(&puzzle, &options);
    let differences = match &outcome.solutions[..] {
        [first, second] => Witness::new(first, second, puzzle.size).differences,
        _ => Vec::new(),
    };
    write(&json!({
        "verdict": outcome.verdict().as_str(),
        "count": outcome.count,
        "exact": outcome.stop == Stop::Exhausted,
        "nodes": outcome.nodes,
        "solutions": outcome.solutions,
        "differences": differences,
    }))
}

/// The quality lab's report.
#[wasm_bindgen]
pub fn analyse(document: &str, limits: &str, watcher: &Watcher) -> Answer {
    let watch = |it: Progress| match watcher.watch(it.checks, it.planned, it.nodes) {
        0 => Control::Continue,
        1 => Control::Skip,
        _ => Control::Stop,
    };
    write(&quality::analyse(&parse(document)?, read(limits)?, &watch))
}

/// The logical solve from the givens, with the position before each step and after the last. Under fog it goes as far
/// as the cells and clues in view allow.
#[wasm_bindgen]
pub fn path(document: &str, watcher: &Watcher) -> Answer {
    let puzzle = parse(document)?;
    if puzzle.fog.is_some() {
        return path_in_view(Seen::of(&puzzle)?, watcher);
    }
    let mut logic = Logic::new(&puzzle);
    let proof = logic.prove_unique(&Options::default().max_nodes(PROOF_NODES));
    let mut position = Position::new(puzzle.givens.clone());
    let path = logic.solve_from(&position, &|steps| watcher.watch(0, 0, steps) != 0);
    position.candidates = logic.candidates(&position);
    let mut positions = vec![position.clone()];
    for step in &path.steps {
        position = logic.apply(&position, step);
        positions.push(position.clone());
    }
    write(&json!({
        "steps": path.steps,
        "ending": path.ending,
        "positions": positions,
        "rating": logic.rate(),
        "verdict": proof.verdict().as_str(),
    }))
}

fn path_in_view(Seen { puzzle, places, mut position }: Seen, watcher: &Watcher) -> Answer {
    let mut logic = Logic::new(&puzzle);
    position.candidates = logic.candidates(&position);
    let (mut steps, mut positions) = (Vec::new(), vec![position.clone()]);
    while let Hint::Steps { steps: found } = logic.hint(&position) {
        for mut step in found {
            position = logic.apply(&position, &step);
            step.evidence.clues.iter_mut().for_each(|clue| *clue = places[*clue]);
            positions.push(position.clone());
            steps.push(step);
        }
        watcher.watch(0, 0, steps.len() as u32);
    }
    write(&json!({"steps": steps, "ending": {"kind": "hidden"}, "positions": positions}))
}

/// One step from the document's progress, with every cell's candidates after it.
#[wasm_bindgen]
pub fn hint(document: &str) -> Answer {
    let whole = parse(document)?;
    let Seen { puzzle, places, position } = Seen::of(&whole)?;
    let mut logic = Logic::new(&whole);
    logic.prove_unique(&Options::default().max_nodes(PROOF_NODES));
    let mut hint = logic.hint(&position);
    if !position.hidden.is_empty() {
        // The checker's own words could name a clue that is under the fog.
        if let Hint::Mistake(mistake) = hint {
            let message = "a digit or a centre note in the marked cells is wrong";
            return write(&json!({"kind": "mistake", "cells": mistake.cells, "message": message}));
        }
        logic = Logic::new(&puzzle);
        hint = logic.hint(&position);
    }
    let Hint::Steps { steps } = &hint else { return write(&hint) };
    let mut step = steps.first().ok_or("the hint has no step")?.clone();
    let after = logic.apply(&position, &step);
    step.evidence.clues.iter_mut().for_each(|clue| *clue = places[*clue]);
    write(&json!({"kind": "step", "step": step, "candidates": after.candidates}))
}

/// A ranked batch, and the members that gave no puzzle.
#[wasm_bindgen]
pub fn generate(request: &str, seed: u32, count: u32, rank: &str, watcher: &Watcher) -> Answer {
    let cancel = |member, tries| watcher.watch(member, count, tries) != 0;
    let batch = Generator::new(read(request)?)?.batch(seed, count, rank.parse().map_err(text)?, &cancel);
    let ranked = batch.ranked.iter();
    let ranked =
        ranked.map(|it| json!({"seed": member_seed(seed, it.member), "made": it.generated, "rating": it.rating}));
    let failures = batch.failures.iter();
    let failures = failures.map(|(member, why)| json!({"seed": member_seed(seed, *member), "message": text(why)}));
    write(&json!({"ranked": ranked.collect::<Vec<Value>>(), "failures": failures.collect::<Vec<Value>>()}))
}
