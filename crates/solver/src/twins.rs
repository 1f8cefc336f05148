//! Tests the promise that positions with one key have one future.

use std::collections::VecDeque;

use levelwright_engine::{EngineError, Fault, Outcome};
use rustc_hash::FxHashSet;

use crate::rules::{Child, Fallible, Fingerprint, Rules};
use crate::store::Store;

/// Pairs of states that share a key, waiting to be compared.
pub(crate) struct Twins<R: Rules> {
    /// Of each pair, the one that took fewer moves to reach comes first.
    states: R::Store,
    /// For each pair, whether both took as many moves.
    are_level: Vec<bool>,
}

impl<R: Rules> Default for Twins<R> {
    fn default() -> Self {
        Self { states: R::Store::default(), are_level: Vec::new() }
    }
}

impl<R: Rules> Twins<R> {
    /// Adds two states, each with the number of moves that led to it.
    pub(crate) fn add(&mut self, one: (&R::State, u32), other: (&R::State, u32)) {
        let (sooner, later) = if one.1 <= other.1 { (one, other) } else { (other, one) };
        let id = 2 * self.are_level.len() as u32;
        self.states.put(id, sooner.0);
        self.states.put(id + 1, later.0);
        self.are_level.push(one.1 == other.1);
    }

    /// Fails unless each later twin can do nothing that the sooner cannot. It may be able to do less, as when a move
    /// counter that the key leaves out is about to run out.
    pub(crate) fn compare(self, rules: &mut R, is_scored: bool) -> Fallible<()> {
        const PAIRS_AT_ONCE: usize = 16;
        for (chunk, are_level) in self.are_level.chunks(PAIRS_AT_ONCE).enumerate() {
            let state = |index: usize| self.states.get((2 * chunk * PAIRS_AT_ONCE + index) as u32);
            let mut children = Vec::new();
            rules.request((0..2 * are_level.len()).map(state));
            rules.receive(&mut children)?;
            let family = |parent: usize| {
                let end = children.partition_point(|child| child.parent <= parent);
                &children[children.partition_point(|child| child.parent < parent)..end]
            };
            for (pair, &is_level) in are_level.iter().enumerate() {
                let (sooner, later) = (family(2 * pair), family(2 * pair + 1));
                let mut difference = unmatched(rules, later, sooner, is_scored);
                if is_level && difference.is_none() {
                    difference = unmatched(rules, sooner, later, is_scored);
                }
                if let Some(difference) = difference {
                    return Err(unsound(rules, state(2 * pair), state(2 * pair + 1), &difference));
                }
            }
        }
        Ok(())
    }
}

/// In words, a move of `these` that does not lose, and that `those` cannot match.
fn unmatched<R: Rules>(rules: &R, these: &[Child<R>], those: &[Child<R>], is_scored: bool) -> Option<String> {
    for this in these {
        let outcome = rules.outcome(&this.position);
        if outcome == Outcome::Lost {
            continue;
        }
        let is_alike = |that: &Child<R>| {
            outcome == rules.outcome(&that.position)
                && (!is_scored || rules.score(&this.position) == rules.score(&that.position))
                && (outcome == Outcome::Won || rules.have_one_key(&this.position, &that.position))
        };
        let mv = this.mv.to_string();
        if rules.has_symmetry(&this.position) {
            if !those.iter().any(is_alike) {
                return Some(format!("the move `{mv}` leads one of them where no move leads the other"));
            }
            continue;
        }
        match those.iter().find(|that| that.mv.to_string() == mv) {
            None => return Some(format!("only one of them has the move `{mv}`")),
            Some(that) if !is_alike(that) => return Some(format!("the move `{mv}` leads them to different places")),
            Some(_) => {}
        }
    }
    None
}

pub(crate) fn unsound<R: Rules>(rules: &mut R, one: &R::State, other: &R::State, difference: &str) -> EngineError {
    let states = format!("one: {}\nthe other: {}", rules.show(one), rules.show(other));
    rules.blame(Fault::UnsoundKey, format!("gives two states one key, but {difference}\n{states}"))
}

/// The score of a won position, which the score rule cannot do without.
pub(crate) fn needs_score<R: Rules>(rules: &mut R, won: &R::Position) -> Fallible<i32> {
    match rules.score(won) {
        Some(score) => Ok(score),
        None => Err(rules.blame(Fault::Malformed, "gave a win with no `score`, which the score rule needs".to_owned())),
    }
}

/// Whether keys may have hidden a win from a search that found none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    Settled,
    Remains,
}

/// The same as [`doubt_keys`], for a search that met no key but the start's.
pub(crate) fn doubt_lone_key<R: Rules>(rules: &mut R, start: &R::Position) -> Fallible<Doubt> {
    let Some(key) = rules.key(start) else { return Ok(Doubt::Settled) };
    doubt_keys(rules, start, 1, |rules, position| rules.key(position) == Some(key))
}

/// A search met `keys` keys, and no win. This searches a little way with no regard to keys, and fails if that leads to
/// a win or to a position that `was_met` does not know.
pub(crate) fn doubt_keys<R: Rules>(
    rules: &mut R,
    start: &R::Position,
    keys: u32,
    was_met: impl Fn(&R, &R::Position) -> bool,
) -> Fallible<Doubt> {
    const LEAST_NODES: u32 = 300;
    const MOST_STATES: usize = 4000;
    /// A player who is boxed in has about one state for each move made, and a real game has many.
    const STATES_FOR_EACH_MOVE: usize = 8;
    let mut seen = FxHashSet::from_iter([Fingerprint::of(R::state(start))]);
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    for _ in 0..LEAST_NODES.max(keys / 16) {
        if seen.len() > MOST_STATES {
            break;
        }
        let Some((position, depth)) = queue.pop_front() else { break };
        for Child { mv, position: child, .. } in rules.children(R::state(&position))? {
            let place = match rules.outcome(&child) {
                Outcome::Lost => continue,
                Outcome::Won => "wins",
                Outcome::Playing if !was_met(rules, &child) => "leads somewhere new",
                Outcome::Playing => {
                    if seen.insert(Fingerprint::of(R::state(&child))) {
                        queue.push_back((child, depth + 1));
                    }
                    continue;
                }
            };
            let shown = rules.show(R::state(&position));
            let what = format!("gives two states one key, but `{mv}` {place} from only one of them\nthat one: {shown}");
            return Err(rules.blame(Fault::UnsoundKey, what));
        }
    }
    match queue.back() {
        Some((last, depth)) if keys == 1 && seen.len() > STATES_FOR_EACH_MOVE * depth => {
            let (count, first, last) = (seen.len(), rules.show(R::state(start)), rules.show(R::state(last)));
            let what = format!(
                "gives two states one key, and indeed all {count} that were tried\nthe first: {first}\nthe last: {last}"
            );
            Err(rules.blame(Fault::UnsoundKey, what))
        }
        Some(_) if keys == 1 => Ok(Doubt::Remains),
        _ => Ok(Doubt::Settled),
    }
}
