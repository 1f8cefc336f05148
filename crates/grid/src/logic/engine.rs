//! Runs the techniques over a position, with or without words.

use super::effect::Effect;
use super::layout::Layout;
use super::scan::{Findings, Mode, Sieve, View};
use super::state::State;
use super::technique::Ladder;
use super::{Grade, Step, Technique};
use crate::exact::cell_set::CellSet;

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
        self.look(state, technique, Mode::All, Sieve::in_words(self.hidden()));
        std::mem::take(&mut self.findings.steps)
    }

    /// The effects of one technique, leaving out the clues that have no cell in `focus`.
    pub(super) fn effects(&mut self, state: &State, technique: Technique, mode: Mode, focus: CellSet) -> Vec<Effect> {
        self.look(state, technique, mode, Sieve { words: false, sought: None, focus, hidden: self.hidden() });
        std::mem::take(&mut self.findings.effects)
    }

    /// The effect of the instance that does most of what is wanted, if any does some of it.
    pub(super) fn nearest_effect(&mut self, state: &State, technique: Technique, wanted: Effect) -> Option<Effect> {
        self.look(state, technique, Mode::All, self.seeking(technique, &wanted, false));
        let nearest = self.findings.effects.drain(..).max_by_key(|it| it.shared_with(&wanted))?;
        (nearest.shared_with(&wanted) > 0).then_some(nearest)
    }

    /// The plainest instance that has this effect. Whatever else it would do is left out.
    pub(super) fn step_with(&mut self, state: &State, technique: Technique, effect: &Effect) -> Option<Step> {
        self.look(state, technique, Mode::All, self.seeking(technique, effect, true));
        self.findings.steps.drain(..).min_by_key(|it| (it.evidence.links.len(), it.evidence.cells.len()))
    }

    fn seeking(&self, technique: Technique, effect: &Effect, words: bool) -> Sieve {
        // Every other deduction from a clue changes only the cells that it reads.
        let focus = if technique == Technique::RequiredDigit { CellSet::ALL } else { effect.cells() };
        Sieve { words, sought: Some(effect.clone()), focus, hidden: self.hidden() }
    }

    fn look(&mut self, state: &State, technique: Technique, mode: Mode, sieve: Sieve) {
        if self.layout.ladder.contains(technique) {
            let usual = std::mem::replace(&mut self.findings.sieve, sieve);
            self.findings.mode = mode;
            let _ = technique.find(&View::new(&self.layout, state), &mut self.findings);
            self.findings.forget();
            self.findings.sieve = usual;
        }
    }

    /// The work that clues have taken since this was last asked.
    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.findings.work)
    }

    /// The cells that no step may touch.
    pub(super) fn hidden(&self) -> CellSet {
        self.findings.sieve.hidden
    }

    pub(super) fn hide(&mut self, cells: CellSet) {
        self.findings.sieve.hidden = cells;
    }
}
