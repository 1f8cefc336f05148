//! The spellings that all of f-puzzles shares: cells, numbers, and the many ways to say "nothing".

use levelwright_grid::Cell;
use levelwright_grid::rules::{Direction, Side};
use serde_json::Value;

pub(super) const DIRECTIONS: [(&str, Direction); 4] =
    [("UL", Direction::UpLeft), ("UR", Direction::UpRight), ("DL", Direction::DownLeft), ("DR", Direction::DownRight)];

/// A row and a column from 1, where 0 and size + 1 lie outside the grid.
pub(super) type Position = (i16, i16);

pub(super) fn is_absent(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string, number or flag as text; anything else is empty.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(true) => value.to_string(),
        _ => String::new(),
    }
}

/// A whole number, written as one or as a string.
pub(super) fn number<T: std::str::FromStr>(value: &Value) -> Result<Option<T>, String> {
    if is_absent(value) {
        return Ok(None);
    }
    text(value).trim().parse().map(Some).map_err(|_| format!("{:.20} is not a number that fits", value.to_string()))
}

pub(super) fn position(value: &Value) -> Result<Position, String> {
    let parts = value.as_str().and_then(|name| name.trim().strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    parts
        .and_then(|(row, col)| Some((row.parse::<i8>().ok()?.into(), col.parse::<i8>().ok()?.into())))
        .ok_or_else(|| format!("{:.20} is not a cell", value.to_string()))
}

pub(super) fn inside((row, col): Position, size: u8) -> Result<Cell, String> {
    if [row, col].iter().all(|part| (1..=size.into()).contains(part)) {
        Ok(Cell::new(row as u8 - 1, col as u8 - 1))
    } else {
        Err(format!("R{row}C{col} is outside the grid"))
    }
}

pub(super) fn cells(value: &Value, size: u8) -> Result<Vec<Cell>, String> {
    items(value).iter().map(|name| inside(position(name)?, size)).collect()
}

/// The side and line that a clue outside the grid faces.
pub(super) fn facing((row, col): Position, size: u8) -> Result<(Side, u8), String> {
    let (lines, beyond) = (1..=i16::from(size), i16::from(size) + 1);
    match (row, col) {
        (0, _) if lines.contains(&col) => Ok((Side::Top, col as u8)),
        (_, 0) if lines.contains(&row) => Ok((Side::Left, row as u8)),
        _ if row == beyond && lines.contains(&col) => Ok((Side::Bottom, col as u8)),
        _ if col == beyond && lines.contains(&row) => Ok((Side::Right, row as u8)),
        _ => Err(format!("R{row}C{col} faces no row or column")),
    }
}

pub(super) fn outside(side: Side, line: u8, size: u8) -> Position {
    let (line, beyond) = (i16::from(line), i16::from(size) + 1);
    match side {
        Side::Top => (0, line),
        Side::Bottom => (beyond, line),
        Side::Left => (line, 0),
        Side::Right => (line, beyond),
    }
}

pub(super) fn position_name((row, col): Position) -> String {
    format!("R{row}C{col}")
}

pub(super) fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}
