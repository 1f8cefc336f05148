//! A cell whose digit says where, in one of its houses, the cell's own position stands.

use super::Side;
use super::prelude::*;
use crate::exact::mask;

rule_data! {
    /// A digit v in row r puts r in row v of the same column.
    pub struct RowIndexer {
        /// The marked cell.
        pub cell: Cell,
    }

    /// A digit v in column c puts c in column v of the same row: the "159" rule.
    pub struct ColumnIndexer {
        /// The marked cell.
        pub cell: Cell,
    }

    /// A digit v in the i-th cell of a region puts i in the region's v-th cell, in reading order.
    pub struct BoxIndexer {
        /// The marked cell.
        pub cell: Cell,
    }
}

fn its_column(cell: Cell, puzzle: &Document) -> Vec<Cell> {
    Side::Top.cells(cell.col + 1, puzzle.size)
}

fn its_row(cell: Cell, puzzle: &Document) -> Vec<Cell> {
    Side::Left.cells(cell.row + 1, puzzle.size)
}

fn its_region(cell: Cell, puzzle: &Document) -> Vec<Cell> {
    puzzle.region_cells().into_iter().find(|region| region.contains(&cell)).unwrap_or_default()
}

fn check(cell: Cell, house: &[Cell], judge: &mut Judge) {
    let Some(digit) = judge.digit(cell) else { return };
    let position = house.iter().take_while(|&&other| other != cell).count() as u32 + 1;
    let Some(&target) = house.get(digit as usize - 1) else {
        return judge.report(&[cell], format!("the indexer at {cell} is {digit}, past the end of its region"));
    };
    if let Some(found) = judge.digit(target).filter(|&found| found != position) {
        let message = format!("the indexer at {cell} is {digit}, so {target} must be {position}, not {found}");
        judge.report(&[cell, target], message);
    }
}

/// A house holds the position once, so the indexer points at a cell exactly when that cell holds it.
fn constrain(cell: Cell, house: &[Cell], model: &mut Model) {
    let position = (1..).zip(house).find(|&(_, &other)| other == cell).map_or(0, |(position, _)| position);
    model.limit(cell, mask::up_to(house.len()));
    for (pointer, &target) in (1..).zip(house) {
        model.relate([[cell, target]], |digit, held| (digit == pointer) == (held == position));
    }
}

macro_rules! indexer_rule {
    ($rule:ident, $house:ident) => {
        impl Meaning for $rule {
            fn validate(&self, puzzle: &Document) -> Result<(), String> {
                validate::inside(&[self.cell], puzzle.size)?;
                if self.cells(puzzle).is_empty() { Err(format!("{} is in no region", self.cell)) } else { Ok(()) }
            }

            fn cells(&self, puzzle: &Document) -> Vec<Cell> {
                $house(self.cell, puzzle)
            }

            fn check(&self, judge: &mut Judge) {
                check(self.cell, &self.cells(judge.puzzle), judge);
            }

            fn constrain(&self, puzzle: &Document, model: &mut Model) {
                constrain(self.cell, &self.cells(puzzle), model);
            }
        }
    };
}

indexer_rule!(RowIndexer, its_column);
indexer_rule!(ColumnIndexer, its_row);
indexer_rule!(BoxIndexer, its_region);
