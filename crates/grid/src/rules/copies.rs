//! Rules that make cells equal.

use super::prelude::*;

rule_data! {
    /// Each cell equals the cell at the same position in the copy. The order carries any rotation or reflection.
    pub struct Clones {
        /// The original.
        pub cells: Vec<Cell>,
        /// As many cells again.
        pub copy: Vec<Cell>,
    }

    /// The line reads the same from both ends.
    pub struct Palindrome {
        /// The line.
        pub cells: Vec<Cell>,
    }
}

impl Meaning for Clones {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        if self.cells.len() != self.copy.len() {
            return Err(format!("it has {} cells and its copy {}; make them match", self.cells.len(), self.copy.len()));
        }
        validate::line(&self.cells, 1, puzzle.size)?;
        validate::line(&self.copy, 1, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        [&self.cells[..], &self.copy].concat()
    }

    fn check(&self, judge: &mut Judge) {
        for (&cell, &copy) in self.cells.iter().zip(&self.copy) {
            judge.pair([cell, copy], |a, b| a == b, "clones must match");
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        model.equate(self.cells.iter().zip(&self.copy).map(|(&a, &b)| [a, b]));
    }
}

impl Meaning for Palindrome {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 2, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, judge: &mut Judge) {
        for index in 0..self.cells.len() / 2 {
            let pair = [self.cells[index], self.cells[self.cells.len() - 1 - index]];
            judge.pair(pair, |a, b| a == b, "a palindrome must read the same from both ends");
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        model.equate(self.cells.iter().zip(self.cells.iter().rev()).take(self.cells.len() / 2).map(|(&a, &b)| [a, b]));
    }
}
