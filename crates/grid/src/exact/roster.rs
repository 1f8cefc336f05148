//! The watchers: which are awake, and which are resting because they seldom prune.

use super::model::Watcher;
use super::{Grid, Spot};

/// A watcher that only speeds the search rests if it has looked at more cells than this for each success.
const CELLS_PER_SUCCESS: u64 = 240;

/// All are called back once in this many reviews, since the search moves on.
const RECALL: u32 = 16;

struct Entry {
    watcher: Watcher,
    /// Whether it follows from the others, and so may rest.
    redundant: bool,
    runs: u64,
    successes: u64,
}

/// Of the watchers that are awake, the first in the roster runs next. Each set of them is bits, in as many words.
#[derive(Default)]
pub(super) struct Roster {
    entries: Vec<Entry>,
    /// Every search begins with this many. The rest are reserves.
    regulars: usize,
    /// How many this search has called.
    called: usize,
    /// For each cell, the set that it wakes.
    wakes: Vec<u64>,
    on_duty: Vec<u64>,
    awake: Vec<u64>,
    reviews: u32,
}

impl Roster {
    /// Each watcher comes with whether it is redundant.
    pub(super) fn new(cells: usize, regulars: impl Iterator<Item = (Watcher, bool)>) -> Self {
        let mut roster = Self::default();
        roster.enlist(cells, regulars);
        Self { regulars: roster.entries.len(), ..roster }
    }

    pub(super) fn enlist(&mut self, cells: usize, more: impl Iterator<Item = (Watcher, bool)>) {
        self.entries.extend(more.map(|(watcher, redundant)| Entry { watcher, redundant, runs: 0, successes: 0 }));
        let words = self.entries.len().div_ceil(64);
        (self.wakes, self.on_duty, self.awake) = (vec![0; cells * words], vec![0; words], vec![0; words]);
        for (index, entry) in self.entries.iter().enumerate() {
            for &cell in &entry.watcher.cells {
                self.wakes[usize::from(cell) * words + index / 64] |= 1 << (index % 64);
            }
        }
    }

    pub(super) fn cells_of(&self, index: usize) -> &[Spot] {
        &self.entries[index].watcher.cells
    }

    pub(super) fn begin(&mut self) {
        self.call_up(self.regulars);
    }

    pub(super) fn call_everyone(&mut self) {
        self.call_up(self.entries.len());
    }

    /// Wakes them too, even one with no cells: an equation whose terms all cancel.
    fn call_up(&mut self, count: usize) {
        self.on_duty.fill(0);
        for (index, entry) in self.entries[..count].iter_mut().enumerate() {
            (entry.runs, entry.successes) = (0, 0);
            self.on_duty[index / 64] |= 1 << (index % 64);
        }
        self.awake.copy_from_slice(&self.on_duty);
        (self.called, self.reviews) = (count, 0);
    }

    pub(super) fn review(&mut self) {
        self.reviews += 1;
        if self.reviews == RECALL {
            return self.call_up(self.called);
        }
        for (index, Entry { watcher, redundant, runs, successes }) in self.entries.iter().enumerate() {
            if *redundant && *runs > 64 && runs * watcher.cells.len() as u64 > successes * CELLS_PER_SUCCESS {
                self.on_duty[index / 64] &= !(1 << (index % 64));
            }
        }
    }

    #[inline]
    pub(super) fn wake_for(&mut self, cell: Spot) {
        let wakes = &self.wakes[usize::from(cell) * self.awake.len()..];
        self.awake.iter_mut().zip(wakes).for_each(|(awake, wakes)| *awake |= wakes);
    }

    pub(super) fn quiet(&mut self) {
        self.awake.fill(0);
    }

    /// Runs watchers until one changes the grid or none is awake. An error is the one that met a contradiction.
    #[inline]
    pub(super) fn run(&mut self, grid: &mut Grid) -> Result<(), usize> {
        for (word, (awake, on_duty)) in self.awake.iter_mut().zip(&self.on_duty).enumerate() {
            *awake &= on_duty;
            while *awake != 0 {
                let index = word * 64 + awake.trailing_zeros() as usize;
                *awake &= *awake - 1;
                let entry = &mut self.entries[index];
                entry.runs += 1;
                if entry.watcher.propagator.propagate(grid).is_err() {
                    entry.successes += 8;
                    return Err(index);
                }
                if grid.logged > 0 {
                    entry.successes += 1;
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
