use super::prelude::*;
use crate::exact::{Grid, Propagator, Pruned, Spot, Wipeout};

rule_data! {
    /// The digits are distinct and form a run, in any order. A cell that the line visits twice counts once.
    pub struct Renban {
        /// The line.
        pub cells: Vec<Cell>,
    }
}

pub(super) fn without_repeats(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().enumerate().filter(|&(index, cell)| !cells[..index].contains(cell)).map(|(_, &cell)| cell).collect()
}

impl Meaning for Renban {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 1, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        without_repeats(&self.cells)
    }

    fn distinct_groups(&self, puzzle: &Document) -> Vec<Vec<Cell>> {
        vec![self.cells(puzzle)]
    }

    fn check(&self, judge: &mut Judge) {
        let cells = self.cells(judge.puzzle);
        let name = format_args!("the renban line at {}", cells[0]);
        judge.no_repeats(&cells, name);
        let digits: Vec<u32> = cells.iter().filter_map(|&cell| judge.digit(cell)).collect();
        if let (Some(low), Some(high)) = (digits.iter().min(), digits.iter().max())
            && (high - low) as usize >= cells.len()
        {
            judge.report(&cells, format!("{name} holds {low} and {high}, too far apart for a run of {}", cells.len()));
        }
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        model.propagate(&self.cells(puzzle), Run);
    }
}

/// Slides a window over the digits, and keeps those that the cells can fill.
struct Run(Vec<Spot>);

impl Propagator for Run {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let length = self.0.len();
        let spare = grid.size().checked_sub(length).ok_or(Wipeout)?;
        let present = self.0.iter().fold(0, |all, &cell| all | grid[cell]);
        let (mut possible, mut certain) = (0, u16::MAX);
        for window in (0..=spare).map(|start| u16::MAX >> (16 - length) << start) {
            if window & !present == 0 && self.0.iter().all(|&cell| grid[cell] & window != 0) {
                possible |= window;
                certain &= window;
            }
        }
        self.0.iter().try_for_each(|&cell| grid.keep(cell, possible))?;
        grid.require(&self.0, certain)
    }
}
