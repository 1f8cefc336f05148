//! The game that Skyline and Sudoku share: write digits into a grid until it keeps every rule.

mod canonical;
mod drawing;
mod prover;
mod relabel;
mod turns;

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use levelwright_engine::{Game, Outcome, Recipe, Rng, StarKind};
use levelwright_grid::generate::{Generator, Request};
use levelwright_grid::logic::Grade;
use levelwright_grid::{Cell, Puzzle};
use serde::de::DeserializeOwned;

pub(crate) use self::prover::Deduction;
use crate::in_range;

/// The generator's tries for one seed. The pipeline then goes on to the next seed.
const TRIES: u32 = 400;

/// A game's tuning row, which is all that tells one grid game from another.
pub(crate) trait Knobs: DeserializeOwned + 'static {
    fn request(&self, difficulty: u8, rng: &mut Rng) -> Request;

    fn check(&self) -> Result<(), String>;

    /// Refuses a puzzle that belongs to another game.
    fn check_board(_board: &Puzzle) -> Result<(), String> {
        Ok(())
    }

    /// The three-star time where a row gives no `seconds`.
    fn default_seconds(size: u8) -> u32;
}

/// The grade where a row gives none.
pub(crate) fn grade_at(difficulty: u8) -> Grade {
    Grade::ALL[usize::from(difficulty.min(99) / 25)]
}

pub(crate) fn check_knobs(request: &Request, seconds: Option<u32>) -> Result<(), String> {
    if request.grade == Some(Grade::Beyond) {
        return Err("`grade` is beyond, but a level never needs a guess; use master at most".to_owned());
    }
    in_range("seconds", seconds, 1..=86_400)?;
    request.check()
}

pub(crate) struct GridGame<K>(PhantomData<fn() -> K>);

impl<K> Default for GridGame<K> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// Writes a digit in a cell, or with 0 erases it.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    cell: Cell,
    digit: u8,
}

impl<K: Knobs> Game for GridGame<K> {
    type Board = Puzzle;
    /// Givens and entries, in reading order.
    type State = Vec<u8>;
    type Move = Entry;
    type Tuning = K;

    const STAR_KINDS: &'static [StarKind] = &[StarKind::Time];

    fn create(&self, recipe: &Recipe<K>) -> Result<Puzzle, String> {
        let mut rng = Rng::new(recipe.seed);
        let mut request = recipe.tuning.request(recipe.difficulty, &mut rng);
        request.max_tries = Some(if request.size > 9 { TRIES / 20 } else { TRIES });
        let generated = Generator::new(request)?.generate(rng.next_u32());
        generated.map(|it| it.puzzle).map_err(|failure| failure.cause().reason().to_owned())
    }

    fn check_tuning(&self, tuning: &K) -> Result<(), String> {
        tuning.check()
    }

    fn start(&self, board: &Puzzle) -> Result<Vec<u8>, String> {
        K::check_board(board).map(|()| board.givens.clone())
    }

    fn moves(&self, board: &Puzzle, state: &Vec<u8>) -> Vec<Entry> {
        let free = Cell::all(board.size).filter(|cell| board.givens[cell.index(board.size)] == 0);
        let entries = free.flat_map(|cell| (0..=board.size).map(move |digit| Entry { cell, digit }));
        entries.filter(|entry| state[entry.cell.index(board.size)] != entry.digit).collect()
    }

    fn apply(&self, board: &Puzzle, state: &Vec<u8>, &Entry { cell, digit }: &Entry) -> Result<Vec<u8>, String> {
        let size = board.size;
        if cell.row >= size || cell.col >= size {
            return Err(format!("the grid has {size} rows and {size} columns"));
        }
        if digit > size {
            return Err(format!("digits run from 1 to {size}"));
        }
        if board.givens[cell.index(size)] != 0 {
            return Err(format!("{cell} is a given"));
        }
        let mut next = state.clone();
        next[cell.index(size)] = digit;
        Ok(next)
    }

    fn outcome(&self, board: &Puzzle, state: &Vec<u8>) -> Outcome {
        if board.is_solved_by(state) { Outcome::Won } else { Outcome::Playing }
    }

    fn describe(&self, board: &Puzzle, state: &Vec<u8>) -> String {
        drawing::draw(board, state)
    }

    fn symmetries(&self, board: &Puzzle) -> Vec<Puzzle> {
        canonical::twins(board)
    }

    fn canonical(&self, board: &Puzzle) -> Option<String> {
        Some(canonical::form(board))
    }

    fn identity(&self, board: &Puzzle) -> Option<serde_json::Value> {
        Some(board.identity())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

impl FromStr for Entry {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (cell, digit) = text.split_once('=').ok_or(())?;
        Ok(Self { cell: cell.parse().map_err(drop)?, digit: digit.trim().parse().map_err(drop)? })
    }
}
