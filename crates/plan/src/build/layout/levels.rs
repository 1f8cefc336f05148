//! Where released levels stand, once levels are inserted, moved and retired.

use std::collections::{BTreeMap, BTreeSet};

use super::{Layout, released_changed};
use crate::finding::some_of;
use crate::formats::lock::{Locked, Release};
use crate::game::Curation;
use crate::{Finding, Place, PlannedGame};

/// A position in a released pack.
#[derive(Clone, Copy, PartialEq)]
enum Seat<'a> {
    Held(&'a Locked),
    Retired,
    Vacant,
}

impl<'a> Layout<'a> {
    pub(super) fn free_levels(&mut self, game: &PlannedGame, last: &'a Release) {
        for id in last.packs.iter().flat_map(|pack| &pack.levels) {
            if game.lock.unpin_reason(id, None).is_some() {
                self.freed.insert(id);
            }
        }
    }

    pub(super) fn pin_levels(&mut self, game: &'a PlannedGame, last: &'a Release) {
        let mut homeless: BTreeMap<&str, Vec<Seat>> = BTreeMap::new();
        for pack in &last.packs {
            homeless.insert(&pack.id, pack.levels.iter().map(|id| self.seat(game, id)).collect());
        }
        let inserted = self.inserted_levels(game);
        let mut first = 1;
        for (index, pack) in game.schedule.packs.iter().enumerate() {
            let (numbers, size) = (first..first + pack.levels, pack.levels as usize);
            let inserts = inserted.range(numbers.clone()).map(|number| (number - first) as usize).collect();
            let mut seats = reseat(homeless.remove(&*pack.id).unwrap_or_default(), &inserts, size);
            let overflow = seats.split_off(seats.len().min(size));
            self.report_homeless(game, &format!("/pack/{index}/levels"), &pack.id, &overflow);
            for (number, seat) in numbers.zip(seats) {
                if let Seat::Held(locked) = seat {
                    self.pinned.insert(Place::Level(number), locked);
                }
            }
            first += pack.levels;
        }
        for (pack, seats) in homeless {
            let index = last.packs.iter().position(|old| old.id == pack).unwrap_or(0);
            self.report_homeless(game, &format!("/pack/{index}/id"), pack, &seats);
        }
    }

    /// The numbers of the levels that still have to make room for themselves.
    fn inserted_levels(&self, game: &PlannedGame) -> BTreeSet<u32> {
        let mut numbers = BTreeSet::new();
        for curation in self.pending.values().chain(self.attached.values()) {
            if let Place::Level(number) = curation.place
                && self.shifts(game, curation)
            {
                numbers.insert(number);
            }
        }
        numbers
    }

    /// Whether a curation still has to make room for itself.
    fn shifts(&self, game: &PlannedGame, curation: &Curation) -> bool {
        if !curation.insert {
            return false;
        }
        match curation.released_id() {
            Some(id) => game.lock.last().and_then(|last| last.id_at(curation.place)).is_none_or(|held| held != id),
            None => self.pending.contains_key(&curation.place),
        }
    }

    fn seat(&self, game: &'a PlannedGame, id: &str) -> Seat<'a> {
        if game.exceptions.retirement(id).is_some() {
            return Seat::Retired;
        }
        if let Some(curation) = self.attached.get(id)
            && curation.released_id().is_some()
        {
            // A level that is inserted elsewhere closes its own gap, as a retired one does.
            if self.shifts(game, curation) {
                return Seat::Retired;
            }
            if let Place::Level(_) = curation.place {
                return Seat::Vacant;
            }
        }
        if self.freed.contains(id) { Seat::Vacant } else { Seat::Held(&game.lock.entries[id]) }
    }

    fn report_homeless(&mut self, game: &PlannedGame, pointer: &str, pack: &str, seats: &[Seat]) {
        let held = |seat: &Seat| if let Seat::Held(locked) = seat { Some(locked.entry.id.clone()) } else { None };
        let ids: Vec<String> = seats.iter().filter_map(held).collect();
        if !ids.is_empty() {
            let message = format!("released levels of the pack `{pack}` have no slot: {}", some_of(&ids));
            let fix =
                "keep the pack's id and make room in it, place them with `released = \"ID\"`, or `[[retire]]` them";
            self.findings.push(Finding { ids, ..game.source.at(pointer, released_changed(message, fix)) });
        }
    }
}

/// Opens a seat at each of `inserts`, closing as many gaps as it takes to fit `size`.
fn reseat<'a>(mut seats: Vec<Seat<'a>>, inserts: &BTreeSet<usize>, size: usize) -> Vec<Seat<'a>> {
    let opened = inserts.iter().enumerate().filter(|&(before, &index)| index < seats.len() + before).count();
    for gap in [Seat::Retired, Seat::Vacant] {
        while seats.len() + opened > size {
            let Some(index) = seats.iter().rposition(|seat| *seat == gap) else { break };
            seats.remove(index);
        }
    }
    for &index in inserts {
        if index < seats.len() {
            seats.insert(index, Seat::Vacant);
        }
    }
    seats
}
