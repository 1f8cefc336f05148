//! A game in any language, as an [`Engine`]: its command is started and spoken to in JSON-RPC.

mod graph;
mod process;
mod protocol;
mod session;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use levelwright_engine::{
    About, Bot, Budget, Ending, Engine, EngineError, Fault, Outcome, Question, Recipe, Replay, Rng, Search, StarKind,
    Verdict, sorted_json,
};
use levelwright_solver::{best_score, bfs, prove_by_line, prove_by_score};
use serde_json::Value;

use self::graph::Graph;
pub(crate) use self::protocol::protocol_schema;
use self::protocol::{BoardParams, CreateParams, LineParams, Node, Replayed};
use self::session::Session;

const DEFAULT_TIMEOUT_SECONDS: u32 = 20;

pub(crate) struct Adapter {
    folder: PathBuf,
    command: Vec<String>,
    timeout: Duration,
    pool: Mutex<Pool>,
}

/// A copy is started only when none is idle, so there are never more than there are jobs.
#[derive(Default)]
struct Pool {
    idle: Vec<Session>,
    hangs: Vec<EngineError>,
}

impl Adapter {
    pub(crate) fn new(folder: PathBuf, command: Vec<String>, timeout: Option<u32>) -> Self {
        let timeout = Duration::from_secs(timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into());
        Self { folder, command, timeout, pool: Mutex::default() }
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, job: impl FnOnce(&mut Session) -> Result<T, EngineError>) -> Result<T, EngineError> {
        let idle = {
            let mut pool = self.pool();
            // Once every job has met a hang of its own, waiting out more of them tells nothing new.
            if pool.hangs.len() >= rayon::current_num_threads() {
                return Err(pool.hangs[0].clone());
            }
            pool.idle.pop()
        };
        let result = idle.map_or_else(|| Session::start(&self.folder, &self.command, self.timeout), Ok).and_then(
            |mut session| {
                let result = job(&mut session);
                self.pool().idle.extend(session.is_alive().then_some(session));
                result
            },
        );
        result.inspect_err(|error| self.pool().hangs.extend((error.fault == Fault::Timeout).then(|| error.clone())))
    }

    /// Runs `job` on the position after `moves`; `None` for a game that has only `replay`.
    fn on_position<T>(
        &self,
        board: &Value,
        moves: &[String],
        job: impl FnOnce(&mut Session, Node) -> Result<T, EngineError>,
    ) -> Result<Option<T>, EngineError> {
        self.with(|session| {
            if !session.can_search() {
                return Ok(None);
            }
            let (node, replay) = session.walk(board, moves)?;
            if (replay.moves as usize) < moves.len() {
                return Err(EngineError::new(Fault::Input, format!("the line {}", replay.explain(moves))));
            }
            job(session, node).map(Some)
        })
    }
}

impl Engine for Adapter {
    fn about(&self) -> About {
        About::new(&[StarKind::Par, StarKind::Score, StarKind::Time], Some(1))
    }

    /// The protocol has no way to ask; the knobs go to `create` as they are.
    fn check_tuning(&self, _: &Value) -> Result<(), EngineError> {
        Ok(())
    }

    fn create(&self, recipe: &Recipe<Value>) -> Result<Value, EngineError> {
        let params = CreateParams { seed: recipe.seed, difficulty: recipe.difficulty, tuning: recipe.tuning };
        match self.with(|session| session.has("create").then(|| session.call("create", &params)).transpose())? {
            None => Err(EngineError::new(Fault::NoBoard, "with no `create` method (place a board by hand)")),
            Some(Value::Null) => Err(EngineError::new(Fault::NoBoard, "for which `create` gave null")),
            Some(board) => Ok(board),
        }
    }

    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError> {
        if question.kind != StarKind::Score {
            return Ok(prove_by_line(self.finish(board, &[], question.budget)?, question));
        }
        let best = self.on_position(board, &[], |session, start| {
            Ok(best_score(&mut Graph::new(session, true, &start), start, question.budget)?.0)
        });
        Ok(prove_by_score(best?.unwrap_or(Search::OutOfBudget)))
    }

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        self.with(|session| {
            if !session.has("replay") {
                return Ok(session.walk(board, moves)?.1);
            }
            let Replayed { outcome, score, illegal_at } = session.call("replay", &LineParams { board, moves })?;
            let (ending, played) = match illegal_at.map(|at| at.min(moves.len().saturating_sub(1))) {
                None => (Ending::after(outcome), moves.len()),
                Some(at) if outcome == Outcome::Won => (Ending::EndedEarly { at, outcome }, at),
                Some(at) => (Ending::Illegal { at, reason: "the game refuses it".to_owned() }, at),
            };
            Ok(Replay::new(ending, played as u32, score.unwrap_or(0)))
        })
    }

    fn finish(&self, board: &Value, moves: &[String], budget: Budget) -> Result<Search<Vec<String>>, EngineError> {
        let search = |session: &mut Session, start| Ok(bfs(&mut Graph::new(session, false, &start), start, budget)?.0);
        Ok(self.on_position(board, moves, search)?.unwrap_or(Search::OutOfBudget))
    }

    fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        let children = self.on_position(board, moves, |session, node| session.children(&node))?;
        Ok(children.into_iter().flatten().map(|(mv, _)| mv).collect())
    }

    fn playout(&self, board: &Value, bot: Bot, seed: u32, max_moves: u32) -> Result<Option<Vec<String>>, EngineError> {
        self.on_position(board, &[], |session, mut node| {
            let (mut rng, mut line) = (Rng::new(seed), Vec::new());
            while line.len() < max_moves as usize {
                let mut children = session.children(&node)?;
                rng.shuffle(&mut children);
                let promise = |(_, child): &(String, Node)| {
                    (bot == Bot::Witness).then_some((
                        child.outcome == Outcome::Won,
                        child.outcome != Outcome::Lost,
                        child.score,
                    ))
                };
                let Some((mv, child)) = children.into_iter().max_by_key(promise) else { break };
                line.push(mv);
                node = child;
            }
            Ok(line)
        })
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        let params = BoardParams { board };
        self.with(
            |session| {
                if session.has("canonical") { session.call("canonical", &params) } else { Ok(sorted_json(board)) }
            },
        )
    }

    fn describe(&self, board: &Value, moves: &[String]) -> Result<String, EngineError> {
        let params = LineParams { board, moves };
        if let Some(text) =
            self.with(|session| session.has("describe").then(|| session.call("describe", &params)).transpose())?
        {
            return Ok(text);
        }
        if moves.is_empty() {
            return Ok(board.to_string());
        }
        let state = self.on_position(board, moves, |_, node| Ok(node.state.get().to_owned()))?;
        Ok(state.unwrap_or_else(|| format!("{board}\nafter {}", moves.join(" "))))
    }

    fn restart(&self) {
        let stopped = std::mem::take(&mut *self.pool());
        drop(stopped);
    }
}
