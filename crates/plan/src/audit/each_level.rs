//! Runs a job on every level, and tells a game that fails on some levels from one that fails on all.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use levelwright_engine::EngineError;
use rayon::prelude::*;

use crate::levels::{FAILURES_BORNE, Patience};

/// A failure of the game that ends the audit, and the index of the level that met it.
pub(super) type Stop = (usize, EngineError);

/// The levels that stand for the whole file: the first, the last, one in the middle, and others evenly between.
pub(super) fn sample(count: usize) -> Vec<usize> {
    let spread = (1..FAILURES_BORNE).map(|step| step * count / FAILURES_BORNE);
    let mut sample = Vec::new();
    // An odd index in the middle, so that a file in which every other level fails is not given up.
    for index in [0, count.saturating_sub(1), (count / 2) | 1].into_iter().chain(spread) {
        if index < count && sample.len() < FAILURES_BORNE && !sample.contains(&index) {
            sample.push(index);
        }
    }
    sample
}

/// The results of `job` in the order of the levels. `failure` finds in a result the error that the game gave, if any.
///
/// The sample goes first, and the run stops if the game fails throughout it. Whether it stops, and at which level,
/// does not depend on the number of threads.
pub(super) fn each_level<T: Send + Sync>(
    count: usize,
    job: impl Fn(usize) -> T + Sync,
    failure: impl Fn(&T) -> Option<&EngineError> + Sync,
) -> Result<Vec<T>, Stop> {
    let sample = sample(count);
    let order: Vec<usize> = sample.iter().copied().chain((0..count).filter(|index| !sample.contains(index))).collect();
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    let stop_at = |index: usize| Some((index, failure(results[index].get()?)?.clone()));
    let fails_throughout = || {
        let mut patience = Patience::default();
        for &index in &sample {
            match results[index].get().and_then(&failure) {
                Some(error) if error.fault.spares_other_boards() => patience.note_failure(error),
                _ => return false,
            }
            if patience.is_spent() {
                break;
            }
        }
        true
    };
    // The earliest turn at which the game broke a promise that every verdict rests on.
    let fatal_turn = AtomicUsize::new(usize::MAX);
    order.iter().enumerate().par_bridge().for_each(|(turn, &index)| {
        if turn > fatal_turn.load(Ordering::Relaxed) || fails_throughout() {
            return;
        }
        let result = job(index);
        if failure(&result).is_some_and(|error| !error.fault.spares_other_boards()) {
            fatal_turn.fetch_min(turn, Ordering::Relaxed);
        }
        let _ = results[index].set(result);
    });
    let stop = if fails_throughout() { order.first() } else { order.get(fatal_turn.into_inner()) };
    match stop.and_then(|&index| stop_at(index)) {
        Some(stop) => Err(stop),
        None => Ok(results.into_iter().filter_map(OnceLock::into_inner).collect()),
    }
}
