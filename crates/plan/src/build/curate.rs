//! Puts the curated entries in their slots.

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::candidate::Candidate;
use super::settle::Attempts;
use super::{Builder, choose, layout};
use crate::finding::BareFinding;
use crate::formats::lock::Locked;
use crate::game::{Curation, DuplicateKey, Slot, Source};
use crate::{Entry, Finding, Level, Place, Rule};

impl Builder<'_> {
    /// `usual` has what each curated slot would have held.
    pub(super) fn curate(&mut self, usual: &BTreeMap<Place, Attempts>) -> Result<(), Vec<Finding>> {
        let game = self.game;
        let mut pending: Vec<(Slot, &Curation)> = Vec::new();
        for slot in &self.slots {
            if let Some(&curation) = self.layout.pending.get(&slot.place)
                && curation.makes_an_entry()
                && !self.kept_rerolls.contains(&slot.place)
            {
                pending.push((Slot { difficulty: curation.difficulty.unwrap_or(slot.difficulty), ..*slot }, curation));
            }
        }
        // Boards and seeds have no choice, so they go first and rerolls steer round them.
        let fixed: Vec<_> =
            pending.par_iter().map(|(slot, curation)| choose::fixed(game, &self.searches, slot, curation)).collect();
        let (mut rerolls, mut findings) = (Vec::new(), Vec::new());
        for ((slot, curation), candidate) in pending.into_iter().zip(fixed) {
            match candidate {
                Some(candidate) => findings.extend(self.place(curation, candidate).err()),
                None => rerolls.push((slot, curation)),
            }
        }
        for (slot, curation) in rerolls {
            let candidate = self.reroll(&slot, curation, usual);
            findings.extend(self.place(curation, candidate).err());
        }
        let findings: Vec<Finding> = findings.into_iter().map(|finding| *finding).chain(self.collisions()).collect();
        if findings.is_empty() { Ok(()) } else { Err(findings) }
    }

    fn reroll(
        &self,
        slot: &Slot,
        curation: &Curation,
        usual: &BTreeMap<Place, Attempts>,
    ) -> Result<Candidate, BareFinding> {
        let (mut first, mut count) = (0, 1);
        if let Source::Reroll(rerolls) = curation.source {
            count = rerolls;
            if let Some(Attempts { chosen: Some(_), next, .. }) = usual.get(&slot.place) {
                first = *next;
            }
        }
        let mut taken: HashSet<&DuplicateKey> = self.filled.values().map(|candidate| &candidate.key).collect();
        for (place, attempts) in usual {
            // A slot that starts over may come to its own usual board again.
            if let Some(chosen) = &attempts.chosen
                && (*place != slot.place || first > 0)
            {
                taken.insert(&chosen.key);
            }
        }
        choose::rerolled(self.game, &self.searches, slot, first, count, |key| {
            taken.contains(key) || self.reserved.contains(key)
        })
    }

    fn place(&mut self, curation: &Curation, candidate: Result<Candidate, BareFinding>) -> Result<(), Box<Finding>> {
        let (game, place) = (self.game, curation.place);
        let candidate = candidate.map_err(|finding| game.in_curation(curation, finding.of(place)).at(place))?;
        let entry = &candidate.level.entry;
        if let Some(holder) = self.layout.pinned.get(&place) {
            if !self.may_edit(place, holder, entry) {
                return Err(layout::occupied(game, curation, holder).into());
            }
            self.built.conditions.remove(&entry.id);
        }
        if let Some(fingerprint) = curation.fingerprint() {
            self.built.fingerprints.insert(entry.id.clone(), fingerprint);
        }
        self.filled.insert(place, candidate);
        Ok(())
    }

    /// An edit keeps the released id. On a date that has begun, it keeps the puzzle and its stars too.
    fn may_edit(&self, place: Place, holder: &Locked, edited: &Entry) -> bool {
        let released = &holder.entry;
        let is_the_same_puzzle = self.game.id_of(&edited.board).ok() == self.game.id_of(&released.board).ok();
        let plays_the_same = is_the_same_puzzle && edited.stars == released.stars;
        edited.id == released.id && (plays_the_same || !place.has_begun(self.clock.begun))
    }

    /// A finding for each newly curated board that another slot has too, or that has its id.
    fn collisions(&self) -> Vec<Finding> {
        let keys = |it: &Candidate| [it.key.clone(), DuplicateKey::of_id(&it.level.entry.id)];
        let mut holders: HashMap<DuplicateKey, Vec<&Level>> = HashMap::new();
        for candidate in self.filled.values() {
            for key in keys(candidate) {
                holders.entry(key).or_default().push(&candidate.level);
            }
        }
        let mut findings = Vec::new();
        for (place, curation) in self.layout.pending.iter().filter(|(_, curation)| curation.makes_an_entry()) {
            let Some(candidate) = self.filled.get(place) else { continue };
            let is_told_elsewhere = |twin: &Level| {
                twin.place > *place
                    && self.built.fingerprints.contains_key(&twin.entry.id)
                    && self.layout.pending.contains_key(&twin.place)
            };
            let mut twins = keys(candidate).into_iter().flat_map(|key| &holders[&key]);
            let Some(twin) = twins.find(|twin| twin.place != *place && !is_told_elsewhere(twin)) else { continue };
            let message = format!("{place} is the same puzzle as {}, or has its id", twin.place);
            let fix = "choose another board, or curate the other slot too";
            let finding = BareFinding::new(Rule::DuplicateLevel, message, fix);
            findings.push(self.game.in_curation(curation, finding).about(twin).about(&candidate.level));
        }
        findings
    }
}
