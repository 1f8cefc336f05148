//! Under `[search]`: keeps each committed entry that still fits its slot, and records this run's searches.

use std::collections::{BTreeMap, HashMap, HashSet};

use levelwright_engine::{EngineError, Fault};
use rayon::prelude::*;
use serde_json::Value;

use super::Builder;
use super::candidate::{Candidate, Drawn, assess, deal};
use super::failures::for_each_slot;
use super::fill::failed_seed;
use super::settle::Attempts;
use crate::game::{Curation, Slot, Source};
use crate::rejection::Stop;
use crate::search::{Recalled, Subject};
use crate::shaping::fits_whole;
use crate::stored::Stored;
use crate::{Finding, Level, Place, StoredProof};

/// A committed board that its slot's seed still gives.
pub(super) struct Keepable<'a> {
    slot: Slot<'a>,
    drawn: Drawn,
    attempt: u32,
    /// Whether it was made by the curation that the slot has now, and so is not the slot's usual board.
    is_rerolled: bool,
}

impl<'a> Builder<'a> {
    /// The curation that makes this slot's entry.
    fn maker_of(&self, place: Place) -> Option<&'a Curation> {
        self.layout.pending.get(&place).copied()
    }

    /// A game that crashes would do so for every level, and be started again each time, so its first crash ends this.
    pub(super) fn keepable(&self, stored: &Stored) -> Result<BTreeMap<Place, Keepable<'a>>, Box<Finding>> {
        let committed: BTreeMap<Place, &Level> = stored.content.all().map(|level| (level.place, level)).collect();
        let tuned = self.game.tuned_ranks();
        let is_free = |level: &Level| !self.layout.pinned.contains_key(&level.place);
        let unreleased = committed.values().filter(|level| is_free(level) || tuned.contains_key(&*level.entry.id));
        let by_seed: HashMap<u32, &Level> = unreleased.filter_map(|&level| Some((level.entry.seed?, level))).collect();
        let find = |&slot: &Slot<'a>| {
            if self.layout.pinned.contains_key(&slot.place) {
                return None;
            }
            let mut kept = committed.get(&slot.place).and_then(|level| self.keepable_at(slot, level, stored));
            // Sorting may have moved the slot's level, or the plan may have stopped sorting.
            if kept.is_none() && !by_seed.is_empty() && self.game.settings.search.is_some() {
                let mut seeds = (0..self.game.settings.max_tries).map(|it| self.game.schedule.seed(slot.place, it));
                kept = seeds.find_map(|seed| self.keepable_at(slot, by_seed.get(&seed)?, stored));
            }
            Some(kept?.map(|kept| (slot.place, kept)))
        };
        self.slots.par_iter().filter_map(find).collect()
    }

    fn keepable_at(
        &self,
        mut slot: Slot<'a>,
        level: &Level,
        stored: &Stored,
    ) -> Option<Result<Keepable<'a>, Box<Finding>>> {
        let (game, entry) = (self.game, &level.entry);
        self.searches.recall(&Subject::of_level(game, level))?;
        let made_by = stored.searches.get(&entry.id).and_then(|record| record.curation.as_ref());
        let mut attempts = game.settings.max_tries;
        let maker = self.maker_of(slot.place);
        let is_rerolled = match (made_by, maker) {
            (None, _) => false,
            (Some(then), Some(now)) if now.fingerprint().as_ref() == Some(then) => {
                slot.difficulty = now.difficulty.unwrap_or(slot.difficulty);
                // Each candidate that a reroll passes over has tries of its own.
                let rerolls = if let Source::Reroll(count) = now.source { count } else { 0 };
                attempts = attempts.saturating_mul(rerolls + 1);
                true
            }
            (Some(_), _) => return None,
        };
        let seed = entry.seed.filter(|_| entry.difficulty == slot.difficulty)?;
        if is_rerolled && maker.is_some_and(|maker| matches!(maker.source, Source::Seed { .. })) {
            return None;
        }
        let attempt = (0..attempts).find(|&attempt| game.schedule.seed(slot.place, attempt) == seed)?;
        let board = match deal(game, seed, slot.difficulty) {
            Err(Stop::Failed(error)) if error.fault == Fault::Crash => {
                return Some(Err(game.in_plan(slot.place, failed_seed(slot.place, seed, error)).at(slot.place).into()));
            }
            // Any other failure comes again when the slot is filled, and is reported then.
            dealt => dealt.ok()?,
        };
        let drawn = Drawn::new(game, Some(seed), self.searches.as_committed(&slot, &board).unwrap_or(board)).ok()?;
        if slot.shape.dial.is_some() && self.searches.as_committed(&slot, &drawn.board).is_none() {
            return None;
        }
        // Under `identity`, a board whose title changed is still the same level.
        let is_the_same = drawn.board == entry.board || game.id_of(&drawn.board).ok()? == entry.id;
        if is_the_same { Some(Ok(Keepable { slot, drawn, attempt, is_rerolled })) } else { None }
    }

    /// The hardest slot that no current result fills.
    pub(super) fn hardest_to_search(&self, keepable: &BTreeMap<Place, Keepable>, stored: &Stored) -> Option<Slot<'a>> {
        let game = self.game;
        let current = |board: &Value, difficulty| {
            let recalled = self.searches.recall(&Subject::new(board, &game.question(difficulty)));
            recalled.filter(|recalled| recalled.is_current)
        };
        let is_settled = |slot: &Slot| {
            let maker = self.maker_of(slot.place);
            let difficulty = maker.and_then(|maker| maker.difficulty).unwrap_or(slot.difficulty);
            match (maker.map(|maker| &maker.source), self.layout.pinned.get(&slot.place)) {
                (Some(Source::HandMade { board, .. }), _) => {
                    let turned = self.searches.as_committed(slot, board);
                    current(board, difficulty).or(turned.and_then(|board| current(&board, difficulty))).is_some()
                }
                (Some(Source::Seed { seed, .. }), _) => stored.content.get(slot.place).is_some_and(|level| {
                    level.entry.seed == Some(*seed) && current(&level.entry.board, difficulty).is_some()
                }),
                (None, Some(locked)) => current(&locked.entry.board, locked.entry.difficulty).is_some(),
                _ => keepable.get(&slot.place).is_some_and(|kept| {
                    let Some(Recalled { proof, .. }) = current(&kept.drawn.board, difficulty) else { return false };
                    let unmeasured = StoredProof::new(proof.claims.clone(), Vec::new());
                    let measured = self.searches.recorded(game, &kept.drawn.board, difficulty).unwrap_or(&unmeasured);
                    kept.is_rerolled == maker.is_some() && fits_whole(game, slot, proof, measured).is_ok()
                }),
            }
        };
        self.slots.iter().rev().filter(|slot| !is_settled(slot)).max_by_key(|slot| slot.difficulty).copied()
    }

    /// Fills the slots whose boards still fit. Returns those that are only the usual board of a curated slot.
    pub(super) fn keep(
        &mut self,
        keepable: BTreeMap<Place, Keepable<'a>>,
    ) -> Result<BTreeMap<Place, Attempts>, Vec<Finding>> {
        let game = self.game;
        let prove = |(place, kept): (Place, Keepable)| {
            let Keepable { slot, drawn, attempt, is_rerolled } = kept;
            let prove = || -> Result<Option<Candidate>, EngineError> {
                // A usual board that a curation replaces is only kept clear of, which is not worth a search.
                let is_replaced = !is_rerolled && self.maker_of(place).is_some_and(|it| it.fixes_a_board());
                if is_replaced || self.reserved.contains(&drawn.key) {
                    return Ok(None);
                }
                match assess(game, &self.searches, &slot, &drawn) {
                    Ok(assessment) => Candidate::new(game, &slot, drawn, assessment).map(Some),
                    Err(Stop::Unfit(_)) => Ok(None),
                    Err(Stop::Failed(error)) => Err(error),
                }
            };
            let candidate = prove().map_err(|error| Box::new(game.failure_at(place, error)))?;
            if candidate.is_some() {
                self.step();
            }
            Ok(candidate.map(|candidate| (candidate, attempt, is_rerolled)))
        };
        let proved = for_each_slot(keepable.into_iter().collect(), prove)?;
        let (mut usual, mut keys) = (BTreeMap::new(), HashSet::new());
        for (candidate, attempt, is_rerolled) in proved.into_iter().flatten() {
            let place = candidate.level.place;
            if !keys.insert(candidate.key.clone()) {
                continue;
            }
            match self.maker_of(place) {
                Some(_) if !is_rerolled => {
                    usual.insert(place, Attempts::ending_with(candidate, attempt));
                }
                Some(maker) => {
                    self.built
                        .fingerprints
                        .extend(maker.fingerprint().map(|it| (candidate.level.entry.id.clone(), it)));
                    self.filled.insert(place, candidate);
                    self.kept_rerolls.insert(place);
                }
                None => {
                    self.filled.insert(place, candidate);
                }
            }
        }
        self.reserved.extend(keys);
        Ok(usual)
    }

    /// Notes, for `proofs.json`, the search behind each entry; and which were only replayed.
    pub(super) fn record_searches(&mut self) {
        for Candidate { level, .. } in self.filled.values() {
            let (id, subject) = (&level.entry.id, Subject::of_level(self.game, level));
            let Some(result) = self.searches.result(&subject) else { continue };
            let record = result.record(&subject, level, self.built.fingerprints.get(id).cloned());
            self.built.records.insert(id.clone(), record);
            if !self.searches.was_searched(&subject) {
                self.built.kept.push(level.place);
            }
        }
    }
}
