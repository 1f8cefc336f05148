//! Lines that add up to their circles.

use super::prelude::*;

rule_data! {
    /// The shaft adds up to the bulb. Several shafts on one bulb are several arrows.
    pub struct Arrow {
        /// A circle, or a pill of two or three cells that is read as a decimal number in reading order.
        pub bulb: Vec<Cell>,
        /// The shaft, without the bulb.
        pub cells: Vec<Cell>,
    }

    /// The two end circles together equal the sum of the cells between them.
    pub struct DoubleArrow {
        /// The line, with both circles.
        pub cells: Vec<Cell>,
    }
}

impl Meaning for Arrow {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::set(&self.bulb, 1..=3, puzzle.size).map_err(|why| format!("in the bulb, {why}"))?;
        if self.bulb.len() > 1 && puzzle.size > 9 {
            return Err("a pill is a decimal number, so it needs a grid of size 9 or less".to_owned());
        }
        validate::line(&self.cells, 1, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        [&self.bulb[..], &self.cells].concat()
    }

    fn check(&self, judge: &mut Judge) {
        let mut bulb = self.bulb.clone();
        bulb.sort();
        let Some(number) = bulb.iter().try_fold(0, |number, &cell| Some(number * 10 + judge.digit(cell)?)) else {
            return;
        };
        let least: u32 = self.cells.iter().map(|&cell| judge.digit(cell).unwrap_or(1)).sum();
        let sum = match judge.sum(&self.cells) {
            Some(sum) if sum != number => sum.to_string(),
            None if least > number => format!("at least {least}"),
            _ => return,
        };
        let message = format!("the arrow from {} adds up to {sum}, its bulb says {number}", bulb[0]);
        judge.report(&self.cells(judge.puzzle), message);
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let place = |cell: &Cell| 10_i32.pow(self.bulb.iter().filter(|&later| later > cell).count() as u32);
        let bulb = self.bulb.iter().map(|cell| (*cell, -place(cell)));
        model.linear(self.cells.iter().map(|&cell| (cell, 1)).chain(bulb), 0);
    }
}

impl Meaning for DoubleArrow {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 3, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, judge: &mut Judge) {
        if let [first, ref inner @ .., last] = self.cells[..]
            && let (Some(ends), Some(sum)) = (judge.sum(&[first, last]), judge.sum(inner))
            && ends != sum
        {
            let message = format!("the double arrow from {first} to {last} adds up to {sum}, its circles to {ends}");
            judge.report(&self.cells, message);
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let last = self.cells.len() - 1;
        model.equal_sums(&self.cells[1..last], &[self.cells[0], self.cells[last]]);
    }
}
