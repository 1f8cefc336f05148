//! Marks on a single cell.

use super::Rule;
use super::prelude::*;

rule_data! {
    /// The cell is smaller than each neighbour that is not a minimum too.
    pub struct Minimum {
        /// The marked cell.
        pub cell: Cell,
    }

    /// The cell is larger than each neighbour that is not a maximum too.
    pub struct Maximum {
        /// The marked cell.
        pub cell: Cell,
    }

    /// The cell holds an odd digit.
    pub struct Odd {
        /// The marked cell.
        pub cell: Cell,
    }

    /// The cell holds an even digit.
    pub struct Even {
        /// The marked cell.
        pub cell: Cell,
    }
}

macro_rules! extreme_rule {
    ($rule:ident, $beats:tt, $demand:literal) => {
        impl Meaning for $rule {
            fn validate(&self, puzzle: &Document) -> Result<(), String> {
                validate::inside(&[self.cell], puzzle.size)
            }

            /// The marked cell, then the neighbours that it is compared with.
            fn cells(&self, puzzle: &Document) -> Vec<Cell> {
                let unmarked = |&cell: &Cell| !puzzle.rules.iter().any(|clue| clue.rule == Rule::$rule($rule { cell }));
                std::iter::once(self.cell).chain(self.cell.neighbours(puzzle.size).filter(unmarked)).collect()
            }

            fn check(&self, judge: &mut Judge) {
                for &neighbour in &self.cells(judge.puzzle)[1..] {
                    judge.pair([self.cell, neighbour], |a, b| a $beats b, $demand);
                }
            }

            fn constrain(&self, puzzle: &Document, model: &mut Model) {
                model.relate(self.cells(puzzle)[1..].iter().map(|&other| [self.cell, other]), |a, b| a $beats b);
            }
        }
    };
}

extreme_rule!(Minimum, <, "a minimum must be smaller than its neighbours");
extreme_rule!(Maximum, >, "a maximum must be larger than its neighbours");

macro_rules! parity_rule {
    ($rule:ident, $remainder:literal, $candidates:literal, $word:literal) => {
        impl Meaning for $rule {
            fn validate(&self, puzzle: &Document) -> Result<(), String> {
                validate::inside(&[self.cell], puzzle.size)
            }

            fn cells(&self, _: &Document) -> Vec<Cell> {
                vec![self.cell]
            }

            fn check(&self, judge: &mut Judge) {
                if let Some(digit) = judge.digit(self.cell).filter(|digit| digit % 2 != $remainder) {
                    judge.report(&[self.cell], format!("{} is {digit}, but it must be {}", self.cell, $word));
                }
            }

            fn constrain(&self, _: &Document, model: &mut Model) {
                model.limit(self.cell, $candidates);
            }
        }
    };
}

parity_rule!(Odd, 1, 0x5555, "odd");
parity_rule!(Even, 0, 0xaaaa, "even");
