//! The positions that wait to be expanded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

const SECOND_TURN_EVERY: u32 = 3;

/// Where a position stands in the queue. Among equals, the one met first goes first.
#[derive(Clone, Copy)]
pub(super) enum Rank {
    /// By the fewest moves that a win through it can take, and then by how few of those are still to come.
    Exact { total: u32, left: u32 },
    /// By any number. A share of the turns goes by a second number, if there is one, so that the first cannot trap
    /// the search.
    Guided { priority: f32, second: Option<f32> },
}

/// A pass uses one kind of rank, so the queues of the other kind stay empty.
#[derive(Default)]
pub(super) struct Open {
    /// Exact ranks are few, so a list for each is quicker and smaller than a heap.
    exact: BTreeMap<(u32, u32), VecDeque<u32>>,
    guided: BinaryHeap<Reverse<(i32, u32)>>,
    second: BinaryHeap<Reverse<(i32, u32)>>,
    turns: u32,
    /// By position. One that is queued again leaves its old entry behind, to be passed over.
    is_waiting: Vec<bool>,
}

impl Open {
    #[inline]
    pub(super) fn push(&mut self, id: u32, rank: Rank) {
        match self.is_waiting.get_mut(id as usize) {
            Some(is_waiting) => *is_waiting = true,
            None => self.is_waiting.push(true),
        }
        match rank {
            Rank::Exact { total, left } => self.exact.entry((total, left)).or_default().push_back(id),
            Rank::Guided { priority, second } => {
                self.guided.push(Reverse((ordered(priority), id)));
                self.second.extend(second.map(|second| Reverse((ordered(second), id))));
            }
        }
    }

    pub(super) fn is_waiting(&self, id: u32) -> bool {
        self.is_waiting[id as usize]
    }

    /// The first position, unless its exact total is over `most`.
    #[inline]
    pub(super) fn pop(&mut self, most: u32) -> Option<u32> {
        loop {
            let id = match self.exact.first_entry() {
                None if self.turns % SECOND_TURN_EVERY == 1 && !self.second.is_empty() => self.second.pop()?.0.1,
                None => self.guided.pop()?.0.1,
                Some(first) if first.key().0 > most => return None,
                Some(mut first) => {
                    let id = first.get_mut().pop_front();
                    if first.get().is_empty() {
                        first.remove();
                    }
                    id?
                }
            };
            if std::mem::take(&mut self.is_waiting[id as usize]) {
                self.turns = self.turns.wrapping_add(1);
                return Some(id);
            }
        }
    }

    /// No waiting position has a lower exact total.
    pub(super) fn least_total(&self) -> Option<u32> {
        self.exact.first_key_value().map(|((total, _), _)| *total)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.guided.is_empty()
    }
}

/// An integer that sorts as the number does. What is no number sorts last, whatever sign the machine gave it.
pub(super) fn ordered(number: f32) -> i32 {
    if number.is_nan() {
        return i32::MAX;
    }
    let bits = number.to_bits() as i32;
    if bits < 0 { -(bits & i32::MAX) } else { bits }
}
