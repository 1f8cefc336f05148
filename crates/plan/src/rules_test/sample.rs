//! Some of a board's positions, and the moves between them. Keys play no part in choosing them.

use std::collections::{BTreeMap, HashSet, VecDeque};

use levelwright_engine::{EngineError, Fault, Outcome, Probe, Rng, Spot};
use levelwright_solver::Fingerprint;

use super::promise::{Breach, Promise, Tested};

const BATCH: usize = 32;
/// A position with many moves counts as one more for each so many, which bounds the sample's memory.
const CHILDREN_IN_A_POSITION: usize = 32;
const WALKERS: usize = 8;
const LONGEST_WALK: usize = 60;

pub(super) struct Sample<'a> {
    pub(super) probe: &'a dyn Probe,
    /// The start comes first.
    pub(super) nodes: Vec<Node>,
    /// The nodes by their depth, which is their fewest moves from the start within the sample.
    pub(super) nearest_first: Vec<usize>,
    known: BTreeMap<(u128, Outcome, Option<i32>), usize>,
    spent: usize,
}

pub(super) struct Node {
    pub(super) spot: Spot,
    pub(super) depth: usize,
    /// A node one move nearer the start, and the index of the edge from it.
    parent: Option<(usize, usize)>,
    /// `None` until it is expanded.
    pub(super) edges: Option<Vec<Edge>>,
}

pub(super) struct Edge {
    pub(super) mv: String,
    pub(super) to: usize,
    /// Of the position as it was given after this move. Its hints may be others after another move.
    pub(super) signature: Fingerprint,
}

/// Equal for positions of which the game says all the same.
pub(super) fn signature(spot: &Spot) -> Fingerprint {
    let Spot { fingerprint, outcome, score, key, min_moves, distance, .. } = spot;
    Fingerprint::of(&(fingerprint, *outcome as u8, score, key, min_moves, distance.map(f32::to_bits)))
}

impl<'a> Sample<'a> {
    pub(super) fn new(probe: &'a dyn Probe) -> Tested<Self> {
        let start = probe.start().map_err(|error| Breach::of(Promise::Moves, error))?;
        let mut sample = Self { probe, nodes: Vec::new(), nearest_first: vec![0], known: BTreeMap::new(), spent: 0 };
        sample.add(start);
        Ok(sample)
    }

    pub(super) fn spot(&self, id: usize) -> &Spot {
        &self.nodes[id].spot
    }

    pub(super) fn spots(&self, ids: &[usize]) -> Vec<&Spot> {
        ids.iter().map(|&id| self.spot(id)).collect()
    }

    pub(super) fn edges(&self, id: usize) -> &[Edge] {
        self.nodes[id].edges.as_deref().unwrap_or_default()
    }

    /// The nodes that were expanded, nearest first.
    pub(super) fn expanded(&self) -> Vec<usize> {
        self.nearest_first.iter().copied().filter(|&id| self.nodes[id].edges.is_some()).collect()
    }

    pub(super) fn show(&self, id: usize) -> String {
        self.probe.show(self.spot(id))
    }

    /// The nodes on a shortest way from the start to `id`, each with the move that leads to it.
    pub(super) fn way_to(&self, mut id: usize) -> Vec<(String, usize)> {
        let mut way = Vec::new();
        while let Some((parent, edge)) = self.nodes[id].parent {
            way.push((self.edges(parent)[edge].mv.clone(), id));
            id = parent;
        }
        way.reverse();
        way
    }

    pub(super) fn line_to(&self, id: usize) -> Vec<String> {
        self.way_to(id).into_iter().map(|(mv, _)| mv).collect()
    }

    /// The breach, with the way to `id` and its state as the example.
    pub(super) fn at(&self, id: usize, breach: Breach) -> Breach {
        breach.with_line("moves", &self.line_to(id)).with("position", self.show(id))
    }

    /// Expands about `allowance` more positions, breadth first from these.
    pub(super) fn spread(&mut self, from: &[usize], allowance: usize) -> Tested {
        let end = self.spent + allowance;
        let (mut queue, mut met) = (VecDeque::from(from.to_vec()), from.iter().copied().collect::<HashSet<_>>());
        while !queue.is_empty() && self.spent < end {
            let batch: Vec<usize> = queue.drain(..queue.len().min(BATCH).min(end - self.spent)).collect();
            self.expand(&batch)?;
            for edge in batch.into_iter().flat_map(|id| self.edges(id)) {
                if met.insert(edge.to) {
                    queue.push_back(edge.to);
                }
            }
        }
        self.find_ways();
        Ok(())
    }

    /// Expands about `allowance` more positions by random play, which goes deeper.
    pub(super) fn wander(&mut self, rng: &mut Rng, allowance: usize) -> Tested {
        let end = self.spent + allowance;
        let mut walkers = [0; WALKERS];
        // A small board may have too few positions to spend the allowance on.
        for step in 1..=allowance {
            if self.spent >= end {
                break;
            }
            self.expand(&walkers)?;
            for at in &mut walkers {
                let next = rng.pick(self.edges(*at)).map_or(0, |edge| edge.to);
                *at = if step % LONGEST_WALK == 0 { 0 } else { next };
            }
        }
        self.find_ways();
        Ok(())
    }

    /// The nodes along `line`, from the start, as far as it can be played.
    pub(super) fn follow(&mut self, line: &[String]) -> Tested<Vec<usize>> {
        let (mut passed, mut at) = (vec![0], 0);
        for mv in line {
            self.expand(&[at])?;
            let Some(edge) = self.edges(at).iter().find(|edge| edge.mv == *mv) else { break };
            at = edge.to;
            passed.push(at);
        }
        self.find_ways();
        Ok(passed)
    }

    /// Expands these, from the first, until `allowance` is spent.
    pub(super) fn expand_within(&mut self, ids: &[usize], allowance: usize) -> Tested {
        let end = self.spent + allowance;
        for batch in ids.chunks(BATCH) {
            if self.spent < end {
                self.expand(batch)?;
            }
        }
        self.find_ways();
        Ok(())
    }

    fn expand(&mut self, ids: &[usize]) -> Tested {
        let mut wanted = Vec::new();
        for &id in ids {
            if self.spot(id).outcome == Outcome::Playing && self.nodes[id].edges.is_none() && !wanted.contains(&id) {
                wanted.push(id);
            }
        }
        if wanted.is_empty() {
            return Ok(());
        }
        let families = match self.probe.expand(&self.spots(&wanted)) {
            Ok(families) => families,
            Err(error) => return Err(self.blame(wanted, error)),
        };
        for (id, family) in wanted.into_iter().zip(families) {
            self.spent += 1 + family.len() / CHILDREN_IN_A_POSITION;
            let mut edges = Vec::new();
            for (mv, spot) in family {
                edges.push(Edge { mv, signature: signature(&spot), to: self.add(spot) });
            }
            self.nodes[id].edges = Some(edges);
        }
        Ok(())
    }

    /// Finds the position nearest the start on which the game fails by itself.
    fn blame(&mut self, mut ids: Vec<usize>, error: EngineError) -> Breach {
        self.find_ways();
        ids.sort_by_key(|&id| self.nodes[id].depth);
        if let [id] = ids[..] {
            return self.at(id, Breach::of(Promise::Moves, error));
        }
        // The failure ended the game's process, and the next one is to have seen the board too.
        if error.fault != Fault::Timeout && self.probe.start().is_ok() {
            for id in ids {
                if let Err(error) = self.probe.expand(&[self.spot(id)]) {
                    return self.at(id, Breach::of(Promise::Moves, error));
                }
            }
        }
        Breach::of(Promise::Moves, error).with_no_example()
    }

    fn add(&mut self, spot: Spot) -> usize {
        let id = *self.known.entry((spot.fingerprint, spot.outcome, spot.score)).or_insert(self.nodes.len());
        if id == self.nodes.len() {
            self.nodes.push(Node { spot, depth: 0, parent: None, edges: None });
        }
        id
    }

    /// Sets every node's depth and parent.
    fn find_ways(&mut self) {
        let (mut order, mut is_met) = (vec![0], vec![false; self.nodes.len()]);
        is_met[0] = true;
        let mut next = 0;
        while let Some(&id) = order.get(next) {
            for index in 0..self.edges(id).len() {
                let to = self.edges(id)[index].to;
                if !std::mem::replace(&mut is_met[to], true) {
                    (self.nodes[to].depth, self.nodes[to].parent) = (self.nodes[id].depth + 1, Some((id, index)));
                    order.push(to);
                }
            }
            next += 1;
        }
        self.nearest_first = order;
    }
}
