//! How a game's boards are searched in one run: by the released searches, or under `[search]` by the search core,
//! with what is committed and what has been learned.

mod learn;
mod memory;
mod unknown;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use levelwright_engine::{Aim, Answer, EngineError, Guide, Question, Request, StarKind, Verdict};
use levelwright_solver::{Studied, Summary};
use serde_json::Value;

pub(crate) use self::memory::{Recalled, Subject, is_proved};
pub(crate) use self::unknown::{Spelling, unknown};
use crate::game::{SearchSettings, Slot};
use crate::judge::{Judge, Prover};
use crate::stored::Stored;
use crate::{PlannedGame, StoredProof};

/// Whether a build may keep what is committed, under `[search]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// It keeps every entry that still holds.
    Committed,
    /// It keeps only what is released, and searches that again.
    Released,
}

/// What one run knows of a game's boards.
#[derive(Default)]
pub(crate) struct Searches {
    /// The committed results.
    memory: HashMap<Subject, Recalled>,
    dial_settings: HashMap<String, i32>,
    committed_lines: HashSet<Arc<[String]>>,
    guide: Option<Guide>,
    /// What the rounds did on hand-made boards.
    studied: HashMap<Subject, Studied>,
    pub(crate) learned: Option<Summary>,
    /// The result of each search of this run.
    searched: Mutex<HashMap<Subject, Recalled>>,
}

impl Searches {
    pub(crate) fn new(game: &PlannedGame, stored: &Stored, keeping: Keeping) -> Self {
        let mut searches = Self::default();
        for proof in stored.content.all().filter_map(|level| level.proof.as_ref()) {
            searches.committed_lines.insert(Arc::clone(&proof.line));
        }
        if let (Some(settings), Keeping::Committed) = (&game.settings.search, keeping) {
            searches.memory = memory::read(game, settings, stored);
            searches.dial_settings = memory::dial_settings(game, stored);
        }
        searches
    }

    /// Lines are most of a large game's memory, so one that is committed already is not held a second time.
    pub(crate) fn shared(&self, line: &[String]) -> Arc<[String]> {
        self.committed_lines.get(line).map_or_else(|| line.into(), Arc::clone)
    }

    pub(crate) fn judge<'a>(&'a self, game: &'a PlannedGame, difficulty: u8) -> Judge<'a> {
        let prover = if game.settings.search.is_some() { Prover::Core(game, self) } else { Prover::Released };
        Judge::new(game.engine(), game.question(difficulty), prover)
    }

    /// What is committed for this board.
    pub(crate) fn recall(&self, subject: &Subject) -> Option<&Recalled> {
        self.memory.get(subject)
    }

    /// What is committed of the board's measures, if that still holds.
    pub(crate) fn recorded(&self, game: &PlannedGame, board: &Value, difficulty: u8) -> Option<&StoredProof> {
        if self.memory.is_empty() {
            return None;
        }
        self.recall(&Subject::new(board, &game.question(difficulty)))?.measured.as_ref()
    }

    /// The board with its dial where it was committed, if the slot has a dial and the board was.
    pub(crate) fn as_committed(&self, slot: &Slot, board: &Value) -> Option<Value> {
        let dial = slot.shape.dial.as_ref()?;
        Some(dial.set(board, *self.dial_settings.get(&dial.hash_of_the_rest(board))?))
    }

    /// This run's result for the board, searched or kept.
    pub(crate) fn result(&self, subject: &Subject) -> Option<Recalled> {
        self.searched().get(subject).or(self.recall(subject).filter(|it| it.is_current)).cloned()
    }

    pub(crate) fn was_searched(&self, subject: &Subject) -> bool {
        self.searched().contains_key(subject)
    }

    fn searched(&self) -> MutexGuard<'_, HashMap<Subject, Recalled>> {
        self.searched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The committed result if it is current and `known` is no better; otherwise a search from the best line at hand.
    pub(crate) fn answer(
        &self,
        game: &PlannedGame,
        board: &Value,
        question: &Question,
        known: Option<&[String]>,
    ) -> Result<Answer, EngineError> {
        let subject = Subject::new(board, question);
        let recalled = self.recall(&subject);
        let stored_line = recalled.map(|it| &it.proof.line[..]);
        let mut line = best_line(game, board, question.kind, [stored_line, known])?;
        if let Some(recalled) = recalled
            && recalled.is_current
            && line == stored_line
        {
            return Ok(Verdict::Proved(recalled.proof.clone()).into());
        }
        let studied = self.studied.get(&subject);
        if let Some(Studied { answer: Some(Ok(Answer { verdict: Verdict::Proved(proof), .. })), .. }) = studied {
            line = best_line(game, board, question.kind, [line, Some(&proof.line)])?;
        }
        let answer = match studied {
            Some(studied) => with_rounds(self.search(game, board, question, line, studied.nodes)?, studied),
            None => self.search(game, board, question, line, 0)?,
        };
        if let Verdict::Proved(proof) = &answer.verdict {
            self.searched().insert(subject, Recalled::searched(game, proof.clone()));
        }
        Ok(answer)
    }

    /// Searches, whatever is committed.
    pub(crate) fn search(
        &self,
        game: &PlannedGame,
        board: &Value,
        question: &Question,
        known: Option<&[String]>,
        spent: u32,
    ) -> Result<Answer, EngineError> {
        let needs_proof = game.settings.search.as_ref().is_some_and(SearchSettings::needs_proof);
        let aim = if needs_proof && question.kind != StarKind::Time { Aim::Proof } else { Aim::BestLine };
        let request = Request::new(*question, game.settings.limits);
        game.engine.search(board, &Request { spent, known, guide: self.guide.as_ref(), aim, ..request })
    }
}

/// The last search's answer, with the work of the level's rounds added in.
pub(crate) fn with_rounds(mut answer: Answer, studied: &Studied) -> Answer {
    answer.nodes = answer.nodes.saturating_add(studied.nodes);
    answer.generated += studied.generated;
    answer.lower_bound = answer.lower_bound.max(studied.lower_bound);
    if let Some(shortfall) = &mut answer.shortfall {
        let later = shortfall.tried.iter().filter(|method| !studied.tried.contains(method));
        shortfall.tried = studied.tried.iter().chain(later).copied().collect();
    }
    answer
}

/// The best of the lines that win; of equals, the first.
fn best_line<'a>(
    game: &PlannedGame,
    board: &Value,
    kind: StarKind,
    lines: [Option<&'a [String]>; 2],
) -> Result<Option<&'a [String]>, EngineError> {
    let mut best = None;
    for line in lines.into_iter().flatten() {
        let replay = game.engine.replay(board, line)?;
        let merit = if kind == StarKind::Score { i64::from(replay.score) } else { -i64::from(replay.moves) };
        if replay.won() && best.is_none_or(|(best, _)| merit > best) {
            best = Some((merit, line));
        }
    }
    Ok(best.map(|(_, line)| line))
}
