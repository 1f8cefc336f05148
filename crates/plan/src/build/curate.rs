//! Puts the curated entries in their slots.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::candidate::Candidate;
use super::failures::for_each_slot;
use super::layout::Layout;
use super::settle::Attempts;
use super::{Builder, choose, layout};
use crate::finding::BareFinding;
use crate::formats::lock::Locked;
use crate::game::{Curation, DuplicateKey, Slot, Source, Table};
use crate::{Entry, Finding, Level, Place, PlannedGame, Rule};

/// Each of `slots` whose entry a curation makes, at the difficulty that it gives.
pub(super) fn curated_slots<'a>(slots: &[Slot<'a>], layout: &Layout<'a>) -> Vec<(Slot<'a>, &'a Curation)> {
    let mut curated = Vec::new();
    for slot in slots {
        if let Some(&curation) = layout.pending.get(&slot.place) {
            curated.push((Slot { difficulty: curation.difficulty.unwrap_or(slot.difficulty), ..*slot }, curation));
        }
    }
    curated
}

pub(super) fn refusal(game: &PlannedGame, curation: &Curation, finding: BareFinding) -> Finding {
    let finding = match curation.listing() {
        Some(listing) => finding.of(listing),
        None => finding.of(curation.place),
    };
    game.in_curation(curation, finding).at(curation.place)
}

/// Adds to the last of `failures` how to leave out all the levels of files that are among them.
pub(super) fn with_skips(game: &PlannedGame, layout: &Layout, mut failures: Vec<Finding>) -> Vec<Finding> {
    let mut skips: BTreeMap<Table, BTreeSet<u32>> = BTreeMap::new();
    for failure in &failures {
        let places =
            failure.levels.iter().copied().map(Place::Level).chain(failure.dates.iter().copied().map(Place::Date));
        for place in places {
            if let Some(listing) = layout.pending.get(&place).and_then(|curation| curation.listing()) {
                skips.entry(game.schedule.table_at(place)).or_default().insert(listing.number);
            }
        }
    }
    let Some(last) = failures.last_mut() else { return failures };
    for (table, numbers) in skips {
        let (numbers, name) = (Vec::from_iter(numbers), game.schedule.name_of(table));
        last.message += &format!("\nTo leave out what failed in {name}, add `skip = {numbers:?}` to its `take`.");
    }
    failures
}

/// The finding for a curated board, whose id is `id`, that stands at `twin` too.
pub(super) fn collision(
    game: &PlannedGame,
    layout: &Layout,
    place: Place,
    id: &str,
    twin: Place,
    twin_id: &str,
) -> Finding {
    let name = |place: Place| match layout.pending.get(&place).and_then(|curation| curation.listing()) {
        Some(listing) => format!("{listing}, at {}:{}", listing.path, listing.line),
        None => place.to_string(),
    };
    let curation = layout.pending[&place];
    let (subject, fix) = match curation.listing() {
        Some(listing) => (listing.to_string(), "change it, or leave it out with `skip` in `take`"),
        None => (place.to_string(), "choose another board, or curate the other slot too"),
    };
    let finding = BareFinding::new(
        Rule::DuplicateLevel,
        format!("{subject} is the same puzzle as {}, or has its id", name(twin)),
        fix,
    );
    let ids = vec![twin_id.to_owned(), id.to_owned()];
    Finding { ids, ..game.in_curation(curation, finding).at(twin).at(curation.place) }
}

impl Builder<'_> {
    /// Proves the hand-made boards and those of fixed seeds, which depend on no other slot.
    pub(super) fn prove_fixed_boards(&self) -> Result<Vec<Candidate>, Vec<Finding>> {
        let prove = |(slot, curation): (Slot, &Curation)| {
            let fixed = choose::fixed(self.game, &self.searches, &slot, curation);
            let fixed = fixed.map_err(|finding| refusal(self.game, curation, finding))?;
            if let Some(candidate) = &fixed {
                self.refuse_to_replace(curation, &candidate.level.entry)?;
            }
            Ok(fixed)
        };
        match for_each_slot(curated_slots(&self.slots, &self.layout), prove) {
            Ok(fixed) => Ok(fixed.into_iter().flatten().collect()),
            Err(failures) => Err(with_skips(self.game, &self.layout, failures)),
        }
    }

    /// Returns a finding for each curated slot that fails. `usual` has what each would have held.
    pub(super) fn curate(&mut self, fixed: Vec<Candidate>, usual: &BTreeMap<Place, Attempts>) -> Vec<Finding> {
        // Boards and seeds have no choice, so they go first and rerolls steer round them.
        for candidate in fixed {
            self.place(self.layout.pending[&candidate.level.place], candidate);
        }
        let mut findings = Vec::new();
        for (slot, curation) in curated_slots(&self.slots, &self.layout) {
            if curation.fixes_a_board() || self.kept_rerolls.contains(&slot.place) {
                continue;
            }
            match self.reroll(&slot, curation, usual) {
                Ok(candidate) => match self.refuse_to_replace(curation, &candidate.level.entry) {
                    Ok(()) => self.place(curation, candidate),
                    Err(finding) => findings.push(*finding),
                },
                Err(finding) => {
                    let has_hung = finding.rule == Rule::EngineTimeout;
                    findings.push(refusal(self.game, curation, finding));
                    if has_hung {
                        break;
                    }
                }
            }
        }
        findings.extend(self.collisions());
        findings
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

    fn refuse_to_replace(&self, curation: &Curation, entry: &Entry) -> Result<(), Box<Finding>> {
        match self.layout.pinned.get(&curation.place) {
            Some(holder) if !self.may_edit(curation.place, holder, entry) => {
                Err(layout::occupied(self.game, curation, holder).into())
            }
            _ => Ok(()),
        }
    }

    fn place(&mut self, curation: &Curation, candidate: Candidate) {
        let id = &candidate.level.entry.id;
        if self.layout.pinned.contains_key(&curation.place) {
            self.built.conditions.remove(id);
        }
        if let Some(fingerprint) = curation.fingerprint() {
            self.built.fingerprints.insert(id.clone(), fingerprint);
        }
        if let Some(listing) = curation.listing()
            && let (Some(stated), Some(par)) = (listing.par, candidate.level.par())
            && stated != par
        {
            let message = format!("the file gives a par of {stated}, and it ships with a line of {par}");
            let finding = BareFinding::new(Rule::WrongPar, message, "correct the file, or give it the shorter line");
            self.built.findings.push(listing.locate(finding.of(listing)).warning());
        }
        self.filled.insert(curation.place, candidate);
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
        for place in self.layout.pending.keys() {
            let Some(candidate) = self.filled.get(place) else { continue };
            let is_told_elsewhere = |twin: &Level| {
                twin.place > *place
                    && self.built.fingerprints.contains_key(&twin.entry.id)
                    && self.layout.pending.contains_key(&twin.place)
            };
            let mut twins = keys(candidate).into_iter().flat_map(|key| &holders[&key]);
            let Some(twin) = twins.find(|twin| twin.place != *place && !is_told_elsewhere(twin)) else { continue };
            findings.push(collision(
                self.game,
                &self.layout,
                *place,
                &candidate.level.entry.id,
                twin.place,
                &twin.entry.id,
            ));
        }
        findings
    }
}
