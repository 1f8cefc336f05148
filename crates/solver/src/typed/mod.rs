//! Adapts a typed [`Game`] to the pipeline's [`Engine`]. Hot loops stay typed; JSON is read once a call.

mod probe;
mod rules;

use std::any::TypeId;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use levelwright_engine::{
    About, Answer, Bot, Engine, EngineError, Fault, Game, Limits, Outcome, Probe, Question, Recipe, Replay, Request,
    Scene, Search, Simpler, Survey, SurveyRequest, Trial, Verdict, Wins, WonPositions, make_whole, sorted_json,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::probe::TypedProbe;
use self::rules::{TypedRules, malformed};
use crate::play::play_from;
use crate::search::test_line;
use crate::{
    GenericSearch, Prover, Rules, best_win_met, board_after, count_lines, finish, playout, position_after, replay,
    search, survey, traps, won_positions,
};

/// A typed game and its prover, as an [`Engine`].
pub struct Typed<G, P = GenericSearch> {
    game: G,
    prover: P,
    board_format: Option<&'static str>,
}

impl<G: Game> Typed<G> {
    /// A game proved by generic search.
    pub fn new(game: G) -> Self {
        Self::with_prover(game, GenericSearch)
    }
}

impl<G: Game, P: Prover<G>> Typed<G, P> {
    /// A game with a prover of its own.
    pub fn with_prover(game: G, prover: P) -> Self {
        Self { game, prover, board_format: None }
    }

    /// The same, with the name of its boards' format for [`About`].
    pub fn with_board_format(self, name: &'static str) -> Self {
        Self { board_format: Some(name), ..self }
    }

    fn has_own_prover() -> bool {
        TypeId::of::<P>() != TypeId::of::<GenericSearch>()
    }

    /// Reads the board, then runs `job` on its rules.
    fn on_rules<T>(
        &self,
        board: &Value,
        job: impl FnOnce(&mut TypedRules<G, P>) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        guarded(|| {
            let board = from_json::<G::Board>(board).map_err(malformed)?;
            job(&mut TypedRules::new(&self.game, &self.prover, &board))
        })
    }

    /// Runs `job` on the position after `line`.
    fn on_position<T>(
        &self,
        board: &Value,
        line: &[String],
        job: impl FnOnce(&G::Board, &G::State) -> T,
    ) -> Result<T, EngineError> {
        self.on_rules(board, |rules| {
            let state = position_after(rules, line)?;
            Ok(job(rules.board, &state))
        })
    }

    /// Runs `job` on a board that the game accepts.
    fn on_board<T>(
        &self,
        board: &Value,
        job: impl FnOnce(&G::Board) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        self.on_position(board, &[], |board, _| job(board))?
    }

    fn tuning(&self, knobs: &Value) -> Result<G::Tuning, EngineError> {
        // A game with no knobs may say `type Tuning = ()`, which reads from null.
        let no_knobs = knobs.as_object().is_some_and(|knobs| knobs.is_empty());
        let tuning = from_json::<G::Tuning>(knobs)
            .or_else(|error| if no_knobs { from_json(&Value::Null).map_err(|_| error) } else { Err(error) })
            .map_err(|error| EngineError::new(Fault::Input, error))?;
        self.game.check_tuning(&tuning).map_err(|cause| EngineError::new(Fault::Input, cause))?;
        Ok(tuning)
    }

    fn identity_of(&self, board: &G::Board) -> Result<Value, EngineError> {
        self.game.identity(board).map_or_else(|| to_json(board), Ok)
    }
}

impl<G: Game, P: Prover<G>> Engine for Typed<G, P> {
    fn about(&self) -> About {
        let mut about = About::new(G::STAR_KINDS, Some(G::GENERATOR));
        about.board_format = self.board_format;
        about.has_own_prover = Self::has_own_prover();
        about
    }

    fn check_tuning(&self, tuning: &Value) -> Result<(), EngineError> {
        guarded(|| self.tuning(tuning).map(drop))
    }

    fn create(&self, recipe: &Recipe<Value>) -> Result<Value, EngineError> {
        guarded(|| {
            let tuning = self.tuning(recipe.tuning)?;
            let recipe = Recipe::new(recipe.seed, recipe.difficulty, &tuning).for_generator(recipe.generator);
            to_json(&self.game.create(&recipe).map_err(|cause| EngineError::new(Fault::NoBoard, cause))?)
        })
    }

    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError> {
        self.on_position(board, &[], |board, start| self.prover.prove(&self.game, board, start, question))
    }

    fn search(&self, board: &Value, request: &Request) -> Result<Answer, EngineError> {
        if Self::has_own_prover() {
            return self.prove(board, &request.question).map(Answer::from);
        }
        self.on_rules(board, |rules| search(rules, request))
    }

    fn best_win_met(&self, board: &Value, question: &Question) -> Result<Option<Vec<String>>, EngineError> {
        if Self::has_own_prover() {
            return Ok(None);
        }
        self.on_rules(board, |rules| best_win_met(rules, question))
    }

    fn test_hints(&self, board: &Value, line: &[String]) -> Result<(), EngineError> {
        self.on_rules(board, |rules| test_line(rules, line))
    }

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        self.on_rules(board, |rules| replay(rules, moves))
    }

    fn finish(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Vec<String>>, EngineError> {
        if !Self::has_own_prover() {
            return self.on_rules(board, |rules| finish(rules, moves, limits));
        }
        self.on_position(board, moves, |board, state| match self.game.outcome(board, state) {
            Outcome::Won => Search::Solved(Vec::new()),
            Outcome::Lost => Search::Unsolvable,
            Outcome::Playing => {
                self.prover.finish(&self.game, board, state, limits.budget()).map(|line| written(&line))
            }
        })
    }

    fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        self.on_position(board, moves, |board, state| match self.game.outcome(board, state) {
            Outcome::Playing => written(&self.game.moves(board, state)),
            Outcome::Won | Outcome::Lost => Vec::new(),
        })
    }

    fn trial(&self, board: &Value, trial: &Trial) -> Result<Option<Wins>, EngineError> {
        self.on_rules(board, |rules| crate::trial(rules, trial).map(Some))
    }

    fn playout(&self, board: &Value, bot: Bot, seed: u32, max_moves: u32) -> Result<Option<Vec<String>>, EngineError> {
        self.on_rules(board, |rules| playout(rules, bot, seed, max_moves).map(Some))
    }

    fn probe(&self, board: &Value) -> Result<Option<Box<dyn Probe + '_>>, EngineError> {
        let board = guarded(|| from_json(board).map_err(malformed))?;
        Ok(Some(Box::new(TypedProbe { typed: self, board })))
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        self.on_board(board, |board| {
            if let Some(canonical) = self.game.canonical(board) {
                return Ok(canonical);
            }
            let mut least = sorted_json(&self.identity_of(board)?);
            for twin in self.game.symmetries(board) {
                least = least.min(sorted_json(&self.identity_of(&twin)?));
            }
            Ok(least)
        })
    }

    fn describe(&self, board: &Value, moves: &[String]) -> Result<String, EngineError> {
        self.on_position(board, moves, |board, state| self.game.describe(board, state))
    }

    fn frames(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        self.on_rules(board, |rules| {
            let (board, mut state) = (rules.board, rules.start()?);
            let mut frames = vec![self.game.describe(board, &state)];
            let played = play_from(rules, &mut state, moves, |state| frames.push(self.game.describe(board, state)))?;
            match moves.get(played.moves as usize) {
                Some(mv) => Err(EngineError::new(Fault::Input, format!("`{mv}` cannot be played"))),
                None => Ok(frames),
            }
        })
    }

    fn scene(&self, board: &Value, moves: &[String]) -> Result<Option<Scene>, EngineError> {
        self.on_rules(board, |rules| {
            let state = position_after(rules, moves)?;
            let description = Some(self.game.describe(rules.board, &state));
            Ok(Some(Scene { description, ..crate::scene_at(rules, &state)? }))
        })
    }

    fn identity(&self, board: &Value) -> Result<Value, EngineError> {
        self.on_board(board, |board| self.identity_of(board))
    }

    fn won_positions(&self, board: &Value, limits: Limits) -> Result<WonPositions, EngineError> {
        self.on_rules(board, |rules| won_positions(rules, limits))
    }

    fn simpler(&self, board: &Value) -> Result<Option<Vec<Simpler>>, EngineError> {
        let as_json = |(name, board)| Ok(Simpler { name, board: to_json(&board)? });
        self.on_board(board, |board| {
            self.game.simpler(board).map(|all| all.into_iter().map(as_json).collect()).transpose()
        })
    }

    fn measure(&self, board: &Value, moves: &[String]) -> Result<Option<BTreeMap<String, i64>>, EngineError> {
        self.on_rules(board, |rules| {
            position_after(rules, moves)?;
            let line: Vec<G::Move> = moves.iter().filter_map(|written| written.parse().ok()).collect();
            let measures = self.game.measure(rules.board, &line);
            if measures.is_empty() {
                return Ok(None);
            }
            Ok(Some(measures.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()))
        })
    }

    fn count_lines(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u64>, EngineError> {
        self.on_rules(board, |rules| count_lines(rules, line, limits))
    }

    fn traps(&self, board: &Value, line: &[String], limits: Limits) -> Result<Option<u32>, EngineError> {
        self.on_rules(board, |rules| traps(rules, line, limits))
    }

    fn mutate(&self, board: &Value, recipe: &Recipe<Value>) -> Result<Option<Value>, EngineError> {
        self.on_board(board, |board| {
            let tuning = self.tuning(recipe.tuning)?;
            let recipe = Recipe::new(recipe.seed, recipe.difficulty, &tuning).for_generator(recipe.generator);
            self.game.mutate(board, &recipe).as_ref().map(to_json).transpose()
        })
    }

    fn survey(&self, board: &Value, request: &SurveyRequest) -> Result<Survey, EngineError> {
        self.on_rules(board, |rules| survey(rules, request))
    }

    fn board_at(&self, board: &Value, moves: &[String]) -> Result<Option<Value>, EngineError> {
        self.on_rules(board, |rules| board_after(rules, moves))
    }

    fn symmetries(&self, board: &Value) -> Result<Vec<Value>, EngineError> {
        self.on_board(board, |board| self.game.symmetries(board).iter().map(to_json).collect())
    }
}

fn written(line: &[impl ToString]) -> Vec<String> {
    line.iter().map(ToString::to_string).collect()
}

/// Mending numbers and tracking the path cost time, so a value is read that way only once it has failed.
fn from_json<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    let read_with_care = |_| {
        let mut value = value.clone();
        make_whole(&mut value);
        serde_path_to_error::deserialize(value)
    };
    T::deserialize(value).or_else(read_with_care).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        if path == "." || cause.starts_with("unknown field") { cause } else { format!("`{path}`: {cause}") }
    })
}

fn to_json(board: &impl Serialize) -> Result<Value, EngineError> {
    serde_json::to_value(board)
        .map_err(|error| EngineError::new(Fault::Malformed, format!("the board cannot be written as JSON: {error}")))
}

/// Turns a panic in a game into an error, so that the report can name the level.
fn guarded<T>(job: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(EngineError::new(Fault::Crash, format!("the game panicked: {}", cause.unwrap_or("no message"))))
    })
}
