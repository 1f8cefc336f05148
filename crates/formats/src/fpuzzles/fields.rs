//! The spellings that all of f-puzzles shares: cells, inside the grid and outside it.

use levelwright_grid::Cell;
use levelwright_grid::rules::{Direction, Side};
use serde_json::Value;

use crate::json::items;
use crate::reading::MAX_CLUE_CELLS;

pub(super) const DIRECTIONS: [(&str, Direction); 4] =
    [("UL", Direction::UpLeft), ("UR", Direction::UpRight), ("DL", Direction::DownLeft), ("DR", Direction::DownRight)];

/// A row and a column from 1, where 0 and size + 1 lie outside the grid.
pub(super) type Position = (i16, i16);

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
    if items(value).len() > MAX_CLUE_CELLS {
        return Err(format!("it has over {MAX_CLUE_CELLS} cells"));
    }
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
