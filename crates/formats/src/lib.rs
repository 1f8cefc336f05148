//! Grid puzzles to and from other people's formats. This crate opens no file and fetches no link.
//!
//! [`read`] takes one puzzle in any known format. [`Splitter`] cuts a stream of lines into such puzzles.
//!
//! ```
//! use levelwright_formats::{Format, read, write};
//!
//! let import = read("3:3///////////,h2")?;
//! assert_eq!(import.format, Format::Tatham);
//! assert_eq!(write(&import.puzzle, Format::Tatham)?, "3:3///////////,h2");
//! assert!(write(&import.puzzle, Format::Text).is_err(), "text cannot hold a skyscraper clue");
//! # Ok::<(), levelwright_formats::Error>(())
//! ```
//!
//! What these pages show stays compatible; hidden items may change in any release.

mod detect;
mod error;
mod fpuzzles;
mod json;
mod link;
mod lz;
mod penpa;
mod preview;
mod reading;
mod scl;
mod share;
mod sketch;
mod split;
mod tatham;
mod text;

use std::fmt;
use std::str::FromStr;

use levelwright_grid::{Document, Puzzle};

use self::detect::Syntax;
pub use self::error::Error;
pub use self::preview::Preview;
#[doc(hidden)]
pub use self::preview::Tally;
pub use self::split::{Record, Splitter};

/// The most text that one puzzle may take, before or after decompression.
pub const MAX_PUZZLE_BYTES: usize = 2 << 20;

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

/// A puzzle that has been read. Its rules are enforced; its drawings and metadata are only kept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The format that it came in.
    pub format: Format,
    /// Each thing in the input that the puzzle does not enforce or hold, by name.
    pub warnings: Vec<String>,
    /// What became of the source's own lists of drawings.
    #[doc(hidden)]
    pub drawn: Vec<Tally>,
}

impl Import {
    fn exact(puzzle: Puzzle, format: Format) -> Self {
        Self { puzzle, format, warnings: Vec::new(), drawn: Vec::new() }
    }

    /// Validates a document from elsewhere. A stored solution that does not fit is a warning, since other tools let
    /// the rules text overrule their own constraints.
    fn foreign(mut document: Document, format: Format, mut warnings: Vec<String>) -> Result<Self, Error> {
        let (solution, fog) = (document.solution.take(), document.fog.take());
        let mut puzzle = Puzzle::new(document)?;
        let solution = solution.filter(|solution| {
            let fault = if solution.contains(&0) {
                Some("it has empty cells".to_owned())
            } else {
                puzzle.check(solution).first().map(ToString::to_string)
            };
            warnings.extend(fault.iter().map(|fault| format!("the stored solution was left out: {fault}")));
            fault.is_none()
        });
        if solution.is_some() {
            let mut document = puzzle.into_document();
            (document.solution, document.fog) = (solution, fog);
            puzzle = Puzzle::new(document)?;
        } else if fog.is_some() {
            warnings.push("the fog was left out: it needs a valid stored solution".to_owned());
        }
        Ok(Self { warnings, ..Self::exact(puzzle, format) })
    }
}

/// Reads one puzzle, in whichever format it is.
pub fn read(input: &str) -> Result<Import, Error> {
    if input.len() > MAX_PUZZLE_BYTES {
        return Err(Error::too_large());
    }
    let input = input.trim_start_matches('\u{feff}');
    match Syntax::of(input) {
        Syntax::Json => read_json(input.trim_end()),
        Syntax::Link => link::read(input),
        Syntax::Tatham => tatham::read(input),
        Syntax::Text => text::read(input),
    }
}

fn read_json(input: &str) -> Result<Import, Error> {
    json::check_count(input)?;
    let value: serde_json::Value = serde_json::from_str(input).or_else(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
        let bad_json = Error::new(format!("bad JSON at column {}: {cause}", error.column())).on_line(error.line());
        match scl::shortened::begins(input).then(|| scl::shortened::parse(input)) {
            Some(Ok(value)) if value.get("cells").is_some() => Ok(value),
            Some(Err((reached, expected))) => Err(Error::new(format!(
                "this is neither JSON nor SudokuPad's shortened text, which needs {expected} after byte {reached}"
            ))),
            _ => Err(bad_json),
        }
    })?;
    match (value.get("grid"), value.get("cells")) {
        (Some(_), _) => fpuzzles::read(&value),
        (None, Some(_)) => scl::read(&value, Format::SclJson),
        // `puzzle generate --json` and a pack's levels wrap their puzzles.
        (None, None) => match value.get("puzzle").or(value.get("board")).filter(|_| value.get("size").is_none()) {
            Some(serde_json::Value::String(text)) => read(text),
            Some(board) => Ok(Import::exact(Puzzle::from_json(&board.to_string())?, Format::Json)),
            None => Ok(Import::exact(Puzzle::from_json(input)?, Format::Json)),
        },
    }
}

/// Writes a puzzle on one line. A rule that the format cannot hold is refused by name, so the result always has the
/// same solutions. `text` and `tatham` hold nothing but the puzzle itself: no title, drawing, solution or progress.
pub fn write(puzzle: &Puzzle, format: Format) -> Result<String, Error> {
    match format {
        Format::Json => Ok(puzzle.to_json()),
        Format::Text => text::write(puzzle),
        Format::Tatham => tatham::write(puzzle),
        Format::Fpuzzles => {
            Ok(link::write("https://www.f-puzzles.com/?load=", &readable(fpuzzles::write(puzzle)?.to_string())?))
        }
        Format::Scl => {
            Ok(link::write("https://sudokupad.app/scl", &readable(scl::write(puzzle, format)?.to_string())?))
        }
        Format::SclJson => readable(scl::write(puzzle, format)?.to_string()),
        Format::Share => readable(puzzle.to_json()).map(|_| format!("#{}{}", share::KEY, share::pack(puzzle))),
        Format::Penpa => Err(Error::new("Penpa+ links can be read but not written; use scl or fpuzzles")),
    }
}

/// Refuses to write what could not be read back.
fn readable(json: String) -> Result<String, Error> {
    if json.len() > MAX_PUZZLE_BYTES { Err(Error::too_large()) } else { json::check_count(&json).map(|()| json) }
}
