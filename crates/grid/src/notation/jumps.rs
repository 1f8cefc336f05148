//! Lines that skip cells. They are valid, but are drawn as if they held every cell on the way.

use crate::logic::words::clue_name;
use crate::rules::Rule;
use crate::{Cell, Puzzle};

/// The place among the rules of each line that skips cells, and a warning about it.
pub fn jumps(puzzle: &Puzzle) -> Vec<(usize, String)> {
    let are_apart = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) > 1;
    let mut warnings = Vec::new();
    for (at, clue) in puzzle.rules.iter().enumerate() {
        let cells = match &clue.rule {
            Rule::Arrow(arrow) => {
                let root = arrow.bulb.iter().find(|&&cell| !are_apart(cell, arrow.cells[0])).unwrap_or(&arrow.bulb[0]);
                [&[*root], &arrow.cells[..]].concat()
            }
            Rule::Thermometer(_)
            | Rule::Renban(_)
            | Rule::Palindrome(_)
            | Rule::Between(_)
            | Rule::Whispers(_)
            | Rule::RegionSum(_)
            | Rule::Modular(_)
            | Rule::Entropic(_)
            | Rule::Zipper(_)
            | Rule::DoubleArrow(_) => clue.rule.cells(puzzle),
            _ => continue,
        };
        if let Some([from, to]) = cells.array_windows().find(|&&[from, to]| are_apart(from, to)) {
            let name = clue_name(puzzle, at);
            warnings.push((at, format!("{name} jumps from {from} to {to}, so the cells between them are not on it")));
        }
    }
    warnings
}
