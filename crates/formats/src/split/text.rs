//! Where one plain-text puzzle ends and the next begins.

use levelwright_grid::MAX_SIZE;

use super::{Holding, Record, Splitter};
use crate::text::line::{FIELD_SEPARATORS, Line, fields, figures, size_of};
use crate::text::sheet;

/// Comments above a puzzle are kept for their headers, up to this many bytes.
const MAX_PREAMBLE: usize = 64 << 10;
/// More than any grid takes, with its candidates and borders.
const MAX_GRID_BYTES: usize = 4 << 10;
/// Empty rows above a grid are held only while they could be its own.
const MAX_MARGIN: usize = 2 * MAX_SIZE as usize;

const PUZZLE_HEADINGS: [&str; 6] = ["puzzle", "puzzles", "quiz", "quizzes", "question", "board"];
/// How the last line of a box drawing begins.
const BOTTOM_CORNERS: [char; 6] = ['└', '┗', '╚', '╰', '╙', '╘'];

/// The rows of a grid so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    rows: usize,
    /// That of the first row.
    width: usize,
    margin: sheet::Margin,
    /// Whether a blank line has come between its rows.
    is_spaced: bool,
}

impl Grid {
    /// Where there may be margins, it takes one row more to tell where the grid ends.
    fn is_enough(self) -> bool {
        let has_margins = self.margin.rows > 0 || sheet::inner_size(self.width).is_some();
        self.rows >= self.margin.rows + self.width + usize::from(has_margins)
    }

    fn box_shape(self) -> (usize, usize) {
        let (height, width) = levelwright_grid::box_shape(self.width.min(MAX_SIZE.into()) as u8);
        (height.into(), width.into())
    }

    /// Whether a line of this many blanks can only be a row. Bars and spaces never prove that.
    fn needs(self, blanks: &[&str]) -> bool {
        blanks.len() == self.width && self.is_inside_band() && !sheet::is_empty(blanks)
    }

    fn is_inside_band(self) -> bool {
        !self.rows.is_multiple_of(self.box_shape().0)
    }

    /// A grid with gaps between its rows or bands would have had one by now.
    fn ends_at_a_gap(self) -> bool {
        let (height, width) = self.box_shape();
        !self.is_spaced && self.rows - self.margin.rows > height.max(width)
    }
}

impl Splitter {
    pub(super) fn push_text(&mut self, line: &str, records: &mut Vec<Record>) {
        let kind = if self.is_rating(line) || self.is_units(line) { Line::Blank } else { Line::of(line) };
        // Empty rows above a header, or above a row that holds a whole puzzle, were no grid.
        if let Holding::Grid(grid) = self.holding
            && grid.margin.is_all_there_is()
            && (matches!(kind, Line::Whole(..)) || matches!(kind, Line::Words) && !is_nearly_a_row(line))
        {
            self.holding = Holding::Preamble;
            self.text.clear();
        }
        let grid = if let Holding::Grid(grid) = self.holding { Some(grid) } else { None };
        let kind = match (kind, grid) {
            // Inside a band, a line of dashes can only be a row of blanks.
            (Line::Border(Some(row)), Some(grid)) if grid.needs(&row) => Line::Row(row),
            (kind, _) => kind,
        };
        if grid.is_none() && matches!(kind, Line::Words) && self.is_spoilt_row(line) {
            self.text.clear();
            return self.emit_with(line, records);
        }
        let is_gap = matches!(kind, Line::Blank) || matches!(kind, Line::Words) && is_only_words(line);
        let is_title = matches!(kind, Line::Words) && (!self.one_to_a_line || self.is_title(line));
        match kind {
            Line::Blank => self.blank_line = self.lines_seen,
            _ if is_title => self.title_line = self.lines_seen,
            _ => {}
        }
        match (kind, grid) {
            // Between bands it is one if that makes the grid whole by the time that the rows end.
            (Line::Blank | Line::Words | Line::Comment(_), Some(grid))
                if grid.rows + 3 >= grid.width
                    && self.text.len() < MAX_GRID_BYTES
                    && crate::read(&self.text).is_ok() =>
            {
                self.emit_grid(grid, records);
                self.push_text(line, records);
            }
            (Line::Border(None), Some(_)) if line.trim_start().starts_with(BOTTOM_CORNERS) => self.flush(records),
            (_, Some(grid)) if is_gap && grid.ends_at_a_gap() => {
                self.flush(records);
                self.push_text(line, records);
            }
            (_, Some(grid)) if is_gap => {
                self.holding = Holding::Grid(Grid { is_spaced: true, ..grid });
                self.hold(line);
            }
            (Line::Several(puzzles), _) => {
                self.flush(records);
                puzzles.iter().for_each(|puzzle| self.emit_with(puzzle, records));
            }
            (Line::Whole(..), _) => {
                if grid.is_some() {
                    self.flush(records);
                }
                self.emit_with(line, records);
            }
            (Line::Section(_), _) => {
                if grid.is_some() {
                    self.flush(records);
                }
                (self.holding, self.line) = (Holding::Sections, self.lines_seen);
                self.hold(line);
            }
            (Line::Row(row), None) if self.one_to_a_line && sheet::is_empty(&row) => {}
            // Sixteen characters are a whole 4x4, unless they hold a digit that only a row of a 16x16 could.
            (Line::Row(row), None) if row.len() == 16 && is_whole_small_grid(&row) => self.emit_with(line, records),
            (Line::Row(row), _) => {
                if grid.is_none() {
                    self.line = self.lines_seen;
                }
                let mut grid = grid.unwrap_or(Grid { width: row.len(), ..Grid::default() });
                grid.margin = grid.margin.then(&row);
                grid.rows += 1;
                self.hold(line);
                if grid.margin.rows > MAX_MARGIN {
                    self.drop_first_row();
                    grid.margin.rows -= 1;
                    grid.rows -= 1;
                }
                self.holding = Holding::Grid(grid);
                if grid.is_enough() && grid.rows >= row.len() {
                    self.emit_grid(grid, records);
                }
            }
            (Line::Comment(_), Some(_)) if line.trim_start().starts_with('#') && self.text.ends_with("\n\n") => {
                self.flush(records);
                self.hold(line);
            }
            (Line::Comment(_) | Line::Border(Some(_)), _) | (_, Some(_)) => self.hold(line),
            (Line::Words, None) if self.one_to_a_line && line.contains(char::is_alphanumeric) && !is_title => {
                self.emit_with(line, records)
            }
            // It may be a first row with one bad cell, which the reader can then name.
            (Line::Words, None) if self.text.len() <= MAX_PREAMBLE && is_nearly_a_row(line) => self.hold(line),
            (_, None) if self.text.is_empty() || self.text.len() > MAX_PREAMBLE => self.text.clear(),
            (_, None) => self.hold(""),
        }
    }

    /// Takes note of a header, and says whether words under one are a row that has lost its puzzle, and no title.
    fn is_spoilt_row(&mut self, line: &str) -> bool {
        let cells = fields(line);
        if cells.iter().filter(|cell| !cell.is_empty()).count() < 2 {
            return false;
        }
        if cells.iter().any(|cell| PUZZLE_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(cell))) {
            self.columns = Some(cells.len());
            return false;
        }
        self.columns == Some(cells.len())
    }

    /// Whether a line under a header only gives its columns' units, such as `,-,(stars)`.
    fn is_units(&self, line: &str) -> bool {
        let (Some(columns), Holding::Preamble, false) = (self.columns, self.holding, self.one_to_a_line) else {
            return false;
        };
        let is_unit = |cell: &&str| matches!(*cell, "" | "-" | "%") || cell.starts_with('(') && cell.ends_with(')');
        let cells = fields(line);
        cells.len() == columns && cells.iter().all(is_unit)
    }

    /// Whether a line is a number such as `7.2` right under a grid, and could not be the first row of another like it.
    fn is_rating(&self, line: &str) -> bool {
        let Some((whole, fraction)) = line.trim().split_once('.') else { return false };
        let is_under_a_grid = self.text.is_empty() && !self.one_to_a_line && self.blank_line + 1 < self.lines_seen;
        let is_number = whole.parse::<u16>().is_ok() && fraction.parse::<u64>().is_ok();
        self.grid_width != 0 && is_under_a_grid && is_number && line.trim().len() != self.grid_width
    }

    /// Whether words among one-line puzzles are set out as a heading. If not, they stand where a puzzle should.
    fn is_title(&self, line: &str) -> bool {
        let line = line.trim();
        let is_numbered = line.contains(char::is_alphabetic) && line.ends_with(|it: char| it.is_ascii_digit());
        let is_set_off = self.blank_line + 1 == self.lines_seen || line.ends_with([':', '=', '-', '*', ')']);
        let is_usual = self.title_line != 0 && self.title_line + 2 >= self.lines_seen;
        let is_label = ["solution", "answer", "puzzle"].iter().any(|label| label.eq_ignore_ascii_case(line));
        figures(line) < 12 && (is_numbered || is_label || is_set_off || is_usual)
    }

    fn drop_first_row(&mut self) {
        let lines = || self.text.split_inclusive('\n');
        let count = 1 + lines().take_while(|line| !matches!(Line::of(line), Line::Row(_))).count();
        let bytes: usize = lines().take(count).map(str::len).sum();
        self.text.drain(..bytes);
        self.first_line += count;
    }

    /// Hands over the first grid that is held, and takes any lines after it again.
    pub(super) fn emit_grid(&mut self, grid: Grid, records: &mut Vec<Record>) {
        self.grid_width = grid.width;
        let spacing = self.spacing;
        self.spacing = spacing.after(0);
        if grid.margin.rows == 0 && sheet::inner_size(grid.width).is_none() {
            return self.emit(records);
        }
        let row_of = |(index, line)| if let Line::Row(row) = Line::of(line) { Some((index, row)) } else { None };
        let (indices, rows): (Vec<usize>, Vec<_>) = self.text.lines().enumerate().filter_map(row_of).unzip();
        // Rows of uneven width go to the reader, which names the odd one.
        let top = grid.margin.rows.min(rows.len().saturating_sub(grid.width));
        let span = sheet::locate(&rows, spacing).map_or(top..top + grid.width, |window| window.rows);
        let Some(&last) = indices.get(span.end - 1).filter(|_| rows.len() == grid.rows) else {
            return self.emit(records);
        };
        let (held, lines_seen) = (std::mem::take(&mut self.text), self.lines_seen);
        // Margins become blank lines, so that the reader need not choose again.
        let margins = &indices[..span.start];
        for (index, line) in held.lines().enumerate().take(last + 1) {
            self.text.extend([if margins.binary_search(&index).is_ok() { "" } else { line }, "\n"]);
        }
        (self.line, self.spacing) = (self.first_line + indices[span.start], spacing.after(span.start));
        self.emit(records);
        for (number, line) in (self.first_line..).zip(held.lines()).skip(last + 1) {
            self.lines_seen = number;
            self.push_text(line, records);
        }
        self.lines_seen = lines_seen;
    }
}

/// Words that are no spoilt row.
fn is_only_words(line: &str) -> bool {
    !line.contains(FIELD_SEPARATORS) && figures(line) < 4
}

fn is_nearly_a_row(line: &str) -> bool {
    let fields = || line.split(FIELD_SEPARATORS);
    fields().count() > 2 && fields().filter(|field| !crate::text::line::is_field(field)).count() == 1
}

fn is_whole_small_grid(row: &[&str]) -> bool {
    let fits =
        |cell: &&str| matches!(cell.as_bytes(), [byte] if crate::text::line::digit(*byte).is_some_and(|it| it <= 4));
    size_of(row.len()).is_some()
        && row.iter().all(fits)
        && row.iter().filter(|cell| ("1"..="4").contains(cell)).count() > 2
}
