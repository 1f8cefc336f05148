//! Levels at which many more players stop than at those before.

use super::share::{Share, enough_surprise};
use super::{Advice, Facts, Kind, Plot, Retuning, named, numbers};
use crate::Seat;

/// How many of the levels before it a level is compared with.
const NEIGHBOURS: usize = 5;
/// With many players any rise is certain, so a wall must also be this much higher than its neighbours.
const LEAST_ODDS_RATIO: f64 = 3.5;
const LEAST_RISE: f64 = 0.2;

pub(super) struct Wall {
    pub(super) level: usize,
    count: Count,
    failed: Share,
    /// At the levels that it was compared with.
    usual: Share,
    neighbours: Vec<usize>,
}

/// What failing is counted in. Totals do not say who gave up, only how many attempts were lost.
#[derive(Clone, Copy)]
enum Count {
    Players,
    Attempts,
}

fn failed(facts: &Facts, level: usize, count: Count) -> Share {
    let played = &facts.evidence.levels[level];
    match count {
        Count::Players => {
            let gave_up = played.visits.iter().filter(|visit| visit.wins.is_empty()).count();
            Share { count: gave_up as u64, of: played.visits.len() as u64 }
        }
        Count::Attempts => Share { count: played.totals.attempts - played.totals.wins, of: played.totals.attempts },
    }
}

pub(super) fn find(facts: &Facts) -> Vec<Wall> {
    let order: Vec<usize> = facts.outline.packs.iter().flat_map(|pack| pack.levels.clone()).collect();
    find_in(facts, &order)
}

fn find_in(facts: &Facts, order: &[usize]) -> Vec<Wall> {
    let mut walls: Vec<Wall> = Vec::new();
    for count in [Count::Players, Count::Attempts] {
        let mut played = order.to_vec();
        played.retain(|&level| failed(facts, level, count).of > 0 && facts.outline.levels[level].seat != Seat::Rest);
        for (at, &level) in played.iter().enumerate() {
            let neighbours = match at {
                0 => &played[1..played.len().min(1 + NEIGHBOURS)],
                _ => &played[at.saturating_sub(NEIGHBOURS)..at],
            };
            let usual: Share = neighbours.iter().map(|&it| failed(facts, it, count)).sum();
            let wall = Wall { level, count, failed: failed(facts, level, count), usual, neighbours: neighbours.into() };
            // On a steep and steady ramp, each level is far above the mean of five, but not above the last.
            let last = neighbours.last().map_or(0.0, |&it| failed(facts, it, count).rate());
            let is_a_step = wall.failed.rate() - last >= LEAST_RISE / 2.0;
            if is_a_step && wall.is_high(facts) && walls.iter().all(|known| known.level != level) {
                walls.push(wall);
            }
        }
    }
    walls.sort_by_key(|wall| wall.level);
    walls
}

/// Moves to the end of its pack each wall that is still one in the new order. There it holds up no other level.
pub(super) fn put_last(facts: &Facts, walls: &[Wall], retuning: &mut Retuning) {
    let standing = find_in(facts, &retuning.order);
    let is_a_wall = |level: usize| [walls, &standing].iter().all(|walls| walls.iter().any(|wall| wall.level == level));
    for pack in &facts.outline.packs {
        let slots: Vec<usize> = pack.levels.clone().filter(|&it| facts.outline.levels[it].seat == Seat::Free).collect();
        let mut levels: Vec<usize> = slots.iter().map(|&slot| retuning.order[slot]).collect();
        levels.sort_by_key(|&level| is_a_wall(level));
        for (slot, level) in slots.into_iter().zip(levels) {
            retuning.order[slot] = level;
        }
    }
}

impl Wall {
    fn is_high(&self, facts: &Facts) -> bool {
        let Self { failed, usual, .. } = *self;
        facts.estimates[self.level].is_judged()
            && failed.rate() - usual.rate() >= LEAST_RISE
            && failed.odds() >= LEAST_ODDS_RATIO * usual.odds()
            && failed.surprise_beside(usual) >= enough_surprise(facts.judged)
    }

    pub(super) fn advice(&self, facts: &Facts, retuning: &Retuning) -> Advice {
        let (number, Share { count, of }) = (self.level + 1, self.failed);
        let (title, mut evidence) = match self.count {
            Count::Players => {
                ("Per cent of players who never won", format!("{count} of its {of} players never won it"))
            }
            Count::Attempts => ("Per cent of attempts lost", format!("{count} of its {of} attempts were lost")),
        };
        let (here, usual) = (self.failed.per_cent(), self.usual.per_cent());
        evidence += &format!(" ({here:.0}%), against {usual:.0}% at {}.", named(&self.neighbours));
        if let (Count::Players, stopped @ 1..) = (self.count, self.stopped(facts, retuning.order.len())) {
            evidence += &format!(" {stopped} of them played no later level.");
        }
        let level = &facts.outline.levels[self.level];
        let replace =
            if level.is_released { "`[[retire]]` it for an easier level" } else { "replace it with an easier level" };
        let moved_to = retuning.number_of(self.level);
        let fix = if moved_to > number {
            format!("move it to level {moved_to}, where it holds up fewer players; or {replace}")
        } else {
            replace.to_owned()
        };
        let share = |level| Some(failed(facts, level, self.count)).filter(|share| share.of > 0);
        let bars = facts.bars(&[self.level], |level| Some((share(level)?.per_cent(), None)));
        Advice {
            kind: Kind::Wall,
            pack: facts.pack_of(self.level).id.clone(),
            levels: numbers(&[self.level]),
            message: format!("level {number} is a wall"),
            evidence,
            fix,
            applies: moved_to > number,
            plot: Plot { title, bars, line: Some((usual, "its neighbours".to_owned())) },
        }
    }

    /// How many gave up here and went no further. In the last level, nobody could have.
    fn stopped(&self, facts: &Facts, level_count: usize) -> usize {
        if self.level + 1 == level_count {
            return 0;
        }
        let mut went_on = vec![false; facts.evidence.player_count];
        for visit in facts.evidence.levels[self.level + 1..level_count].iter().flat_map(|played| &played.visits) {
            went_on[visit.player] = true;
        }
        let visits = &facts.evidence.levels[self.level].visits;
        visits.iter().filter(|visit| visit.wins.is_empty() && !went_on[visit.player]).count()
    }
}
