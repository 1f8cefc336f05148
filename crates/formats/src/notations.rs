//! The one-line notations of other solvers, each of which is read or refused by name.

use levelwright_grid::{Cell, Document, Regions};

use crate::detect::unwrapped;
use crate::json::quoted;
use crate::{Error, Format, Import};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `:0000:x:1+4.…:::`, where `+` marks a digit that was entered.
    Hodoku,
    /// Interactive Sudoku Solver's `.~R1C1_1~R2C2_7`, with a `.Name~…` for each other constraint.
    Iss,
    /// One that is only named.
    Foreign(&'static str),
}

/// How some texts that cannot be read begin.
const FOREIGN: [(&str, &str); 5] = [
    ("SCv7_", "a Sudoku Coach code"),
    ("S9B", "a packed SudokuWiki board"),
    ("pzprv3", "a pzprv3 file"),
    ("%PDF-", "a PDF"),
    ("{\\rtf", "a rich text document"),
];

impl Notation {
    pub(crate) fn of(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [b':', a, b, c, d, b':' | b'-', ..] if [a, b, c, d].iter().all(|it| it.is_ascii_digit()) => {
                Some(Self::Hodoku)
            }
            [b'.', b'~' | b'A'..=b'Z', ..] if text.contains('~') => Some(Self::Iss),
            _ => FOREIGN.iter().find(|(start, _)| text.starts_with(start)).map(|&(_, name)| Self::Foreign(name)),
        }
    }

    pub(crate) fn read(self, input: &str) -> Result<Import, Error> {
        let line = unwrapped(input).lines().next().unwrap_or_default();
        match self {
            Self::Hodoku => read_hodoku(line),
            Self::Iss => read_iss(line),
            Self::Foreign(name) => Err(Error::new(format!(
                "this is {name}, which cannot be read; give the puzzle as its digits, or as a long link"
            ))),
        }
    }
}

fn read_hodoku(line: &str) -> Result<Import, Error> {
    let mut fields = line.split(':').skip(3);
    let cells = fields.next().unwrap_or_default();
    let mut document = crate::text::read_packed(&cells.replace('+', ""))?;
    document.progress.values = vec![0; document.givens.len()];
    for (count, (position, _)) in cells.match_indices('+').enumerate() {
        if let Some(given) = document.givens.get_mut(position - count) {
            document.progress.values[position - count] += std::mem::take(given);
        }
    }
    let mut warnings = Vec::new();
    if fields.next().is_some_and(|removed| !removed.trim().is_empty()) {
        warnings.push("the candidates that this HoDoKu line removes were left out".to_owned());
    }
    Import::foreign(document, Format::Text, warnings)
}

fn read_iss(line: &str) -> Result<Import, Error> {
    let refusal = |what: &str| {
        Error::new(format!(
            "this is Interactive Sudoku Solver's notation, of which only the givens of a 9x9 can be read; it has {}",
            quoted(what)
        ))
    };
    let mut document = Document::new(9, Regions::Boxes);
    for constraint in line.trim().split('.').skip(1) {
        let (name, givens) = constraint.split_once('~').unwrap_or((constraint, ""));
        if (name, givens) == ("Shape", "9x9") {
            continue;
        } else if !["", "Given", "Givens"].contains(&name) {
            return Err(refusal(name));
        }
        for given in givens.split('~') {
            let parts = given.split_once('_').map(|(cell, digit)| (cell.to_lowercase().parse::<Cell>(), digit.parse()));
            match parts {
                Some((Ok(cell), Ok(digit))) if cell.row < 9 && cell.col < 9 => document.givens[cell.index(9)] = digit,
                _ => return Err(refusal(given)),
            }
        }
    }
    Import::foreign(document, Format::Text, Vec::new())
}
