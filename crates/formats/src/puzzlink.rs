//! Links of puzz.link and its mirrors: `?sudoku/9/9/…` and `?skyscrapers/5/5/…`.

use levelwright_grid::rules::Skyscraper;
use levelwright_grid::{Document, Regions};

use crate::json::quoted;
use crate::reading::square;
use crate::tatham::places;
use crate::{Error, Format, Import};

/// The query of such a link.
pub(crate) struct Query<'a> {
    genre: &'a str,
    is_variant: bool,
    columns: usize,
    rows: usize,
    body: &'a str,
}

impl<'a> Query<'a> {
    pub(crate) fn of(link: &'a str) -> Option<Self> {
        link.split_once('?')?.1.split(['&', '#']).find_map(Self::parse)
    }

    fn parse(query: &'a str) -> Option<Self> {
        let mut parts = query.split('/').peekable();
        let genre = parts.next()?;
        let mut is_variant = false;
        while let Some(flag) = parts.next_if(|part| !part.starts_with(|it: char| it.is_ascii_digit())) {
            is_variant |= flag.starts_with("v:");
        }
        let (columns, rows) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let body = parts.next().unwrap_or_default().split(' ').next().unwrap_or_default();
        let genre = genre.trim_end_matches("_edit").trim_end_matches("_play");
        if genre.contains('=') { None } else { Some(Self { genre, is_variant, columns, rows, body }) }
    }

    pub(crate) fn read(mut self) -> Result<Import, Error> {
        let refusal = |why: String| Error::new(format!("puzz.link: {why}"));
        let regions = match self.genre {
            "sudoku" => Regions::Boxes,
            "skyscrapers" | "skyscraper" | "building" => Regions::None,
            other => {
                return Err(refusal(format!(
                    "this is a {} puzzle; only sudoku and skyscrapers can be read",
                    quoted(other)
                )));
            }
        };
        let size = square(self.rows, self.columns).map_err(refusal)?;
        let mut warnings = Vec::new();
        if self.is_variant {
            warnings.push("the link is marked as a variant, and its extra rules are not in it".to_owned());
        }
        let mut document = Document::new(size, regions);
        if document.regions == Regions::None {
            let clues = self.numbers(4 * usize::from(size), &mut warnings).map_err(refusal)?;
            for ((side, line), count) in places(size).zip(clues).filter(|(_, count)| *count != 0) {
                document.add(Skyscraper { side, line, count });
            }
        }
        // Skyscrapers with no givens end here.
        if !self.body.is_empty() {
            document.givens = self.numbers(document.givens.len(), &mut warnings).map_err(refusal)?;
        }
        Import::foreign(document, Format::PuzzLink, warnings)
    }

    /// Takes so many numbers off the body: one hex figure, or `-` and two. `g` to `z` skip 1 to 20, and `.` is a `?`.
    fn numbers(&mut self, count: usize, warnings: &mut Vec<String>) -> Result<Vec<u8>, String> {
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let length = if self.body.starts_with('-') { 3 } else { 1 };
            let (code, rest) = self.body.split_at_checked(length).ok_or("the link is cut short; copy all of it")?;
            self.body = rest;
            match (code.as_bytes()[0], u8::from_str_radix(code.trim_start_matches('-'), 16)) {
                (letter @ b'g'..=b'z', _) => numbers.resize(numbers.len() + usize::from(letter - b'f'), 0),
                (b'.', _) => {
                    warnings.push("a question mark was read as no clue".to_owned());
                    warnings.dedup();
                    numbers.push(0);
                }
                (_, Ok(number @ 1..)) => numbers.push(number),
                _ => return Err(format!("{} is no number from 1", quoted(code))),
            }
        }
        numbers.truncate(count);
        Ok(numbers)
    }
}
