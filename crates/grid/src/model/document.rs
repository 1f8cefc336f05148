use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::digits;
use crate::rules::Clue;
use crate::{Cell, Drawing, Progress, Regions};

/// The version of the document that this release writes.
pub const FORMAT: u32 = 1;
/// The smallest grid.
pub const MIN_SIZE: u8 = 3;
/// The largest grid.
pub const MAX_SIZE: u8 = 16;

/// A number-grid puzzle. No digit repeats in a row, a column or a region, and every rule must hold.
///
/// This is the editable form; [`Puzzle::new`](crate::Puzzle::new) validates it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Document {
    /// The version of this format.
    #[serde(default = "first_format")]
    #[schemars(range(min = 1, max = 1))]
    pub format: u32,
    /// The number of rows, of columns and of digits.
    #[schemars(range(min = 3, max = 16))]
    pub size: u8,
    /// The regions.
    pub regions: Regions,
    /// The digits that the player starts with.
    #[serde(default, with = "digits", skip_serializing_if = "digits::is_blank")]
    #[schemars(with = "digits::Rows")]
    pub givens: Vec<u8>,
    /// The rules and clues, beyond rows, columns and regions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Clue>,
    /// Words about the puzzle.
    #[serde(default, skip_serializing_if = "Metadata::is_empty")]
    pub metadata: Metadata,
    /// The setter's answer. It must keep every rule; the solver never looks at it. An empty cell in it is not checked.
    #[serde(default, with = "digits::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "digits::Rows")]
    pub solution: Option<Vec<u8>>,
    /// Marks that are shown and never enforced.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
    /// Fog over the grid. It changes only what is shown, and needs a solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fog: Option<Fog>,
    /// What a player has entered so far.
    #[serde(default, skip_serializing_if = "Progress::is_empty")]
    pub progress: Progress,
}

fn first_format() -> u32 {
    1
}

impl Document {
    /// An empty grid.
    pub fn new(size: u8, regions: Regions) -> Self {
        Self {
            format: FORMAT,
            size,
            regions,
            givens: vec![0; usize::from(size).pow(2)],
            rules: Vec::new(),
            metadata: Metadata::default(),
            solution: None,
            drawings: Vec::new(),
            fog: None,
            progress: Progress::default(),
        }
    }

    /// Adds a rule or a clue.
    pub fn add(&mut self, clue: impl Into<Clue>) {
        self.rules.push(clue.into());
    }
}

/// Words about a puzzle. All of it is plain text, and an empty string means absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Metadata {
    /// The puzzle's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Who set it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub author: String,
    /// The rules in the setter's words. The solver does not read them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rules: String,
    /// Where it came from.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    /// Other entries, with numbers and flags spelled as text.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other: BTreeMap<String, String>,
}

impl Metadata {
    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.text_bytes() == 0 && self.other.is_empty()
    }

    pub(crate) fn text_bytes(&self) -> usize {
        let other: usize = self.other.iter().map(|(key, value)| key.len() + value.len()).sum();
        self.title.len() + self.author.len() + self.rules.len() + self.source.len() + other
    }
}

/// Fog hides the grid until givens and correct digits clear it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fog {
    /// The cells that are clear from the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<Cell>,
    /// How far a digit clears: 0 for its own cell, 1 for the 3x3 around it.
    #[schemars(range(max = 1))]
    pub radius: u8,
}

impl Fog {
    /// Fog with these cells clear at the start.
    pub fn new(lights: Vec<Cell>, radius: u8) -> Self {
        Self { lights, radius }
    }
}
