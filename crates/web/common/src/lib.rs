//! What the player's and the workbench's bindings have in common. Their arguments and answers are JSON text, and an
//! `Err` is thrown as a string.

pub mod seen;
pub mod spoken;

use levelwright_grid::{Cell, Puzzle};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// JSON text, or the cause of a failure.
pub type Answer = Result<String, String>;

/// Reads an argument.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(text)
}

/// Reads a puzzle document.
pub fn parse(document: &str) -> Result<Puzzle, String> {
    Puzzle::from_json(document).map_err(text)
}

/// Writes an answer.
pub fn write(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(text)
}

/// An error as it is thrown.
pub fn text(error: impl ToString) -> String {
    error.to_string()
}

/// Cells as the app numbers them: in reading order, from 0.
pub fn numbered(cells: &[Cell], size: u8) -> Vec<usize> {
    cells.iter().map(|cell| cell.index(size)).collect()
}

/// The groups of numbered cells that may not repeat a digit.
pub fn distinct_groups(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let of_rules = puzzle.rules.iter().filter(|it| !it.negated).flat_map(|it| it.rule.distinct_groups(puzzle));
    let groups = puzzle.houses().into_iter().map(|house| house.cells).chain(of_rules);
    groups.map(|group| numbered(&group, puzzle.size)).collect()
}
