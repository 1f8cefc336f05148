//! Reads attempts and totals from CSV and TSV, as games log them and spreadsheets save them.

mod cells;
mod header;
mod levels;
mod row;
mod sense;

use std::collections::BTreeSet;

use csv::StringRecord;

use self::header::{Field, Header, records};
pub use self::levels::Numbering;
use self::levels::{Index, Named};
use self::row::{Layout, Row};
use self::sense::Sense;
use crate::{Evidence, Outline};

/// The columns of the log that `play` writes.
pub const LOG_COLUMNS: [&str; 9] =
    ["player", "level", "won", "seconds", "moves", "score", "hints", "finished", "version"];
/// The version of its rows.
pub const LOG_VERSION: u32 = 1;
const MAX_ROWS: usize = 2_000_000;

/// Why a file cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    /// From 1.
    pub line: u32,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: String,
}

impl Mistake {
    fn new(line: u32, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), fix: fix.into() }
    }
}

/// What one file held.
#[derive(Debug, Default)]
pub struct Reading {
    /// Whether its rows are totals, and not single attempts.
    pub is_totals: bool,
    /// The rows that were taken.
    pub rows: usize,
    /// Whether any of them names its level by a number, which changes when levels move.
    pub has_numbers: bool,
    /// What was left out or is missing, in sentences.
    pub notes: Vec<String>,
}

impl Evidence {
    /// Adds one file's rows. Lines in `text` end in `\n`.
    pub fn read(&mut self, text: &str, outline: &Outline, numbering: &Numbering) -> Result<Reading, Mistake> {
        let header = Header::find(text)?;
        let body = &text[header.offset..];
        if body.bytes().filter(|&byte| byte == b'\n').count() > MAX_ROWS + 1 {
            let fix = "take a sample of the players, or export totals";
            return Err(Mistake::new(1, format!("the file is over the limit of {MAX_ROWS} rows"), fix));
        }
        let mut layout = Layout::new(&header);
        let shown_mark = |cells| cells::mark_of(Row { layout: &layout, cells: &cells, line: 0 }.text(Field::Seconds));
        layout.mark = records(body, header.delimiter).skip(1).find_map(shown_mark);

        let version_column = header.version_column();
        let index = Index::new(outline, numbering);
        let mut reading = Reading { is_totals: layout.is_totals, ..Reading::default() };
        let (mut strangers, mut sense) = (Strangers::default(), Sense::default());
        let start_of = |cells: &StringRecord| cells.position().map_or(0, |position| position.byte() as usize);
        let (mut rows, mut next_line) = (records(body, header.delimiter).peekable(), header.line);
        while let Some(cells) = rows.next() {
            let written = &body[start_of(&cells)..rows.peek().map_or(body.len(), start_of)];
            let line = next_line + (written.len() - written.trim_start_matches('\n').len()) as u32;
            next_line += written.matches('\n').count() as u32;
            let row = Row { layout: &layout, cells: &cells, line };
            if row.holds_no_play(reading.rows + strangers.rows == 0) {
                continue;
            }
            refuse_newer_row(&row, version_column)?;
            refuse_broken_row(&row, written)?;
            let level = match index.find(row.text(Field::Level)) {
                Ok(Named::ByIdOrDate(level)) => level,
                Ok(Named::ByNumber(level)) => {
                    reading.has_numbers = true;
                    sense.note_number(level, &row)?;
                    level
                }
                Ok(Named::Stranger) => {
                    strangers.add(&row);
                    continue;
                }
                Err((cause, fix)) => return Err(row.mistake(Field::Level, cause, fix)),
            };
            if layout.is_totals {
                self.add_totals(level, row.totals()?);
            } else {
                let name = Some(row.text(Field::Player)).filter(|name| !name.is_empty());
                let attempt = row.attempt()?;
                // A time such as 1:05:00 names its own unit.
                sense.note_time(if row.text(Field::Seconds).parse::<f64>().is_ok() { attempt.seconds } else { None });
                self.add_attempt(name, level, attempt);
            }
            reading.rows += 1;
        }
        sense.check_unit(&header)?;
        reading.notes.extend(strangers.note(reading.rows, index.level_count)?);
        if !layout.is_totals && !header.has(Field::Player) {
            reading.notes.push("there is no `player` column, so each row counts as another player".to_owned());
        }
        if !header.has(Field::Seconds) {
            reading.notes.push("there is no `seconds` column, so it gives no times".to_owned());
        }
        Ok(reading)
    }
}

fn refuse_newer_row(row: &Row, version_column: Option<usize>) -> Result<(), Mistake> {
    if let Some(cell) = version_column.and_then(|column| row.cells.get(column))
        && let Ok(version) = cell.trim().parse::<u32>()
        && version > LOG_VERSION
    {
        return Err(Mistake::new(row.line, format!("the row is of version {version}"), "upgrade Levelwright"));
    }
    Ok(())
}

fn refuse_broken_row(row: &Row, written: &str) -> Result<(), Mistake> {
    if written.trim_matches('\n').contains('\n') && written.matches('"').count() % 2 == 1 {
        let cause = "a quote in this row is not closed, so the rows below it cannot be told apart";
        return Err(Mistake::new(row.line, cause, "close the quote, or remove it"));
    }
    let header = &row.layout.header;
    if row.cells.iter().skip(header.cells.len()).any(|cell| !cell.trim().is_empty()) {
        let cause = format!("the row has {} cells and the header has {}", row.cells.len(), header.cells.len());
        let fix = format!("put quotes round a cell that holds {:?}", char::from(header.delimiter));
        return Err(Mistake::new(row.line, cause, fix));
    }
    if row.text(Field::Level).is_empty() {
        return Err(row.mistake(Field::Level, "", "give every row its level's number, id or date"));
    }
    Ok(())
}

/// Rows about levels that the game does not have. A log outlives the levels that were since replaced.
#[derive(Default)]
struct Strangers {
    rows: usize,
    first_line: u32,
    examples: BTreeSet<String>,
}

impl Strangers {
    fn add(&mut self, row: &Row) {
        if self.rows == 0 {
            self.first_line = row.line;
        }
        self.rows += 1;
        if self.examples.len() < 3 {
            self.examples.insert(format!("`{:.40}`", row.text(Field::Level)));
        }
    }

    /// An `Err` if there was no other row.
    fn note(self, rows_taken: usize, level_count: usize) -> Result<Option<String>, Mistake> {
        let Self { rows, first_line, examples } = self;
        let examples = Vec::from_iter(examples).join(", ");
        if rows == 0 {
            return Ok(None);
        }
        if rows_taken == 0 {
            let fix = format!("name each level by its id, its date or its number from 1 to {level_count}");
            return Err(Mistake::new(
                first_line,
                format!("no row names a level of this game: it has no {examples}"),
                fix,
            ));
        }
        let rows = levelwright_engine::counted(rows, "row");
        Ok(Some(format!("left out {rows}, from line {first_line}, for levels that the game lacks, such as {examples}")))
    }
}
