//! Whole columns whose cells can each be read, and that do not mean what they seem to.

use std::collections::HashMap;

use super::Mistake;
use super::header::{Field, Header};
use super::row::Row;

/// Few levels take an hour, and most take longer than so many milliseconds.
const UNLIKELY_SECONDS: f64 = 3600.0;

#[derive(Default)]
pub(super) struct Sense {
    /// The pack that each numbered level was first seen in.
    packs: HashMap<usize, String>,
    times: usize,
    unlikely_times: usize,
}

impl Sense {
    /// Refuses numbers that start again in each pack.
    pub(super) fn note_number(&mut self, level: usize, row: &Row) -> Result<(), Mistake> {
        let pack = row.text(Field::Pack);
        if pack.is_empty() || self.packs.entry(level).or_insert_with(|| pack.to_owned()).eq_ignore_ascii_case(pack) {
            return Ok(());
        }
        Err(row.mistake(
            Field::Level,
            "is also a level of another pack",
            "count levels from 1 across all packs, or give ids",
        ))
    }

    pub(super) fn note_time(&mut self, seconds: Option<f64>) {
        if let Some(seconds) = seconds {
            self.times += 1;
            self.unlikely_times += usize::from(seconds > UNLIKELY_SECONDS);
        }
    }

    pub(super) fn check_unit(&self, header: &Header) -> Result<(), Mistake> {
        if header.names_the_unit() || 2 * self.unlikely_times <= self.times {
            return Ok(());
        }
        let cause = "most times would be over an hour, and their heading names no unit";
        Err(Mistake::new(header.line, cause, "name the column `duration_ms` or `seconds`"))
    }
}
