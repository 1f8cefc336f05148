use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::digits;
use crate::Cell;

/// Small marks in cells: digits for notes, or 1 to 8 for colours.
pub type Notes = BTreeMap<Cell, Vec<u8>>;

const COLOURS: u8 = 8;

/// What a player has entered. None of it constrains the solver.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Progress {
    /// The digits entered, right or wrong, without the givens. Empty when there are none.
    #[serde(with = "digits", skip_serializing_if = "digits::is_blank")]
    #[schemars(with = "digits::Rows")]
    pub values: Vec<u8>,
    /// Notes in the corners of cells.
    #[serde(skip_serializing_if = "Notes::is_empty")]
    pub corner: Notes,
    /// Notes in the centres of cells.
    #[serde(skip_serializing_if = "Notes::is_empty")]
    pub centre: Notes,
    /// Colours of cells, numbered 1 to 8.
    #[serde(skip_serializing_if = "Notes::is_empty")]
    pub colours: Notes,
}

impl Progress {
    /// Whether nothing is entered.
    pub fn is_empty(&self) -> bool {
        digits::is_blank(&self.values) && self.corner.is_empty() && self.centre.is_empty() && self.colours.is_empty()
    }

    /// Checks the notes and colours, and puts them in order.
    pub(crate) fn normalise_notes(&mut self, size: u8) -> Result<(), String> {
        let kinds = [
            ("corner note", &mut self.corner, size),
            ("centre note", &mut self.centre, size),
            ("colour", &mut self.colours, COLOURS),
        ];
        for (name, notes, most) in kinds {
            notes.retain(|_, marks| !marks.is_empty());
            for (cell, marks) in notes {
                crate::rules::validate::inside(&[*cell], size)?;
                marks.sort_unstable();
                marks.dedup();
                if let Some(mark) = marks.iter().find(|mark| !(1..=most).contains(mark)) {
                    return Err(format!("{cell} has {name} {mark}; use 1 to {most}"));
                }
            }
        }
        Ok(())
    }
}
