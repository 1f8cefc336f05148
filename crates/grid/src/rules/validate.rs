//! Checks of shape that many rules share.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::Cell;

const MAX_LINE: usize = 256;

pub(crate) fn inside(cells: &[Cell], size: u8) -> Result<(), String> {
    match cells.iter().find(|cell| cell.row >= size || cell.col >= size) {
        Some(cell) => Err(format!("{cell} is outside the {size}x{size} grid")),
        None => Ok(()),
    }
}

fn counted(cells: &[Cell], allowed: RangeInclusive<usize>, size: u8) -> Result<(), String> {
    within("the number of cells", cells.len(), allowed)?;
    inside(cells, size)
}

/// Cells in the grid, none listed twice.
pub(super) fn set(cells: &[Cell], allowed: RangeInclusive<usize>, size: u8) -> Result<(), String> {
    counted(cells, allowed, size)?;
    match cells.iter().enumerate().find(|&(index, cell)| cells[..index].contains(cell)) {
        Some((_, cell)) => Err(format!("{cell} is listed twice; list it once")),
        None => Ok(()),
    }
}

/// At least `shortest` cells in the grid. A line may jump, cross itself or close a loop.
pub(super) fn line(cells: &[Cell], shortest: usize, size: u8) -> Result<(), String> {
    counted(cells, shortest..=MAX_LINE, size)
}

pub(super) fn edge([a, b]: [Cell; 2], size: u8) -> Result<(), String> {
    inside(&[a, b], size)?;
    if a.borders(b) {
        Ok(())
    } else {
        Err(format!("{a} and {b} do not share an edge; put the mark between neighbours"))
    }
}

pub(super) fn within<T: PartialOrd + Display>(what: &str, value: T, allowed: RangeInclusive<T>) -> Result<(), String> {
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(format!("{what} is {value}; use {} to {}", allowed.start(), allowed.end()))
    }
}
