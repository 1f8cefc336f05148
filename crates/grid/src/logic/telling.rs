//! Turning moves into steps with words.

use super::moves::{Goal, Move, Trial};
use super::state::State;
use super::{Contradiction, Logic, Step, Supposition, Technique};

impl Logic {
    /// The words for moves that were made from this position, which is left as they leave it.
    pub(super) fn tell(&mut self, state: &mut State, moves: &[Move]) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        for it in moves {
            steps.push(match &it.trial {
                Some(trial) => self.tell_trial(state, trial)?,
                None => self.engine.step_with(state, it.technique, &it.effect)?,
            });
            state.make(&self.engine.layout, &it.effect);
        }
        Some(steps)
    }

    fn tell_trial(&mut self, state: &State, Trial { supposed, moves, goal }: &Trial) -> Option<Step> {
        let mut state = self.supposing(state, *supposed);
        let steps = self.tell(&mut state, moves)?;
        let layout = &self.engine.layout;
        let contradiction = match *goal {
            Goal::Broken(clue) => Contradiction::from(self.puzzle.breach_of(clue, &state.digits(layout))?),
            Goal::DeadEnd | Goal::Filled(_) => self.dead_end(&state, None)?,
        };
        let candidate = layout.candidate(supposed.0, supposed.1);
        let after = match steps.len() {
            0 => "Then".to_owned(),
            1 => "One step later,".to_owned(),
            count => format!("Then, {count} steps later,"),
        };
        let (cell, digit) = (candidate.cell, candidate.digit);
        let reasoning = format!("Suppose that {cell} is {digit}. {after} {}. So it is not.", contradiction.message);
        let why = layout.because(reasoning).cells([supposed.0]).digits(supposed.1).clues(contradiction.clues.clone());
        let mut step = why.into_step(Technique::Supposition, Vec::new(), vec![candidate]);
        step.supposition = Some(Box::new(Supposition { candidate, steps, contradiction }));
        Some(step)
    }
}
