//! One row of a sheet, as an attempt or as totals.

use csv::StringRecord;

use super::Mistake;
use super::cells::{self, DecimalMark, bare, is_blank};
use super::header::{Field, Header};
use crate::evidence::{Attempt, Totals};

/// Nobody plays one level for a month, so a larger number is a timestamp or in another unit.
const MAX_SECONDS: f64 = 30.0 * 86_400.0;

/// Where each field stands, and how its times are written.
pub(super) struct Layout<'a> {
    pub(super) header: &'a Header,
    columns: Vec<(Field, usize)>,
    /// `None` when no time in the sheet shows it.
    pub(super) mark: Option<DecimalMark>,
    seconds_per_unit: f64,
    sums_seconds: bool,
    pub(super) is_totals: bool,
}

pub(super) struct Row<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) cells: &'a StringRecord,
    pub(super) line: u32,
}

impl<'a> Layout<'a> {
    pub(super) fn new(header: &'a Header) -> Self {
        use Field::{Attempts, Hints, Level, Moves, Pack, Player, Players, Score, Seconds, Wins, Won};
        let is_totals = header.is_totals();
        let fields: &[Field] = if is_totals {
            &[Level, Attempts, Wins, Seconds, Players, Pack]
        } else {
            &[Level, Player, Won, Seconds, Moves, Score, Hints, Pack]
        };
        let mut columns = Vec::new();
        for &field in fields {
            let column = if field == Wins { header.column(Wins).or(header.column(Won)) } else { header.column(field) };
            columns.extend(column.map(|column| (field, column)));
        }
        let (seconds_per_unit, sums_seconds) = (header.seconds_per_unit(), is_totals && header.sums_seconds());
        Self { header, columns, mark: None, seconds_per_unit, sums_seconds, is_totals }
    }

    fn column(&self, field: Field) -> Option<usize> {
        self.columns.iter().find(|(known, _)| *known == field).map(|(_, column)| *column)
    }
}

impl Row<'_> {
    /// Empty if the sheet has no such column.
    pub(super) fn text(&self, field: Field) -> &str {
        bare(self.layout.column(field).and_then(|column| self.cells.get(column)).unwrap_or_default())
    }

    pub(super) fn mistake(&self, field: Field, cause: &str, fix: &str) -> Mistake {
        let heading = self.layout.column(field).map_or("", |column| self.layout.header.cells[column].trim());
        let cause = match self.text(field) {
            "" => format!("the `{heading}` cell is empty"),
            cell => format!("`{cell:.40}` under `{heading}` {cause}"),
        };
        Mistake::new(self.line, cause, fix)
    }

    /// Whether the row is empty, a note, the header again, a line of units or a spreadsheet's totals.
    pub(super) fn holds_no_play(&self, is_first: bool) -> bool {
        let filled = || self.cells.iter().map(bare).filter(|cell| !cell.is_empty());
        let Some(first) = filled().next() else { return true };
        let has_no_figure = |cell: &str| !cell.contains(|it: char| it.is_ascii_digit());
        let level = self.text(Field::Level);
        let word = first.trim_end_matches(':').to_lowercase();
        let is_summary = ["total", "totals", "grand total", "sum", "average", "mean"].contains(&word.as_str())
            && (self.layout.is_totals || has_no_figure(level) || cells::verdict(self.text(Field::Won)).is_none());
        let has_no_result = is_blank(self.text(if self.layout.is_totals { Field::Attempts } else { Field::Won }));
        let is_note = has_no_result && (first.starts_with('#') || (filled().count() == 1 && first.contains(' ')));
        let is_heading = |(cell, heading): (&str, &str)| {
            bare(cell).trim_start_matches('\u{feff}').eq_ignore_ascii_case(bare(heading))
        };
        let is_header = self.cells.iter().zip(&self.layout.header.cells).all(is_heading);
        let is_units = is_first && filled().all(has_no_figure) && cells::verdict(self.text(Field::Won)).is_none();
        is_summary || is_note || is_header || is_units || first.starts_with("```")
    }

    pub(super) fn attempt(&self) -> Result<Attempt, Mistake> {
        let Some(won) = cells::verdict(self.text(Field::Won)) else {
            return Err(self.mistake(Field::Won, "says neither won nor lost", "write 1 for a win and 0 for a loss"));
        };
        let hints = self.whole(Field::Hints)?.unwrap_or(0);
        let (moves, score) = (self.whole(Field::Moves)?, self.whole(Field::Score)?);
        Ok(Attempt { won, seconds: self.seconds(1)?, moves, score, hints })
    }

    pub(super) fn totals(&self) -> Result<Totals, Mistake> {
        let attempts: u64 = self.whole(Field::Attempts)?.unwrap_or(0);
        let wins = match self.whole(Field::Wins)? {
            None if attempts > 0 => return Err(self.mistake(Field::Wins, "is no count", "write 0 if nobody won")),
            wins => wins.unwrap_or(0),
        };
        if wins > attempts {
            let cause = format!("is more than the {attempts} attempts");
            return Err(self.mistake(Field::Wins, &cause, "count every win among the attempts"));
        }
        let players = self.whole(Field::Players)?.unwrap_or(attempts);
        let mut totals = Totals { players, attempts, wins, ..Totals::default() };
        if let Some(seconds) = self.seconds(if self.layout.sums_seconds { attempts.max(1) } else { 1 })? {
            (totals.timed_wins, totals.log_seconds) = (wins, wins as f64 * seconds.ln());
        }
        Ok(totals)
    }

    fn whole<T: TryFrom<i64>>(&self, field: Field) -> Result<Option<T>, Mistake> {
        if is_blank(self.text(field)) {
            return Ok(None);
        }
        match cells::whole_number(self.text(field)).map(T::try_from) {
            Some(Ok(number)) => Ok(Some(number)),
            Some(Err(_)) => Err(self.mistake(field, "is out of range", "correct it, or leave the cell empty")),
            None => Err(self.mistake(field, "is not a whole number", "correct it, or leave the cell empty")),
        }
    }

    /// The time of one of so many attempts. A time of 0 is one that was not taken.
    fn seconds(&self, attempts: u64) -> Result<Option<f64>, Mistake> {
        let cell = self.text(Field::Seconds);
        if is_blank(cell) {
            return Ok(None);
        }
        let read = |mark| cells::seconds(cell, mark, self.layout.seconds_per_unit).map(|all| all / attempts as f64);
        let refuse = |cause, fix| Err(self.mistake(Field::Seconds, cause, fix));
        // Where commas part the cells, a point is a decimal point.
        let is_plain = self.layout.header.delimiter != b';' && !cell.contains(',');
        if self.layout.mark.is_none() && !is_plain && read(DecimalMark::Point) != read(DecimalMark::Comma) {
            return refuse("could have a decimal mark or a thousands mark", "save times with no thousands mark");
        }
        match read(self.layout.mark.unwrap_or(DecimalMark::Point)) {
            Some(0.0) => Ok(None),
            Some(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(Some(seconds)),
            Some(_) => refuse("is not the length of one attempt", "give seconds from 0 to 30 days' worth"),
            None => refuse("is not a time like the others", "write seconds, such as 65.5, or 1:05"),
        }
    }
}
