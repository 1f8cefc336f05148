use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::MAX_SIZE;

/// A place in the grid. Rust counts from 0; text and JSON count from 1, as in `r1c2`. Cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above this cell.
    pub row: u8,
    /// Columns to the left of this cell.
    pub col: u8,
}

impl Cell {
    /// The cell at a row and column, both from 0.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The cell at a position in reading order.
    pub const fn at(index: usize, size: u8) -> Self {
        Self::new((index / size as usize) as u8, (index % size as usize) as u8)
    }

    /// This cell's position in reading order.
    pub const fn index(self, size: u8) -> usize {
        self.row as usize * size as usize + self.col as usize
    }

    /// Every cell of a grid, in reading order.
    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |row| (0..size).map(move |col| Self::new(row, col)))
    }

    /// The cell so many rows down and columns right, if that is in the grid.
    pub fn offset(self, down: i8, right: i8, size: u8) -> Option<Self> {
        let cell = Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?);
        (cell.row < size && cell.col < size).then_some(cell)
    }

    /// The cells that share an edge with this one.
    pub fn neighbours(self, size: u8) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| self.offset(down, right, size))
    }

    /// Whether the two cells share an edge.
    #[doc(hidden)]
    pub fn borders(self, other: Self) -> bool {
        matches!((self.row.abs_diff(other.row), self.col.abs_diff(other.col)), (0, 1) | (1, 0))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u32::from(self.row) + 1, u32::from(self.col) + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let coordinate = |part: &str| part.parse::<u8>().ok().filter(|n| (1..=MAX_SIZE).contains(n)).map(|n| n - 1);
        text.trim()
            .strip_prefix(['r', 'R'])
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, col)| Some(Self::new(coordinate(row)?, coordinate(col)?)))
            .ok_or_else(|| format!("{text:.20?} is not a cell; write the row and column from 1, as in \"r1c2\""))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for Cell {
    fn schema_name() -> Cow<'static, str> {
        "Cell".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A row and a column, from 1, as in r1c2.",
            "type": "string",
            "pattern": "^[rR]([1-9]|1[0-6])[cC]([1-9]|1[0-6])$",
        })
    }
}
