//! Steps without words: making them again in another position, and dropping those that a goal does not need.

use super::effect::{Effect, Marks};
use super::scan::Mode;
use super::state::State;
use super::technique::Ladder;
use super::{Logic, Technique};
use crate::exact::cell_set::CellSet;
use crate::exact::{Spot, mask};

/// A step without its words.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) technique: Technique,
    pub(super) effect: Effect,
    /// For a supposition, how it fails.
    pub(super) trial: Option<Trial>,
}

/// A digit that is supposed, and the moves from there to a contradiction.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) supposed: Marks,
    pub(super) moves: Vec<Move>,
    pub(super) goal: Goal,
}

/// What a line of moves is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Filled(Spot),
    /// A cell with no digit, or a digit with no place.
    DeadEnd,
    /// The placed digits break the clue at this position.
    Broken(usize),
}

impl Move {
    pub(super) fn new(technique: Technique, effect: Effect) -> Self {
        Self { technique, effect, trial: None }
    }

    pub(super) fn refuting(trial: Trial) -> Self {
        let effect = Effect { removed: vec![trial.supposed], placement: None };
        Self { technique: Technique::Supposition, effect, trial: Some(trial) }
    }
}

/// How many steps a person must read. Past a few, those inside a supposition are hard to hold in mind, and count thrice.
pub(super) fn length(moves: &[Move]) -> usize {
    const FEW: usize = 10;
    let mut total = moves.len();
    for trial in moves.iter().flat_map(|it| &it.trial) {
        let inner = length(&trial.moves);
        total += inner + 2 * inner.saturating_sub(FEW);
    }
    total
}

impl Logic {
    /// The first instance of the ladder's easiest technique that has one.
    pub(super) fn easiest_move(&mut self, state: &State, ladder: Ladder) -> Option<Move> {
        for technique in ladder.and(self.engine.layout.ladder).iter() {
            if let Some(effect) = self.engine.effects(state, technique, Mode::First, CellSet::ALL).pop() {
                return Some(Move::new(technique, effect));
            }
        }
        None
    }

    pub(super) fn supposing(&self, state: &State, (cell, digit): Marks) -> State {
        let mut supposed = state.clone();
        supposed.place(&self.engine.layout, cell, digit);
        supposed
    }

    pub(super) fn has_reached(&self, state: &State, goal: Goal) -> bool {
        let layout = &self.engine.layout;
        match goal {
            Goal::Filled(cell) => state.placed(cell) != 0,
            Goal::DeadEnd => {
                layout.all_spots().any(|it| state.options(it) == 0) || state.starved_house(layout).is_some()
            }
            Goal::Broken(clue) => self.puzzle.breach_of(clue, &state.digits(layout)).is_some(),
        }
    }

    /// Drops every move that the goal can be reached without, here and inside each supposition that is left.
    pub(super) fn pruned(&mut self, start: &State, mut moves: Vec<Move>, goal: Goal) -> Vec<Move> {
        loop {
            let before = length(&moves);
            moves = self.pruned_once(start, moves, goal);
            if length(&moves) >= before {
                return moves;
            }
        }
    }

    /// Works back from the last move, so that only moves that are needed are ever made again.
    fn pruned_once(&mut self, start: &State, moves: Vec<Move>, goal: Goal) -> Vec<Move> {
        let (mut states, mut state) = (Vec::with_capacity(moves.len()), start.clone());
        for it in &moves {
            states.push(state.clone());
            state.make(&self.engine.layout, &it.effect);
        }
        let mut kept: Vec<Move> = Vec::new();
        for (mut it, before) in moves.into_iter().zip(states).rev() {
            if let Some(redone) = self.redo(before.clone(), &kept, goal) {
                kept = redone;
                continue;
            }
            if let Some(trial) = &mut it.trial {
                let supposed = self.supposing(&before, trial.supposed);
                trial.moves = self.pruned(&supposed, std::mem::take(&mut trial.moves), trial.goal);
            }
            kept.insert(0, it);
        }
        kept
    }

    /// The same moves from another position, if they reach the goal from there too.
    fn redo(&mut self, mut state: State, moves: &[Move], goal: Goal) -> Option<Vec<Move>> {
        let mut redone = Vec::new();
        for old in moves {
            let Some(wanted) = old.effect.left_in(&state) else { continue };
            let Some(new) = self.redo_one(&state, old, wanted) else { break };
            state.make(&self.engine.layout, &new.effect);
            redone.push(new);
        }
        self.has_reached(&state, goal).then_some(redone)
    }

    /// The instance of the same technique that does most of what is wanted.
    fn redo_one(&mut self, state: &State, old: &Move, wanted: Effect) -> Option<Move> {
        if let Some(Trial { supposed, moves, goal }) = &old.trial {
            let moves = self.redo(self.supposing(state, *supposed), moves, *goal)?;
            return Some(Move::refuting(Trial { supposed: *supposed, moves, goal: *goal }));
        }
        if let Some(placement) = wanted.placement
            && old.technique <= Technique::NakedSingle
        {
            return Some(Move::new(self.single(state, placement)?, wanted));
        }
        Some(Move::new(old.technique, self.engine.nearest_effect(state, old.technique, wanted)?))
    }

    /// The easiest single that places this candidate.
    pub(super) fn single(&self, state: &State, (cell, digit): Marks) -> Option<Technique> {
        let is_naked = state.open(cell) == digit;
        let mut easiest = is_naked.then_some(Technique::NakedSingle);
        for house in self.engine.layout.houses_at(cell) {
            if is_naked && mask::count(state.placed_in(&house.cells)) + 1 == house.cells.len() {
                return Some(Technique::FullHouse);
            }
            if state.lone_digits(&house.cells) & digit != 0 {
                easiest = Some(Technique::HiddenSingle);
            }
        }
        easiest
    }
}
