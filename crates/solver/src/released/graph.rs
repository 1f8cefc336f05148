//! Any [`Rules`] as a space for the released searches.

use levelwright_engine::{EngineError, Outcome};
use rustc_hash::FxHashMap;

use super::Space;
use crate::memory::Headroom;
use crate::rules::{Child, Fallible, Fingerprint, Rules};
use crate::store::Store;
use crate::twins::{Twins, needs_score, unsound};

/// Of the states that share a key with another, so many are compared, and then one in so many.
const FIRST_TWINS_COMPARED: u32 = 300;
const COMPARE_EVERY: u32 = 32;
const MOST_KEYS_REMEMBERED: usize = 50_000;

/// A position, and how many moves led to it.
type Reached<R> = (<R as Rules>::Position, u32);

/// The graph to search. On the way it tests the promise that equal keys mean the same future.
pub(super) struct Graph<'a, R: Rules> {
    rules: &'a mut R,
    /// Whether scores are part of the future.
    is_scored: bool,
    first_with_key: FxHashMap<Fingerprint, Reached<R>>,
    twins_met: u32,
    /// The start's size stands for every state's, in knowing when to ask the system for room.
    state_bytes: u64,
    generated: u64,
    headroom: Headroom,
}

impl<'a, R: Rules> Graph<'a, R> {
    /// The graph, and its first node.
    pub(super) fn new(rules: &'a mut R, is_scored: bool, start: R::Position) -> (Self, Reached<R>) {
        let first_with_key = rules.key(&start).map(|key| (key, (start.clone(), 0))).into_iter().collect();
        let state_bytes = R::Store::default().put(0, R::state(&start)) + size_of::<Reached<R>>() as u64;
        let (twins_met, generated, headroom) = Default::default();
        (Self { rules, is_scored, first_with_key, twins_met, state_bytes, generated, headroom }, (start, 0))
    }

    fn test_keys<'n>(&mut self, nodes: impl Iterator<Item = &'n Reached<R>>) -> Fallible<()>
    where
        R::Position: 'n,
    {
        let mut twins = Twins::<R>::default();
        for node @ (position, depth) in nodes {
            let Some(key) = self.rules.key(position) else { continue };
            let Some((first, first_depth)) = self.first_with_key.get(&key) else {
                if self.first_with_key.len() < MOST_KEYS_REMEMBERED {
                    self.first_with_key.insert(key, node.clone());
                }
                continue;
            };
            let outcomes = [self.rules.outcome(first), self.rules.outcome(position)];
            // A lost position is never expanded, so it hides nothing by sharing a key, as when moves run out.
            if R::state(first) == R::state(position) || outcomes.contains(&Outcome::Lost) {
                continue;
            }
            if outcomes[0] != outcomes[1] {
                return Err(unsound(self.rules, R::state(first), R::state(position), "only one of them is won"));
            }
            self.twins_met += 1;
            let is_sampled = self.twins_met <= FIRST_TWINS_COMPARED || self.twins_met.is_multiple_of(COMPARE_EVERY);
            if is_sampled && outcomes[0] == Outcome::Playing {
                twins.add((R::state(first), *first_depth), (R::state(position), *depth));
            }
        }
        twins.compare(self.rules, self.is_scored)
    }
}

impl<R: Rules> Space for Graph<'_, R> {
    type Node = Reached<R>;
    type Step = String;
    type Key = Fingerprint;
    type Error = EngineError;

    const BATCH: usize = 128;

    fn key(&self, (position, _): &Reached<R>) -> Fingerprint {
        self.rules.key_or_state(position)
    }

    fn outcome(&self, (position, _): &Reached<R>) -> Outcome {
        self.rules.outcome(position)
    }

    fn score(&self, (position, _): &Reached<R>) -> i32 {
        self.rules.score(position).unwrap_or(0)
    }

    fn expand(&mut self, nodes: &[Reached<R>], children: &mut Vec<(usize, String, Reached<R>)>) -> Fallible<()> {
        let mut received = Vec::new();
        self.rules.request(nodes.iter().map(|(position, _)| R::state(position)));
        self.rules.receive(&mut received)?;
        self.generated += received.len() as u64;
        let in_queue = self.generated.min(1 << 20) * size_of::<Reached<R>>() as u64;
        self.headroom.ensure(self.generated * self.state_bytes, in_queue)?;
        for Child { parent, mv, position } in received {
            if self.is_scored && self.rules.outcome(&position) == Outcome::Won {
                needs_score(self.rules, &position)?;
            }
            children.push((parent, mv.to_string(), (position, nodes[parent].1 + 1)));
        }
        self.test_keys(children.iter().map(|(_, _, child)| child))
    }
}
