//! Pictures of grid puzzles. One [`Scene`] of plain shapes serves SVG, PNG, PDF and the browser.
//!
//! The `print` feature adds an embedded font, and with it standalone SVG, PNG, PDF and books. Without it the crate
//! depends on nothing but the puzzle model. Both build for `wasm32`.
//!
//! ```
//! use levelwright_grid::{Document, Puzzle, Regions};
//! use levelwright_render::{Options, Scene};
//!
//! let puzzle = Puzzle::new(Document::new(4, Regions::Boxes))?;
//! let scene = Scene::new(&puzzle, &Options::default());
//! assert!(scene.to_svg().starts_with("<svg"));
//! # Ok::<(), levelwright_grid::Invalid>(())
//! ```
//!
//! What these pages show stays compatible; hidden items may change in any release.

mod board;
mod fog;
mod mark;
#[cfg(feature = "print")]
mod print;
mod scene;
mod svg;

pub use self::fog::fogged;
pub use self::mark::{Layer, Mark, Shape};
#[cfg(feature = "print")]
pub use self::print::{Book, Entry, Error, MAX_PIXELS, Paper, PerPage};
pub use self::scene::{Options, Scene};
