//! An engine that keeps its costly answers on a shelf. Replays are never kept: the game stays the judge.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use levelwright_engine::{
    About, Answer, Bot, Engine, EngineError, Fault, Guide, Limits, Probe, Proof, Question, Recipe, Replay, Request,
    Scene, Search, Simpler, Survey, SurveyRequest, Trial, Verdict, Wins, WonPositions,
};
use levelwright_plan::RulesOrigin;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::shelf::Shelf;
use crate::forward::forward_unkept;

pub(super) struct CachedEngine {
    engine: Arc<dyn Engine>,
    shelf: Shelf,
    origin: RulesOrigin,
    /// After a restart, the caller is testing the game itself.
    was_restarted: AtomicBool,
}

impl CachedEngine {
    pub(super) fn new(engine: Arc<dyn Engine>, shelf: Shelf, origin: RulesOrigin) -> Self {
        Self { engine, shelf, origin, was_restarted: AtomicBool::new(false) }
    }

    /// The kept answer to `question`, if it `holds`; or else a new one, which is kept.
    fn recall<T: Serialize + DeserializeOwned>(
        &self,
        question: &str,
        holds: impl FnOnce(&T) -> Result<bool, EngineError>,
        ask: impl FnOnce() -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let key = self.shelf.key(question);
        if let Some(kept) = self.shelf.get(key)
            && holds(&kept)?
        {
            return Ok(kept);
        }
        let answer = ask()?;
        self.shelf.put(key, &answer);
        Ok(answer)
    }

    /// A board cannot be replayed to see whether it still holds, so boards are kept only where the key covers all the rules.
    fn keeps_boards(&self) -> bool {
        self.origin != RulesOrigin::CommandOnly && !self.was_restarted.load(Ordering::Relaxed)
    }

    /// A command may read files that its key does not cover. A line that such an edit has broken is a miss, and not a
    /// fault of the search.
    fn still_wins(&self, board: &Value, verdict: &Verdict) -> Result<bool, EngineError> {
        let Verdict::Proved(Proof { stars, line, claims, .. }) = verdict else { return Ok(true) };
        if self.origin == RulesOrigin::Compiled {
            return Ok(true);
        }
        let replay = self.engine.replay(board, line)?;
        Ok(replay.stars(stars) == 3 && claims.best_score.is_none_or(|best| replay.score == best))
    }
}

/// All that a search's answer depends on. The guide is taken apart in full, so that a new field cannot be forgotten.
fn search_question(board: &Value, request: &Request) -> String {
    let guide = request.guide.map(|guide| {
        let Guide { fingerprint, leads, lessons, weights: _, hint_weights: _, scenery: _ } = guide;
        (fingerprint, leads, lessons)
    });
    format!("search {board} {guide:?} {:?}", Request { guide: None, ..*request })
}

#[deny(clippy::missing_trait_methods, reason = "a default would hide the game's own method")]
impl Engine for CachedEngine {
    forward_unkept!();

    fn create(&self, recipe: &Recipe<Value>) -> Result<Value, EngineError> {
        if !self.keeps_boards() {
            return self.engine.create(recipe);
        }
        let create = || match self.engine.create(recipe) {
            Ok(board) => Ok(Ok(board)),
            Err(error) if error.fault == Fault::NoBoard => Ok(Err(error.message)),
            Err(error) => Err(error),
        };
        let made = self.recall(&format!("create {recipe:?}"), |_| Ok(true), create)?;
        made.map_err(|why| EngineError::new(Fault::NoBoard, why))
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        if !self.keeps_boards() {
            return self.engine.canonical(board);
        }
        self.recall(&format!("canonical {board}"), |_| Ok(true), || self.engine.canonical(board))
    }

    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError> {
        let holds = |answer: &Answer| self.still_wins(board, &answer.verdict);
        let prove = || self.engine.prove(board, question).map(Answer::from);
        Ok(self.recall(&format!("prove {board} {question:?}"), holds, prove)?.verdict)
    }

    fn search(&self, board: &Value, request: &Request) -> Result<Answer, EngineError> {
        let holds = |answer: &Answer| self.still_wins(board, &answer.verdict);
        self.recall(&search_question(board, request), holds, || self.engine.search(board, request))
    }

    fn best_win_met(&self, board: &Value, question: &Question) -> Result<Option<Vec<String>>, EngineError> {
        let holds = |line: &Option<Vec<String>>| match line {
            Some(line) => Ok(self.engine.replay(board, line)?.won()),
            None => Ok(true),
        };
        self.recall(&format!("best win {board} {question:?}"), holds, || self.engine.best_win_met(board, question))
    }

    fn count_lines(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u64>, EngineError> {
        let count = || self.engine.count_lines(board, line, limits);
        self.recall(&format!("lines {board} {line:?} {limits:?}"), |_| Ok(self.keeps_boards()), count)
    }

    fn traps(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u32>, EngineError> {
        let count = || self.engine.traps(board, line, limits);
        self.recall(&format!("traps {board} {line:?} {limits:?}"), |_| Ok(self.keeps_boards()), count)
    }

    fn restart(&self) {
        self.was_restarted.store(true, Ordering::Relaxed);
        self.engine.restart();
    }

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        self.engine.replay(board, moves)
    }

    fn trial(&self, board: &Value, trial: &Trial) -> Result<Option<Wins>, EngineError> {
        if !self.keeps_boards() {
            return self.engine.trial(board, trial);
        }
        self.recall(&format!("trial {board} {trial:?}"), |_| Ok(true), || self.engine.trial(board, trial))
    }

    fn identity(&self, board: &Value) -> Result<Value, EngineError> {
        self.engine.identity(board)
    }
}
