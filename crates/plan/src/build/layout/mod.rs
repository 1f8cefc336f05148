//! Which slots the last release holds, and which curations are still to be applied.

mod dates;
mod levels;
mod unapproved;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

pub(crate) use self::unapproved::unapproved_changes;
use crate::finding::BareFinding;
use crate::formats::lock::Locked;
use crate::game::Curation;
use crate::{CONTRACT, Finding, Place, PlannedGame, Rule};

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// Released entries, where they now stand.
    pub(super) pinned: BTreeMap<Place, &'a Locked>,
    /// Curations that make no entry, and speak of whichever level stands in their slot.
    pub(super) remarks: BTreeMap<Place, &'a Curation>,
    /// Curations that make a new entry. One on a pinned slot must turn out to be an edit of the released level.
    pub(super) pending: BTreeMap<Place, &'a Curation>,
    /// Curations that name a released entry, by its id. Their lines still apply.
    pub(super) attached: BTreeMap<&'a str, &'a Curation>,
    /// Released ids whose boards may be made again.
    pub(super) freed: BTreeSet<&'a str>,
    pub(super) findings: Vec<Finding>,
}

impl<'a> Layout<'a> {
    /// Dates through `begun` have begun somewhere on Earth.
    pub(super) fn new(game: &'a PlannedGame, begun: Date) -> Self {
        let mut layout = Self { findings: game.homeless.clone(), ..Self::default() };
        let last = game.lock.last();
        let mut dropped = Vec::new();
        if let Some(last) = last {
            if let Some(calendar) = &last.daily {
                dropped = layout.pin_dates(game, calendar, begun);
            }
            layout.free_levels(game, last);
        }
        layout.sort_curations(game);
        if let Some(last) = last {
            layout.pin_levels(game, last);
        }
        layout.place_released(game);
        layout.report_dropped_dates(game, dropped);
        layout.findings.extend(layout.changed_star_kind(game));
        layout
    }

    /// The curations that speak of this level and did not make it just now.
    pub(super) fn about(&self, place: Place, id: &str) -> impl Iterator<Item = &'a Curation> {
        [self.attached.get(id), self.remarks.get(&place)].into_iter().flatten().copied()
    }

    fn sort_curations(&mut self, game: &'a PlannedGame) {
        let mut made_by: BTreeMap<&str, &str> = BTreeMap::new();
        for (id, locked) in &game.lock.entries {
            if let Some(fingerprint) = &locked.curation {
                made_by.insert(fingerprint, id);
            }
        }
        for curation in &game.curations {
            if let Some(id) = curation.released_id() {
                self.attached.insert(id, curation);
            } else if let Some(fingerprint) = curation.fingerprint()
                && let Some(&id) = made_by.get(fingerprint.as_str())
                && !self.freed.contains(id)
            {
                self.attached.insert(id, curation);
            } else if curation.makes_an_entry() {
                self.pending.insert(curation.place, curation);
            } else {
                self.remarks.insert(curation.place, curation);
            }
        }
    }

    fn place_released(&mut self, game: &'a PlannedGame) {
        for curation in &game.curations {
            let Some(id) = curation.released_id() else { continue };
            self.freed.remove(id);
            let home = self.pinned.iter().find(|(_, held)| held.entry.id == id).map(|(home, _)| *home);
            match (self.pinned.get(&curation.place), home) {
                (Some(holder), _) if holder.entry.id == id => {}
                (Some(holder), _) => self.findings.push(occupied(game, curation, holder)),
                (None, Some(home)) => {
                    let message = format!("{id} is released as {home}, which this would take it from");
                    let finding = released_changed(message, "free that slot first, with `unpin`");
                    self.findings.push(game.in_curation(curation, finding).at(home));
                }
                (None, None) => {
                    self.pinned.insert(curation.place, &game.lock.entries[id]);
                }
            }
        }
    }

    fn changed_star_kind(&self, game: &PlannedGame) -> Option<Finding> {
        let kind = game.contract.star_rule?;
        let is_rerated = |id: &str| self.attached.get(id).is_some_and(|curation| curation.rerates());
        let stray = self.pinned.values().find(|it| it.entry.stars.kind() != kind && !is_rerated(&it.entry.id))?;
        let message =
            format!("`starRule` is now {kind}, but {} was released under {}", game.id(), stray.entry.stars.kind());
        Some(released_changed(message, "change it back, or start a game with a new id").in_file(CONTRACT))
    }
}

/// The released entries where they now stand, less any dates that only the clock holds in place.
pub(crate) fn pinned_slots(game: &PlannedGame) -> BTreeMap<Place, &Locked> {
    Layout::new(game, Date::MIN).pinned
}

fn released_changed(message: String, fix: &str) -> BareFinding {
    BareFinding::new(Rule::ReleasedChanged, message, fix)
}

/// The finding for a curation that would push a released entry out of its slot.
pub(super) fn occupied(game: &PlannedGame, curation: &Curation, holder: &Locked) -> Finding {
    let (id, place) = (&holder.entry.id, curation.place);
    let fix = match place {
        Place::Level(_) => "free the slot with `unpin`, `[[retire]]` or move that id, or add `insert = true`",
        Place::Date(_) => "free the date with `unpin`; one that has begun can never change",
    };
    let finding = released_changed(format!("{place} holds the released {id}, which this would replace"), fix);
    Finding { ids: vec![id.clone()], ..game.in_curation(curation, finding).at(place) }
}
