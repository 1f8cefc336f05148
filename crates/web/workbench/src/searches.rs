//! Work that may be long. It runs in a worker, which is ended to cancel it.

use levelwright_grid::exact::{self, Options, Stop};
use levelwright_grid::generate::{Family, Generator, Rank, Rejection, Request, member_seed};
use levelwright_grid::logic::{Hint, Logic, Position};
use levelwright_grid::quality::{self, Control, Progress, Witness};
use levelwright_grid::{MAX_SIZE, MIN_SIZE};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::seen::Seen;
use crate::{Answer, parse, read, text, write};

/// The guesses that may go into proving one solution before a hint or a logical solve.
pub(crate) const PROOF_NODES: u64 = 2_000_000;
/// Up to this size, some rules leave no full grid at all, and one try shows it.
const CRAMPED: u8 = 6;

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
    let path = logic.explain_from(&position, &|steps| watcher.watch(0, 0, steps) != 0);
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

/// The sizes at which these families can be generated.
#[wasm_bindgen]
pub fn sizes(families: &str) -> Result<Vec<u8>, String> {
    let families: Vec<Family> = read(families)?;
    let is_possible = |&size: &u8| {
        let mut request = Request::new(&families, size, None);
        request.max_tries = Some(1);
        let Ok(mut generator) = Generator::new(request) else { return false };
        size > CRAMPED || !generator.generate(0).is_err_and(|failure| failure.cause() == Rejection::Impossible)
    };
    Ok((MIN_SIZE..=MAX_SIZE).filter(is_possible).collect())
}

/// One member of a batch, with its `order` under the ranking, or else why it gave no puzzle.
#[wasm_bindgen]
pub fn generate(request: &str, seed: u32, member: u32, count: u32, rank: &str, watcher: &Watcher) -> Answer {
    let (seed, rank) = (member_seed(seed, member), rank.parse::<Rank>()?);
    let cancel = |tries| watcher.watch(member, count, tries) != 0;
    write(&match Generator::new(read(request)?)?.generate_with(seed, &cancel) {
        Ok(made) => {
            let rating = made.rate();
            json!({"seed": seed, "order": rank.key(&rating), "made": made, "rating": rating})
        }
        Err(failure) => json!({"seed": seed, "message": text(failure)}),
    })
}
