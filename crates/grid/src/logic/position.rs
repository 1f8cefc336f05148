//! Where a player stands.

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::state::State;
use super::{Logic, Step};
use crate::{Cell, Puzzle};

/// A player's entries and candidates. Both lists are in reading order; what is missing counts as blank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Position {
    /// The entries, with 0 for none. A given, or a digit that the grid does not have, overrides or voids its entry.
    pub digits: Vec<u8>,
    /// The candidates that the player keeps for each cell, with bit 0 for the digit 1. 0 means all that are legal.
    pub candidates: Vec<u16>,
    /// Cells under fog. No hint touches them.
    pub hidden: Vec<Cell>,
}

impl Position {
    /// These entries, with no candidates marked.
    pub fn new(digits: Vec<u8>) -> Self {
        Self { digits, ..Self::default() }
    }

    /// The givens and the entries together.
    pub(crate) fn grid(&self, puzzle: &Puzzle) -> Vec<u8> {
        let entry = |at: usize| self.digits.get(at).copied().filter(|&digit| digit <= puzzle.size).unwrap_or(0);
        puzzle.givens.iter().enumerate().map(|(at, &given)| if given == 0 { entry(at) } else { given }).collect()
    }

    pub(crate) fn state(&self, puzzle: &Puzzle, layout: &Layout) -> State {
        let mut state = State::of(layout, &self.grid(puzzle));
        state
            .open
            .iter_mut()
            .zip(&self.candidates)
            .filter(|(_, kept)| **kept != 0)
            .for_each(|(open, kept)| *open &= kept);
        state
    }
}

impl Logic {
    /// Each cell's candidates: those that the player keeps, less the digits of its peers. A filled cell has none.
    pub fn candidates(&self, position: &Position) -> Vec<u16> {
        position.state(&self.puzzle, &self.engine.layout).open[..self.engine.layout.area()].to_vec()
    }

    /// The position after a step of this puzzle, with every cell's candidates marked.
    pub fn apply(&self, position: &Position, step: &Step) -> Position {
        let layout = &self.engine.layout;
        let mut state = position.state(&self.puzzle, layout);
        state.take(layout, step);
        let candidates = state.open[..layout.area()].to_vec();
        Position { digits: state.digits(layout), candidates, hidden: position.hidden.clone() }
    }
}
