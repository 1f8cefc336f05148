//! A sample's positions are handed to a new process, which has seen nothing else, in another order.

use levelwright_engine::{Engine, EngineError, Fault, Spot};

use super::promise::{Breach, Ledger, Promise, Tested};
use super::sample::{Sample, signature};
use crate::Rule;

/// Unlike the sample's own, so that each position has other neighbours.
const BATCH: usize = 23;
const NO_CHANCE: &str = "draw only from the board's seed: no clock, global random state, address or hash order";

pub(super) fn test(engine: &dyn Engine, sample: &Sample, ledger: &mut Ledger) -> Tested {
    let expanded = sample.expanded();
    engine.restart();
    let mut differing = Vec::new();
    for batch in expanded.rchunks(BATCH) {
        let batch: Vec<usize> = batch.iter().rev().copied().collect();
        let families = match sample.probe.expand(&sample.spots(&batch)) {
            Ok(families) => families,
            Err(error) => return Err(failure(sample, &expanded, error)),
        };
        for (&id, family) in batch.iter().zip(families) {
            differing.extend(difference(sample, id, &family).map(|words| (id, words)));
        }
    }
    if let Some((id, words)) = differing.pop() {
        return Err(mismatch(engine, sample, id, &words));
    }
    let start = sample.probe.start().map_err(|error| Breach::of(Promise::SameAnswers, error))?;
    if signature(&start) != signature(sample.spot(0)) {
        let breach = Breach::new(Promise::SameAnswers, Rule::Determinism, "one board has two starts", NO_CHANCE);
        return Err(breach.with("first", sample.show(0)).with("then", sample.probe.show(&start)));
    }
    ledger.count(Promise::SameAnswers, expanded.len());
    if start.json().is_some() {
        ledger.count(Promise::States, expanded.len());
    }
    Ok(())
}

/// How `family` differs from the children that `id` had at first.
fn difference(sample: &Sample, id: usize, family: &[(String, Spot)]) -> Option<String> {
    let edges = sample.edges(id);
    if !edges.iter().map(|edge| &edge.mv).eq(family.iter().map(|(mv, _)| mv)) {
        let first: Vec<&str> = edges.iter().map(|edge| &*edge.mv).collect();
        let then: Vec<&str> = family.iter().map(|(mv, _)| &**mv).collect();
        return Some(format!("has other moves\nfirst: {}\nthen: {}", first.join(", "), then.join(", ")));
    }
    let (edge, (mv, spot)) = edges.iter().zip(family).find(|(edge, (_, spot))| edge.signature != signature(spot))?;
    if spot.fingerprint == sample.spot(edge.to).fingerprint {
        return Some(format!("has another outcome, score, key or hint after `{mv}`"));
    }
    Some(format!("goes elsewhere by `{mv}`\nfirst: {}\nthen: {}", sample.show(edge.to), sample.probe.show(spot)))
}

const WHOLE_STATE: &str =
    "put all that `expand` needs into the state as plain JSON, the board too, and keep nothing between calls";

/// The game failed on positions that it had expanded before.
fn failure(sample: &Sample, expanded: &[usize], error: EngineError) -> Breach {
    if error.fault == Fault::Timeout || sample.spot(0).json().is_none() {
        return Breach::of(Promise::SameAnswers, error).with_no_example();
    }
    let breach = |error: EngineError| {
        let message = format!("in a new process that is given only a state, {error}");
        Breach::of(Promise::States, EngineError::new(error.fault, message)).with_fix(WHOLE_STATE)
    };
    for &id in expanded {
        if let Err(error) = sample.probe.expand(&[sample.spot(id)]) {
            return sample.at(id, breach(error));
        }
    }
    breach(error).with_no_example()
}

/// If playing from the start still gives the first answer, then the game is no matter of chance: its state lacks something.
fn mismatch(engine: &dyn Engine, sample: &Sample, id: usize, words: &str) -> Breach {
    engine.restart();
    let is_process = sample.spot(0).json().is_some();
    let breach = if is_process && is_as_before_when_played(sample, id).unwrap_or(false) {
        let what = format!("in a new process that is given only its state, a position {words}");
        Breach::new(Promise::States, Rule::Determinism, what, WHOLE_STATE)
    } else {
        let when = if is_process { "in another process" } else { "when asked again" };
        Breach::new(Promise::SameAnswers, Rule::Determinism, format!("{when}, a position {words}"), NO_CHANCE)
    };
    sample.at(id, breach)
}

fn is_as_before_when_played(sample: &Sample, id: usize) -> Result<bool, EngineError> {
    let children = |spot: &Spot| sample.probe.expand(&[spot]).map(|mut families| families.remove(0));
    let mut family = children(&sample.probe.start()?)?;
    for played in sample.line_to(id) {
        let Some((_, next)) = family.into_iter().find(|(mv, _)| *mv == played) else { return Ok(false) };
        family = children(&next)?;
    }
    Ok(difference(sample, id, &family).is_none())
}
