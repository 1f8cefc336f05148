//! What a file states about one level, in the form that an audit judges.

use levelwright_engine::{Engine, EngineError, Fault, level_id};
use serde_json::Value;

use crate::finding::BareFinding;
use crate::{FileLevel, MovesReading, Rule, StoredAnswer};

pub(super) struct Stated<'a> {
    pub(super) board: &'a Value,
    /// The line that is meant to win, in the game's own moves.
    pub(super) line: Option<Vec<String>>,
    /// What is wrong with its answer, or with how its moves are written.
    pub(super) findings: Vec<BareFinding>,
}

impl<'a> Stated<'a> {
    /// A level that could not be read is bad input, like a board that the game refuses.
    pub(super) fn of(level: &'a FileLevel, engine: &dyn Engine) -> Result<Self, EngineError> {
        let board = level.board.as_ref().map_err(|cause| EngineError::new(Fault::Input, cause.clone()))?;
        let mut findings = Vec::new();
        if let Some(StoredAnswer::Wrong(cause)) = &level.answer {
            let message = format!("its stored answer is wrong: {cause}");
            findings.push(BareFinding::new(Rule::ProofFailed, message, "correct the answer or the board"));
        }
        let line = match level.moves.as_ref().map(|moves| moves.read(engine, board)).transpose()? {
            None => None,
            Some(MovesReading::Line(line)) => Some(line),
            Some(MovesReading::Ambiguous(lines)) => {
                let [first, second] = lines.map(|line| line.join(" "));
                let message = format!("its moves win both as `{first:.80}` and as `{second:.80}`, so neither was used");
                findings.push(BareFinding::new(Rule::Unknown, message, "put spaces between the moves, or list them"));
                None
            }
        };
        Ok(Self { board, line, findings })
    }
}

impl FileLevel {
    /// What a baseline knows a level by when the game does not take its board.
    pub(super) fn id_as_written(&self) -> String {
        match &self.board {
            Ok(board) => level_id(board),
            Err(cause) => level_id(&cause.as_str().into()),
        }
    }
}
