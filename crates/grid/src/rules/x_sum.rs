use super::Side;
use super::prelude::*;
use crate::exact::{Grid, Propagator, Pruned, Spot, combinations, mask};

rule_data! {
    /// The digit nearest the clue, X, says how many cells add up to the sum, itself included.
    pub struct XSum {
        /// The side that the clue is on.
        pub side: Side,
        /// Its row or column, from 1.
        pub line: u8,
        /// The total.
        pub sum: u16,
    }
}

impl Meaning for XSum {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::within("the line", self.line, 1..=puzzle.size)?;
        validate::within("the sum", self.sum, 1..=u16::MAX)
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        self.side.cells(self.line, puzzle.size)
    }

    fn check(&self, judge: &mut Judge) {
        let cells = self.cells(judge.puzzle);
        if let Some(count) = judge.digit(cells[0]) {
            let name = format_args!("the X-sum at the {} of {} {}", self.side.name(), self.side.line_name(), self.line);
            judge.total(&cells[..count as usize], self.sum.into(), name);
        }
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        model.propagate(&self.cells(puzzle), |cells| Prefix { cells, sum: self.sum.into() });
    }
}

/// For each X, finds the sets of digits that can follow it.
struct Prefix {
    cells: Vec<Spot>,
    sum: i32,
}

impl Propagator for Prefix {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let (masks, size) = (grid.line(&self.cells), self.cells.len());
        let mut support = [0; 16];
        for first in mask::singles(masks[0]) {
            let count = mask::lowest(first) as usize;
            let digits = mask::up_to(size) & !first;
            let (inner, outer) =
                combinations::split(&masks[1..count], &masks[count..size], digits, self.sum - count as i32);
            if inner | outer != 0 {
                support[0] |= first;
                support[1..count].iter_mut().for_each(|support| *support |= inner);
                support[count..size].iter_mut().for_each(|support| *support |= outer);
            }
        }
        grid.keep_each(&self.cells, &support)
    }
}
