//! Number-grid puzzles: Sudoku, its variants and Skyscrapers. This crate knows no file, clock, thread or outside format.
//!
//! Fill in a [`Document`], validate it into a [`Puzzle`], then [`check`](Puzzle::check) a grid against it or hand it to
//! the [`exact`] solver. A grid of digits is a slice in reading order, with 0 for an empty cell.
//!
//! ```
//! use levelwright_grid::exact::{self, Options, Verdict};
//! use levelwright_grid::rules::{Side, Skyscraper};
//! use levelwright_grid::{Document, Puzzle, Regions};
//!
//! let mut document = Document::new(3, Regions::None);
//! document.add(Skyscraper { side: Side::Top, line: 1, count: 3 });
//! document.add(Skyscraper { side: Side::Left, line: 1, count: 3 });
//! let puzzle = Puzzle::new(document)?;
//!
//! let outcome = exact::solve(&puzzle, &Options::default());
//! assert_eq!(outcome.verdict(), Verdict::Unique);
//! assert!(puzzle.is_solved_by(&outcome.solutions[0]));
//! # Ok::<(), levelwright_grid::Invalid>(())
//! ```
//!
//! What these pages show stays compatible; hidden items serve Levelwright's other crates, and may change in any release.
//! The fields of a [rule](rules) or a [`Shape`] are fixed, so write them as literals: a new option comes as a new kind.

mod check;
pub mod exact;
pub mod generate;
pub mod helpers;
pub mod logic;
mod model;
#[doc(hidden)]
pub mod notation;
pub mod quality;
pub mod rules;

pub use check::Violation;
pub use model::cell::Cell;
pub use model::digits::{digit_char, digit_of_char};
pub use model::document::{Document, FORMAT, Fog, MAX_SIZE, MIN_SIZE, Metadata};
pub use model::drawing::{Colour, Drawing, Layer, Point, Shape};
pub use model::progress::{Notes, Progress};
#[doc(hidden)]
pub use model::puzzle::check_format;
pub use model::puzzle::{Invalid, Puzzle};
pub use model::regions::{House, HouseKind, Regions, box_shape};
