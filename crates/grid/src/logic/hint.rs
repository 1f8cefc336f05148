//! Help for a player: a wrong entry first, and otherwise the easiest way on.

use serde::Serialize;

use super::state::State;
use super::words::join;
use super::{Contradiction, Logic, Position, Step};
use crate::Cell;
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
    /// No known technique makes progress.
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
    /// One step. To catch an entry that is wrong but breaks no rule yet, call [`prove_unique`](Self::prove_unique) first.
    pub fn hint(&mut self, position: &Position) -> Hint {
        self.advise(position, false)
    }

    /// The steps up to the next digit, less those that it does not rest on: for a player who keeps no candidates.
    pub fn hint_to_digit(&mut self, position: &Position) -> Hint {
        self.advise(position, true)
    }

    fn advise(&mut self, position: &Position, to_digit: bool) -> Hint {
        if let Some(mistake) = self.mistake(position) {
            return Hint::Mistake(mistake);
        }
        let start = position.state(&self.puzzle, &self.engine.layout);
        let (mut state, mut steps) = (start.clone(), Vec::new());
        loop {
            let broken = if steps.is_empty() { self.broken_rule(&state) } else { None };
            if let Some(it) = broken.or_else(|| self.dead_end(&state, steps.last())) {
                return if position.hidden.is_empty() { Hint::Contradiction(it) } else { Hint::Hidden };
            }
            let Some(step) = self.visible_step(&mut state, &position.hidden) else { break };
            let places = !step.placements.is_empty();
            steps.push(step);
            if places || !to_digit {
                return Hint::Steps { steps: self.pruned(&start, steps, &position.hidden) };
            }
        }
        if !steps.is_empty() {
            Hint::Steps { steps }
        } else if state.empty == 0 {
            Hint::Solved
        } else if position.hidden.is_empty() {
            Hint::Stalled
        } else {
            Hint::Hidden
        }
    }

    fn visible_step(&mut self, state: &mut State, hidden: &[Cell]) -> Option<Step> {
        if hidden.is_empty() {
            return self.engine.explain(state, self.ladder());
        }
        let mut steps = self.ladder().iter().flat_map(|technique| self.engine.instances(state, technique));
        let step = steps.find(|step| is_visible(step, hidden))?;
        drop(steps);
        state.take(&self.engine.layout, &step);
        Some(step)
    }

    /// Works back from the last step, dropping each step that those after it can be made without.
    fn pruned(&mut self, start: &State, steps: Vec<Step>, hidden: &[Cell]) -> Vec<Step> {
        let mut before = vec![start.clone()];
        for step in &steps {
            let mut state = before[before.len() - 1].clone();
            state.take(&self.engine.layout, step);
            before.push(state);
        }
        let mut kept: Vec<Step> = Vec::new();
        for (at, step) in steps.into_iter().enumerate().rev() {
            match self.redo(before[at].clone(), &kept, hidden) {
                Some(redone) if !kept.is_empty() => kept = redone,
                _ => kept.insert(0, step),
            }
        }
        kept
    }

    /// The same steps from another state, where each still has at least its effect.
    fn redo(&mut self, mut state: State, steps: &[Step], hidden: &[Cell]) -> Option<Vec<Step>> {
        let redo = |old: &Step| {
            let as_good = |new: &Step| {
                new.placements == old.placements && old.eliminations.iter().all(|it| new.eliminations.contains(it))
            };
            let mut found = self.engine.instances(&state, old.technique).into_iter();
            let new = found.find(|new| as_good(new) && is_visible(new, hidden))?;
            state.take(&self.engine.layout, &new);
            Some(new)
        };
        steps.iter().map(redo).collect()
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

fn is_visible(step: &Step, hidden: &[Cell]) -> bool {
    step.cells().all(|cell| !hidden.contains(&cell))
}
