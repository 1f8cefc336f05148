use super::prelude::*;
use super::region_sum::{check_equal_sums, equate_sums};

rule_data! {
    /// Pairs equally far from the middle have one sum. On a line of odd length, the middle digit is that sum.
    pub struct Zipper {
        /// The line.
        pub cells: Vec<Cell>,
    }
}

impl Zipper {
    /// The parts with equal sums, from the middle outwards.
    #[doc(hidden)]
    pub fn parts(&self) -> Vec<Vec<Cell>> {
        let length = self.cells.len();
        let part = |near: usize| match length - 1 - near {
            far if far == near => vec![self.cells[near]],
            far => vec![self.cells[near], self.cells[far]],
        };
        (0..length.div_ceil(2)).rev().map(part).collect()
    }
}

impl Meaning for Zipper {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 2, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, judge: &mut Judge) {
        check_equal_sums(judge, &self.parts(), "zipper line");
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let parts = self.parts();
        if self.cells.len() % 2 == 1 {
            parts[1..].iter().for_each(|pair| model.equal_sums(pair, &parts[0]));
        } else {
            equate_sums(model, &parts);
        }
    }
}
