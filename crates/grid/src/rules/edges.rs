//! Marks on the edge between two cells.

use super::prelude::*;

rule_data! {
    /// A white Kropki dot: the digits differ by exactly the difference.
    pub struct WhiteDot {
        /// Two neighbours.
        pub cells: [Cell; 2],
        /// 1, unless the dot shows a number.
        #[serde(default = "usual::<1>", skip_serializing_if = "is_usual::<1>")]
        pub difference: u8,
    }

    /// A black Kropki dot: one digit is the other times the ratio.
    pub struct BlackDot {
        /// Two neighbours.
        pub cells: [Cell; 2],
        /// 2, unless the dot shows a number.
        #[serde(default = "usual::<2>", skip_serializing_if = "is_usual::<2>")]
        pub ratio: u8,
    }

    /// A V or an X: the digits add up to 5 or 10.
    pub struct Xv {
        /// Two neighbours.
        pub cells: [Cell; 2],
        /// 5 for V, 10 for X.
        pub sum: u8,
    }

    /// The first cell is smaller than the second.
    pub struct Inequality {
        /// Two neighbours, the smaller first.
        pub cells: [Cell; 2],
    }
}

fn usual<const VALUE: u8>() -> u8 {
    VALUE
}

fn is_usual<const VALUE: u8>(value: &u8) -> bool {
    *value == VALUE
}

impl Meaning for WhiteDot {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::edge(self.cells, puzzle.size)?;
        validate::within("the difference", self.difference, 1..=puzzle.size - 1)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, judge: &mut Judge) {
        let demand = format_args!("the white dot says they differ by {}", self.difference);
        judge.pair(self.cells, |a, b| a.abs_diff(b) == u32::from(self.difference), demand);
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let difference = u32::from(self.difference);
        model.relate([self.cells], |a, b| a + difference == b || b + difference == a);
    }
}

impl Meaning for BlackDot {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::edge(self.cells, puzzle.size)?;
        validate::within("the ratio", self.ratio, 2..=puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, judge: &mut Judge) {
        let demand = format_args!("the black dot says one is {} times the other", self.ratio);
        judge.pair(self.cells, |a, b| a.max(b) == a.min(b) * u32::from(self.ratio), demand);
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let ratio = u32::from(self.ratio);
        model.relate([self.cells], |a, b| a * ratio == b || b * ratio == a);
    }
}

impl Meaning for Xv {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        if ![5, 10].contains(&self.sum) {
            return Err(format!("the sum is {}; use 5 for V or 10 for X, or else a two-cell cage", self.sum));
        }
        validate::edge(self.cells, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, judge: &mut Judge) {
        let demand = format_args!("the {} says they add up to {}", if self.sum == 5 { 'V' } else { 'X' }, self.sum);
        judge.pair(self.cells, |a, b| a + b == u32::from(self.sum), demand);
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        model.sum(&self.cells, self.sum.into());
    }
}

impl Meaning for Inequality {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::edge(self.cells, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, judge: &mut Judge) {
        judge.pair(self.cells, |a, b| a < b, format_args!("the sign says {} is the smaller", self.cells[0]));
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        model.relate([self.cells], |smaller, larger| larger > smaller);
    }
}
