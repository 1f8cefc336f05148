//! Depth-first search for any puzzle. It guesses where past conflicts are thickest for the fewest candidates.

use std::ops::ControlFlow;

use super::grid::Masks;
use super::network::{Culprit, Network};
use super::outcome::{Stop, Tally};
use super::{Grid, Model, Spot, houses, mask};
use crate::Document;

/// A guess that has yet to be refuted, and the candidates before it.
struct Choice {
    masks: Masks,
    cell: Spot,
    digit: u16,
}

pub(super) struct Search {
    network: Network,
    grid: Grid,
    cells: usize,
    choices: Vec<Choice>,
    weights: [u32; 256],
    conflicts: u64,
}

/// Weights are halved after this many conflicts, so that recent ones count for more.
const HALF_LIFE: u64 = 128;

/// Until it has a solution, the search starts again after this many conflicts, then twice as many, and so on. That frees
/// it from a bad early guess, and counts nothing twice.
const FIRST_RESTART: u64 = 256;

/// 720720 is the least common multiple of 1 to 16. Fixed cells score nothing.
const SHARES: [u64; 17] = {
    let mut shares = [0; 17];
    let mut count = 2;
    while count <= 16 {
        shares[count] = 720_720 / count as u64;
        count += 1;
    }
    shares
};

impl Search {
    pub(super) fn new(puzzle: &Document) -> Self {
        let (network, grid) = Network::new(Model::of(puzzle));
        Self { network, grid, cells: puzzle.givens.len(), choices: Vec::new(), weights: [0; 256], conflicts: 0 }
    }

    fn start(&mut self, candidates: &[u16]) -> bool {
        for (cell, (&allowed, &start)) in candidates.iter().zip(&self.network.start).enumerate() {
            self.grid.masks[cell] = allowed & start;
            self.grid.touch(cell as Spot);
        }
        self.network.wake_all();
        self.network.propagate(&mut self.grid).is_ok()
    }

    pub(super) fn narrow(&mut self, candidates: &mut [u16]) -> bool {
        let possible = self.start(candidates);
        candidates.copy_from_slice(&self.grid.masks[..self.cells]);
        possible
    }

    pub(super) fn run(&mut self, candidates: &[u16], tally: &mut Tally) -> ControlFlow<Stop> {
        self.choices.clear();
        self.conflicts = 0;
        self.weights.iter_mut().zip(&self.network.tightness).for_each(|(weight, tightness)| *weight = 8 + tightness);
        let mut consistent = self.start(candidates);
        let mut restart_at = FIRST_RESTART;
        loop {
            if self.conflicts >= restart_at && !tally.found_any() && !self.choices.is_empty() {
                restart_at *= 2;
                self.grid.masks = self.choices[0].masks;
                self.choices.clear();
                consistent = true;
            }
            if consistent {
                if let Some((cell, digit)) = self.choose(tally.reversed()) {
                    tally.guess()?;
                    self.choices.push(Choice { masks: self.grid.masks, cell, digit });
                    consistent = self.assume(cell, digit);
                    continue;
                }
                tally.solution(|| self.grid.masks[..self.cells].iter().map(|&it| mask::lowest(it) as u8).collect())?;
            }
            let Some(Choice { masks, cell, digit }) = self.choices.pop() else { return ControlFlow::Continue(()) };
            self.grid.masks = masks;
            consistent = self.assume(cell, !digit);
        }
    }

    fn assume(&mut self, cell: Spot, digits: u16) -> bool {
        self.grid.narrow(cell, digits);
        let Err(culprit) = self.network.propagate(&mut self.grid) else { return true };
        self.weights[usize::from(cell)] += 2;
        let cells = match &culprit {
            Culprit::Cell(cell) => std::slice::from_ref(cell),
            Culprit::House(house) => &self.network.houses[*house],
            Culprit::Watcher(watcher) => &self.network.watchers[*watcher].cells,
        };
        cells.iter().for_each(|&cell| self.weights[usize::from(cell)] += 1);
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(HALF_LIFE) {
            self.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        }
        false
    }

    /// The next guess, or none when every cell is fixed.
    fn choose(&self, reversed: bool) -> Option<(Spot, u16)> {
        let score = |cell: usize| u64::from(self.weights[cell]) * SHARES[mask::count(self.grid.masks[cell])];
        let best =
            (0..self.cells).map(|cell| score(cell) << 8 | (255 - cell) as u64).max().filter(|best| best >> 8 != 0)?;
        let cell = !(best as Spot);
        let candidates = self.grid[cell];
        let two_places = if mask::count(candidates) > 2 { self.digit_with_two_places(best >> 8) } else { None };
        let (cell, digits) = two_places.unwrap_or((cell, candidates));
        Some((cell, if reversed { mask::of(mask::highest(digits) as u32) } else { mask::lowest_bit(digits) }))
    }

    /// The heaviest cell that is one of a digit's two places in a house, if it beats this score, and such digits.
    fn digit_with_two_places(&self, mut best: u64) -> Option<(Spot, u16)> {
        let mut guess = None;
        for house in &self.network.houses {
            let [_, two, three, _] = houses::places(house, &self.grid);
            for &cell in house.iter().take_while(|_| two != three) {
                let digits = self.grid[cell] & two & !three;
                let score = u64::from(self.weights[usize::from(cell)]) * SHARES[2];
                if digits != 0 && score > best {
                    (best, guess) = (score, Some((cell, digits)));
                }
            }
        }
        guess
    }
}
