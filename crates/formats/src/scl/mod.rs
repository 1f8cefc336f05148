//! The JSON of SudokuPad, also called CTC or SCL.

mod cages;
mod drawings;
pub(crate) mod metadata;
mod read;
mod record;
pub(crate) mod shortened;
mod write;

use levelwright_grid::Cell;
use serde_json::Value;

pub(crate) use self::read::read;
pub(crate) use self::write::{standard_rules_text, write};
use crate::json::items;
use crate::reading::MAX_CLUE_CELLS;

/// Thicknesses and font sizes are in pixels, with this many to a cell.
const PIXELS: f32 = 64.0;

/// The entries of a list. The shortened form reads an empty list back as one empty object, or one empty list.
fn entries(list: &Value) -> impl Iterator<Item = &Value> {
    items(list).iter().filter(|entry| match entry {
        Value::Null => false,
        Value::Object(members) => !members.is_empty(),
        Value::Array(items) => !items.is_empty(),
        _ => true,
    })
}

/// A list of `[row, column]`, or a string such as `r1c1r1c2`.
fn cells(list: &Value, size: u8) -> Result<Vec<Cell>, String> {
    let cell = |pair: &Value| {
        let index = |axis: usize| crate::json::number::<u8>(&pair[axis]).ok()?.filter(|&index| index < size);
        let cell = index(0).zip(index(1)).map(|(row, col)| Cell::new(row, col));
        cell.ok_or_else(|| format!("{:.20} is not a cell of the grid", pair.to_string()))
    };
    let named = |name: &str| {
        let cell: Cell = format!("r{}", name.trim_end_matches([',', ' '])).parse()?;
        if cell.row < size && cell.col < size { Ok(cell) } else { Err(format!("{cell} is outside the grid")) }
    };
    let cells: Result<Vec<Cell>, String> = match list {
        Value::String(names) => names.split(['r', 'R']).skip(1).take(MAX_CLUE_CELLS + 1).map(named).collect(),
        _ => entries(list).take(MAX_CLUE_CELLS + 1).map(cell).collect(),
    };
    cells.and_then(
        |it| if it.len() > MAX_CLUE_CELLS { Err(format!("it has over {MAX_CLUE_CELLS} cells")) } else { Ok(it) },
    )
}
