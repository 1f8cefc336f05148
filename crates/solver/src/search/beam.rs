//! Beam search: move by move, only the most promising positions go on. It proves nothing.

use levelwright_engine::{Limit, Method, Outcome, seed};
use rustc_hash::FxHashSet;

use super::open::ordered;
use super::registry::{ROOT, Registry, Tag};
use super::work::{Goal, Stop, Win, Work};
use crate::rules::{Fallible, Fingerprint, Rules};
use crate::store::Store;

/// How far a beam got.
pub(super) struct Reach {
    pub(super) stop: Stop,
    /// The moves that it made.
    pub(super) depth: u32,
    pub(super) win: Option<Win>,
}

struct Candidate<R: Rules> {
    position: R::Position,
    parent: u32,
    estimate: i32,
    score: i32,
    /// Settles ties evenly among parents, and the same way on every run.
    lot: u32,
}

struct Beam<R: Rules> {
    registry: Registry<R>,
    width: usize,
    bound: u32,
    win: Option<Win>,
    candidates: Vec<Candidate<R>>,
    /// The keys of this move's candidates.
    seen: FxHashSet<Fingerprint>,
}

/// Keeps `width` positions at each move, within `nodes` in all, and follows no line of `bound` moves.
pub(super) fn run<R: Rules>(work: &mut Work<R>, width: u32, nodes: u32, bound: u32) -> Fallible<Reach> {
    work.note(Method::Beam);
    // Candidates are held whole, at up to four times the width.
    let candidate_bytes = R::Store::default().put(0, R::state(&work.root)) * 3 + size_of::<Candidate<R>>() as u64;
    let width = u64::from(width).min(work.room.bytes / (8 * candidate_bytes)).max(1);
    let (candidates, seen) = Default::default();
    let mut beam = Beam { registry: work.registry(), width: width as usize, bound, win: None, candidates, seen };
    beam.registry.count(4 * width * candidate_bytes);
    let (mut layer, mut depth, mut nodes_left) = (vec![ROOT], 0, nodes as usize);
    let stop = loop {
        layer.truncate(nodes_left);
        if layer.is_empty() {
            break if nodes_left == 0 { Stop::Limit(Limit::Nodes) } else { Stop::Exhausted };
        }
        nodes_left -= layer.len();
        depth += 1;
        beam.expand(work, &layer, depth)?;
        if beam.win.is_some() && work.goal == Goal::FewestMoves {
            break Stop::Found;
        }
        layer.clear();
        if let Some(limit) = beam.choose(work, depth, &mut layer)? {
            break Stop::Limit(limit);
        }
    };
    work.take_win(&beam.registry, beam.win)?;
    Ok(Reach { stop, depth, win: beam.win })
}

impl<R: Rules> Beam<R> {
    fn expand(&mut self, work: &mut Work<R>, layer: &[u32], depth: u32) -> Fallible<()> {
        let largest = work.rules.batch_size(R::state(&work.root));
        // In at least two parts, so that the game works on one while we read the other.
        let batches: Vec<&[u32]> = layer.chunks(largest.min(layer.len().div_ceil(2).max(8))).collect();
        let ahead = usize::from(largest > 1);
        let (mut requested, mut children) = (0, Vec::new());
        work.nodes = work.nodes.saturating_add(layer.len() as u32);
        for (index, parents) in batches.iter().enumerate() {
            while requested < batches.len().min(index + 1 + ahead) {
                work.rules.request(batches[requested].iter().map(|&id| self.registry.state(id)));
                requested += 1;
            }
            work.receive(&mut children)?;
            for child in children.drain(..) {
                self.consider(work, child.position, parents[child.parent], depth)?;
            }
        }
        Ok(())
    }

    fn consider(&mut self, work: &mut Work<R>, position: R::Position, parent: u32, depth: u32) -> Fallible<()> {
        match work.rules.outcome(&position) {
            Outcome::Playing => {}
            Outcome::Lost => return Ok(()),
            Outcome::Won => return work.meet_win(&position, parent, depth, &mut self.win),
        }
        let is_too_long = depth.saturating_add(work.moves_left(&position)) >= self.bound;
        if is_too_long
            || self.registry.find(R::state(&position), Tag::of(work.rules, &position)).is_some()
            || !self.seen.insert(work.rules.key_or_state(&position))
        {
            return Ok(());
        }
        let estimate = ordered(work.compass.estimate(work.rules, &position));
        let score = work.rules.score(&position).unwrap_or(0);
        let lot = seed::pair(depth, self.seen.len() as u32);
        self.candidates.push(Candidate { position, parent, estimate, score, lot });
        if self.candidates.len() >= 4 * self.width {
            self.narrow(work.goal);
        }
        Ok(())
    }

    /// Under the score rule, half the places go by score, so that the other half can still head for a win.
    fn narrow(&mut self, goal: Goal) {
        let mut by_score = 0;
        if goal == Goal::HighestScore {
            self.candidates.sort_unstable_by_key(|it| (std::cmp::Reverse(it.score), it.estimate, it.lot));
            by_score = self.width.div_ceil(2).min(self.candidates.len());
        }
        self.candidates[by_score..].sort_unstable_by_key(|it| (it.estimate, std::cmp::Reverse(it.score), it.lot));
        self.candidates.truncate(self.width);
    }

    /// Fills `layer` with the positions that go on. Returns the limit that leaves no room for them, if one does.
    fn choose(&mut self, work: &Work<R>, depth: u32, layer: &mut Vec<u32>) -> Fallible<Option<Limit>> {
        self.narrow(work.goal);
        self.seen.clear();
        for Candidate { position, parent, .. } in self.candidates.drain(..) {
            if let Some(limit) = self.registry.overflow(work.room)? {
                return Ok(Some(limit));
            }
            layer.push(self.registry.add(R::state(&position), Tag::of(work.rules, &position), parent, depth));
        }
        Ok(None)
    }
}
