//! Boards as games keep them in JSON: lists of numbers or of strings, and the four sides of Skyscrapers.

use levelwright_grid::rules::{Side, Skyscraper};
use levelwright_grid::{Document, MAX_SIZE, Regions};
use serde_json::Value;

use crate::json::{items, member};
use crate::reading::square;
use crate::{Error, Format, Import, text};

/// Whether a value is a grid of plain cells, and not of another program's objects.
pub(crate) fn is_grid(value: &Value) -> bool {
    let cells = items(value).iter().flat_map(|row| row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice));
    value.is_string() || cells.clone().any(|cell| !cell.is_null()) && cells.clone().all(|cell| !cell.is_object())
}

/// A cell as it would be typed. Programs write a blank as null, 0, -1, false or nothing.
fn typed(cell: &Value) -> String {
    match cell {
        Value::Null | Value::Bool(false) => String::new(),
        Value::String(text) => text.trim().to_owned(),
        _ => match cell.as_f64() {
            Some(-1.0) => String::new(),
            Some(number) => number.to_string(),
            None => cell.to_string(),
        },
    }
}

/// Reads a list of rows, each a list or a string, or one list of all the cells, or one string.
pub(crate) fn read(grid: &Value) -> Result<Import, Error> {
    let entries = match grid {
        Value::String(text) => return crate::read_as_written(text),
        _ => items(grid),
    };
    let is_row = |entry: &Value| entry.is_array() || entry.as_str().is_some_and(|text| text.len() > 2);
    if entries.len() > MAX_SIZE.into() && !entries.iter().all(is_row) || !entries.iter().any(is_row) {
        return read_cells(entries.iter().map(typed).collect());
    }
    let mut cells = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let row: Vec<String> = match entry.as_str() {
            Some(text) if text.chars().count() == entries.len() => text.chars().map(String::from).collect(),
            Some(text) if text.contains(',') => text.split(',').map(|cell| cell.trim().to_owned()).collect(),
            Some(text) if text.split_whitespace().count() == entries.len() => {
                text.split_whitespace().map(String::from).collect()
            }
            Some(text) => text.chars().filter(|it| !matches!(it, ' ' | '|')).map(String::from).collect(),
            None => items(entry).iter().map(typed).collect(),
        };
        if row.len() != entries.len() {
            let (found, rows) = (row.len(), entries.len());
            return Err(Error::new(format!("row {number} has {found} cells, but a grid of {rows} rows needs {rows}")));
        }
        cells.extend(row);
    }
    read_cells(cells)
}

fn read_cells(cells: Vec<String>) -> Result<Import, Error> {
    text::read_cells(&cells.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The object that lists skyscraper clues under `top`, `bottom`, `left` and `right`: this one, or its `clues`.
pub(crate) fn sides(board: &Value) -> Option<&Value> {
    let has_sides =
        |object: &&Value| Side::ALL.iter().all(|side| member(object, &[side.name()]).is_some_and(Value::is_array));
    [Some(board), member(board, &["clues", "hints"])].into_iter().flatten().find(has_sides)
}

/// Each side is listed from left to right, or from top to bottom.
pub(crate) fn read_skyscrapers(sides: &Value, givens: Option<&Value>) -> Result<Import, Error> {
    let clues = |side: Side| member(sides, &[side.name()]).map_or(&[][..], items);
    let length = clues(Side::Top).len();
    let mut document = Document::new(square(length, clues(Side::Left).len()).map_err(Error::new)?, Regions::None);
    for side in Side::ALL {
        if clues(side).len() != length {
            let (name, found) = (side.name(), clues(side).len());
            return Err(Error::new(format!("\"{name}\" has {found} clues and \"top\" has {length}; write 0 for none")));
        }
        for (line, clue) in (1..).zip(clues(side).iter().map(typed)) {
            match (clue.as_str(), clue.parse()) {
                ("" | "0" | "." | "-", _) => {}
                (_, Ok(count)) => document.add(Skyscraper { side, line, count }),
                _ => {
                    return Err(Error::new(format!(
                        "\"{}\" holds {clue:.20}; write a count, or 0 for none",
                        side.name()
                    )));
                }
            }
        }
    }
    if let Some(givens) = givens {
        document.givens.clone_from(&read(givens)?.puzzle.givens);
    }
    Import::foreign(document, Format::Json, Vec::new())
}
