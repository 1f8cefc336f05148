//! All that needs the embedded font. Nothing here reads a system font, so every machine gives the same picture.

mod book;
mod font;
mod layout;
mod outline;
mod pdf;
mod png;
mod sheet;
mod standalone;

use std::fmt;

pub use self::book::{Book, Entry, Paper, PerPage};
use self::font::unprintable;
pub use self::png::MAX_PIXELS;

/// Why a picture or a book could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
