//! Runs the techniques over a position, with or without words.

use super::layout::Layout;
use super::scan::{Findings, Mode, View};
use super::state::State;
use super::technique::Ladder;
use super::{Grade, Step, Technique};

/// After one sweep these have no more to say: ever, or until a digit is placed.
const FROM_CLUES_ALONE: Ladder = Ladder::only(Technique::TallestTower);
const FROM_DIGITS_ALONE: Ladder = Ladder::only(Technique::TooTall).or(Ladder::only(Technique::FirstTower));

pub(crate) struct Engine {
    pub(crate) layout: Layout,
    findings: Findings,
}

impl Engine {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { findings: Findings::new(&layout), layout }
    }

    /// Finds the easiest technique of the ladder that makes progress, and applies what it finds.
    fn advance(&mut self, state: &mut State, ladder: Ladder, mode: Mode) -> Option<Technique> {
        let view = View::new(&self.layout, state);
        self.findings.mode = mode;
        let technique = ladder.and(self.layout.ladder).iter().find(|technique| {
            let _ = technique.find(&view, &mut self.findings);
            self.findings.has_effect()
        })?;
        self.findings.apply(&self.layout, state);
        Some(technique)
    }

    /// Applies singles and the ladder until they stall or meet a dead end, and says whether the grid is then full. It
    /// builds no words, and allocates only to test a false clue.
    pub(crate) fn close(&mut self, state: &mut State, ladder: Ladder) -> bool {
        let (mut worth_trying, mut empty) = (ladder.without_singles(), state.empty);
        while state.place_singles(&self.layout) && state.empty > 0 {
            if state.empty < empty {
                (worth_trying, empty) = (worth_trying.or(ladder.and(FROM_DIGITS_ALONE)), state.empty);
            }
            let Some(technique) = self.advance(state, worth_trying, Mode::Sweep) else { break };
            worth_trying = worth_trying.without(FROM_DIGITS_ALONE.or(FROM_CLUES_ALONE).and(Ladder::through(technique)));
        }
        state.empty == 0
    }

    /// One round of eliminations, with no placement.
    pub(super) fn sweep(&mut self, state: &mut State, ladder: Ladder) -> bool {
        self.advance(state, ladder.without_singles(), Mode::Sweep).is_some()
    }

    /// Takes the step that [`explain`](Self::explain) would, with no words.
    pub(super) fn trace(&mut self, state: &mut State, ladder: Ladder) -> Option<Technique> {
        self.advance(state, ladder, Mode::Trace)
    }

    /// Takes the easiest step.
    pub(super) fn explain(&mut self, state: &mut State, ladder: Ladder) -> Option<Step> {
        self.advance(state, ladder, Mode::First)?;
        self.findings.steps.pop()
    }

    /// The grade of the step-by-step solve. Singles come before all else, so they are placed in bulk.
    pub(crate) fn grade(&mut self, mut state: State, ladder: Ladder) -> Grade {
        let mut grade = Grade::Easy;
        while state.place_singles(&self.layout) && state.empty > 0 {
            let Some(technique) = self.trace(&mut state, ladder.without_singles()) else { break };
            grade = grade.max(technique.grade());
        }
        if state.empty == 0 { grade } else { Grade::Beyond }
    }

    /// Every instance of one technique.
    pub(super) fn instances(&mut self, state: &State, technique: Technique) -> Vec<Step> {
        self.findings.mode = Mode::All;
        if self.layout.ladder.contains(technique) {
            let _ = technique.find(&View::new(&self.layout, state), &mut self.findings);
        }
        std::mem::take(&mut self.findings.steps)
    }
}
