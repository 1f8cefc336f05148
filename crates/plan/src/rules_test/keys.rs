//! Positions with one key must have one future.

use std::collections::HashMap;

use levelwright_engine::{Makeup, Outcome, Spot};

use super::promise::{Breach, Ledger, Promise, Tested};
use super::sample::{Edge, Sample};
use crate::Rule;

fn key(spot: &Spot) -> u128 {
    spot.key.unwrap_or(spot.fingerprint)
}

/// Each position that shares a key with one nearer the start, after the nearest such. A lost position is left out,
/// since a move limit may be all that tells it from one in play.
pub(super) fn twins(sample: &Sample) -> Vec<[usize; 2]> {
    let (mut first_with_key, mut twins) = (HashMap::new(), Vec::new());
    for &id in &sample.nearest_first {
        let spot = sample.spot(id);
        if spot.outcome == Outcome::Lost {
            continue;
        }
        let first = *first_with_key.entry(key(spot)).or_insert(id);
        if first != id {
            twins.push([first, id]);
        }
    }
    twins
}

pub(super) fn test(sample: &Sample, makeup: &Makeup, is_scored: bool, ledger: &mut Ledger) -> Tested {
    let depth = |id: usize| sample.nodes[id].depth;
    let mut shortest: Option<(usize, usize, usize, String)> = None;
    for [sooner, later] in twins(sample) {
        let difference = if sample.spot(sooner).outcome != sample.spot(later).outcome {
            Some("only one of them is won".to_owned())
        } else if sample.nodes[sooner].edges.is_none() || sample.nodes[later].edges.is_none() {
            continue;
        } else {
            // The later may be able to do less, as when a move counter that the key leaves out is about to run out.
            let mut difference = unmatched(sample, later, sooner, is_scored);
            if difference.is_none() && depth(sooner) == depth(later) {
                difference = unmatched(sample, sooner, later, is_scored);
            }
            difference
        };
        ledger.count(Promise::Keys, 1);
        let length = depth(sooner) + depth(later);
        if let Some(difference) = difference
            && shortest.as_ref().is_none_or(|(least, ..)| length < *least)
        {
            shortest = Some((length, sooner, later, difference));
        }
    }
    let Some((_, one, other, difference)) = shortest else { return Ok(()) };
    let (shared, fix) = match sample.spot(other) {
        Spot { key: None, .. } => ("state", "put all that affects play into the state".to_owned()),
        Spot { has_symmetry, .. } => {
            let name = if *has_symmetry { makeup.symmetry_key_name } else { "key" };
            (name, format!("put all that affects play into `{name}`, or leave it out"))
        }
    };
    let what = format!("the game gives two positions one `{shared}`, but {difference}");
    Err(Breach::new(Promise::Keys, Rule::EngineKey, what, fix)
        .with_line("moves to one", &sample.line_to(one))
        .with("one", sample.show(one))
        .with_line("moves to the other", &sample.line_to(other))
        .with("the other", sample.show(other)))
}

/// In words, a move of `this` that does not lose, and that `that` cannot match.
fn unmatched(sample: &Sample, this: usize, that: usize, is_scored: bool) -> Option<String> {
    let result = |edge: &Edge| {
        let spot = sample.spot(edge.to);
        let key = if spot.outcome == Outcome::Won { None } else { Some(key(spot)) };
        (spot.outcome, key, if is_scored { spot.score } else { None })
    };
    let others = sample.edges(that);
    for edge in sample.edges(this).iter().filter(|edge| sample.spot(edge.to).outcome != Outcome::Lost) {
        let mv = &edge.mv;
        if sample.spot(this).has_symmetry {
            if !others.iter().any(|other| result(other) == result(edge)) {
                return Some(format!("`{mv}` leads one of them where no move leads the other"));
            }
        } else {
            let Some(other) = others.iter().find(|other| other.mv == *mv) else {
                return Some(format!("only one of them has the move `{mv}`"));
            };
            if result(other) != result(edge) {
                return Some(format!("`{mv}` leads them to different places"));
            }
        }
    }
    None
}
