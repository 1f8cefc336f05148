//! Which level a cell names.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::cells::whole_number;
use crate::Outline;

/// The id that each level number stood for when a file was recorded. Other numbers mean what they do today.
pub type Numbering = BTreeMap<u32, String>;

/// What a cell of the level's column turned out to be.
#[derive(Clone, Copy)]
pub(super) enum Named {
    ByNumber(usize),
    ByIdOrDate(usize),
    /// A level that the game does not have, or no longer has.
    Stranger,
}

pub(super) struct Index<'a> {
    ids: HashMap<&'a str, usize>,
    dates: HashMap<Date, usize>,
    numbering: &'a Numbering,
    pub(super) level_count: usize,
}

impl<'a> Index<'a> {
    pub(super) fn new(outline: &'a Outline, numbering: &'a Numbering) -> Self {
        let (mut ids, mut dates) = (HashMap::new(), HashMap::new());
        for (index, level) in outline.levels.iter().enumerate() {
            ids.entry(level.id.as_str()).or_insert(index);
            if let Some(date) = level.date {
                dates.insert(date, index);
            }
        }
        Self { level_count: outline.levels.len() - dates.len(), ids, dates, numbering }
    }

    /// An `Err` is the cause and the fix.
    pub(super) fn find(&self, cell: &str) -> Result<Named, (&'static str, &'static str)> {
        let cell = cell.to_lowercase();
        if let Some(&index) = self.ids.get(cell.as_str()) {
            return Ok(Named::ByIdOrDate(index));
        }
        // An id can look like a number, as 0e12345678901234 does.
        if cell.len() == 16 && cell.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Ok(Named::Stranger);
        }
        let word = ["level", "lvl", "daily", "stage", "l"].into_iter().find_map(|word| cell.strip_prefix(word));
        let cell = word.unwrap_or(&cell).trim_start_matches([' ', '_', '#']);
        let cell = if word.is_some() { cell.trim_start_matches('-') } else { cell };
        let day = cell.split([' ', 't']).next().unwrap_or(cell);
        let parts: Vec<i16> = day.split(['-', '/', '.']).map_while(|part| part.parse().ok()).collect();
        match parts[..] {
            [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => {
                let index = Date::new(year, month as i8, day as i8).ok().and_then(|date| self.dates.get(&date));
                return Ok(index.map_or(Named::Stranger, |&index| Named::ByIdOrDate(index)));
            }
            [_, _, _] => return Err(("is not a date that can be read one way", "write dates as 2027-01-31")),
            _ => {}
        }
        let Some(number) = whole_number(cell).and_then(|number| u32::try_from(number).ok()) else {
            return Ok(Named::Stranger);
        };
        if number == 0 {
            return Err(("is no level, as levels count from 1", "add 1 to every level number"));
        }
        Ok(match self.numbering.get(&number) {
            Some(id) => self.ids.get(id.as_str()).map_or(Named::Stranger, |&index| Named::ByNumber(index)),
            None if number as usize <= self.level_count => Named::ByNumber(number as usize - 1),
            None => Named::Stranger,
        })
    }
}
