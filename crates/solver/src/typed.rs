//! Adapts a typed [`Game`] to the pipeline's [`Engine`]. Hot loops stay typed; JSON is read once a call.

use std::panic::{AssertUnwindSafe, catch_unwind};

use levelwright_engine::{
    About, Bot, Budget, Ending, Engine, EngineError, Fault, Game, Outcome, Question, Recipe, Replay, Rng, Search,
    Verdict, Walk, make_whole, sorted_json,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{GenericSearch, Prover, play_out};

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

    /// Reads and validates the board, then runs `job` from its start.
    fn on_board<T>(
        &self,
        board: &Value,
        job: impl FnOnce(&G::Board, Walk<G>) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        guarded(|| {
            let malformed = |cause: String| EngineError::new(Fault::Input, format!("the board is malformed: {cause}"));
            let board = from_json::<G::Board>(board).map_err(malformed)?;
            job(&board, Walk::new(&self.game, &board).map_err(malformed)?)
        })
    }

    /// Runs `job` on the position after `line`.
    fn on_position<T>(
        &self,
        board: &Value,
        line: &[String],
        job: impl FnOnce(&G::Board, &G::State) -> T,
    ) -> Result<T, EngineError> {
        self.on_board(board, |board, mut walk| {
            let replay = walk.play_all(line);
            if matches!(replay.ending, Ending::Illegal { .. } | Ending::EndedEarly { .. }) {
                return Err(EngineError::new(Fault::Input, format!("the line {}", replay.explain(line))));
            }
            Ok(job(board, walk.state()))
        })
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

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        self.on_board(board, |_, mut walk| Ok(walk.play_all(moves)))
    }

    fn finish(&self, board: &Value, moves: &[String], budget: Budget) -> Result<Search<Vec<String>>, EngineError> {
        self.on_position(board, moves, |board, state| match self.game.outcome(board, state) {
            Outcome::Won => Search::Solved(Vec::new()),
            Outcome::Lost => Search::Unsolvable,
            Outcome::Playing => self.prover.finish(&self.game, board, state, budget).map(|line| written(&line)),
        })
    }

    fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        self.on_position(board, moves, |board, state| match self.game.outcome(board, state) {
            Outcome::Playing => written(&self.game.moves(board, state)),
            Outcome::Won | Outcome::Lost => Vec::new(),
        })
    }

    fn playout(&self, board: &Value, bot: Bot, seed: u32, max_moves: u32) -> Result<Option<Vec<String>>, EngineError> {
        self.on_position(board, &[], |board, start| {
            let mut rng = Rng::new(seed);
            let (line, _) = play_out(&self.game, board, start, max_moves, |state| match bot {
                Bot::Witness => self.prover.bot_move(&self.game, board, state, &mut rng),
                _ => rng.pick(&self.game.moves(board, state)).cloned(),
            });
            Some(written(&line))
        })
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        self.on_board(board, |board, _| {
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
        self.on_board(board, |board, mut walk| {
            let mut frames = vec![self.game.describe(board, walk.state())];
            for mv in moves {
                walk.play(mv).map_err(|_| EngineError::new(Fault::Input, format!("`{mv}` cannot be played")))?;
                frames.push(self.game.describe(board, walk.state()));
            }
            Ok(frames)
        })
    }

    fn identity(&self, board: &Value) -> Result<Value, EngineError> {
        self.on_board(board, |board, _| self.identity_of(board))
    }

    fn symmetries(&self, board: &Value) -> Result<Vec<Value>, EngineError> {
        self.on_board(board, |board, _| self.game.symmetries(board).iter().map(to_json).collect())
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
