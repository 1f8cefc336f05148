//! The whole logical solve.

use serde::Serialize;

use super::route::Route;
use super::state::State;
use super::words::{all_of, join};
use super::{Candidate, Contradiction, Grade, Logic, Position, Step, Technique};

/// The steps of a solve, and where they lead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Path {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// How it ends.
    pub ending: Ending,
    /// The grid at the end, with 0 for a cell that is still empty.
    pub digits: Vec<u8>,
}

/// How a logical solve ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The grid is full and keeps every rule.
    Solved,
    /// No known technique makes progress.
    Stalled,
    /// There is no solution.
    Contradiction(Contradiction),
    /// The caller stopped it.
    Cancelled,
}

impl Path {
    /// The digits placed, in order.
    pub fn placements(&self) -> impl Iterator<Item = Candidate> {
        self.steps.iter().flat_map(|step| step.placements.iter().copied())
    }

    /// The hardest tier used, or `Beyond` if the puzzle was not solved.
    pub fn grade(&self) -> Grade {
        let used = self.steps.iter().map(|step| step.grade).max().unwrap_or(Grade::Easy);
        if self.ending == Ending::Solved { used } else { Grade::Beyond }
    }
}

impl Logic {
    /// Solves from the givens.
    pub fn solve(&mut self) -> Path {
        self.solve_from(&Position::default(), &|_| false)
    }

    /// Solves from a position, trusting it. `cancel` is given the number of steps so far, and stops the solve by
    /// returning true.
    pub fn solve_from(&mut self, position: &Position, cancel: &dyn Fn(u32) -> bool) -> Path {
        self.walk(position, cancel, false)
    }

    /// The same, but where the techniques stall it goes on by [supposition](super::Supposition). The path's grade is
    /// then `Beyond`, as it would have been at the stall.
    pub fn explain_from(&mut self, position: &Position, cancel: &dyn Fn(u32) -> bool) -> Path {
        self.walk(position, cancel, true)
    }

    fn walk(&mut self, position: &Position, cancel: &dyn Fn(u32) -> bool, may_suppose: bool) -> Path {
        let (mut state, ladder) = (position.state(&self.puzzle, &self.engine.layout), self.ladder());
        let mut steps: Vec<Step> = Vec::new();
        let mut contradiction = self.broken_rule(&state);
        let ending = loop {
            if let Some(contradiction) = contradiction.take().or_else(|| self.dead_end(&state, steps.last())) {
                break Ending::Contradiction(self.broken_rule(&state).unwrap_or(contradiction));
            }
            if cancel(steps.len() as u32) {
                break Ending::Cancelled;
            }
            match self.engine.explain(&mut state, ladder) {
                Some(step) => steps.push(step),
                None => match self.broken_rule(&state) {
                    Some(contradiction) => break Ending::Contradiction(contradiction),
                    None if state.empty == 0 => break Ending::Solved,
                    None if may_suppose && let Some(more) = self.past_the_stall(&mut state) => steps.extend(more),
                    None => break Ending::Stalled,
                },
            }
        };
        Path { steps, ending, digits: state.digits(&self.engine.layout) }
    }

    /// The steps from a stall to the next digit, or to a dead end.
    fn past_the_stall(&mut self, state: &mut State) -> Option<Vec<Step>> {
        let (Route::ToDigit(moves) | Route::ToDeadEnd(moves)) = self.route(state, true) else { return None };
        let mut after = state.clone();
        let steps = self.tell(&mut after, &moves)?;
        *state = after;
        Some(steps)
    }

    /// Every instance of one technique in a position, whether or not something easier is there too.
    #[doc(hidden)]
    pub fn instances(&mut self, position: &Position, technique: Technique) -> Vec<Step> {
        if !self.ladder().contains(technique) {
            return Vec::new();
        }
        self.engine.instances(&position.state(&self.puzzle, &self.engine.layout), technique)
    }

    pub(super) fn broken_rule(&self, state: &State) -> Option<Contradiction> {
        self.puzzle.check(&state.digits(&self.engine.layout)).into_iter().next().map(Contradiction::from)
    }

    /// A cell with no candidate or a digit with no place, blamed on the step that led there.
    pub(super) fn dead_end(&self, state: &State, last: Option<&Step>) -> Option<Contradiction> {
        let layout = &self.engine.layout;
        let (cells, what) = match layout.all_spots().find(|&cell| state.options(cell) == 0) {
            Some(cell) => {
                let houses = join(layout.houses_at(cell).map(|house| layout.name(house)), "and");
                (vec![layout.cell(cell)], format!("{}, in {houses}, has no digit left", layout.cell(cell)))
            }
            None => {
                let (house, digits) = state.starved_house(layout)?;
                let house = &layout.houses[house];
                let cells = house.cells.iter().map(|&cell| layout.cell(cell)).collect();
                (cells, format!("{} has no place left for {}", layout.name(house), all_of(digits)))
            }
        };
        let message = match last {
            Some(step) => format!("{what}, after this step: {}", step.explanation.reasoning),
            None => what,
        };
        Some(Contradiction { clues: last.map(|step| step.evidence.clues.clone()).unwrap_or_default(), cells, message })
    }
}
