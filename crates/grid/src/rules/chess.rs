//! Cells a chess move apart differ.

use super::prelude::*;

rule_data! {
    /// Cells a knight's move apart differ.
    pub struct AntiKnight {}

    /// Cells that touch, even at a corner, differ.
    pub struct AntiKing {}
}

macro_rules! chess_rule {
    ($rule:ident, $moves:expr, $demand:literal) => {
        impl Meaning for $rule {
            fn validate(&self, _: &Document) -> Result<(), String> {
                Ok(())
            }

            fn cells(&self, puzzle: &Document) -> Vec<Cell> {
                Cell::all(puzzle.size).collect()
            }

            fn distinct_groups(&self, puzzle: &Document) -> Vec<Vec<Cell>> {
                pairs(&$moves, puzzle.size).map(Vec::from).collect()
            }

            fn check(&self, judge: &mut Judge) {
                for pair in pairs(&$moves, judge.puzzle.size) {
                    judge.pair(pair, |a, b| a != b, $demand);
                }
            }
        }
    };
}

chess_rule!(AntiKnight, [(1, -2), (1, 2), (2, -1), (2, 1)], "cells a knight's move apart must differ");
// Rows and columns already cover a king's straight moves.
chess_rule!(AntiKing, [(1, -1), (1, 1)], "cells a king's move apart must differ");

/// Every pair of cells that one of these moves joins.
pub(super) fn pairs(moves: &[(i8, i8)], size: u8) -> impl Iterator<Item = [Cell; 2]> {
    Cell::all(size).flat_map(move |from| {
        moves.iter().filter_map(move |&(down, right)| Some([from, from.offset(down, right, size)?]))
    })
}
