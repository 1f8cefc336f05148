//! Finds the row that names the columns, and what each column holds.

use csv::{ReaderBuilder, StringRecord};

use super::{LOG_COLUMNS, Mistake};

const DELIMITERS: [u8; 4] = [b',', b'\t', b';', b'|'];
/// How many lines of titles and notes may stand above the header.
const MAX_LINES_ABOVE: usize = 50;
/// A longer line is no header.
const MAX_HEADER_BYTES: usize = 64 << 10;
const COLUMNS_WANTED: &str = "name the columns `player`, `level`, `won` and `seconds`; or, for totals, `level`, \
                              `attempts`, `wins` and `seconds`";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Level,
    Player,
    Won,
    Seconds,
    Moves,
    Score,
    Hints,
    Attempts,
    Wins,
    Players,
    Pack,
}

/// Each field's headings, with the best claim first.
const HEADINGS: [(Field, &str); 11] = [
    (Field::Level, "level levelid levelnumber levelnum levelno levelindex lvl stage puzzle puzzleid daily date id"),
    (Field::Player, "player playerid playername user userid userpseudoid username tester uid deviceid name"),
    (Field::Won, "won win success solved completed complete result outcome status"),
    (Field::Seconds, "seconds secs sec duration timetaken timespent solvetime playtime elapsed time"),
    (Field::Moves, "moves movecount movesused"),
    (Field::Score, "score points"),
    (Field::Hints, "hints hintsused hintcount"),
    (Field::Attempts, "attempts starts plays tries"),
    (Field::Wins, "wins completions completes successes solves"),
    (Field::Players, "players users uniqueplayers uniqueusers"),
    (Field::Pack, "pack packid world chapter episode"),
];
/// Words in a heading that say how its figures were summed up.
const SUMMARIES: [&str; 8] = ["total", "sum", "median", "mean", "average", "avg", "typical", "of"];

pub(super) struct Header {
    /// Where it starts in the text.
    pub(super) offset: usize,
    pub(super) line: u32,
    pub(super) delimiter: u8,
    pub(super) cells: StringRecord,
    headings: Vec<Heading>,
}

/// A heading, taken apart: `Median time (ms)` is `time`, in thousandths of a second.
struct Heading {
    name: String,
    seconds_per_unit: Option<f64>,
    is_a_sum: bool,
}

pub(super) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    reader.into_records().map_while(Result::ok)
}

pub(super) fn seconds_per(unit: &str) -> Option<f64> {
    match unit {
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "ms" | "msec" | "millis" | "milliseconds" => Some(0.001),
        "min" | "mins" | "minutes" => Some(60.0),
        _ => None,
    }
}

impl Heading {
    fn new(cell: &str) -> Self {
        let (mut spaced, mut follows_lower_case) = (String::new(), false);
        for letter in cell.chars() {
            if follows_lower_case && letter.is_uppercase() {
                spaced.push(' ');
            }
            follows_lower_case = letter.is_lowercase();
            spaced.extend(letter.to_lowercase());
        }
        let words = |text: &str| -> Vec<String> {
            text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
        };
        let all = words(&spaced);
        let seconds_per_unit = all.iter().rev().find_map(|word| seconds_per(word));
        let mut named = words(spaced.split(['(', '[']).next().unwrap_or_default());
        named.retain(|word| !SUMMARIES.contains(&word.as_str()));
        if named.len() > 1 {
            named.retain(|word| seconds_per(word).is_none() && word != "in");
        }
        let name = match named.concat() {
            name if name.is_empty() && seconds_per_unit.is_some() => "seconds".to_owned(),
            name if seconds_per(&name).is_some() => "seconds".to_owned(),
            name => name,
        };
        Self { name, seconds_per_unit, is_a_sum: all.iter().any(|word| word == "total" || word == "sum") }
    }
}

impl Header {
    /// The first line that names a level's column and says how attempts went.
    pub(super) fn find(text: &str) -> Result<Self, Mistake> {
        let (mut nearest, mut offset): (Option<Self>, usize) = (None, 0);
        for (line, row) in (1..).zip(text.split_inclusive('\n')).take(MAX_LINES_ABOVE + 1) {
            for delimiter in DELIMITERS {
                if row.len() > MAX_HEADER_BYTES {
                    break;
                }
                let Some(cells) = records(row, delimiter).next() else { continue };
                let headings = cells.iter().map(Heading::new).collect();
                let header = Self { offset, line, delimiter, cells, headings };
                if header.lacks().is_none() {
                    return header.refuse_twins();
                }
                if header.known_fields() > nearest.as_ref().map_or(0, Self::known_fields) {
                    nearest = Some(header);
                }
            }
            offset += row.len();
        }
        let Some(header) = nearest else {
            return Err(Mistake::new(1, "no row names the columns", format!("save it as CSV, and {COLUMNS_WANTED}")));
        };
        let found: Vec<String> = header.cells.iter().take(12).map(|cell| format!("`{:.40}`", cell.trim())).collect();
        let lacking = header.lacks().unwrap_or_default();
        let cause = format!("the header has no column `{lacking}`; it has {}", found.join(", "));
        Err(Mistake::new(header.line, cause, COLUMNS_WANTED))
    }

    fn lacks(&self) -> Option<&'static str> {
        if !self.has(Field::Level) {
            Some("level")
        } else if self.has(Field::Won) || self.is_totals() {
            None
        } else if self.has(Field::Attempts) {
            Some("wins")
        } else if self.has(Field::Wins) {
            Some("attempts")
        } else {
            Some("won")
        }
    }

    fn known_fields(&self) -> usize {
        HEADINGS.iter().filter(|(field, _)| self.has(*field)).count()
    }

    fn refuse_twins(self) -> Result<Self, Mistake> {
        for (field, _) in HEADINGS {
            if let [first, second, ..] = self.columns(field)[..] {
                let [first, second] = [first, second].map(|at| format!("{} (`{}`)", at + 1, self.cells[at].trim()));
                let cause = format!("columns {first} and {second} mean the same");
                return Err(Mistake::new(self.line, cause, "remove or rename one"));
            }
        }
        Ok(self)
    }

    /// The columns with the best claim to a field.
    fn columns(&self, field: Field) -> Vec<usize> {
        let names = HEADINGS.iter().filter(|(known, _)| *known == field).flat_map(|(_, names)| names.split(' '));
        for name in names {
            let columns: Vec<usize> = (0..self.headings.len()).filter(|&at| self.headings[at].name == name).collect();
            if !columns.is_empty() {
                return columns;
            }
        }
        Vec::new()
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns(field).first().copied()
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.column(field).is_some()
    }

    /// Only in a log of `play`. In other files, a column of that name gives the game's version.
    pub(super) fn version_column(&self) -> Option<usize> {
        let find = |name: &str| self.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name));
        if LOG_COLUMNS.into_iter().all(|name| find(name).is_some()) { find("version") } else { None }
    }

    pub(super) fn is_totals(&self) -> bool {
        let counts_wins = self.has(Field::Wins) || (self.has(Field::Won) && !self.has(Field::Player));
        self.has(Field::Attempts) && counts_wins
    }

    pub(super) fn seconds_per_unit(&self) -> f64 {
        self.column(Field::Seconds).and_then(|at| self.headings[at].seconds_per_unit).unwrap_or(1.0)
    }

    pub(super) fn names_the_unit(&self) -> bool {
        self.column(Field::Seconds).is_some_and(|at| self.headings[at].seconds_per_unit.is_some())
    }

    /// Whether the times of totals are summed over the attempts, and not those of one win.
    pub(super) fn sums_seconds(&self) -> bool {
        self.column(Field::Seconds).is_some_and(|at| self.headings[at].is_a_sum)
    }
}
