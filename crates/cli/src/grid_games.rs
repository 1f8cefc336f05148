//! Where the pipeline's commands meet grid puzzles: their files in an audit, and their pictures in the report.

use std::io::Cursor;

use levelwright_engine::Engine;
use levelwright_formats::{Import, Outside};
use levelwright_grid::Puzzle;
use levelwright_plan::{FileLevel, Finding, Layout, LevelChoices, LevelFile, LevelReader, Rule, StoredAnswer};
use levelwright_render::{Options, Scene};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::puzzle::source::{Answers, Batches};
use crate::terminal::{note, printable};

/// What collections of Sudoku call a board.
const BOARD_SYNONYMS: [&str; 4] = ["puzzle", "quiz", "quizzes", "question"];

/// Whether this engine's boards are puzzle documents.
pub(crate) fn is_grid_engine(engine: &dyn Engine) -> bool {
    engine.about().board_format == Some(levelwright_games::GRID_PUZZLE)
}

pub(crate) fn scene(board: &Value) -> Option<Scene> {
    let mut options = Options::default();
    options.fog = false;
    Some(Scene::new(&Puzzle::deserialize(board).ok()?, &options))
}

/// A file's levels in one way of reading it, and the warnings that go with that.
struct Reading {
    file: LevelFile,
    warnings: Vec<String>,
}

impl Reading {
    fn new(levels: Vec<(FileLevel, Vec<String>)>, unused: Vec<String>, layout: Layout) -> Self {
        let mut warnings = Vec::new();
        for (level, own) in &levels {
            warnings.extend(own.iter().map(|warning| format!("line {}: {warning}", level.line)));
        }
        let levels = levels.into_iter().map(|(level, _)| level).collect();
        Self { file: LevelFile { levels, unused, layout }, warnings }
    }

    fn readable(&self) -> usize {
        self.file.levels.iter().filter(|level| level.board.is_ok()).count()
    }

    /// Whether this reading of a file as levels says more than its reading as `puzzles`. It knows names and columns,
    /// but would take the rows of one grid for as many boards.
    fn beats(&self, puzzles: &Self) -> bool {
        let (readable, rival) = (self.readable(), puzzles.readable());
        match self.file.layout {
            // Without the header, a row whose puzzle is spoilt is read for its solution.
            Layout::Sheet => readable >= rival || readable > 0 && self.file.levels.len() >= rival,
            Layout::Keyed => readable >= rival,
            Layout::Bare => readable > rival && (rival == 0 || rival < puzzles.file.levels.len()),
            Layout::Text => false,
        }
    }
}

/// The levels of any file that `puzzle solve` reads, or of a file of levels whose boards are in any such format.
pub(crate) fn read_levels(
    reader: LevelReader,
    text: &str,
    outside: Option<Outside>,
) -> Result<LevelFile, Box<Finding>> {
    let reader = LevelReader { board_synonyms: &BOARD_SYNONYMS, ..reader };
    let is_told = *reader.choices != LevelChoices::default() || text.contains("\"board\"");
    let as_levels = match reader.read(text) {
        Ok(file) if file.layout == Layout::Text => None,
        Ok(LevelFile { levels, unused, layout }) => {
            let levels = levels.into_par_iter().map(|level| with_puzzle(level, outside)).collect();
            Some(Ok(Reading::new(levels, unused, layout)))
        }
        Err(finding) => Some(Err(finding)),
    };
    let reading = match as_levels {
        Some(reading) if is_told => reading?,
        as_levels => match (as_levels, read_puzzles(reader.path, text, outside)) {
            (Some(Ok(levels)), Ok(puzzles)) if levels.beats(&puzzles) => levels,
            (Some(Err(finding)), Ok(puzzles)) if puzzles.readable() == 0 && text.contains('[') => return Err(finding),
            (Some(levels), Err(_)) => levels?,
            (_, puzzles) => puzzles?,
        },
    };
    for warning in &reading.warnings {
        note(printable(&format!("warning: {}, {warning}", reader.path)));
    }
    reading.file.unless_unreadable(reader.path)
}

fn read_puzzles(path: &str, text: &str, outside: Option<Outside>) -> Result<Reading, Box<Finding>> {
    let mut levels = Vec::new();
    for batch in Batches::of(Cursor::new(text.to_owned()), Answers::Kept) {
        let records =
            batch.map_err(|error| Finding::new(Rule::LevelsConfig, path, error.to_string(), "check the file"))?;
        levels.par_extend(records.par_iter().map(|record| match record.read_with(outside) {
            Ok(import) => imported(FileLevel::new(record.line() as u32, Ok(Value::Null)), &import),
            Err(error) => (FileLevel::new(error.line.unwrap_or(record.line()) as u32, Err(error.message)), Vec::new()),
        }));
    }
    Ok(Reading::new(levels, Vec::new(), Layout::Text))
}

/// A level whose board is in any known format, with that board as a puzzle document.
fn with_puzzle(mut level: FileLevel, outside: Option<Outside>) -> (FileLevel, Vec<String>) {
    let text = match &level.board {
        Err(_) => return (level, Vec::new()),
        Ok(Value::String(text)) => text.clone(),
        Ok(rows @ Value::Array(_)) => json!({ "board": rows }).to_string(),
        Ok(board) => board.to_string(),
    };
    match levelwright_formats::read_with(&text, outside) {
        Ok(import) => imported(level, &import),
        // The game says what is wrong with a document of ours.
        Err(_)
            if level.board.as_ref().is_ok_and(|board| board.get("size").is_some() && board.get("grid").is_none()) =>
        {
            (level, Vec::new())
        }
        Err(error) => {
            level.board = Err(error.message);
            (level, Vec::new())
        }
    }
}

fn imported(mut level: FileLevel, import: &Import) -> (FileLevel, Vec<String>) {
    let mut warnings = import.warnings_besides_the_answer();
    let digits = match &level.answer {
        Some(StoredAnswer::Unchecked(grid)) => import
            .read_answer(grid)
            .inspect_err(|error| warnings.push(format!("its answer was not checked: {error}")))
            .ok(),
        _ => import.answer.clone(),
    };
    if let Some(digits) = digits {
        level.answer = Some(match import.puzzle.check(&digits).first() {
            Some(violation) => StoredAnswer::Wrong(violation.to_string()),
            None if digits.contains(&0) => StoredAnswer::Unchecked(json!(digits)),
            None => StoredAnswer::Right,
        });
    }
    let metadata = &import.puzzle.metadata;
    for (field, words) in [(&mut level.name, &metadata.title), (&mut level.author, &metadata.author)] {
        if field.is_none() && !words.is_empty() {
            *field = Some(words.clone());
        }
    }
    level.board = Ok(json!(import.puzzle));
    (level, warnings)
}
