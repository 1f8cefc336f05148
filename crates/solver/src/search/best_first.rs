//! The one loop. Breadth first, A*, weighted, greedy and depth first are its orders.

use std::collections::VecDeque;

use levelwright_engine::{Limit, Outcome};

use super::open::{Open, Rank};
use super::registry::{ROOT, Registry, Tag};
use super::sample::Sample;
use super::work::{Goal, Stop, Win, Work};
use crate::rules::{Child, Fallible, Rules};
use crate::twins::Twins;

/// So many twins are compared at first, and then one pair for each so many nodes.
const FIRST_TWINS: u32 = 48;
const NODES_FOR_EACH_TWIN: u32 = 100;
/// A smaller batch is not worth choosing before the last one is back.
const LEAST_OVERLAPPED: usize = 16;

/// What staleness counts for, in the first queue and in the second.
const MILD_EXPLORING: f32 = 0.3;
const STRONG_EXPLORING: f32 = 3.5;

/// Which position is expanded next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The one through which a win could be shortest: A*, or breadth first where the game gives no least number of
    /// moves. Only this order raises the lower bound.
    Exact,
    /// The one that the compass likes best, with this much added for each move made. It stops at its first win.
    /// One that explores also favours positions unlike those that it has seen.
    Guided { per_move: f32, explores: bool },
}

/// A pass that can be paused and taken up again.
pub(super) struct BestFirst<R: Rules> {
    pub(super) registry: Registry<R>,
    open: Open,
    order: Order,
    /// No line this long is followed.
    bound: u32,
    /// Whether the bound has kept any position out.
    has_pruned: bool,
    win: Option<Win>,
    pub(super) expanded: u32,
    /// The positions of each request that is out, with their depths at the time.
    in_flight: VecDeque<Vec<(u32, u32)>>,
    twins: Twins<R>,
    twins_taken: u32,
    /// Some of the positions met, for a lesson.
    pub(super) sample: Option<Sample<R::Position>>,
}

impl<R: Rules> BestFirst<R> {
    pub(super) fn new(work: &Work<R>, order: Order, bound: u32) -> Self {
        let mut open = Open::default();
        let left = if work.goal == Goal::FewestMoves { work.moves_left(&work.root) } else { 1 };
        open.push(
            ROOT,
            if order == Order::Exact {
                Rank::Exact { total: left, left }
            } else {
                Rank::Guided { priority: 0.0, second: None }
            },
        );
        Self {
            registry: work.registry(),
            open,
            order,
            bound,
            has_pruned: false,
            win: None,
            expanded: 0,
            in_flight: VecDeque::new(),
            twins: Twins::default(),
            twins_taken: 0,
            sample: None,
        }
    }

    /// The best win that this pass has met.
    pub(super) fn win(&self) -> Option<Win> {
        self.win
    }

    pub(super) fn was_expanded(&self, id: u32) -> bool {
        !self.open.is_waiting(id)
    }

    /// Whether, having stopped as exhausted, it has seen every position that can be reached.
    pub(super) fn saw_everything(&self) -> bool {
        !self.has_pruned
    }

    /// Expands up to `nodes` more positions, and hands any win to `work`.
    /// After a stop for lack of room, it cannot be run again.
    pub(super) fn run(&mut self, work: &mut Work<R>, nodes: u32) -> Fallible<Stop> {
        if self.order == Order::Exact {
            self.bound = self.bound.min(work.moves_to_beat());
        }
        let stop = self.expand(work, self.expanded.saturating_add(nodes))?;
        while self.in_flight.pop_front().is_some() {
            work.receive(&mut Vec::new())?;
        }
        std::mem::take(&mut self.twins).compare(work.rules, work.goal == Goal::HighestScore)?;
        work.take_win(&self.registry, self.win)?;
        Ok(stop)
    }

    fn expand(&mut self, work: &mut Work<R>, until: u32) -> Fallible<Stop> {
        let largest_batch = work.rules.batch_size(R::state(&work.root));
        let is_breadth_first = self.order == Order::Exact && work.rules.min_moves(&work.root).is_none();
        let (mut batch, mut children) = (Vec::new(), Vec::new());
        let mut layer = 0;
        loop {
            if self.in_flight.is_empty() {
                if self.open.is_empty() {
                    return Ok(Stop::Exhausted);
                }
                self.start_layer(work, &mut layer);
            }
            if self.is_done(work, layer) {
                return Ok(Stop::Found);
            }
            let size = if is_breadth_first { largest_batch } else { self.safe_batch().min(largest_batch) };
            let most_in_flight = if size >= LEAST_OVERLAPPED { 2 } else { 1 };
            while self.in_flight.len() < most_in_flight {
                batch.clear();
                while batch.len() < size
                    && self.expanded < until
                    && let Some(id) = self.open.pop(layer)
                {
                    batch.push((id, self.registry.record(id).depth));
                    self.expanded += 1;
                }
                if batch.is_empty() {
                    break;
                }
                work.nodes = work.nodes.saturating_add(batch.len() as u32);
                work.rules.request(batch.iter().map(|&(id, _)| self.registry.state(id)));
                self.in_flight.push_back(std::mem::take(&mut batch));
            }
            let Some(parents) = self.in_flight.pop_front() else {
                if self.expanded >= until {
                    return Ok(Stop::Limit(Limit::Nodes));
                }
                continue;
            };
            work.receive(&mut children)?;
            for child in &children {
                if let Some(limit) = self.absorb(work, child, parents[child.parent])? {
                    return Ok(if self.is_done(work, layer) { Stop::Found } else { Stop::Limit(limit) });
                }
            }
            children.clear();
            batch = parents;
        }
    }

    /// With no request out, every win not yet met goes through a waiting position, which bounds its length.
    fn start_layer(&self, work: &mut Work<R>, layer: &mut u32) {
        let Some(total) = self.open.least_total() else { return };
        if total > *layer {
            *layer = total;
            let fewest_met = work.least_of_wins.map_or(u32::MAX, |(moves, _)| moves);
            work.lower_bound = work.lower_bound.max(total.min(fewest_met));
        }
    }

    fn is_done(&self, work: &Work<R>, layer: u32) -> bool {
        match (self.order, work.goal) {
            (Order::Guided { .. }, _) => self.win.is_some(),
            (Order::Exact, Goal::FewestMoves) => self.bound <= layer,
            (Order::Exact, Goal::HighestScore) => false,
        }
    }

    /// A batch is chosen before its first children are known, so each move on the way to a win costs a whole one. With
    /// batches that grow as the root of the work done, both that waste and the round trips shrink as a share of it.
    fn safe_batch(&self) -> usize {
        1 + self.expanded.isqrt() as usize / 4
    }

    /// Takes one child in. Returns the limit that leaves no room for it, if one does.
    #[inline]
    fn absorb(&mut self, work: &mut Work<R>, child: &Child<R>, (parent, depth): (u32, u32)) -> Fallible<Option<Limit>> {
        let (position, depth) = (&child.position, depth + 1);
        match work.rules.outcome(position) {
            Outcome::Playing => {}
            Outcome::Lost => return Ok(None),
            Outcome::Won => {
                work.meet_win(position, parent, depth, &mut self.win)?;
                if work.goal == Goal::FewestMoves {
                    self.bound = self.bound.min(depth);
                }
                return Ok(None);
            }
        }
        let (state, tag) = (R::state(position), Tag::of(work.rules, position));
        let known = self.registry.find(state, tag);
        if let Some(id) = known {
            if tag.is_key() {
                self.note_twin(id, state, depth);
            }
            if self.registry.record(id).depth <= depth {
                return Ok(None);
            }
        }
        let left = if work.goal == Goal::FewestMoves { work.moves_left(position) } else { 1 };
        if depth.saturating_add(left) >= self.bound {
            self.has_pruned = true;
            return Ok(None);
        }
        let id = match known {
            Some(id) => {
                let is_another_state = self.registry.reach_sooner(id, state, parent, depth);
                // The same state has the same children, so only a proof of length needs them again.
                if !is_another_state && self.order != Order::Exact {
                    return Ok(None);
                }
                id
            }
            None => {
                if let Some(limit) = self.registry.overflow(work.room)? {
                    return Ok(Some(limit));
                }
                self.registry.add(state, tag, parent, depth)
            }
        };
        let rank = match self.order {
            Order::Exact => Rank::Exact { total: depth + left, left },
            Order::Guided { per_move, explores } => {
                let priority = work.compass.estimate(work.rules, position) + per_move * depth as f32;
                let staleness = if explores { work.compass.staleness() } else { None };
                let second = staleness.map(|staleness| priority + STRONG_EXPLORING * staleness);
                Rank::Guided { priority: priority + MILD_EXPLORING * staleness.unwrap_or(0.0), second }
            }
        };
        if let Some(sample) = &mut self.sample {
            sample.offer(id, position);
        }
        self.open.push(id, rank);
        Ok(None)
    }

    fn note_twin(&mut self, id: u32, state: &R::State, depth: u32) {
        let is_due = self.twins_taken < FIRST_TWINS + self.expanded / NODES_FOR_EACH_TWIN;
        if is_due && self.registry.state(id) != state {
            self.twins.add((self.registry.state(id), self.registry.record(id).depth), (state, depth));
            self.twins_taken += 1;
        }
    }
}
