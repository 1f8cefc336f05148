//! `playtests/GAME.csv`: one row for each attempt. It is also where a tester's stars are kept.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use jiff::Timestamp;
use levelwright_engine::Play;
use levelwright_plan::decode;
use levelwright_tune::{LOG_COLUMNS, LOG_VERSION};

use super::lock;
use crate::folder::read_file;

const COLUMNS_NEEDED: usize = 7;
const MAX_BYTES: u64 = 256 << 20;
const LONGEST_NAME: usize = 40;

/// A tester's name, as the log spells it.
pub(super) struct Player(String);

impl Player {
    pub(super) fn new(typed: &str) -> Result<Self, String> {
        // In much of the world a spreadsheet starts a new cell at a semicolon.
        let name = typed.replace(char::is_control, " ").replace(';', ",");
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(format!("a name has 1 to {LONGEST_NAME} characters"));
        }
        // Whatever does not start with a letter may be taken for a formula, a number or a date.
        Ok(Self(if name.starts_with(char::is_alphabetic) { name } else { format!("'{name}") }))
    }

    /// A spreadsheet may have dropped the apostrophe.
    fn is(&self, logged: &str) -> bool {
        self.0.trim_start_matches('\'') == logged.trim_start_matches('\'')
    }
}

pub(super) struct Attempt<'a> {
    /// Chosen by the page, so that an attempt that it sends again is logged once.
    pub(super) token: &'a str,
    pub(super) player: &'a Player,
    pub(super) level: &'a str,
    pub(super) play: Play,
    /// Finer than those of `play`.
    pub(super) seconds: f64,
}

pub(super) struct Log {
    path: PathBuf,
    name: String,
    tokens: Mutex<HashSet<String>>,
}

/// The log as it is on disk, perhaps after a spreadsheet has saved it.
struct Sheet {
    text: String,
    delimiter: u8,
    /// In lower case.
    columns: Vec<String>,
    /// Where the header starts in `text`.
    start: usize,
}

impl Log {
    /// Fails now, and not after somebody has played, if the file is one that cannot be added to.
    pub(super) fn open(root: &Path, game: &str) -> Result<Self, String> {
        let name = format!("playtests/{game}.csv");
        let log = Self { path: root.join(&name), name, tokens: Mutex::default() };
        log.read()?;
        Ok(log)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// The row is on disk when this returns.
    pub(super) fn append(&self, attempt: &Attempt) -> Result<(), String> {
        let mut tokens = lock(&self.tokens);
        if tokens.contains(attempt.token) {
            return Ok(());
        }
        let failed = |error: io::Error| {
            format!("cannot write {}: {error}; close it in other programs, or free some space", self.name)
        };
        let sheet = self.read()?;
        let open = || {
            fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
            let file = File::options().append(true).read(true).create(true).open(&self.path)?;
            // Another `play` may have the same log.
            file.lock()?;
            Ok((file.metadata()?.len(), file))
        };
        let (length, mut file) = open().map_err(failed)?;
        // If another run has begun the file since it was read, it has our header.
        let has_header = sheet.start < sheet.text.len() || length > sheet.text.len() as u64 + 3;
        let row = sheet.row(attempt, has_header).map_err(failed)?;
        if let Err(error) = file.write_all(&row).and_then(|()| file.sync_data()) {
            let _ = file.set_len(length);
            return Err(failed(error));
        }
        tokens.insert(attempt.token.to_owned());
        Ok(())
    }

    /// The level's id and the result of each of a player's wins.
    pub(super) fn wins(&self, player: &Player) -> Result<Vec<(String, Play)>, String> {
        let sheet = self.read()?;
        let mut wins = Vec::new();
        for row in sheet.rows() {
            let number = |column| sheet.cell(&row, column).replace(',', ".").parse::<f64>().unwrap_or_default();
            if player.is(sheet.cell(&row, "player")) && number("won") == 1.0 {
                let play = Play::win().with_moves(number("moves") as u32).with_score(number("score") as i32);
                let play = play.with_time(number("seconds") as u32, number("hints") as u32);
                wins.push((sheet.cell(&row, "level").to_owned(), play));
            }
        }
        Ok(wins)
    }

    /// How often a player has lost each level, by its id.
    pub(super) fn losses(&self, player: &Player) -> Result<HashMap<String, u32>, String> {
        let (sheet, mut losses) = (self.read()?, HashMap::new());
        for row in sheet.rows() {
            if player.is(sheet.cell(&row, "player")) && sheet.cell(&row, "won") == "0" {
                *losses.entry(sheet.cell(&row, "level").to_owned()).or_default() += 1;
            }
        }
        Ok(losses)
    }

    fn read(&self) -> Result<Sheet, String> {
        let name = &self.name;
        let mut bytes = Vec::new();
        if self.path.exists() {
            bytes = read_file(&self.path, MAX_BYTES).map_err(|cause| format!("cannot read {name}: {cause}"))?;
        }
        let (Ok(_), Ok(text)) = (str::from_utf8(&bytes), decode(&bytes)) else {
            return Err(format!("{name} is not UTF-8 text; save it as \"CSV UTF-8\", or move it away"));
        };
        let Some(sheet) = Sheet::new(text) else {
            let needed = LOG_COLUMNS[..COLUMNS_NEEDED].join(",");
            return Err(format!("{name} has no header with the columns {needed}; restore it, or move the file away"));
        };
        for row in sheet.rows() {
            if let Ok(version) = sheet.cell(&row, "version").parse::<u32>()
                && version > LOG_VERSION
            {
                return Err(format!("{name} has rows of version {version}; upgrade Levelwright, or move it away"));
            }
        }
        Ok(sheet)
    }
}

impl Sheet {
    /// `None` if there is text, and no header in it.
    fn new(text: String) -> Option<Self> {
        if text.trim().is_empty() {
            return Some(Self {
                start: text.len(),
                text,
                delimiter: b',',
                columns: LOG_COLUMNS.map(String::from).into(),
            });
        }
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            for delimiter in *b",;\t" {
                let header = reader(line, delimiter).into_records().next().and_then(Result::ok).unwrap_or_default();
                let columns: Vec<String> = header.iter().map(str::to_lowercase).collect();
                if LOG_COLUMNS[..COLUMNS_NEEDED].iter().all(|needed| columns.iter().any(|column| column == needed)) {
                    return Some(Self { text, delimiter, columns, start });
                }
            }
            start += line.len();
        }
        None
    }

    fn rows(&self) -> impl Iterator<Item = csv::StringRecord> {
        reader(&self.text[self.start..], self.delimiter).into_records().skip(1).flatten()
    }

    fn cell<'a>(&self, row: &'a csv::StringRecord, column: &str) -> &'a str {
        self.columns.iter().position(|known| known == column).and_then(|at| row.get(at)).unwrap_or_default()
    }

    /// What to add to the file for an attempt, in the file's own columns.
    fn row(&self, attempt: &Attempt, has_header: bool) -> io::Result<Vec<u8>> {
        let is_mid_line = !self.text.is_empty() && !self.text.ends_with('\n');
        let start = if is_mid_line { b"\n".to_vec() } else { Vec::new() };
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(start);
        if !has_header {
            writer.write_record(&self.columns)?;
        }
        writer.write_record(self.columns.iter().map(|column| match column.as_str() {
            "player" => attempt.player.0.clone(),
            "level" => attempt.level.to_owned(),
            "won" => u8::from(attempt.play.won).to_string(),
            // A file with semicolons is from where the decimal sign is a comma.
            "seconds" if self.delimiter == b';' => format!("{:.1}", attempt.seconds).replace('.', ","),
            "seconds" => format!("{:.1}", attempt.seconds),
            "moves" => attempt.play.moves.to_string(),
            "score" => attempt.play.score.to_string(),
            "hints" => attempt.play.hints.to_string(),
            "finished" => format!("{:.0}", Timestamp::now()),
            "version" => LOG_VERSION.to_string(),
            _ => String::new(),
        }))?;
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes())
}
