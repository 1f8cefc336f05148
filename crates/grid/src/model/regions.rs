//! Regions, and the houses (rows, columns and regions) in which no digit repeats.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::digits::{from_rows, to_rows};
use crate::{Cell, Document};

const LABELS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// How the grid is divided, beyond its rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Regions {
    /// The usual boxes: see [`box_shape`].
    Boxes,
    /// A Latin square, as in Skyscrapers.
    None,
    /// Each cell's region, in reading order. A cell may have none, and a region may be smaller than a row.
    Irregular(Vec<Option<u8>>),
}

/// The height and width of the usual boxes: 2 by 3 at size 6. At a prime size they are the rows.
#[doc(hidden)]
pub fn box_shape(size: u8) -> (u8, u8) {
    let height = (1..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height)).unwrap_or(1);
    (height, size / height)
}

fn box_of(cell: Cell, size: u8) -> u8 {
    let (height, width) = box_shape(size);
    cell.row / height * height + cell.col / width
}

impl Regions {
    /// Checks the sizes, and gives equal divisions one spelling.
    pub(crate) fn normalise(&mut self, size: u8) -> Result<(), String> {
        let Self::Irregular(labels) = self else { return Ok(()) };
        let cells = usize::from(size).pow(2);
        if labels.len() != cells {
            return Err(format!("has {} cells, but size {size} needs {cells}", labels.len()));
        }
        let mut seen = Vec::new();
        for label in labels.iter_mut().flatten() {
            if !seen.contains(label) {
                seen.push(*label);
            }
            *label = seen.iter().take_while(|&other| other != label).count() as u8;
        }
        if seen.len() > LABELS.len() {
            return Err(format!("there are {} regions; the limit is {}", seen.len(), LABELS.len()));
        }
        for (index, label) in labels.iter().enumerate().filter(|(_, label)| label.is_some()) {
            let count = labels.iter().filter(|&other| other == label).count();
            if count > usize::from(size) {
                let cell = Cell::at(index, size);
                return Err(format!(
                    "the region at {cell} has {count} cells, so a digit must repeat; use {size} at most"
                ));
            }
        }
        if seen.is_empty() {
            *self = Self::None;
        } else if Cell::all(size).all(|cell| labels[cell.index(size)] == Some(box_of(cell, size))) {
            *self = Self::Boxes;
        }
        Ok(())
    }
}

/// What sort of house a [`House`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// One of the usual boxes.
    Box,
    /// An irregular region.
    Region,
}

/// A row, column or region. It displays as players name it: `row 3`, `box 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct House {
    /// Row, column, box or region.
    pub kind: HouseKind,
    /// Its number among its kind, from 0.
    pub index: u8,
    /// Its cells, in reading order.
    pub cells: Vec<Cell>,
}

impl HouseKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), u32::from(self.index) + 1)
    }
}

impl Document {
    /// The region that holds a cell. Regions are numbered from 0, by their first cell in reading order.
    pub fn region_of(&self, cell: Cell) -> Option<u8> {
        match &self.regions {
            Regions::Boxes => Some(box_of(cell, self.size)),
            Regions::None => None,
            Regions::Irregular(labels) => labels.get(cell.index(self.size)).copied().flatten(),
        }
    }

    /// The cells of each region, in reading order.
    #[doc(hidden)]
    pub fn region_cells(&self) -> Vec<Vec<Cell>> {
        let mut regions: Vec<Vec<Cell>> = Vec::new();
        for cell in Cell::all(self.size) {
            let Some(region) = self.region_of(cell).map(usize::from) else { continue };
            if regions.len() <= region {
                regions.resize_with(region + 1, || Vec::with_capacity(self.size.into()));
            }
            regions[region].push(cell);
        }
        regions
    }

    /// The rows, then the columns, then the regions. For the groups that rules add, see
    /// [`Rule::distinct_groups`](crate::rules::Rule::distinct_groups).
    pub fn houses(&self) -> Vec<House> {
        let size = self.size;
        let line = |kind, index, cell: fn(u8, u8) -> Cell| House {
            kind,
            index,
            cells: (0..size).map(|along| cell(index, along)).collect(),
        };
        let rows = (0..size).map(|row| line(HouseKind::Row, row, Cell::new));
        let columns = (0..size).map(|col| line(HouseKind::Column, col, |col, row| Cell::new(row, col)));
        let kind = if self.regions == Regions::Boxes { HouseKind::Box } else { HouseKind::Region };
        let regions =
            self.region_cells().into_iter().zip(0..=u8::MAX).map(|(cells, index)| House { kind, index, cells });
        rows.chain(columns).chain(regions).collect()
    }
}

impl Serialize for Regions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spell = |label: Option<u8>| label.map_or('.', |n| LABELS.get(usize::from(n)).map_or('?', |&b| b.into()));
        match self {
            Self::Boxes => serializer.serialize_str("boxes"),
            Self::None => serializer.serialize_str("none"),
            Self::Irregular(labels) => serializer.collect_seq(to_rows(labels, spell)),
        }
    }
}

impl<'de> Deserialize<'de> for Regions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "regions must be \"boxes\", \"none\" or a string of region letters for each row";
        let read = |character: char| match character {
            '.' => Some(None),
            _ => LABELS.iter().position(|&label| char::from(label) == character).map(|n| Some(n as u8)),
        };
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(word) if word.eq_ignore_ascii_case("boxes") => Ok(Self::Boxes),
            serde_json::Value::String(word) if word.eq_ignore_ascii_case("none") => Ok(Self::None),
            rows => {
                let rows = Vec::<String>::deserialize(rows).map_err(|_| D::Error::custom(EXPECTED))?;
                let labels = from_rows(&rows, read, "name regions by letters or figures, with . for no region");
                labels.map(Self::Irregular).map_err(D::Error::custom)
            }
        }
    }
}

impl JsonSchema for Regions {
    fn schema_name() -> Cow<'static, str> {
        "Regions".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The usual boxes, none, or a string for each row with a letter for each region and . for none.",
            "oneOf": [
                { "type": "string", "enum": ["boxes", "none"] },
                { "type": "array", "maxItems": 16, "items": { "type": "string", "pattern": "^[.0-9A-Za-z]{3,16}$" } },
            ],
        })
    }
}
