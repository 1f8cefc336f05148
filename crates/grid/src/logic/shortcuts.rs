//! Digits that a few suppositions give outright. The quickest suppositions may need dozens to add up to a digit.

use super::Logic;
use super::effect::{Effect, Marks};
use super::moves::Move;
use super::state::State;
use super::suppose::{Effort, Reach, Refuted};
use crate::exact::mask;

/// How many of the likeliest digits are worked out in full.
const TRIED: usize = 4;

/// A candidate whose rivals in its cell, or in one house, are all refuted.
struct Shortcut {
    rounds: usize,
    survivor: Marks,
    rivals: Vec<Marks>,
}

impl Logic {
    /// For each such digit, the suppositions from this position and then the single that places it.
    pub(super) fn shortcuts(&mut self, state: &State, refuted: &[Refuted], effort: &mut Effort) -> Vec<Vec<Move>> {
        let layout = &self.engine.layout;
        let mut rounds = vec![[None; 16]; layout.area()];
        for it in refuted {
            rounds[usize::from(it.candidate.0)][mask::position(it.candidate.1)] = Some(it.rounds);
        }
        let rounds_of = |&(cell, digit): &Marks| rounds[usize::from(cell)][mask::position(digit)];
        let mut found: Vec<Shortcut> = Vec::new();
        let mut consider = |choices: Vec<Marks>| {
            let (rivals, survivors): (Vec<Marks>, Vec<Marks>) = choices.iter().partition(|it| rounds_of(it).is_some());
            if let [survivor] = survivors[..] {
                let rounds = rivals.iter().filter_map(rounds_of).map(|rounds| rounds + 1).sum();
                let place = found.partition_point(|it| it.rounds <= rounds);
                found.insert(place, Shortcut { rounds, survivor, rivals });
            }
        };
        for cell in layout.all_spots() {
            consider(mask::singles(state.open(cell)).map(|digit| (cell, digit)).collect());
        }
        for house in &layout.houses {
            for digit in mask::singles(state.open_in(&house.cells)) {
                let places = house.cells.iter().filter(|&&cell| state.open(cell) & digit != 0);
                consider(places.map(|&cell| (cell, digit)).collect());
            }
        }
        found.iter().take(TRIED).filter_map(|it| self.moves_of(state.clone(), it, effort)).collect()
    }

    fn moves_of(&mut self, mut state: State, shortcut: &Shortcut, effort: &mut Effort) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        for &rival in &shortcut.rivals {
            let next = self.refute(&state, rival, Reach::Plain, effort)?;
            state.make(&self.engine.layout, &next.effect);
            moves.push(next);
        }
        let effect = Effect { removed: Vec::new(), placement: Some(shortcut.survivor) };
        moves.push(Move::new(self.single(&state, shortcut.survivor)?, effect));
        Some(moves)
    }
}
