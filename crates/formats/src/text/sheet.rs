//! Finds the first grid among a spreadsheet's rows, past empty margins and numbered headings.
//!
//! An empty row may be a margin or the grid's own, so every reading is tried and the likeliest is taken.

use std::ops::Range;

use levelwright_grid::Puzzle;

use super::line::Row;
use super::read_fields;

/// Only a grid of a usual size is looked for inside wider rows.
const USUAL_SIZES: [usize; 4] = [4, 6, 9, 12];
const WIDEST_MARGIN: usize = 2;

/// Where a grid stands.
pub(crate) struct Window {
    pub(crate) rows: Range<usize>,
    columns: Range<usize>,
}

impl Window {
    pub(super) fn cells<'a>(&self, rows: &[Row<'a>]) -> Row<'a> {
        rows[self.rows.clone()].iter().flat_map(|row| &row[self.columns.clone()]).copied().collect()
    }

    fn has_bare_margins(&self, rows: &[Row], width: usize) -> bool {
        let column = |at: usize| rows[self.rows.clone()].iter().map(|row| row[at]).collect::<Row>();
        (0..self.columns.start).all(|at| may_be_margin(&column(at)))
            && (self.columns.end..width).all(|at| is_empty(&column(at)))
    }

    fn repeats_a_digit(&self, rows: &[Row]) -> bool {
        let puzzle = read_fields(&self.cells(rows), &mut Vec::new()).ok().and_then(|it| Puzzle::new(it.document).ok());
        puzzle.is_none_or(|puzzle| !puzzle.check(&puzzle.givens).is_empty())
    }

    /// The likeliest reading has the least.
    fn doubt(&self, rows: &[Row], spacing: Spacing) -> impl Ord + use<> {
        let is_set_apart = rows.get(self.rows.end).is_none_or(|next| may_be_margin(next));
        let top = self.rows.start;
        let (breaks_the_run, off_the_usual) = match spacing {
            Spacing::Touching => (top > 0, top),
            Spacing::Apart(margin) if is_set_apart => (false, top.abs_diff(margin)),
            _ => (false, top),
        };
        (self.repeats_a_digit(rows), self.columns.len(), breaks_the_run, !is_set_apart, off_the_usual)
    }

    /// Whether the grid reads as well one column to the right.
    pub(super) fn could_shift(&self, rows: &[Row]) -> bool {
        let shifted = Self { rows: self.rows.clone(), columns: self.columns.start + 1..self.columns.end + 1 };
        let width = rows[0].len();
        shifted.columns.end <= width && shifted.has_bare_margins(rows, width) && !shifted.repeats_a_digit(rows)
    }
}

/// What the grids so far say of the rows above the next.
#[derive(Clone, Copy, Default)]
pub(crate) enum Spacing {
    #[default]
    First,
    Touching,
    Apart(usize),
}

impl Spacing {
    pub(crate) fn after(self, margin: usize) -> Self {
        // A grid at the very top of a file says nothing of the gaps below it.
        if margin == 0 && !matches!(self, Self::First) { Self::Touching } else { Self::Apart(margin.max(1)) }
    }
}

/// The first rows, as long as they may stand above a grid: empty ones, and one of headings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Margin {
    pub(crate) rows: usize,
    has_headings: bool,
    has_ended: bool,
}

impl Margin {
    /// Whether every row so far is empty.
    pub(crate) fn is_all_there_is(self) -> bool {
        !self.has_headings && !self.has_ended
    }

    pub(crate) fn then(self, row: &[&str]) -> Self {
        if self.has_ended || !may_be_margin(row) || self.has_headings && !is_empty(row) {
            return Self { has_ended: true, ..self };
        }
        Self { rows: self.rows + 1, has_headings: self.has_headings || !is_empty(row), ..self }
    }
}

pub(crate) fn is_empty(cells: &[&str]) -> bool {
    cells.iter().all(|cell| cell.is_empty())
}

/// Whether the cells are empty, or count up from 0 or 1 as headings do.
fn may_be_margin(cells: &[&str]) -> bool {
    let headings = &cells[cells.iter().take(WIDEST_MARGIN).take_while(|cell| cell.is_empty()).count()..];
    let counts_from = |first: usize| headings.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    is_empty(cells) || counts_from(0) || counts_from(1)
}

/// The size of a grid that rows of this width may hold between margins.
pub(crate) fn inner_size(width: usize) -> Option<usize> {
    let is_a_size = width == 8 || USUAL_SIZES.contains(&width);
    USUAL_SIZES.into_iter().find(|size| !is_a_size && (size + 1..=size + WIDEST_MARGIN).contains(&width))
}

/// The first grid in rows of one width, if they hold one.
pub(crate) fn locate(rows: &[Row], spacing: Spacing) -> Option<Window> {
    let width = rows.first()?.len();
    if rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let margin = rows.iter().fold(Margin::default(), |margin, row| margin.then(row)).rows;
    let mut windows = Vec::new();
    for size in [width].into_iter().chain(inner_size(width)) {
        for top in (margin.saturating_sub(size - 1)..=margin).filter(|top| top + size <= rows.len()) {
            windows.extend((0..=width - size).map(|left| Window { rows: top..top + size, columns: left..left + size }));
        }
    }
    windows.retain(|window| window.has_bare_margins(rows, width));
    if windows.len() == 1 {
        windows.pop()
    } else {
        windows.into_iter().min_by_key(|window| window.doubt(rows, spacing))
    }
}
