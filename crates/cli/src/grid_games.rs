//! Where the pipeline's commands meet grid puzzles: their files in an audit, and their pictures in the report.

use std::io::Cursor;

use levelwright_engine::Engine;
use levelwright_formats::Import;
use levelwright_grid::Puzzle;
use levelwright_plan::{AuditLevel, read_audit_file};
use levelwright_render::{Options, Scene};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::puzzle::source::{Answers, Batches};
use crate::terminal::{self, note, printable};

/// Whether this engine's boards are puzzle documents.
pub(crate) fn is_grid_engine(engine: &dyn Engine) -> bool {
    engine.about().board_format == Some(levelwright_games::GRID_PUZZLE)
}

pub(crate) fn scene(board: &Value) -> Option<Scene> {
    let mut options = Options::default();
    options.fog = false;
    Some(Scene::new(&Puzzle::deserialize(board).ok()?, &options))
}

/// The levels of any file that `puzzle solve` reads, or of an audit file, whose boards may be text in any such format.
pub(crate) fn read_levels(path: &str, text: &str) -> Result<Vec<AuditLevel>, Failure> {
    let board = |import: Import, line: u32| {
        import.warnings.iter().for_each(|warning| note(printable(&format!("warning: {path}, line {line}: {warning}"))));
        json!(import.puzzle)
    };
    let finding = match read_audit_file(path, text) {
        Ok(mut levels) => {
            for level in &mut levels {
                let Some(import) = level.board.as_str().map(levelwright_formats::read) else { continue };
                let import = import
                    .map_err(|error| Failure::input(format!("{path}, the board on line {}: {error}", level.line)))?;
                level.board = board(import, level.line);
            }
            return Ok(levels);
        }
        Err(finding) => *finding,
    };
    let refusal = Failure::rendered(2, terminal::findings(&[finding], |_| None));
    if text.contains("\"board\"") {
        return Err(refusal);
    }
    let batches: Result<Vec<_>, _> = Batches::of(Cursor::new(text.to_owned()), Answers::Kept).collect();
    let records = batches.map_err(|error| Failure::input(format!("cannot read {path}: {error}")))?.concat();
    if records.is_empty() {
        return Err(refusal);
    }
    let level = |record: &levelwright_formats::Record| {
        let import = record.read().map_err(|error| Failure::input(format!("{path}: {error}")))?;
        Ok(AuditLevel::new(board(import, record.line() as u32), record.line() as u32))
    };
    records.iter().map(level).collect()
}
