//! The shortest way that can be found to one more digit.

use super::effect::{Effect, Marks};
use super::moves::{Goal, Move, length};
use super::state::State;
use super::suppose::{Effort, Reach};
use super::technique::Ladder;
use super::{Grade, Logic};
use crate::exact::mask;

/// A route of so few steps is not worth bettering.
const SHORT_ENOUGH: usize = 2;
/// How many other digits are compared with the first that is reached, and how many more moves may go into reaching them.
const OTHER_DIGITS: usize = 10;
const FURTHER_MOVES: usize = 40;
/// The fewest suppositions that are used from one survey. Past the quicker half, a new survey finds quicker ones.
const FEWEST_USED: usize = 8;
/// How many surveys may offer shortcuts. Later ones rest on too many earlier suppositions to be short.
const MOST_OFFERS: usize = 2;

pub(super) enum Route {
    /// The last move places a digit, and none can be left out.
    ToDigit(Vec<Move>),
    /// After these moves a cell has no digit, or a digit no place.
    ToDeadEnd(Vec<Move>),
    None,
}

/// How far the last resort has come, on the way to one digit.
struct Supposing {
    reach: Reach,
    /// The candidates that the last survey refuted and that are still to be used, quickest last.
    waiting: Vec<Marks>,
    effort: Effort,
    /// The shortest whole route by way of a shortcut, and how many surveys have offered one.
    shortcut: Option<Vec<Move>>,
    offers: usize,
}

impl Supposing {
    fn shorter_of(&mut self, route: Vec<Move>) -> Vec<Move> {
        match self.shortcut.take() {
            Some(shortcut) if length(&shortcut) < length(&route) => shortcut,
            _ => route,
        }
    }
}

impl Logic {
    pub(super) fn route(&mut self, start: &State, may_suppose: bool) -> Route {
        let (mut state, mut moves, whole_ladder) = (start.clone(), Vec::new(), self.ladder());
        let mut supposing = Supposing {
            reach: Reach::Plain,
            waiting: Vec::new(),
            effort: Effort::default(),
            shortcut: None,
            offers: 0,
        };
        loop {
            if self.has_reached(&state, Goal::DeadEnd) {
                return Route::ToDeadEnd(self.pruned(start, moves, Goal::DeadEnd));
            }
            let is_supposing = !supposing.waiting.is_empty();
            let ladder = if is_supposing { Ladder::up_to(Grade::Hard) } else { whole_ladder };
            let mut next = self.easiest_move(&state, ladder);
            if next.is_none() && may_suppose {
                if !is_supposing {
                    self.survey_again(start, &state, &moves, &mut supposing);
                }
                next = self.next_supposition(&state, &mut supposing);
            }
            match next {
                Some(next) if next.effect.placement.is_some() => {
                    return Route::ToDigit(supposing.shorter_of(self.shortest(start, state, moves, next)));
                }
                Some(next) => {
                    state.make(&self.engine.layout, &next.effect);
                    moves.push(next);
                }
                None if is_supposing => {}
                None => return supposing.shortcut.map_or(Route::None, Route::ToDigit),
            }
        }
    }

    /// Finds what can be refuted in `state`, to which `moves` led from `start`.
    fn survey_again(&mut self, start: &State, state: &State, moves: &[Move], supposing: &mut Supposing) {
        let Some((reach, refuted)) = self.refutable(state, &mut supposing.effort) else { return };
        let used = refuted.iter().take(FEWEST_USED.max(refuted.len() / 2));
        (supposing.reach, supposing.waiting) = (reach, used.rev().map(|it| it.candidate).collect());
        if reach != Reach::Plain || supposing.offers == MOST_OFFERS {
            return;
        }
        let shortcuts = self.shortcuts(state, &refuted, &mut supposing.effort);
        supposing.offers += usize::from(!shortcuts.is_empty());
        for shortcut in shortcuts {
            let route = self.route_ending_in(start, moves, shortcut);
            supposing.shortcut = Some(supposing.shorter_of(route));
        }
    }

    fn next_supposition(&mut self, state: &State, supposing: &mut Supposing) -> Option<Move> {
        while let Some((cell, digit)) = supposing.waiting.pop() {
            if state.open(cell) & digit != 0
                && let Some(next) = self.refute(state, (cell, digit), supposing.reach, &mut supposing.effort)
            {
                return Some(next);
            }
        }
        None
    }

    /// The first digit to be reached is often not the nearest, so this goes on ruling candidates out, with no harder
    /// techniques, and compares the digits that turn up. `moves` led from `start` to `state`, where `first` is on offer.
    fn shortest(&mut self, start: &State, mut state: State, mut moves: Vec<Move>, first: Move) -> Vec<Move> {
        let mut compared = Vec::from_iter(first.effect.placement);
        let mut best = self.route_ending_in(start, &moves, vec![first]);
        let hardest = moves.iter().map(|it| it.technique.grade()).max().unwrap_or(Grade::Easy);
        let ladder = self.ladder().and(Ladder::up_to(hardest.min(Grade::Hard))).without_singles();
        for _ in 0..=FURTHER_MOVES {
            for single in self.singles(&state) {
                if length(&best) <= SHORT_ENOUGH || compared.len() > OTHER_DIGITS {
                    return best;
                }
                if let Some(placement) = single.effect.placement.filter(|it| !compared.contains(it)) {
                    compared.push(placement);
                    let other = self.route_ending_in(start, &moves, vec![single]);
                    if length(&other) < length(&best) {
                        best = other;
                    }
                }
            }
            let Some(next) = self.easiest_move(&state, ladder) else { break };
            state.make(&self.engine.layout, &next.effect);
            if next.effect.placement.is_some() || self.has_reached(&state, Goal::DeadEnd) {
                break;
            }
            moves.push(next);
        }
        best
    }

    /// The moves that are needed, of these and of an ending whose last move places a digit.
    fn route_ending_in(&mut self, start: &State, moves: &[Move], ending: Vec<Move>) -> Vec<Move> {
        let placement = ending.last().and_then(|last| last.effect.placement);
        let goal = placement.map_or(Goal::DeadEnd, |(cell, _)| Goal::Filled(cell));
        self.pruned(start, moves.iter().cloned().chain(ending).collect(), goal)
    }

    /// The singles in view.
    fn singles(&self, state: &State) -> Vec<Move> {
        let layout = &self.engine.layout;
        let mut lone = [0; 256];
        for house in &layout.houses {
            let digits = state.lone_digits(&house.cells);
            house.cells.iter().for_each(|&cell| lone[usize::from(cell)] |= digits & state.open(cell));
        }
        let mut singles = Vec::new();
        for cell in layout.all_spots().filter(|&cell| !self.engine.hidden().contains(cell)) {
            let open = state.open(cell);
            let digit = if open.is_power_of_two() { open } else { mask::lowest_bit(lone[usize::from(cell)]) };
            if digit != 0
                && let Some(technique) = self.single(state, (cell, digit))
            {
                singles.push(Move::new(technique, Effect { removed: Vec::new(), placement: Some((cell, digit)) }));
            }
        }
        singles
    }
}
