//! Fills slots in parallel, with the result of filling them one by one.
//!
//! Each slot tries its candidates in order and claims the first that is fit and that no earlier slot holds. An earlier
//! slot may take a board away from a later one, which then goes on from its next candidate. A board only ever passes to
//! an earlier slot, so no refusal is ever undone, and the outcome is that of the serial order whatever the timing.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use levelwright_engine::EngineError;
use rayon::prelude::*;

use super::candidate::{Candidate, assess, draw};
use super::failures::Patience;
use crate::finding::BareFinding;
use crate::game::{DuplicateKey, Slot};
use crate::rejection::{Stop, Unfit};
use crate::search::Searches;
use crate::{PlannedGame, Rejection, Rule, Tally};

/// One slot's search.
#[derive(Default)]
pub(super) struct Attempts {
    /// The attempt to try next.
    pub(super) next: u32,
    pub(super) chosen: Option<Candidate>,
    /// With the attempt's seed.
    pub(super) error: Option<(u32, EngineError)>,
    pub(super) tally: Tally,
    /// Unfit candidates, which the serial order may have seen as duplicates first.
    unfit: Vec<(DuplicateKey, Unfit)>,
}

impl Attempts {
    /// A search that took the candidate of this attempt.
    pub(super) fn ending_with(chosen: Candidate, attempt: u32) -> Self {
        Self { next: attempt + 1, chosen: Some(chosen), ..Self::default() }
    }

    /// Whether every candidate so far has failed in one way that the rest would too.
    fn is_hopeless(&self, max_tries: u32) -> bool {
        let counted = self.tally.reasons().into_iter().map(|(reason, _)| reason);
        let mut reasons = counted.chain(self.unfit.iter().map(|(_, unfit)| &unfit.reason));
        self.next > 0
            && reasons.all(|reason| reason.most_tries(max_tries) == Some(self.next))
            && self.tally.total() as usize + self.unfit.len() == self.next as usize
    }
}

/// A slot to fill, and whether the plan fails without it.
pub(super) struct Task<'a> {
    pub(super) slot: Slot<'a>,
    pub(super) is_needed: bool,
}

/// The attempts of each task, in order. They end early if `patience` runs out.
pub(super) fn settle(
    game: &PlannedGame,
    searches: &Searches,
    tasks: &[Task],
    reserved: &HashSet<DuplicateKey>,
    patience: &Patience,
    on_filled: &(dyn Fn() + Sync),
) -> Vec<Attempts> {
    let claimer = Claimer { game, searches, reserved, claims: Mutex::default(), patience };
    let mut all: Vec<Attempts> = tasks.iter().map(|_| Attempts::default()).collect();
    let mut waiting = vec![true; tasks.len()];
    loop {
        // `par_bridge` hands tasks out in order, which keeps takeovers rare and finds a failure early.
        all.iter_mut().enumerate().filter(|(index, _)| waiting[*index]).par_bridge().for_each(|(index, attempts)| {
            let is_first_round = attempts.next == 0;
            claimer.fill(index, &tasks[index], attempts);
            if is_first_round {
                on_filled();
            }
        });
        let displaced = std::mem::take(&mut claimer.lock().displaced);
        if displaced.is_empty() {
            break;
        }
        waiting.fill(false);
        for index in displaced {
            waiting[index] = true;
            all[index].chosen = None;
            all[index].tally.count(Rejection::Duplicate);
        }
    }
    all.truncate(patience.reached(tasks.len()));
    for (index, attempts) in all.iter_mut().enumerate() {
        for (key, reason) in std::mem::take(&mut attempts.unfit) {
            attempts.tally.count(if claimer.is_taken(&key, index) { Rejection::Duplicate.into() } else { reason });
        }
    }
    all
}

struct Claimer<'a> {
    game: &'a PlannedGame,
    searches: &'a Searches,
    reserved: &'a HashSet<DuplicateKey>,
    claims: Mutex<Claims>,
    patience: &'a Patience,
}

#[derive(Default)]
struct Claims {
    holders: HashMap<DuplicateKey, usize>,
    displaced: Vec<usize>,
}

impl Claimer<'_> {
    fn lock(&self) -> std::sync::MutexGuard<'_, Claims> {
        self.claims.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn is_taken(&self, key: &DuplicateKey, index: usize) -> bool {
        self.reserved.contains(key) || self.lock().holders.get(key).is_some_and(|&holder| holder < index)
    }

    fn claim(&self, key: &DuplicateKey, index: usize) -> bool {
        let mut claims = self.lock();
        if claims.holders.get(key).is_some_and(|&holder| holder < index) {
            return false;
        }
        let displaced = claims.holders.insert(key.clone(), index);
        claims.displaced.extend(displaced);
        true
    }

    fn fill(&self, index: usize, task: &Task, attempts: &mut Attempts) {
        while attempts.chosen.is_none() && attempts.error.is_none() && attempts.next < self.game.settings.max_tries {
            if attempts.is_hopeless(self.game.settings.max_tries) {
                break;
            }
            if !self.patience.reaches(index) {
                return;
            }
            let seed = self.game.schedule.seed(task.slot.place, attempts.next);
            attempts.next += 1;
            if let Err(error) = self.try_seed(index, &task.slot, seed, attempts) {
                attempts.error = Some((seed, error));
            }
        }
        if let Some((_, error)) = &attempts.error {
            self.patience.fail(index, BareFinding::from(error.clone()).rule);
        } else if attempts.chosen.is_none() && task.is_needed {
            if attempts.is_hopeless(self.game.settings.max_tries)
                && attempts.unfit.iter().any(|(_, it)| matches!(it.reason, Rejection::Lacks(_)))
            {
                self.patience.fail(index, Rule::Unknown);
                return;
            }
            let is_spent = |unfit: &Unfit| {
                matches!(unfit.reason, Rejection::OverBudget | Rejection::NotProved | Rejection::Undecided(_))
            };
            let spent = attempts.unfit.iter().filter(|(_, unfit)| is_spent(unfit)).count() as u64;
            self.patience.waste(index, spent * u64::from(self.game.settings.limits.max_nodes));
        }
    }

    fn try_seed(&self, index: usize, slot: &Slot, seed: u32, attempts: &mut Attempts) -> Result<(), EngineError> {
        let drawn = match draw(self.game, self.searches, slot, seed) {
            Ok(drawn) if self.is_taken(&drawn.key, index) => Err(Rejection::Duplicate.into()),
            other => other,
        };
        match drawn {
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Unfit(unfit)) => attempts.tally.count(*unfit),
            Ok(drawn) => match assess(self.game, self.searches, slot, &drawn) {
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Unfit(unfit)) => attempts.unfit.push((drawn.key, *unfit)),
                Ok(assessment) if self.claim(&drawn.key, index) => {
                    attempts.chosen = Some(Candidate::new(self.game, slot, drawn, assessment)?);
                }
                Ok(_) => attempts.tally.count(Rejection::Duplicate),
            },
        }
        Ok(())
    }
}
