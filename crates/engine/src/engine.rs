//! The one object-safe, fallible view of a game: JSON boards and string moves.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::{
    Answer, Limit, Limits, Probe, Question, Recipe, Replay, Request, Search, Simpler, StarKind, Survey, SurveyRequest,
    Trial, Verdict, Wins, WonPositions,
};

/// A game as the pipeline sees it. Typed games and games in other languages both adapt to it.
pub trait Engine: Send + Sync {
    /// What the game can do.
    fn about(&self) -> About;

    /// Refuses a tuning row that the game cannot use.
    fn check_tuning(&self, tuning: &Value) -> Result<(), EngineError>;

    /// Makes a candidate board. [`Fault::NoBoard`] means only that this seed gives none.
    fn create(&self, recipe: &Recipe<Value>) -> Result<Value, EngineError>;

    /// Looks for a three-star line and its star rule, by the game's own prover or else the released searches.
    /// The caller replays the line.
    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError>;

    /// The same, by the game's own prover or else the search core.
    fn search(&self, board: &Value, request: &Request) -> Result<Answer, EngineError> {
        self.prove(board, &request.question).map(Answer::from)
    }

    /// The highest-scoring win that [`prove`](Self::prove) meets before its budget ends.
    fn best_win_met(&self, _board: &Value, _question: &Question) -> Result<Option<Vec<String>>, EngineError> {
        Ok(None)
    }

    /// Fails with [`Fault::UnsoundHint`] if this winning line refutes a hint that [`prove`](Self::prove) trusts.
    fn test_hints(&self, _board: &Value, _line: &[String]) -> Result<(), EngineError> {
        Ok(())
    }

    /// Plays `moves` from the start by the game's own rules.
    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError>;

    /// A way to win from the position after `moves`: the shortest that the limits allow.
    fn finish(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Vec<String>>, EngineError>;

    /// The legal moves after `moves`; none once the game is over.
    fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError>;

    /// The line of one seeded run of a bot, or `None` when the game cannot list its moves.
    fn playout(&self, board: &Value, bot: Bot, seed: u32, max_moves: u32) -> Result<Option<Vec<String>>, EngineError>;

    /// The wins among many runs of a bot, or `None` when the game cannot list its moves.
    fn trial(&self, _board: &Value, _trial: &Trial) -> Result<Option<Wins>, EngineError> {
        Ok(None)
    }

    /// Text that is equal for boards that are the same puzzle.
    fn canonical(&self, board: &Value) -> Result<String, EngineError>;

    /// The position after `moves`, as a person would draw it.
    fn describe(&self, board: &Value, moves: &[String]) -> Result<String, EngineError>;

    /// The description at the start and after each move.
    fn frames(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        (0..=moves.len()).map(|played| self.describe(board, &moves[..played])).collect()
    }

    /// The position after `moves` as a player meets it, or `None` when the game cannot list its moves.
    fn scene(&self, _board: &Value, _moves: &[String]) -> Result<Option<crate::Scene>, EngineError> {
        Ok(None)
    }

    /// The board less whatever is not the puzzle.
    fn identity(&self, board: &Value) -> Result<Value, EngineError> {
        Ok(board.clone())
    }

    /// The board that `text` stands for in a file of levels; `None` if the game has no way to read one.
    fn parse(&self, _text: &str) -> Result<Option<Value>, EngineError> {
        Ok(None)
    }

    /// Counts the board's won positions, up to two, within `max_nodes`.
    fn won_positions(&self, _board: &Value, _limits: Limits) -> Result<WonPositions, EngineError> {
        Ok(WonPositions::Unknown(Limit::NoSearch))
    }

    /// The board less one piece each; `None` if the game has no way to tell.
    fn simpler(&self, _board: &Value) -> Result<Option<Vec<Simpler>>, EngineError> {
        Ok(None)
    }

    /// The game's own measures of a board and its winning line; `None` if it has none.
    fn measure(&self, _board: &Value, _moves: &[String]) -> Result<Option<BTreeMap<String, i64>>, EngineError> {
        Ok(None)
    }

    /// How many shortest lines win, saturating. `line` wins, and need not be one of them.
    /// `None` when `max_nodes` and `prove_nodes` together are too few to tell.
    fn count_lines(&self, _board: &Value, _line: &[String], _limits: Limits) -> Result<Option<u64>, EngineError> {
        Ok(None)
    }

    /// Of the legal moves at the positions along a winning line, the per cent after which no win is left.
    /// `None` when `max_nodes` and `prove_nodes` together are too few to tell.
    fn traps(&self, _board: &Value, _line: &[String], _limits: Limits) -> Result<Option<u32>, EngineError> {
        Ok(None)
    }

    /// A slightly different board; `None` if the game has no way to make one, or this seed gives none.
    fn mutate(&self, _board: &Value, _recipe: &Recipe<Value>) -> Result<Option<Value>, EngineError> {
        Ok(None)
    }

    /// The board that starts at the position after `moves`; `None` if the game is over there, or has no such board.
    fn board_at(&self, _board: &Value, _moves: &[String]) -> Result<Option<Value>, EngineError> {
        Ok(None)
    }

    /// The board's par and a better start for it, as growing needs them: cheaply, and with no line.
    fn survey(&self, _board: &Value, _request: &SurveyRequest) -> Result<Survey, EngineError> {
        Ok(Survey::at_once(Search::OutOfBudget))
    }

    /// Other boards that must have the same canonical form.
    fn symmetries(&self, _board: &Value) -> Result<Vec<Value>, EngineError> {
        Ok(Vec::new())
    }

    /// The board, opened up for a test of the rules; `None` if the game cannot list its moves.
    fn probe(&self, _board: &Value) -> Result<Option<Box<dyn Probe + '_>>, EngineError> {
        Ok(None)
    }

    /// Forgets whatever earlier calls left behind, so that a repeated question is a real test of determinism.
    fn restart(&self) {}

    /// The first move of the shortest win found from the position after `moves`; `Solved(None)` when it is already won.
    fn hint(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Option<String>>, EngineError> {
        Ok(self.finish(board, moves, limits)?.map(|line| line.into_iter().next()))
    }
}

/// What an [`Engine`] can do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// The star rules that suit the game, the usual one first.
    pub star_kinds: &'static [StarKind],
    /// The newest generator version, or `None` for a game that makes no boards.
    pub generator: Option<u32>,
    /// The name of the boards' format, if it is one that the command line can read and draw.
    pub board_format: Option<&'static str>,
    /// Whether it is proved by a prover of its own, and so not by the search core.
    pub has_own_prover: bool,
}

impl About {
    /// Describes an engine.
    pub fn new(star_kinds: &'static [StarKind], generator: Option<u32>) -> Self {
        Self { star_kinds, generator, board_format: None, has_own_prover: false }
    }
}

/// A player that does not search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Any legal move.
    Random,
    /// The game's rule of thumb; by default, the move that looks best one step ahead.
    Witness,
}

/// Why an [`Engine`] could not answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineError {
    /// The kind of trouble.
    pub fault: Fault,
    /// The cause, in words.
    pub message: String,
}

/// The kinds of [`EngineError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The game does not accept this board, tuning or line.
    Input,
    /// This seed gives no board.
    NoBoard,
    /// The game panicked, exited or would not start.
    Crash,
    /// The game did not answer in time.
    Timeout,
    /// The answer was malformed or contradicts another.
    Malformed,
    /// The answer was over the size limit.
    Oversized,
    /// One question got two answers.
    Nondeterministic,
    /// Two positions with one key have different futures.
    UnsoundKey,
    /// A win takes fewer moves than the game said that it must.
    UnsoundHint,
    /// The system has less memory than the search was allowed.
    OutOfMemory,
}

impl Fault {
    /// Whether the game's answers about other boards can still be trusted.
    pub fn spares_other_boards(self) -> bool {
        !matches!(self, Self::Nondeterministic | Self::UnsoundKey | Self::UnsoundHint)
    }
}

impl EngineError {
    /// An error of the given kind.
    pub fn new(fault: Fault, message: impl Into<String>) -> Self {
        Self { fault, message: message.into() }
    }
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for EngineError {}
