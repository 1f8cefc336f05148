//! The last resort: suppose a digit, follow what it forces, and reach a contradiction. No grade or rating uses it.

use super::effect::Marks;
use super::moves::{Goal, Move, Trial, length};
use super::scan::{Mode, index};
use super::state::State;
use super::technique::Ladder;
use super::{Grade, Logic, Technique};
use crate::exact::cell_set::CellSet;
use crate::exact::mask;

/// The work allowed for one hint, in the units of `Findings::work`. It takes about ten seconds.
const MOST_EFFORT: u64 = 350_000_000;
/// The work of one look for an easy technique, and of one look for a hard pattern in each cell.
const WORK_OF_A_LOOK: u64 = 32;
const WORK_OF_A_PATTERN: u64 = 8;
/// How many of the quickest trials are pruned to find the shortest.
const COMPARED: usize = 12;

/// What may follow a supposition. Each is tried only when the one before it refutes nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Plain,
    Patterns,
    /// Plain steps, and further suppositions.
    Nested,
}

/// A candidate that fails when it is supposed. The quickest sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Refuted {
    pub(super) rounds: usize,
    moves: usize,
    pub(super) candidate: Marks,
}

/// The work that one hint has taken so far.
#[derive(Default)]
pub(super) struct Effort(u64);

impl Effort {
    fn is_spent(&self) -> bool {
        self.0 > MOST_EFFORT
    }
}

/// A supposition being followed.
struct Pursuit {
    state: State,
    moves: Vec<Move>,
    /// For each technique, the cells that have changed since it last ran.
    changed: Vec<CellSet>,
    /// How many rounds of steps there have been, each resting on the one before.
    rounds: usize,
}

impl Pursuit {
    fn note_changes(&mut self, before: &State, area: usize) {
        let mut cells = CellSet::default();
        for at in 0..area {
            cells.insert_if(at as u8, before.open[at] != self.state.open[at]);
        }
        for changed in &mut self.changed {
            *changed = *changed | cells;
        }
    }
}

impl Logic {
    /// The candidates that fail when they are supposed, quickest first, and how far they had to be followed.
    pub(super) fn refutable(&mut self, state: &State, effort: &mut Effort) -> Option<(Reach, Vec<Refuted>)> {
        // What earlier hints did is no part of this one's effort.
        self.engine.take_work();
        let found = self.survey(state, Reach::Plain, effort);
        if !found.is_empty() {
            return Some((Reach::Plain, found));
        }
        // With many solutions most candidates are true in one of them, and a costlier search would be in vain.
        let solution = self.unique.as_ref()?.0.clone();
        let found = self.survey(state, Reach::Patterns, effort);
        if !found.is_empty() {
            return Some((Reach::Patterns, found));
        }
        let candidate = self.first_nested(state, &solution, effort)?;
        Some((Reach::Nested, vec![Refuted { rounds: 0, moves: 0, candidate }]))
    }

    fn open_candidates(&self, state: &State) -> Vec<Marks> {
        let mut candidates = Vec::new();
        for cell in self.engine.layout.all_spots() {
            candidates.extend(mask::singles(state.open(cell)).map(|digit| (cell, digit)));
        }
        candidates
    }

    fn survey(&mut self, state: &State, reach: Reach, effort: &mut Effort) -> Vec<Refuted> {
        // What follows from a candidate that leads nowhere leads nowhere too.
        let mut harmless = [0; 256];
        let mut found: Vec<Refuted> = Vec::new();
        for (cell, digit) in self.open_candidates(state) {
            if harmless[usize::from(cell)] & digit != 0 || effort.is_spent() {
                continue;
            }
            let mut pursuit = self.begin(state, (cell, digit));
            if self.pursue(&mut pursuit, reach, effort).is_some() {
                let refuted = Refuted { rounds: pursuit.rounds, moves: pursuit.moves.len(), candidate: (cell, digit) };
                found.insert(found.partition_point(|it| *it < refuted), refuted);
            } else {
                harmless.iter_mut().zip(pursuit.state.placed).for_each(|(all, placed)| *all |= placed);
            }
        }
        found
    }

    /// Nested suppositions are costly, so the first will do. Cells with few candidates are the likeliest to yield.
    fn first_nested(&mut self, state: &State, solution: &[u8], effort: &mut Effort) -> Option<Marks> {
        let mut candidates = self.open_candidates(state);
        candidates.retain(|&(cell, digit)| index(digit) + 1 != usize::from(solution[usize::from(cell)]));
        for count in 2..=self.engine.layout.size {
            for &candidate in candidates.iter().filter(|it| mask::count(state.open(it.0)) == count) {
                if !effort.is_spent() && self.refute(state, candidate, Reach::Nested, effort).is_some() {
                    return Some(candidate);
                }
            }
        }
        None
    }

    /// The move that rules a candidate out, if supposing it fails.
    pub(super) fn refute(&mut self, state: &State, supposed: Marks, reach: Reach, effort: &mut Effort) -> Option<Move> {
        let mut pursuit = self.begin(state, supposed);
        let goal = self.pursue(&mut pursuit, reach, effort)?;
        Some(Move::refuting(Trial { supposed, moves: pursuit.moves, goal }))
    }

    /// The one supposition that is least to read, with a leaning to cells that it leaves nearly settled.
    pub(super) fn shortest_supposition(&mut self, state: &State) -> Option<Move> {
        let (reach, found) = self.refutable(state, &mut Effort::default())?;
        let mut best: Option<(usize, Move)> = None;
        for supposed in found.iter().take(COMPARED).map(|it| it.candidate) {
            let Some(Trial { moves, goal, .. }) = self.refute(state, supposed, reach, &mut Effort::default())?.trial
            else {
                continue;
            };
            let moves = self.pruned(&self.supposing(state, supposed), moves, goal);
            let cost = length(&moves) + mask::count(state.open(supposed.0));
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, Move::refuting(Trial { supposed, moves, goal })));
            }
        }
        best.map(|(_, it)| it)
    }

    fn begin(&self, state: &State, supposed: Marks) -> Pursuit {
        let changed = vec![CellSet::default(); Technique::ALL.len()];
        let mut pursuit = Pursuit { state: self.supposing(state, supposed), moves: Vec::new(), changed, rounds: 0 };
        pursuit.note_changes(state, self.engine.layout.area());
        pursuit
    }

    /// Follows a supposition to its contradiction, if it has one within reach.
    fn pursue(&mut self, pursuit: &mut Pursuit, reach: Reach, effort: &mut Effort) -> Option<Goal> {
        let ladder = Ladder::of(|it| match reach {
            Reach::Patterns => !it.needs_uniqueness(),
            Reach::Plain | Reach::Nested => it < Technique::NakedQuad && it != Technique::HiddenTriple,
        });
        let ladder = ladder.and(self.engine.layout.ladder).without(Ladder::only(Technique::FullHouse));
        let mut waiting = Vec::new();
        loop {
            if self.has_reached(&pursuit.state, Goal::DeadEnd) {
                return Some(Goal::DeadEnd);
            }
            let made = pursuit.moves.len();
            if let Some(goal) = self.round(pursuit, ladder, effort) {
                return Some(goal);
            }
            if pursuit.moves.len() > made {
                continue;
            }
            if reach != Reach::Nested {
                return None;
            }
            let inner = self.next_inner(&pursuit.state, &mut waiting, effort)?;
            let before = pursuit.state.clone();
            pursuit.state.make(&self.engine.layout, &inner.effect);
            pursuit.note_changes(&before, self.engine.layout.area());
            pursuit.moves.push(inner);
        }
    }

    /// A plain supposition inside another. `waiting` holds those of the last survey that are still to be used.
    fn next_inner(&mut self, state: &State, waiting: &mut Vec<Marks>, effort: &mut Effort) -> Option<Move> {
        waiting.retain(|&(cell, digit)| state.open(cell) & digit != 0);
        if waiting.is_empty() {
            waiting.extend(self.survey(state, Reach::Plain, effort).iter().rev().map(|it| it.candidate));
        }
        self.refute(state, waiting.pop()?, Reach::Plain, effort)
    }

    /// Every easy step that is on offer, or else the steps of the next technique that has any.
    fn round(&mut self, pursuit: &mut Pursuit, ladder: Ladder, effort: &mut Effort) -> Option<Goal> {
        pursuit.rounds += 1;
        let made = pursuit.moves.len();
        for technique in ladder.iter() {
            if technique.grade() > Grade::Easy && pursuit.moves.len() > made {
                break;
            }
            let changed = pursuit.changed[technique as usize];
            if changed.is_empty() {
                continue;
            }
            // One pattern can undo another, so patterns are taken one at a time.
            let mode = if technique.grade() > Grade::Medium { Mode::First } else { Mode::All };
            let effects = self.engine.effects(&pursuit.state, technique, mode, changed);
            effort.0 += WORK_OF_A_LOOK + self.engine.take_work();
            if technique.grade() > Grade::Hard {
                effort.0 += WORK_OF_A_PATTERN * self.engine.layout.area() as u64;
            }
            if mode == Mode::All || effects.is_empty() {
                pursuit.changed[technique as usize] = CellSet::default();
            }
            if effects.is_empty() {
                continue;
            }
            let before = pursuit.state.clone();
            for effect in effects {
                let Some(effect) = effect.left_in(&pursuit.state) else { continue };
                pursuit.state.make(&self.engine.layout, &effect);
                let goal = self.failure(&pursuit.state, effect.placement);
                pursuit.moves.push(Move::new(technique, effect));
                if goal.is_some() {
                    return goal;
                }
            }
            pursuit.note_changes(&before, self.engine.layout.area());
        }
        None
    }

    /// Techniques pass over a clue whose cells are full, so the checker judges each digit that is placed.
    fn failure(&self, state: &State, placement: Option<Marks>) -> Option<Goal> {
        if let Some((cell, _)) = placement {
            for &(clue, cells) in &self.engine.layout.judged {
                if cells.contains(cell) && self.has_reached(state, Goal::Broken(clue)) {
                    return Some(Goal::Broken(clue));
                }
            }
        }
        self.has_reached(state, Goal::DeadEnd).then_some(Goal::DeadEnd)
    }
}
