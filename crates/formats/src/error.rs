use std::fmt;

use levelwright_grid::Invalid;
use levelwright_grid::rules::Clue;

use crate::{Format, MAX_PUZZLE_BYTES};

/// Why a puzzle could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line of the input at fault, from 1, if one is.
    pub line: Option<usize>,
    /// The cause, and the fix.
    pub message: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn too_large() -> Self {
        Self::new(format!(
            "the puzzle is over the limit of {} MiB; check that this is a puzzle",
            MAX_PUZZLE_BYTES >> 20
        ))
    }

    pub(crate) fn damaged() -> Self {
        Self::new("the link's payload is damaged or cut short; copy the whole link again")
    }

    /// Refuses an export if there is anything that the format cannot hold.
    pub(crate) fn refuse(format: Format, mut losses: Vec<String>) -> Result<(), Self> {
        losses.sort();
        losses.dedup();
        if losses.is_empty() {
            return Ok(());
        }
        Err(Self::new(format!(
            "the {format} format cannot hold: {}; use json or share, which hold everything",
            losses.join(", ")
        )))
    }
}

/// A clue's name in a refusal.
pub(crate) fn clue_name(clue: &Clue) -> String {
    format!("{}{}", if clue.negated { "false " } else { "" }, clue.rule.kind().id)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::new(invalid.to_string())
    }
}
