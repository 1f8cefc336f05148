//! Generates a level for each slot that no release holds.

use std::collections::BTreeMap;

use levelwright_engine::{EngineError, Fault};

use super::candidate::no_candidate;
use super::failures::{Patience, summarise};
use super::settle::{Attempts, Task, settle};
use super::{Builder, TableTally};
use crate::finding::BareFinding;
use crate::game::{Source, Table};
use crate::rejection::MEND_THE_PROVER;
use crate::{Finding, Place, Rejection, Rule};

impl<'a> Builder<'a> {
    /// Fills the open slots as if nothing were curated, and adds to `curated` the attempts of those that are curated
    /// after all. Returns a finding for each slot that failed; as an `Err`, if the run gave up.
    pub(super) fn fill_open_slots(
        &mut self,
        curated: &mut BTreeMap<Place, Attempts>,
    ) -> Result<Vec<Finding>, Vec<Finding>> {
        let game = self.game;
        let tasks = self.open_slots(curated);
        let (patience, mut failures) = (Patience::new(), Vec::new());
        let settled = settle(game, &self.searches, &tasks, &self.reserved, &patience, &|| self.step());
        let untried = tasks.len() - settled.len();
        let mut tallies: BTreeMap<Table, TableTally> = BTreeMap::new();
        for (Task { slot, is_needed }, attempts) in tasks.into_iter().zip(settled) {
            let place = slot.place;
            if let Some((seed, error)) = attempts.error {
                failures.push(game.in_plan(place, failed_seed(place, seed, error)).at(place));
                continue;
            }
            if !is_needed {
                curated.insert(place, attempts);
                continue;
            }
            let Some(chosen) = attempts.chosen else {
                failures.push(game.in_plan(place, no_candidate(&slot, &attempts.tally).of(place)).at(place));
                continue;
            };
            self.filled.insert(place, chosen);
            let tally = tallies.entry(slot.table).or_default();
            tally.rejected.merge(attempts.tally);
            tally.accepted += 1;
        }
        if patience.has_run_out() {
            return Err(summarise(failures, untried));
        }
        for table in game.schedule.tables() {
            let tally = tallies.remove(&table).unwrap_or_default();
            self.warn_of_skipped_candidates(table, &tally);
            self.built.tallies.push(tally);
        }
        Ok(failures)
    }

    fn open_slots(&self, kept: &BTreeMap<Place, Attempts>) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        let mut are_all_hand_made = true;
        for &slot in self.slots.iter().filter(|slot| !self.filled.contains_key(&slot.place)) {
            let curation = self.layout.pending.get(&slot.place);
            // Under `[search]` no later board depends on one that is replaced, since each is kept once it is made.
            let is_replaced = self.game.settings.search.is_some() && curation.is_some_and(|it| it.fixes_a_board());
            let is_replaced = is_replaced || curation.is_some_and(|it| it.listing().is_some());
            if is_replaced || kept.contains_key(&slot.place) {
                continue;
            }
            are_all_hand_made &= curation.is_some_and(|it| matches!(it.source, Source::HandMade { .. }));
            tasks.push(Task { slot, is_needed: curation.is_none() });
        }
        // A usual candidate matters only to the slots after it, and a game that is all hand-made may have no generator.
        if are_all_hand_made { Vec::new() } else { tasks }
    }

    fn warn_of_skipped_candidates(&mut self, table: Table, TableTally { accepted, rejected }: &TableTally) {
        let game = self.game;
        let name = game.schedule.name_of(table);
        let skipped = rejected.of(&Rejection::OverBudget) + rejected.of(&Rejection::NotProved);
        let searched = accepted + rejected.total() - rejected.of(&Rejection::Duplicate);
        if skipped > 0 && skipped * 10 >= searched {
            let message =
                format!("{skipped} of {searched} searches for {name} ran out of budget, which favours easy boards");
            let fix = rejected.first_unknown.as_ref().map_or(Rejection::OverBudget.advice(), |unknown| &unknown.fix);
            let finding = BareFinding::new(Rule::Unknown, message, fix);
            self.built.findings.push(game.source.at(&table.pointer(), finding).warning());
        }
        let drifted = rejected.of(&Rejection::DoesNotReplay);
        if drifted > 0 {
            let message = format!("{drifted} candidates for {name} were skipped because {}", Rejection::DoesNotReplay);
            let finding = BareFinding::new(Rule::ProofFailed, message, MEND_THE_PROVER);
            self.built.findings.push(game.source.at(&table.pointer(), finding).warning());
        }
    }
}

pub(super) fn failed_seed(place: Place, seed: u32, error: EngineError) -> BareFinding {
    let is_bad_board = error.fault == Fault::Input;
    let finding = BareFinding::from(error).of(format_args!("{place} (seed {seed})"));
    if is_bad_board { finding.with_fix("mend the game's `create`, or the tuning") } else { finding }
}
