//! The grid tools, for the workbench. It is a module of its own so that the player loads none of it.
//!
//! Arguments and answers are JSON text; `ui/src/workbench/engine/types.ts` has their shapes. A `document` is a puzzle
//! with its progress. An `Err` is thrown as a string.

pub mod board;
pub mod exchange;
pub mod helpers;
pub mod searches;
mod seen;

use levelwright_grid::{Cell, Puzzle};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// JSON text, or the cause of a failure.
type Answer = Result<String, String>;

fn parse(document: &str) -> Result<Puzzle, String> {
    Puzzle::from_json(document).map_err(text)
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(text)
}

fn write(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(text)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn numbered(cells: &[Cell], size: u8) -> Vec<usize> {
    cells.iter().map(|cell| cell.index(size)).collect()
}
