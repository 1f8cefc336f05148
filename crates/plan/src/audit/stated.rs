//! What a file states about one level, in the form that an audit judges.

use levelwright_engine::{Engine, EngineError, Fault, level_id};
use serde_json::Value;

use super::answer::{self, AsMoves};
use super::row::Check;
use crate::finding::BareFinding;
use crate::{FileLevel, MovesReading, Rule, StoredAnswer};

pub(super) struct Stated<'a> {
    pub(super) board: &'a Value,
    /// The shortest of its lines that win, in the game's own moves.
    pub(super) line: Option<Vec<String>>,
    /// The worst result of its moves and its stored answer.
    pub(super) answer: Option<Check>,
    /// Whether it stores an answer that is no line of moves, and that nobody has judged.
    pub(super) has_unread_answer: bool,
    /// What is wrong with those.
    pub(super) findings: Vec<BareFinding>,
}

impl<'a> Stated<'a> {
    /// A level that could not be read is bad input, like a board that the game refuses.
    pub(super) fn of(level: &'a FileLevel, engine: &dyn Engine) -> Result<Self, EngineError> {
        let board = level.board.as_ref().map_err(|cause| EngineError::new(Fault::Input, cause.clone()))?;
        Self::on(board, level, engine)
    }

    fn on(board: &'a Value, level: &FileLevel, engine: &dyn Engine) -> Result<Self, EngineError> {
        let mut stated = Self { board, line: None, answer: None, has_unread_answer: false, findings: Vec::new() };
        if let Some(moves) = &level.moves {
            stated.take_moves(moves.read(engine, board)?, engine)?;
        }
        match &level.answer {
            None => {}
            Some(StoredAnswer::Right) => stated.note(Check::Passed),
            Some(StoredAnswer::Wrong(cause)) => stated.refute_answer(cause),
            Some(StoredAnswer::Unchecked(written)) => match answer::as_moves(written, engine, board) {
                AsMoves::Wins(line) => stated.take_win(line),
                AsMoves::Fails(how) => stated.refute_answer(&format!("as a line of moves, it {how}")),
                AsMoves::Unreadable => {
                    stated.has_unread_answer = true;
                    stated.note(Check::Unknown);
                }
            },
        }
        Ok(stated)
    }

    fn take_moves(&mut self, reading: MovesReading, engine: &dyn Engine) -> Result<(), EngineError> {
        match reading {
            MovesReading::Line(line) => {
                let replay = engine.replay(self.board, &line)?;
                if replay.won() {
                    self.take_win(line);
                } else {
                    let message = format!("the given line {}", replay.explain(&line));
                    self.findings.push(BareFinding::new(Rule::ProofFailed, message, "correct the line or the board"));
                    self.note(Check::Failed);
                }
            }
            MovesReading::Ambiguous(lines) => {
                let [first, second] = lines.map(|line| line.join(" "));
                let message = format!("its moves win both as `{first:.80}` and as `{second:.80}`, so neither was used");
                let fix = "put spaces between the moves, or list them";
                self.findings.push(BareFinding::new(Rule::Unknown, message, fix));
                self.note(Check::Unknown);
            }
        }
        Ok(())
    }

    fn take_win(&mut self, line: Vec<String>) {
        self.note(Check::Passed);
        if self.line.as_ref().is_none_or(|known| line.len() < known.len()) {
            self.line = Some(line);
        }
    }

    fn refute_answer(&mut self, cause: &str) {
        let message = format!("its stored answer is wrong: {cause}");
        self.findings.push(BareFinding::new(Rule::ProofFailed, message, "correct the answer or the board"));
        self.note(Check::Failed);
    }

    fn note(&mut self, check: Check) {
        self.answer = self.answer.max(Some(check));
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

/// The shortest winning line that a file gives for this board, or what is wrong with one.
pub(crate) fn stored_line(
    engine: &dyn Engine,
    level: &FileLevel,
    board: &Value,
) -> Result<Option<Vec<String>>, BareFinding> {
    let stated = Stated::on(board, level, engine)?;
    match stated.findings.into_iter().next() {
        Some(finding) => Err(finding),
        None => Ok(stated.line),
    }
}
