use super::prelude::*;
use crate::check::list;
use crate::exact::{Grid, Propagator, Pruned, Spot, Wipeout, mask};

rule_data! {
    /// Each listed digit is among the four cells at least as often as it is listed.
    pub struct Quadruple {
        /// The four cells around a corner.
        pub cells: [Cell; 4],
        /// One to four digits.
        pub digits: Vec<u8>,
    }
}

impl Meaning for Quadruple {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::set(&self.cells, 4..=4, puzzle.size)?;
        let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
        if !self.cells.iter().all(|a| self.cells.iter().all(|b| touch(a, b))) {
            return Err(format!("{} do not meet at a corner; use a 2x2 block", list(&self.cells)));
        }
        validate::within("the number of digits", self.digits.len(), 1..=4)?;
        self.digits.iter().try_for_each(|&digit| validate::within("a digit", digit, 1..=puzzle.size))
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, judge: &mut Judge) {
        let mut missing = self.digits.clone();
        let mut empty = 0;
        for &cell in &self.cells {
            let Some(digit) = judge.digit(cell) else {
                empty += 1;
                continue;
            };
            if let Some(position) = missing.iter().position(|&wanted| u32::from(wanted) == digit) {
                missing.remove(position);
            }
        }
        if missing.len() > empty {
            let missing: Vec<String> = missing.iter().map(u8::to_string).collect();
            let message = format!("the quadruple on {} has no room for {}", list(&self.cells), missing.join(" and "));
            judge.report(&self.cells, message);
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let wanted = self.digits.iter().map(|&digit| mask::of(digit.into())).collect();
        model.propagate(&self.cells, |cells| Seats { cells, wanted });
    }
}

/// Tries every way to seat the wanted digits in the four cells: 24 at most.
struct Seats {
    cells: Vec<Spot>,
    wanted: Vec<u16>,
}

fn seat(wanted: &[u16], masks: [u16; 4], taken: u8, support: &mut [u16; 4]) {
    let Some((&digit, rest)) = wanted.split_first() else {
        support.iter_mut().zip(masks).for_each(|(support, mask)| *support |= mask);
        return;
    };
    for index in (0..4).filter(|&index| taken & 1 << index == 0 && masks[index] & digit != 0) {
        let mut seated = masks;
        seated[index] = digit;
        seat(rest, seated, taken | 1 << index, support);
    }
}

impl Propagator for Seats {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let mut support = [0; 4];
        seat(&self.wanted, std::array::from_fn(|index| grid[self.cells[index]]), 0, &mut support);
        if support[0] == 0 {
            return Err(Wipeout);
        }
        grid.keep_each(&self.cells, &support)?;
        grid.require(&self.cells, self.wanted.iter().fold(0, |all, digit| all | digit))
    }
}
