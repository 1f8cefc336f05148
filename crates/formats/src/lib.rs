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

mod answer;
mod arrays;
mod detect;
mod document;
mod error;
mod format;
mod fpuzzles;
mod import;
mod json;
mod link;
mod lookalikes;
mod lz;
mod notations;
mod opensudoku;
mod penpa;
mod preview;
mod puzzlink;
mod reading;
mod scl;
mod share;
mod sketch;
mod split;
mod tatham;
mod text;
mod unenforced;

use levelwright_grid::Puzzle;

use self::detect::Syntax;
pub use self::error::Error;
pub use self::format::Format;
pub use self::import::Import;
pub use self::preview::Preview;
#[doc(hidden)]
pub use self::preview::Tally;
pub use self::split::{Record, Splitter};
#[doc(hidden)]
pub use self::{
    import::Alphabet,
    lookalikes::{Lookalike, lookalikes},
    unenforced::Outside,
};

/// The most text that one puzzle may take, before or after decompression.
pub const MAX_PUZZLE_BYTES: usize = 2 << 20;

/// Reads one puzzle, in whichever format it is.
pub fn read(input: &str) -> Result<Import, Error> {
    read_with(input, None)
}

/// The same, given what the numbers that are drawn outside the grid mean.
#[doc(hidden)]
pub fn read_with(input: &str, outside: Option<Outside>) -> Result<Import, Error> {
    read_as_written(input)?.settling_drawn_clues(outside)
}

fn read_as_written(input: &str) -> Result<Import, Error> {
    if input.len() > MAX_PUZZLE_BYTES {
        return Err(Error::too_large());
    }
    if let Some(import) = text::read_plain_line(input) {
        return import;
    }
    let input = input.trim_start_matches('\u{feff}');
    match Syntax::of(input) {
        Syntax::Json => document::read(input.trim_end()),
        Syntax::Link => link::read(input),
        Syntax::Tatham => tatham::read(input),
        Syntax::Save => tatham::read_save(input),
        Syntax::Xml => opensudoku::read(input),
        Syntax::Notation(notation) => notation.read(input),
        Syntax::Text => text::read(&text::line::with_plain_signs(input)),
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
        Format::Solo | Format::PuzzLink | Format::OpenSudoku => {
            Err(Error::new(format!("the {format} format can be read but not written; use text, tatham or json")))
        }
    }
}

/// Refuses to write what could not be read back.
fn readable(json: String) -> Result<String, Error> {
    if json.len() > MAX_PUZZLE_BYTES { Err(Error::too_large()) } else { json::check_count(&json).map(|()| json) }
}
