//! Lines that cycle through three classes of digit.

use super::prelude::*;
use crate::exact::{Grid, Propagator, Pruned, Spot, mask};

rule_data! {
    /// Cells one or two steps apart on the line have different remainders when divided by 3.
    pub struct Modular {
        /// The line.
        pub cells: Vec<Cell>,
    }

    /// Cells one or two steps apart on the line are in different bands: low, middle and high.
    pub struct Entropic {
        /// The line.
        pub cells: Vec<Cell>,
    }
}

impl Modular {
    /// A digit's class: its remainder.
    #[doc(hidden)]
    pub fn class(digit: u32, _size: u32) -> u32 {
        digit % 3
    }
}

impl Entropic {
    /// A digit's class: 0 for low, 1 for middle, 2 for high. The outer bands each hold (size + 1) / 3 digits.
    #[doc(hidden)]
    pub fn class(digit: u32, size: u32) -> u32 {
        let outer = (size + 1) / 3;
        u32::from(digit > outer) + u32::from(digit > size - outer)
    }
}

macro_rules! class_rule {
    ($rule:ident, $masks:ident, $demand:literal) => {
        impl Meaning for $rule {
            fn validate(&self, puzzle: &Document) -> Result<(), String> {
                validate::line(&self.cells, 2, puzzle.size)
            }

            fn cells(&self, _: &Document) -> Vec<Cell> {
                self.cells.clone()
            }

            fn check(&self, judge: &mut Judge) {
                let size = judge.size();
                for (index, &cell) in self.cells.iter().enumerate() {
                    for &near in self.cells[index + 1..].iter().take(2) {
                        judge.pair([cell, near], |a, b| Self::class(a, size) != Self::class(b, size), $demand);
                    }
                }
            }

            fn constrain(&self, puzzle: &Document, model: &mut Model) {
                model.propagate(&self.cells, |cells| Cycle { cells, classes: $masks(puzzle.size.into()) });
            }
        }
    };
}

class_rule!(Modular, remainders, "any three cells in a row on a modular line need three different remainders");
class_rule!(Entropic, bands, "any three cells in a row on an entropic line need a low, a middle and a high digit");

fn remainders(_size: usize) -> [u16; 3] {
    [0x9249, 0x2492, 0x4924]
}

fn bands(size: usize) -> [u16; 3] {
    let outer = (size + 1) / 3;
    let (low, not_high) = (mask::up_to(outer), mask::up_to(size - outer));
    [low, not_high & !low, !not_high]
}

/// The classes repeat every three cells, so the whole line follows one of six orders.
struct Cycle {
    cells: Vec<Spot>,
    classes: [u16; 3],
}

impl Propagator for Cycle {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let mut support = [0; 3];
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let masks = order.map(|class| self.classes[class]);
            if self.cells.iter().zip(masks.iter().cycle()).all(|(&cell, mask)| grid[cell] & mask != 0) {
                support.iter_mut().zip(masks).for_each(|(support, mask)| *support |= mask);
            }
        }
        self.cells.iter().zip(support.iter().cycle()).try_for_each(|(&cell, &mask)| grid.keep(cell, mask))
    }
}
