//! Clues that a source only draws or describes: the warnings about them, and the user's word on what they mean.

use levelwright_grid::exact::{self, Options, Verdict};
use levelwright_grid::notation::jumps;
use levelwright_grid::rules::{Clue, Sandwich, Side, Skyscraper, XSum};
use levelwright_grid::{Drawing, Shape};

use crate::{Error, Format, Import};

/// Enough to see that a puzzle lacks most of its rules.
const GLANCE_NODES: u64 = 2_000;
/// How many lines that skip cells are named.
const MOST_JUMPS: usize = 10;

/// What the numbers that are drawn outside a grid mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// How many towers are seen.
    Skyscrapers,
    /// The sum between the lowest digit and the highest.
    Sandwich,
    /// The sum of the first X digits, where X is the first.
    XSums,
}

/// The side, line and value of a number that is drawn next to a row or a column.
pub(crate) fn outside_number(drawing: &Drawing, size: u8) -> Option<(Side, u8, u16)> {
    let Shape::Text { centre: [x, y], text, .. } = &drawing.shape else { return None };
    let number = text.trim().parse().ok()?;
    let far = f32::from(size);
    let (side, along) = match (x.floor(), y.floor()) {
        (_, -1.0) => (Side::Top, x),
        (-1.0, _) => (Side::Left, y),
        (_, row) if row == far => (Side::Bottom, x),
        (column, _) if column == far => (Side::Right, y),
        _ => return None,
    };
    let faces_a_line = (0.0..far).contains(along) && (along.fract() - 0.5).abs() < 0.2;
    if faces_a_line { Some((side, *along as u8 + 1, number)) } else { None }
}

impl Import {
    /// Makes rules of the outside numbers if their meaning is given, and warns of what is then still not enforced.
    pub(crate) fn settling_drawn_clues(mut self, outside: Option<Outside>) -> Result<Self, Error> {
        let size = self.puzzle.size;
        let numbers: Vec<_> = self.puzzle.drawings.iter().filter_map(|it| outside_number(it, size)).collect();
        match outside {
            _ if numbers.is_empty() => {}
            Some(outside) => {
                let clue = |(side, line, sum): (Side, u8, u16)| match outside {
                    Outside::Skyscrapers => Clue::from(Skyscraper { side, line, count: sum.min(255) as u8 }),
                    Outside::Sandwich => Clue::from(Sandwich { side, line, sum }),
                    Outside::XSums => Clue::from(XSum { side, line, sum }),
                };
                self = self.edited(|document| {
                    document.drawings.retain(|drawing| outside_number(drawing, size).is_none());
                    document.rules.extend(numbers.into_iter().map(clue));
                })?;
                // The source's own lists no longer say what is drawn.
                self.drawn.iter_mut().for_each(|tally| tally.kept = 0);
            }
            None if self.format == Format::Json || self.format == Format::Share => {}
            None => self.warnings.push(
                "the numbers outside the grid are not enforced; if they are skyscraper clues, say so on the command \
                 line with --outside skyscrapers (it also takes sandwich and x-sums)"
                    .to_owned(),
            ),
        }
        if matches!(self.format, Format::Scl | Format::SclJson | Format::Penpa) {
            self.warnings.extend(unenforced(&self));
        }
        self.warnings.extend(jumps(&self.puzzle).into_iter().take(MOST_JUMPS).map(|(_, warning)| warning));
        Ok(self)
    }
}

/// SudokuPad and Penpa+ have no way to state most rules, so setters draw them or describe them.
fn unenforced(Import { puzzle, drawn, .. }: &Import) -> Option<String> {
    let is_open = || exact::solve(puzzle, &Options::default().max_nodes(GLANCE_NODES)).verdict() == Verdict::Ambiguous;
    let place = if !puzzle.drawings.is_empty() || drawn.iter().any(|tally| tally.left_out > 0) {
        "only drawn"
    } else if !puzzle.metadata.rules.is_empty() && is_open() {
        "only in the rules text"
    } else {
        return None;
    };
    let fits = if puzzle.solution.is_some() { "; its stored solution fits the enforced rules" } else { "" };
    Some(format!("clues that are {place} are not enforced, so answers here may find many solutions{fits}"))
}
