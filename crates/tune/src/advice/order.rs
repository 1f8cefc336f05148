//! Levels that are clearly harder than later ones in their pack, and the fewest moves that mend that.

use super::{Advice, Facts, Kind, Plot, Retuning, named, numbers};
use crate::{Seat, Time, clock_time};

/// An earlier level must cost this many times a later one, and by this many standard deviations.
const LEAST_RATIO: f64 = 1.5;
const LEAST_DEVIATIONS: f64 = 3.0;
/// Each of a swapped pair differs from the levels between them by at least this, in the logarithm of effort.
const LEAST_MISFIT: f64 = 0.15;
/// How far along its pack a level is compared and moved in one step, and the most steps in a pack. They bound the time.
const REACH: usize = 200;
const MAX_STEPS: usize = 200;

/// A level that comes before a clearly easier one, and which of them moves.
#[derive(Clone, Copy)]
pub(super) struct Inversion {
    harder: usize,
    easier: usize,
    step: Step,
}

/// Positions are among the levels that take part.
#[derive(Clone, Copy)]
enum Step {
    Swap(usize, usize),
    Later { from: usize, to: usize },
    Earlier { from: usize, to: usize },
}

/// Reorders each pack until no inversion is left. Levels with too few players keep their slots.
pub(super) fn mend(facts: &Facts, retuning: &mut Retuning) -> Vec<Inversion> {
    let mut inversions = Vec::new();
    for pack in &facts.outline.packs {
        let takes_part = |&it: &usize| facts.estimates[it].is_judged() && facts.outline.levels[it].seat == Seat::Free;
        let slots: Vec<usize> = pack.levels.clone().filter(takes_part).collect();
        let mut levels = slots.clone();
        for _ in 0..MAX_STEPS {
            let Some(inversion) = most_worth_mending(facts, &levels) else { break };
            match inversion.step {
                Step::Swap(first, second) => levels.swap(first, second),
                Step::Later { from, to } => levels[from..=to].rotate_left(1),
                Step::Earlier { from, to } => levels[to..=from].rotate_right(1),
            }
            inversions.push(inversion);
        }
        for (slot, level) in slots.into_iter().zip(levels) {
            retuning.order[slot] = level;
        }
    }
    inversions
}

/// Disorder is the sum, over pairs in the wrong order, of their difference. This finds the step that lowers it most.
fn most_worth_mending(facts: &Facts, levels: &[usize]) -> Option<Inversion> {
    let efforts: Vec<_> = levels.iter().map(|&level| facts.estimates[level].effort).collect();
    let mut sums = vec![0.0];
    for effort in &efforts {
        sums.push(sums[sums.len() - 1] + effort.log);
    }
    // What is gained when the level at `from` passes all those up to `to`.
    let gain = |from: usize, to: usize| {
        let (first, last) = (from.min(to), from.max(to));
        let excess = efforts[from].log * (last - first + 1) as f64 - (sums[last + 1] - sums[first]);
        if to > from { excess } else { -excess }
    };
    let best_stop = |from: usize, stops: std::ops::Range<usize>| {
        stops.max_by(|&a, &b| gain(from, a).total_cmp(&gain(from, b))).unwrap_or(from)
    };
    let (mut best, mut most_gain) = (None, 0.0);
    for first in 0..levels.len() {
        let end = levels.len().min(first + REACH);
        let later = best_stop(first, first..end);
        for second in first + 1..end {
            let gap = efforts[first].log - efforts[second].log;
            let spread = (efforts[first].variance + efforts[second].variance).sqrt();
            if gap < LEAST_RATIO.ln() || gap < LEAST_DEVIATIONS * spread {
                continue;
            }
            let earlier = best_stop(second, second.saturating_sub(REACH)..second);
            let mut steps = Vec::new();
            // A swap changes no other level's number, so it is favoured where both are out of place among those between.
            let least_gain = LEAST_MISFIT * (second - first - 1) as f64;
            if second == first + 1 || gain(first, second - 1).min(gain(second, first + 1)) >= least_gain {
                steps.push((Step::Swap(first, second), 1.1 * gap * (second - first) as f64));
            }
            if later >= second {
                steps.push((Step::Later { from: first, to: later }, gain(first, later)));
            }
            if earlier <= first {
                steps.push((Step::Earlier { from: second, to: earlier }, gain(second, earlier)));
            }
            for (step, gain) in steps {
                if gain > most_gain {
                    (best, most_gain) = (Some(Inversion { harder: levels[first], easier: levels[second], step }), gain);
                }
            }
        }
    }
    best
}

impl Inversion {
    /// Whether all that it does is to put this level later.
    pub(super) fn moves_only(&self, level: usize) -> bool {
        let is_put_later = match self.step {
            Step::Swap(first, second) => second == first + 1,
            Step::Later { .. } => true,
            Step::Earlier { .. } => false,
        };
        is_put_later && self.harder == level
    }

    pub(super) fn advice(&self, facts: &Facts, retuning: &Retuning) -> Advice {
        let Self { harder, easier, step } = *self;
        let (levels, message) = match step {
            Step::Swap(..) => (vec![harder, easier], format!("{} are the wrong way round", named(&[harder, easier]))),
            Step::Later { .. } => (vec![harder], format!("{} comes too early", named(&[harder]))),
            Step::Earlier { .. } => (vec![easier], format!("{} comes too late", named(&[easier]))),
        };
        let moves: Vec<String> =
            levels.iter().map(|&level| format!("level {} to {}", level + 1, retuning.number_of(level))).collect();
        let figures = |level: usize| {
            let estimate = &facts.estimates[level];
            let time = estimate.time.map_or(String::new(), |time| format!("{} a win, ", clock_time(time.seconds)));
            let per_cent = 100.0 * estimate.win_rate.unwrap_or(0.0);
            format!("{} ({time}{per_cent:.0}% of attempts won, {} players)", level + 1, estimate.players)
        };
        let ratio = (facts.estimates[harder].effort.log - facts.estimates[easier].effort.log).exp();
        let bars = facts.bars(&levels, |level| {
            let estimate = Some(&facts.estimates[level]).filter(|it| it.is_judged())?;
            let Time { seconds, low, high } = Time::of(estimate.effort.log, estimate.effort.variance);
            Some((seconds, Some((low, high))))
        });
        let is_timed = facts.estimates[harder].time.is_some();
        let title = if is_timed { "Seconds for each win, retries included" } else { "Attempts for each win" };
        Advice {
            kind: Kind::Order,
            pack: facts.pack_of(harder).id.clone(),
            levels: numbers(&levels),
            message,
            evidence: format!(
                "Level {} takes {ratio:.1} times the effort of level {}.",
                figures(harder),
                figures(easier)
            ),
            fix: format!("move {}", moves.join(", and ")),
            applies: true,
            plot: Plot { title, bars, line: None },
        }
    }
}
