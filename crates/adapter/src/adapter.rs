//! A game's command, as an [`Engine`].

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use levelwright_engine::{
    About, Answer, Bot, Ending, Engine, EngineError, Fault, Limit, Limits, Outcome, Probe, Question, Recipe, Replay,
    Request, Scene, Search, Simpler, StarKind, Survey, SurveyRequest, Trial, Verdict, Wins, WonPositions, sorted_json,
};
use levelwright_solver::{self as solver, Fingerprint, Rules};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::build::Build;
use crate::pool::{Caps, Pool};
use crate::probe::PipedProbe;
use crate::protocol::{
    BoardParams, CreateParams, Fields, LineParams, Measures, Method, MutateParams, Replayed, SimplerBoard, TextParams,
};
use crate::rules::{Piped, solve};
use crate::scene::Trail;
use crate::session::Session;

const DEFAULT_TIMEOUT_SECONDS: u32 = 20;
const MOST_REPLAYS_REMEMBERED: usize = 300_000;

/// What a level's id is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// The whole board, as in version 1, whatever methods the game lists.
    WholeBoard,
    /// What the game's `identity` method gives, if it has one.
    AskTheGame,
}

/// A game in another language.
pub struct Adapter {
    pool: Pool,
    identity: Identity,
    /// A line is replayed several times in one run, and each of its moves may cost a round trip.
    replays: Mutex<HashMap<Fingerprint, Replay>>,
    trail: Trail,
}

impl Adapter {
    /// The game that `command` starts in `folder`, which may take `timeout` seconds over a reply.
    pub fn new(folder: PathBuf, command: Vec<String>, timeout: Option<u32>, identity: Identity) -> Self {
        let timeout = Duration::from_secs(timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into());
        Self { pool: Pool::new(folder, command, timeout), identity, replays: Mutex::default(), trail: Trail::default() }
    }

    /// The same, for a caller that goes on after a hang, and decides for itself when to give up.
    pub fn waiting_out_every_hang(mut self) -> Self {
        self.pool.waits_out_every_hang = true;
        self
    }

    /// The same, for a game that is compiled before it is started.
    pub fn built_by(mut self, build: Option<Build>) -> Self {
        self.pool.build = build;
        self
    }

    /// The same, for an engine that is heavy or reads short lines.
    pub fn capped(mut self, caps: Caps) -> Self {
        self.pool.caps = caps;
        self
    }

    fn replays(&self) -> MutexGuard<'_, HashMap<Fingerprint, Replay>> {
        self.replays.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The result of a method; `None` if the game does not have it.
    fn call<T: DeserializeOwned>(&self, method: Method, params: &impl Serialize) -> Result<Option<T>, EngineError> {
        self.pool.with(|session| if session.has(method) { session.call(method, params).map(Some) } else { Ok(None) })
    }

    /// Runs `job` on the board's rules, with every hint that the game gives; `None` for a game that has only `replay`.
    fn on_rules<T>(
        &self,
        board: &Value,
        job: impl FnOnce(&mut Piped) -> Result<T, EngineError>,
    ) -> Result<Option<T>, EngineError> {
        self.pool.with(|session| {
            if !session.can_search() {
                return Ok(None);
            }
            let fields = session.fields;
            job(&mut Piped::new(session, board, fields)).map(Some)
        })
    }

    /// The same with no hints, as version 1 saw the game.
    fn on_plain_rules<T>(
        &self,
        board: &Value,
        job: impl FnOnce(&mut Piped) -> Result<T, EngineError>,
    ) -> Result<Option<T>, EngineError> {
        self.on_rules(board, |rules| {
            rules.fields = Fields::default();
            job(rules)
        })
    }
}

fn replay(session: &mut Session, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
    if !session.has(Method::Replay) {
        return solver::replay(&mut Piped::new(session, board, Fields::default()), moves);
    }
    let Replayed { outcome, score, illegal_at } = session.call(Method::Replay, &LineParams { board, moves })?;
    // Engines that have no null write -1.
    let illegal_at = illegal_at.and_then(|at| usize::try_from(at.0).ok());
    let (ending, played) = match illegal_at.map(|at| at.min(moves.len().saturating_sub(1))) {
        None => (Ending::after(outcome), moves.len()),
        Some(at) if outcome == Outcome::Won => (Ending::EndedEarly { at, outcome }, at),
        Some(at) => (Ending::Illegal { at, reason: "the game refuses it".to_owned() }, at),
    };
    Ok(Replay::new(ending, played as u32, score.map_or(0, |score| score.0)))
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
        match self.call(Method::Create, &params)? {
            None => Err(EngineError::new(Fault::NoBoard, "with no `create` method (place a board by hand)")),
            Some(Value::Null) => Err(EngineError::new(Fault::NoBoard, "for which `create` gave null")),
            Some(board) => Ok(board),
        }
    }

    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError> {
        Ok(self.on_plain_rules(board, |rules| solver::prove_as_released(rules, question))?.unwrap_or(Verdict::Unknown))
    }

    fn search(&self, board: &Value, request: &Request) -> Result<Answer, EngineError> {
        if let Some(answer) = self.on_rules(board, |rules| solver::search(rules, request))? {
            return Ok(answer);
        }
        self.pool.with(|session| {
            let solved = match solve(session, board)? {
                Some(line) => Some((line.clone(), replay(session, board, &line)?)),
                None => None,
            };
            Ok(solver::search_by_replay(solved, &request.question))
        })
    }

    fn best_win_met(&self, board: &Value, question: &Question) -> Result<Option<Vec<String>>, EngineError> {
        Ok(self.on_plain_rules(board, |rules| solver::best_win_met(rules, question))?.flatten())
    }

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        let question = Fingerprint::of(&(board.to_string(), moves));
        if let Some(known) = self.replays().get(&question) {
            return Ok(known.clone());
        }
        let replayed = self.pool.with(|session| replay(session, board, moves))?;
        let mut replays = self.replays();
        if replays.len() >= MOST_REPLAYS_REMEMBERED {
            replays.clear();
        }
        replays.insert(question, replayed.clone());
        Ok(replayed)
    }

    fn finish(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Vec<String>>, EngineError> {
        Ok(self.on_rules(board, |rules| solver::finish(rules, moves, limits))?.unwrap_or(Search::OutOfBudget))
    }

    fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        let listed = self.on_plain_rules(board, |rules| {
            let position = solver::position_after(rules, moves)?;
            if rules.outcome(&position) != Outcome::Playing {
                return Ok(Vec::new());
            }
            Ok(rules.children(Piped::state(&position))?.into_iter().map(|child| child.mv).collect())
        });
        Ok(listed?.unwrap_or_default())
    }

    fn trial(&self, board: &Value, trial: &Trial) -> Result<Option<Wins>, EngineError> {
        self.on_rules(board, |rules| solver::trial(rules, trial))
    }

    fn playout(&self, board: &Value, bot: Bot, seed: u32, max_moves: u32) -> Result<Option<Vec<String>>, EngineError> {
        self.on_rules(board, |rules| solver::playout(rules, bot, seed, max_moves))
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        match self.call(Method::Canonical, &BoardParams { board })? {
            Some(canonical) => Ok(canonical),
            None => Ok(sorted_json(&self.identity(board)?)),
        }
    }

    fn describe(&self, board: &Value, moves: &[String]) -> Result<String, EngineError> {
        if let Some(text) = self.call(Method::Describe, &LineParams { board, moves })? {
            return Ok(text);
        }
        if moves.is_empty() {
            return Ok(board.to_string());
        }
        let position = self.on_plain_rules(board, |rules| solver::position_after(rules, moves))?;
        Ok(position.map_or_else(|| format!("{board}\nafter {}", moves.join(" ")), |it| Piped::state(&it).to_owned()))
    }

    /// With no `describe`, the line is played once, since each of its moves costs a round trip.
    fn frames(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        let played = self.pool.with(|session| {
            if session.has(Method::Describe) || !session.can_search() {
                return Ok(None);
            }
            let mut rules = Piped::new(session, board, Fields::default());
            let (mut position, mut frames) = (rules.start()?, vec![board.to_string()]);
            for mv in moves {
                let Ok(next) = rules.play(&position, mv)? else { return Ok(None) };
                frames.push(Piped::state(&next).to_owned());
                position = next;
            }
            Ok(Some(frames))
        })?;
        played.map_or_else(|| (0..=moves.len()).map(|count| self.describe(board, &moves[..count])).collect(), Ok)
    }

    fn won_positions(&self, board: &Value, limits: Limits) -> Result<WonPositions, EngineError> {
        let found = self.on_rules(board, |rules| solver::won_positions(rules, limits))?;
        Ok(found.unwrap_or(WonPositions::Unknown(Limit::NoSearch)))
    }

    fn simpler(&self, board: &Value) -> Result<Option<Vec<Simpler>>, EngineError> {
        let boards: Option<Vec<SimplerBoard>> = self.call(Method::Simpler, &BoardParams { board })?;
        Ok(boards.map(|all| all.into_iter().map(|SimplerBoard { name, board }| Simpler { name, board }).collect()))
    }

    fn measure(&self, board: &Value, moves: &[String]) -> Result<Option<BTreeMap<String, i64>>, EngineError> {
        let measures: Measures = self.call(Method::Measure, &LineParams { board, moves })?.flatten();
        Ok(measures.map(|all| all.into_iter().map(|(name, value)| (name, value.0)).collect()))
    }

    fn count_lines(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u64>, EngineError> {
        Ok(self.on_rules(board, |rules| solver::count_lines(rules, line, limits))?.flatten())
    }

    fn traps(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u32>, EngineError> {
        Ok(self.on_rules(board, |rules| solver::traps(rules, line, limits))?.flatten())
    }

    fn mutate(&self, board: &Value, recipe: &Recipe<Value>) -> Result<Option<Value>, EngineError> {
        Ok(self.call(Method::Mutate, &MutateParams { board, seed: recipe.seed, tuning: recipe.tuning })?.flatten())
    }

    fn survey(&self, board: &Value, request: &SurveyRequest) -> Result<Survey, EngineError> {
        let survey = self.on_rules(board, |rules| solver::survey(rules, request))?;
        Ok(survey.unwrap_or(Survey::at_once(Search::OutOfBudget)))
    }

    fn board_at(&self, board: &Value, moves: &[String]) -> Result<Option<Value>, EngineError> {
        Ok(self.on_plain_rules(board, |rules| solver::board_after(rules, moves))?.flatten())
    }

    fn scene(&self, board: &Value, moves: &[String]) -> Result<Option<Scene>, EngineError> {
        self.pool.with(|session| self.trail.scene(session, board, moves))
    }

    fn identity(&self, board: &Value) -> Result<Value, EngineError> {
        let identity = match self.identity {
            Identity::WholeBoard => None,
            Identity::AskTheGame => self.call::<Option<Value>>(Method::Identity, &BoardParams { board })?.flatten(),
        };
        Ok(identity.unwrap_or_else(|| board.clone()))
    }

    fn parse(&self, text: &str) -> Result<Option<Value>, EngineError> {
        self.call(Method::Parse, &TextParams { text })
    }

    fn probe(&self, board: &Value) -> Result<Option<Box<dyn Probe + '_>>, EngineError> {
        if !self.pool.with(|session| Ok(session.can_search()))? {
            return Ok(None);
        }
        Ok(Some(Box::new(PipedProbe { pool: &self.pool, board: board.clone() })))
    }

    fn restart(&self) {
        self.replays().clear();
        self.pool.restart();
    }
}
