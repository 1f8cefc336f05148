//! The trait that a game implements: rules only.

use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::StarKind;

/// The difficulty of the endless run, which is never won. Levels and dailies use 0 to 99.
pub const ENDLESS: u8 = 100;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Not over yet.
    Playing,
    /// Over, and won.
    Won,
    /// Over, and lost.
    Lost,
}

/// All that a generated board may depend on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recipe<'a, T> {
    /// Seeds the game's [`Rng`](crate::Rng).
    pub seed: u32,
    /// 0 to 99, or [`ENDLESS`].
    pub difficulty: u8,
    /// The knobs of the plan's tuning row for this difficulty.
    pub tuning: &'a T,
    /// The generator version that the plan asks for.
    pub generator: u32,
}

impl<'a, T> Recipe<'a, T> {
    /// A recipe for generator version 1.
    pub fn new(seed: u32, difficulty: u8, tuning: &'a T) -> Self {
        Self { seed, difficulty, tuning, generator: 1 }
    }

    /// The same recipe for another generator version.
    pub fn for_generator(self, generator: u32) -> Self {
        Self { generator, ..self }
    }
}

/// A deterministic one-player game. Chance, such as dice, comes from a seed in the board.
///
/// The front page of the crate `levelwright` has a whole game.
pub trait Game: Send + Sync + 'static {
    /// A whole level, as it is stored in a pack.
    type Board: Serialize + DeserializeOwned;
    /// A position. Equal states have the same future, so a search visits each once.
    type State: Clone + Eq + Hash;
    /// A move, which prints as a short string and parses back.
    type Move: Clone + Display + FromStr;
    /// The knobs of a `[[tuning]]` row. Add `#[serde(deny_unknown_fields)]` so that misspelt knobs are caught.
    type Tuning: DeserializeOwned;

    /// The star rules that suit this game, the usual one first.
    const STAR_KINDS: &'static [StarKind] = &[StarKind::Par, StarKind::Score, StarKind::Time];
    /// The newest generator version. Once released, a version's boards never change.
    const GENERATOR: u32 = 1;

    /// Makes a candidate board. An `Err` says why this seed gives none, and the next seed is tried.
    fn create(&self, _recipe: &Recipe<Self::Tuning>) -> Result<Self::Board, String> {
        Err("the game has no generator".to_owned())
    }

    /// Refuses knobs out of range. Name the knob in backticks and the error points at its line.
    fn check_tuning(&self, _tuning: &Self::Tuning) -> Result<(), String> {
        Ok(())
    }

    /// The first position, or why the board is malformed. Other methods only see boards that passed.
    fn start(&self, board: &Self::Board) -> Result<Self::State, String>;

    /// Every legal move of a position that is still in play, in a fixed order.
    fn moves(&self, board: &Self::Board, state: &Self::State) -> Vec<Self::Move>;

    /// The position after a move, or the rule that the move breaks.
    fn apply(&self, board: &Self::Board, state: &Self::State, mv: &Self::Move) -> Result<Self::State, String>;

    /// Whether the position is won, lost or in play.
    fn outcome(&self, board: &Self::Board, state: &Self::State) -> Outcome;

    /// The position as a person would draw it, for goldens, `show` and the report.
    fn describe(&self, board: &Self::Board, state: &Self::State) -> String;

    /// The score of a position.
    fn score(&self, _board: &Self::Board, _state: &Self::State) -> i32 {
        0
    }

    /// At least how many moves a win still takes: the protocol's `minMoves`. Proofs trust it, so it must never be too
    /// high. It is tested along every line found.
    fn estimate(&self, _board: &Self::Board, _state: &Self::State) -> Option<u32> {
        None
    }

    /// A state that is equal for positions that differ only in which piece or tube is which, such as this one with its
    /// tubes sorted. It is only compared, never played. Proofs trust it, and a sample of such twins is tested.
    fn symmetry_key(&self, _board: &Self::Board, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// Any number that is lower where a win looks closer. It only orders the search, so it may be wrong.
    fn distance(&self, _board: &Self::Board, _state: &Self::State) -> Option<f64> {
        None
    }

    /// The position as rows of characters, one to a cell, for the learned guide. `None` means [`describe`](Self::describe).
    fn view(&self, _board: &Self::Board, _state: &Self::State) -> Option<String> {
        None
    }

    /// A winning line from the start, by a solver or bot of your own. It is replayed, and then improved on.
    fn solve(&self, _board: &Self::Board) -> Option<Vec<Self::Move>> {
        None
    }

    /// This board less one piece each, with that piece's name. A level is minimal when none of them has its par.
    /// `None` means that the game cannot tell.
    fn simpler(&self, _board: &Self::Board) -> Option<Vec<(String, Self::Board)>> {
        None
    }

    /// Whole numbers that describe a level and its winning line, by name, such as `("pushes", 9)`. Plans and `grow`
    /// can ask for a band of each.
    fn measure(&self, _board: &Self::Board, _line: &[Self::Move]) -> Vec<(&'static str, i64)> {
        Vec::new()
    }

    /// A slightly different board, for `grow` to climb by. Draw only from `Rng::new(recipe.seed)`.
    /// `None` means that this seed gives none.
    fn mutate(&self, _board: &Self::Board, _recipe: &Recipe<Self::Tuning>) -> Option<Self::Board> {
        None
    }

    /// The board that starts at this position, so that `grow` can start a level as far from a win as it can be.
    fn board_at(&self, _board: &Self::Board, _state: &Self::State) -> Option<Self::Board> {
        None
    }

    /// Boards that are the same puzzle as this one: its mirrors, rotations, relabellings.
    fn symmetries(&self, _board: &Self::Board) -> Vec<Self::Board> {
        Vec::new()
    }

    /// Text that is equal for boards that are the same puzzle.
    /// With `None` it is the least of the identities of the board and its [`symmetries`](Self::symmetries).
    fn canonical(&self, _board: &Self::Board) -> Option<String> {
        None
    }

    /// The board less whatever is not the puzzle, such as a title. Level ids hash it. `None` means the whole board.
    fn identity(&self, _board: &Self::Board) -> Option<serde_json::Value> {
        None
    }
}
