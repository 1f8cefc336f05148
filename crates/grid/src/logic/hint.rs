//! Help for a player: a wrong entry first, and otherwise the easiest way on.

use serde::Serialize;

use super::moves::Goal;
use super::route::Route;
use super::state::State;
use super::words::join;
use super::{Candidate, Contradiction, Logic, Position, Step};
use crate::Cell;
use crate::exact::cell_set::CellSet;
use crate::exact::mask;

/// What a player should be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hint {
    /// Something that the player has put down is wrong.
    Mistake(Mistake),
    /// The way on.
    Steps {
        /// At least one step.
        steps: Vec<Step>,
    },
    /// The position has no solution, though no one entry is known to be at fault.
    Contradiction(Contradiction),
    /// The grid is full and right.
    Solved,
    /// Every step that there is touches a hidden cell.
    Hidden,
    /// Neither a known technique nor a supposition makes progress.
    Stalled,
}

/// Entries that are wrong, or candidates that leave out a cell's digit. It never gives the right digit away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The cells to look at again.
    pub cells: Vec<Cell>,
    /// What is wrong.
    pub message: String,
}

impl Logic {
    /// One step, which is a [supposition](super::Supposition) if no technique has one. To catch an entry that is wrong
    /// but breaks no rule yet, call [`prove_unique`](Self::prove_unique) first.
    pub fn hint(&mut self, position: &Position) -> Hint {
        self.advise(position, Self::one_step)
    }

    /// The steps that one more digit needs, and no others: for a player who keeps no candidates.
    pub fn hint_to_digit(&mut self, position: &Position) -> Hint {
        self.advise(position, Self::steps_to_digit)
    }

    /// The digit that the techniques alone place next, taking the easiest step each time. It builds no words.
    #[doc(hidden)]
    pub fn next_digit(&mut self, position: &Position) -> Option<Candidate> {
        let (mut state, ladder) = (position.state(&self.puzzle, &self.engine.layout), self.ladder());
        if self.broken_rule(&state).is_some() {
            return None;
        }
        while !self.has_reached(&state, Goal::DeadEnd) {
            let next = self.easiest_move(&state, ladder)?;
            if let Some((cell, digit)) = next.effect.placement {
                return Some(self.engine.layout.candidate(cell, digit));
            }
            state.make(&self.engine.layout, &next.effect);
        }
        None
    }

    fn advise(&mut self, position: &Position, way_on: fn(&mut Self, State) -> Option<Hint>) -> Hint {
        if let Some(mistake) = self.mistake(position) {
            return Hint::Mistake(mistake);
        }
        let state = position.state(&self.puzzle, &self.engine.layout);
        let hint = match self.broken_rule(&state).or_else(|| self.dead_end(&state, None)) {
            Some(contradiction) => Hint::Contradiction(contradiction),
            None if state.empty == 0 => Hint::Solved,
            None => {
                let hidden: Vec<Cell> = Cell::all(self.puzzle.size).filter(|it| position.hidden.contains(it)).collect();
                self.engine.hide(CellSet::of(&self.engine.layout.spots(&hidden)));
                let hint = way_on(self, state);
                self.engine.hide(CellSet::default());
                hint.unwrap_or(Hint::Stalled)
            }
        };
        match hint {
            Hint::Contradiction(_) | Hint::Stalled if !position.hidden.is_empty() => Hint::Hidden,
            hint => hint,
        }
    }

    /// A contradiction may lie under the fog, so nothing is supposed there.
    fn may_suppose(&self) -> bool {
        self.engine.hidden().is_empty()
    }

    fn one_step(&mut self, mut state: State) -> Option<Hint> {
        if let Some(step) = self.engine.explain(&mut state, self.ladder()) {
            return Some(Hint::Steps { steps: vec![step] });
        }
        if !self.may_suppose() {
            return None;
        }
        let supposition = self.shortest_supposition(&state)?;
        Some(Hint::Steps { steps: self.tell(&mut state, &[supposition])? })
    }

    fn steps_to_digit(&mut self, mut state: State) -> Option<Hint> {
        match self.route(&state, self.may_suppose()) {
            Route::ToDigit(moves) => Some(Hint::Steps { steps: self.tell(&mut state, &moves)? }),
            Route::ToDeadEnd(moves) => {
                let steps = self.tell(&mut state, &moves)?;
                self.dead_end(&state, steps.last()).map(Hint::Contradiction)
            }
            Route::None => None,
        }
    }

    fn mistake(&self, position: &Position) -> Option<Mistake> {
        let (size, grid) = (self.puzzle.size, position.grid(&self.puzzle));
        let entered = |cell: &Cell| grid[cell.index(size)] != self.puzzle.givens[cell.index(size)];
        let visible = |cell: &Cell| !position.hidden.contains(cell);
        let mut violations = self.puzzle.check(&grid).into_iter();
        if let Some(it) = violations.find(|it| it.cells.iter().any(entered) && it.cells.iter().all(visible)) {
            return Some(Mistake { cells: it.cells.into_iter().filter(entered).collect(), message: it.message });
        }
        let solution = &self.unique.as_ref()?.0;
        let wrong = |cell: &Cell| entered(cell) && grid[cell.index(size)] != solution[cell.index(size)];
        let cells: Vec<Cell> = Cell::all(size).filter(wrong).collect();
        if !cells.is_empty() {
            let message = format!("the puzzle cannot be finished with what is in {}", join(&cells, "or"));
            return Some(Mistake { cells, message });
        }
        let lacking = |cell: &Cell| {
            let (at, kept) = (cell.index(size), position.candidates.get(cell.index(size)).copied().unwrap_or(0));
            grid[at] == 0 && kept != 0 && kept & mask::of(solution[at].into()) == 0
        };
        let cells: Vec<Cell> = Cell::all(size).filter(lacking).collect();
        let message = format!("the right digit is missing from the candidates of {}", join(&cells, "and"));
        (!cells.is_empty()).then_some(Mistake { cells, message })
    }
}
