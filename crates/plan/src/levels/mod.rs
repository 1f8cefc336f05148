//! The one reader of files of levels that were made elsewhere: JSON, sheets and text.

mod fields;
mod json;
mod list;
mod moves;
mod parser;
mod patience;
mod sheet;
mod text;

use levelwright_engine::Engine;
use serde_json::Value;

pub use self::moves::{MovesReading, WrittenMoves};
pub(crate) use self::patience::{FAILURES_BORNE, Patience};
use crate::{Finding, Rule};

/// The most keys and values in a file of levels, or cells in a sheet, or lines in a text.
pub(crate) const MAX_FILE_VALUES: usize = 3_000_000;
/// The most levels in a file. An empty one takes two bytes to write, and hundreds to hold.
const MAX_LEVELS: usize = 500_000;

/// What the user says about a file. Each of the last four is a key or a column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelChoices {
    /// A pointer to the list in a JSON file, in which `*` stands for every key or position.
    pub levels_at: Option<String>,
    /// Where the board is.
    pub board: Option<String>,
    /// Where the stated par is.
    pub par: Option<String>,
    /// Where the winning line is.
    pub moves: Option<String>,
    /// Where the name is.
    pub name: Option<String>,
}

/// How to read a file of levels.
pub struct LevelReader<'a> {
    /// The file, for findings to name. Its extension settles what its content does not.
    pub path: &'a str,
    /// The user's choices.
    pub choices: &'a LevelChoices,
    /// The game, which turns text into boards.
    pub engine: &'a dyn Engine,
    /// Keys and columns that mean `board` in this game's files.
    pub board_synonyms: &'a [&'a str],
}

/// The levels of a file.
#[derive(Clone, Debug)]
pub struct LevelFile {
    /// Every level in the order of the file, readable or not.
    pub levels: Vec<FileLevel>,
    /// The keys or columns that levels have and that were not used, in the order in which they were met.
    pub unused: Vec<String>,
    /// How the boards were found.
    pub layout: Layout,
}

/// How a file sets out its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Under a key of each JSON item.
    Keyed,
    /// Each JSON item is a board.
    Bare,
    /// In a column.
    Sheet,
    /// As blocks of text.
    Text,
}

/// A level as its file gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileLevel {
    /// Its line in the file.
    pub line: u32,
    /// What its makers call it.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The board, in the game's own shape, or why this one level cannot be read.
    pub board: Result<Value, String>,
    /// The par that it claims.
    pub par: Option<u32>,
    /// What it gives as its `solution` or `answer`.
    pub answer: Option<StoredAnswer>,
    /// A line that is meant to win.
    pub moves: Option<WrittenMoves>,
}

/// A level's stored answer. Only one who knows the game can judge it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoredAnswer {
    /// As it is written.
    Unchecked(Value),
    /// It solves the board.
    Right,
    /// It does not, for this reason.
    Wrong(String),
}

impl FileLevel {
    /// A board that claims nothing.
    pub fn new(line: u32, board: Result<Value, String>) -> Self {
        Self { line, name: None, author: None, board, par: None, answer: None, moves: None }
    }
}

impl LevelFile {
    /// Refuses a file in which no level at all can be read.
    pub fn unless_unreadable(self, path: &str) -> Result<Self, Box<Finding>> {
        let fix = "write each level as {\"board\": …}, or say where the boards are with `--levels-at` and `--board`";
        let (line, cause) = match self.levels.first() {
            None => (1, "the file holds no levels".to_owned()),
            Some(FileLevel { line, board: Err(cause), .. }) if self.levels.iter().all(|it| it.board.is_err()) => {
                (*line, format!("level 1: {cause}"))
            }
            Some(_) => return Ok(self),
        };
        Err(Box::new(Finding::new(Rule::LevelsConfig, path, cause, fix).on_line(Some(line))))
    }
}

impl LevelReader<'_> {
    /// Reads the levels in `text`, whose lines end in `\n`. An `Err` is a fault of the whole file, or of the game.
    pub fn read(&self, text: &str) -> Result<LevelFile, Box<Finding>> {
        let data = json::without_words(text);
        let file = match json::values(&data) {
            Ok(values) if !values.is_empty() => self.read_json(&data, values),
            Err(error) if self.is_meant_as_json(text) => Err(self.mistake(error.line, error.cause, error.fix)),
            _ if self.choices.levels_at.is_some() => {
                Err(self.mistake(1, "the file is not JSON".to_owned(), "leave out `--levels-at`".to_owned()))
            }
            _ => match self.find_header(text)? {
                Some(header) => self.read_sheet(text, &header),
                None => self.read_text(text),
            },
        };
        file?.unless_unreadable(self.path)
    }

    fn is_meant_as_json(&self, text: &str) -> bool {
        let start = text.trim_start();
        let opens_a_list = start.strip_prefix('[').is_some_and(|rest| {
            rest.trim_start().starts_with(|it: char| matches!(it, '{' | '[' | '"') || it.is_ascii_digit())
        });
        self.has_extension(&["json", "jsonl", "ndjson"])
            || start.starts_with('{')
            || opens_a_list
            || text.contains("{\"board\"")
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        let extension = self.path.rsplit_once('.').map_or("", |(_, extension)| extension);
        extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }

    fn mistake(&self, line: u32, cause: String, fix: String) -> Box<Finding> {
        Box::new(Finding::new(Rule::LevelsConfig, self.path, cause, fix).on_line(Some(line)))
    }

    fn check_limit(&self, count: usize, limit: usize, what: &str) -> Result<(), Box<Finding>> {
        if count <= limit {
            return Ok(());
        }
        let fix = "check that it is the right file, or split it up".to_owned();
        Err(self.mistake(1, format!("the file is over the limit of {limit} {what}"), fix))
    }
}
