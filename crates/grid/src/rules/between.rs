use super::prelude::*;
use crate::exact::{Grid, Propagator, Pruned, Spot, mask};

rule_data! {
    /// Each inner digit is strictly between the digits in the two end circles.
    pub struct Between {
        /// The line, with both circles.
        pub cells: Vec<Cell>,
    }
}

impl Meaning for Between {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 2, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, judge: &mut Judge) {
        let [first, ref inner @ .., last] = self.cells[..] else { return };
        let (Some(a), Some(b)) = (judge.digit(first), judge.digit(last)) else { return };
        for &cell in inner {
            if let Some(digit) = judge.digit(cell).filter(|&digit| digit <= a.min(b) || digit >= a.max(b)) {
                let message = format!("{cell} is {digit}, but it must be between {a} in {first} and {b} in {last}");
                judge.report(&[first, cell, last], message);
            }
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        if self.cells.len() > 2 {
            model.propagate(&self.cells, Bounds);
        }
    }
}

/// Works out what each of the two orders of the ends allows.
struct Bounds(Vec<Spot>);

impl Propagator for Bounds {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let [first, ref inner @ .., last] = self.0[..] else { return Ok(()) };
        let ends = [grid[first], grid[last]];
        let (mut end_support, mut inner_support) = ([0; 2], 0);
        for (low, high) in [(0, 1), (1, 0)] {
            let span = mask::above_lowest(ends[low]) & mask::below_highest(ends[high]);
            let (mut lows, mut highs) = (ends[low], ends[high]);
            for &cell in inner {
                lows &= mask::below_highest(grid[cell] & span);
                highs &= mask::above_lowest(grid[cell] & span);
            }
            if lows != 0 && highs != 0 {
                end_support[low] |= lows;
                end_support[high] |= highs;
                inner_support |= span;
            }
        }
        grid.keep_each(&[first, last], &end_support)?;
        inner.iter().try_for_each(|&cell| grid.keep(cell, inner_support))
    }
}
