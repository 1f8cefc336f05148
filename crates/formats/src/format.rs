//! The formats, by name.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Levelwright's own document.
    Json,
    /// Digits and blanks: classic Sudoku only.
    Text,
    /// A game ID of Towers, from Simon Tatham's collection: Skyscrapers only.
    Tatham,
    /// An f-puzzles link.
    Fpuzzles,
    /// A SudokuPad link.
    Scl,
    /// SudokuPad's JSON.
    SclJson,
    /// A fragment for a link to Levelwright's own app, which holds everything.
    Share,
    /// A Penpa+ link. It can be read, and not written.
    Penpa,
    /// A game ID or a saved game of Solo, from Simon Tatham's collection. It can be read, and not written.
    Solo,
    /// A puzz.link link to Sudoku or Skyscrapers. It can be read, and not written.
    PuzzLink,
    /// The XML of OpenSudoku. It can be read, and not written.
    OpenSudoku,
}

impl Format {
    /// Every format that can be written.
    pub const ALL: &[Self] =
        &[Self::Json, Self::Text, Self::Tatham, Self::Fpuzzles, Self::Scl, Self::SclJson, Self::Share];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Text => "text",
            Self::Tatham => "tatham",
            Self::Fpuzzles => "fpuzzles",
            Self::Scl => "scl",
            Self::SclJson => "scl-json",
            Self::Share => "share",
            Self::Penpa => "penpa",
            Self::Solo => "solo",
            Self::PuzzLink => "puzzlink",
            Self::OpenSudoku => "opensudoku",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::new(format!("there is no format {name:?}; use one of {}", names.join(", ")))
        })
    }
}
