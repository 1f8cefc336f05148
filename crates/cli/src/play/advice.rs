//! The searches that somebody waits for: whether a position can still be won, and what a level measures.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use levelwright_engine::{Engine, EngineError, Limits, Search};
use levelwright_plan::measure;
use serde::Serialize;
use serde_json::Value;

/// A search is made again on each of these budgets, until it has its answer or has taken long.
const BUDGETS: [u32; 5] = [500, 2_000, 8_000, 32_000, 128_000];
/// The next budget would take about three times as long as all before it.
const LONG: Duration = Duration::from_secs(2);

/// Searches take turns, so that many testers' hints need no more memory than one.
static ADVISING: Mutex<()> = Mutex::new(());
static MEASURING: Mutex<()> = Mutex::new(());

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub(super) enum Advice {
    /// These moves win from here.
    Winnable { line: Vec<String> },
    /// No line wins.
    Lost { undo: Option<usize> },
    /// The search ran out of budget.
    Unknown { undo: Option<usize> },
}

/// `undo`, in the answer, is how many moves back the player left the stored line, if that still wins.
pub(super) fn advise(
    engine: &dyn Engine,
    board: &Value,
    witness: &[String],
    moves: &[String],
) -> Result<Advice, EngineError> {
    let mut undo = None;
    if engine.replay(board, witness)?.won() {
        if let Some(rest) = witness.strip_prefix(moves) {
            return Ok(Advice::Winnable { line: rest.to_vec() });
        }
        undo = Some(moves.len() - moves.iter().zip(witness).take_while(|(one, other)| one == other).count());
    }
    let _turn = super::lock(&ADVISING);
    for limits in budgets() {
        match engine.finish(board, moves, limits)? {
            Search::Solved(line) => return Ok(Advice::Winnable { line }),
            Search::Unsolvable => return Ok(Advice::Lost { undo }),
            Search::OutOfBudget => {}
        }
    }
    Ok(Advice::Unknown { undo })
}

/// The game's own measures of a winning line, and those of ours that can be had soon.
pub(super) fn measures(
    engine: &dyn Engine,
    board: &Value,
    witness: &[String],
) -> Result<BTreeMap<String, i64>, EngineError> {
    let _turn = super::lock(&MEASURING);
    let (mut measures, mut wanted) = (BTreeMap::new(), vec!["lines", "traps"]);
    for limits in budgets() {
        measures.extend(measure(engine, board, witness, &wanted, limits)?);
        wanted.retain(|name| !measures.contains_key(*name));
        if wanted.is_empty() {
            break;
        }
    }
    Ok(measures)
}

/// Games differ a thousandfold in speed, so no one count of positions would suit them all.
#[expect(clippy::disallowed_methods, reason = "somebody is waiting, and no level depends on the answer")]
fn budgets() -> impl Iterator<Item = Limits> {
    let start = Instant::now();
    BUDGETS.into_iter().take_while(move |_| start.elapsed() < LONG).map(Limits::of_nodes)
}
