//! Which slots the last release holds, and which curations are still to be applied.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use levelwright_engine::{Pack, level_id};
use serde_json::json;

use crate::finding::{Flaw, some_of};
use crate::formats::lock::{Locked, Release, ReleasedCalendar};
use crate::formats::plan::Curation;
use crate::{CONTRACT, Content, Finding, Game, Level, Place, Rule};

/// A curation and its position in the plan.
#[derive(Clone, Copy)]
pub(super) struct Curated<'a> {
    pub(super) index: usize,
    pub(super) curation: &'a Curation,
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// Released entries, where they now stand.
    pub(super) pinned: BTreeMap<Place, &'a Locked>,
    /// Curations that make a new entry. One on a pinned slot must turn out to be an edit of the released level.
    pub(super) pending: BTreeMap<Place, Curated<'a>>,
    /// Curations that name a released entry, by its id. Their lines still apply.
    pub(super) attached: BTreeMap<&'a str, Curated<'a>>,
    /// Released ids whose boards may be made again.
    pub(super) freed: BTreeSet<&'a str>,
    pub(super) findings: Vec<Finding>,
}

impl Curation {
    /// Tells, after a release, that an entry was made by this very curation. `None` if it makes no entry.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        let Self { reroll, seed, board, insert, same_as, difficulty, stars, released, .. } = self;
        let makes_an_entry = reroll.or(*seed).is_some() || board.is_some() || *insert || difficulty.is_some();
        (makes_an_entry && released.is_none())
            .then(|| level_id(&json!([self.place(), reroll, seed, board, same_as, difficulty, stars])))
    }
}

/// A position in a released pack.
#[derive(Clone, Copy, PartialEq)]
enum Seat<'a> {
    Held(&'a Locked),
    Retired,
    Vacant,
}

impl<'a> Layout<'a> {
    /// Dates through `begun` have begun somewhere on Earth.
    pub(super) fn new(game: &'a Game, begun: Date) -> Self {
        let mut layout = Self::default();
        let last = game.lock.last();
        let dropped_dates = last.and_then(|last| layout.pin_dates(game, last.daily.as_ref()?, begun));
        layout.free_levels(game);
        let by_fingerprint: BTreeMap<_, _> =
            game.lock.entries.values().filter_map(|locked| Some((locked.curation.as_ref()?, locked))).collect();
        for (index, curation) in game.plan.curations.iter().enumerate() {
            let made = curation.fingerprint().and_then(|print| by_fingerprint.get(&print).copied());
            let made = made.filter(|locked| !layout.freed.contains(&*locked.entry.id));
            match curation.released.as_deref().or(made.map(|locked| &*locked.entry.id)) {
                Some(id) => drop(layout.attached.insert(id, Curated { index, curation })),
                None => drop(layout.pending.insert(curation.place(), Curated { index, curation })),
            }
        }
        if let Some(last) = last {
            layout.pin_levels(game, last);
        }
        layout.place_released(game);
        layout.findings.extend(dropped_dates);
        layout.findings.extend(layout.changed_star_kind(game));
        layout
    }

    fn free_levels(&mut self, game: &'a Game) {
        let levels = game.lock.last().into_iter().flat_map(|last| &last.packs).flat_map(|pack| &pack.levels);
        self.freed.extend(levels.map(String::as_str).filter(|id| game.lock.unpin_reason(id, None).is_some()));
    }

    /// Returns a finding if released dates fall outside the plan's calendar.
    fn pin_dates(&mut self, game: &'a Game, released: &'a ReleasedCalendar, begun: Date) -> Option<Finding> {
        let planned: BTreeSet<Date> = game.dates().collect();
        let effective = self.effective_date(game, released, begun);
        let mut dropped = Vec::new();
        for (date, id) in released.dates() {
            let is_freed = effective.is_some_and(|effective| date >= effective)
                || game.lock.unpin_reason(id, Some(date)).is_some();
            let retirement = game.plan.retired.iter().position(|retired| retired.id == *id);
            if let Some(index) = retirement.filter(|_| date <= begun) {
                let message = format!("{id} is the daily of {date}, which has begun and can never change");
                let flaw =
                    Flaw::new(Rule::ReleasedChanged, message, "remove this table; `[[waive]]` any finding on it");
                self.findings.push(game.source.at(&format!("/retire/{index}"), flaw).at(Place::Date(date)));
            } else if retirement.is_some() {
                // Its board stays reserved, so the date gets another.
            } else if is_freed && date > begun {
                self.freed.insert(id);
            } else if planned.contains(&date) {
                self.pinned.insert(Place::Date(date), &game.lock.entries[id]);
            } else {
                dropped.push(date);
            }
        }
        // Clients that ran past the released end have already served these dates.
        let end = released.dates().last().map_or(begun, |(date, _)| date);
        for date in planned.into_iter().filter(|&date| end < date && date <= begun) {
            self.pinned.extend(released.served_on(date).map(|id| (Place::Date(date), &game.lock.entries[id])));
        }
        for locked in self.pinned.values() {
            self.freed.remove(&*locked.entry.id);
        }
        let message = format!("released dates are no longer in the calendar: {}", some_of(&dropped));
        let fix = "keep them in range; dates that have not begun can go with `effective = DATE` under `[daily]`";
        let finding = game.source.at("/daily/until", Flaw::new(Rule::ReleasedChanged, message, fix));
        (!dropped.is_empty()).then_some(Finding { dates: dropped, ..finding })
    }

    /// The date from which changed daily settings apply, if any changed and the plan gives notice.
    fn effective_date(&mut self, game: &Game, released: &ReleasedCalendar, begun: Date) -> Option<Date> {
        let (daily, now, then) = (game.plan.daily.as_ref()?, game.daily_settings()?, released.settings);
        let effective = daily.effective.filter(|&effective| effective > begun);
        let changes = [
            ("salt", now.salt != then.salt),
            ("rollover", now.rollover != then.rollover),
            ("from", now.from != then.from),
            ("difficulty", now.difficulty != then.difficulty),
        ];
        for (key, _) in changes.iter().filter(|(_, changed)| *changed && effective.is_none()) {
            let message = format!("the released daily `{key}` has changed, with no future date to start from");
            let fix = format!("change it back, or add `effective = DATE` under `[daily]` with a date after {begun}");
            self.findings
                .push(game.source.at(&format!("/daily/{key}"), Flaw::new(Rule::ReleasedChanged, message, fix)));
        }
        let is_shortened = released.dates().last().is_some_and(|(end, _)| daily.until < end);
        let cut = daily.until.tomorrow().ok().filter(|_| is_shortened).zip(effective).map(|(end, from)| end.max(from));
        if now == then { cut } else { effective }
    }

    fn pin_levels(&mut self, game: &'a Game, last: &'a Release) {
        let mut first = 1;
        let mut homeless: BTreeMap<&str, Vec<Seat>> =
            last.packs.iter().map(|pack| (&*pack.id, self.seats(game, pack))).collect();
        for (index, plan) in game.plan.packs.iter().enumerate() {
            let seats = homeless.remove(&*plan.id).unwrap_or_default();
            let range = first..first + plan.levels;
            let inserts = self.pending.values().chain(self.attached.values()).map(|curated| curated.curation);
            let inserts: BTreeSet<usize> = (inserts.filter(|curation| self.shifts(game, curation)))
                .filter_map(|curation| Some((curation.level.filter(|level| range.contains(level))? - first) as usize))
                .collect();
            let mut seats = reseat(seats, &inserts, plan.levels as usize);
            let overflow = seats.split_off(seats.len().min(plan.levels as usize));
            self.report_homeless(game, &format!("/pack/{index}/levels"), &plan.id, &overflow);
            for (number, seat) in range.zip(seats) {
                if let Seat::Held(locked) = seat {
                    self.pinned.insert(Place::Level(number), locked);
                }
            }
            first += plan.levels;
        }
        for (pack, seats) in homeless {
            let index = last.packs.iter().position(|old| old.id == pack).unwrap_or(0);
            self.report_homeless(game, &format!("/pack/{index}/id"), pack, &seats);
        }
    }

    /// Whether a curation still has to make room for itself.
    fn shifts(&self, game: &Game, curation: &Curation) -> bool {
        let is_pending = self.pending.contains_key(&curation.place());
        curation.insert && (is_pending || curation.released.is_some()) && !is_in_place(game, curation)
    }

    fn seats(&self, game: &'a Game, pack: &'a Pack) -> Vec<Seat<'a>> {
        let seat = |id: &String| {
            let placement = self.attached.get(&**id).map(|it| it.curation).filter(|it| it.released.is_some());
            match placement {
                _ if game.plan.retired.iter().any(|retired| retired.id == *id) => Seat::Retired,
                // A level that is inserted elsewhere closes its own gap, as a retired one does.
                Some(curation) if self.shifts(game, curation) => Seat::Retired,
                Some(curation) if curation.level.is_some() => Seat::Vacant,
                _ if self.freed.contains(&**id) => Seat::Vacant,
                _ => Seat::Held(&game.lock.entries[id]),
            }
        };
        pack.levels.iter().map(seat).collect()
    }

    fn report_homeless(&mut self, game: &Game, pointer: &str, pack: &str, seats: &[Seat]) {
        let held = |seat: &Seat| if let Seat::Held(locked) = seat { Some(locked.entry.id.clone()) } else { None };
        let ids: Vec<String> = seats.iter().filter_map(held).collect();
        if !ids.is_empty() {
            let message = format!("released levels of the pack `{pack}` have no slot: {}", some_of(&ids));
            let fix =
                "keep the pack's id and make room in it, place them with `released = \"ID\"`, or `[[retire]]` them";
            self.findings
                .push(Finding { ids, ..game.source.at(pointer, Flaw::new(Rule::ReleasedChanged, message, fix)) });
        }
    }

    fn changed_star_kind(&self, game: &Game) -> Option<Finding> {
        let kind = game.contract.star_rule?;
        let is_rerated = |id: &str| self.attached.get(id).is_some_and(|it| it.curation.rerate);
        let stray = self.pinned.values().find(|it| it.entry.stars.kind() != kind && !is_rerated(&it.entry.id))?;
        let message =
            format!("`starRule` is now {kind}, but {} was released under {}", game.id(), stray.entry.stars.kind());
        Some(Finding::new(Rule::ReleasedChanged, CONTRACT, message, "change it back, or start a game with a new id"))
    }

    fn place_released(&mut self, game: &'a Game) {
        for (index, curation) in game.plan.curations.iter().enumerate() {
            let Some(id) = &curation.released else { continue };
            let (place, locked) = (curation.place(), &game.lock.entries[id]);
            self.freed.remove(&**id);
            let home = self.pinned.iter().find(|(_, held)| held.entry.id == *id).map(|(home, _)| *home);
            match self.pinned.get(&place) {
                None if let Some(home) = home => {
                    let message = format!("{id} is released as {home}, which this would take it from");
                    let flaw = Flaw::new(Rule::ReleasedChanged, message, "free that slot first, with `unpin`");
                    self.findings.push(game.source.at(&format!("/curate/{index}"), flaw).at(home));
                }
                Some(holder) if holder.entry.id != *id => self.findings.push(occupied(game, index, place, holder)),
                _ => drop(self.pinned.insert(place, locked)),
            }
        }
    }
}

/// Whether the last release already has this `released` placement.
fn is_in_place(game: &Game, curation: &Curation) -> bool {
    let mut slots = game.lock.last().into_iter().flat_map(Release::slots);
    slots.any(|(place, id)| place == curation.place() && curation.released.as_ref() == Some(id))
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

/// The finding for curation `index`, which would push a released entry out of its slot.
pub(super) fn occupied(game: &Game, index: usize, place: Place, holder: &Locked) -> Finding {
    let id = &holder.entry.id;
    let fix = match place {
        Place::Level(_) => "free the slot with `unpin`, `[[retire]]` or move that id, or add `insert = true`",
        Place::Date(_) => "free the date with `unpin`; one that has begun can never change",
    };
    let flaw =
        Flaw::new(Rule::ReleasedChanged, format!("{place} holds the released {id}, which this would replace"), fix);
    Finding { ids: vec![id.clone()], ..game.source.at(&format!("/curate/{index}"), flaw).at(place) }
}

/// Where committed content departs from the last release in ways that the plan does not allow today. It needs no search.
pub(crate) fn unapproved_changes(game: &Game, committed: &Content, begun: Date) -> Vec<Finding> {
    let Layout { pinned, pending, attached, mut findings, .. } = Layout::new(game, begun);
    let committed: BTreeMap<Place, &Level> = committed.all().map(|level| (level.place, level)).collect();
    let departs = |(place, locked): &(Place, &Locked)| {
        let may_be_edited = pending.contains_key(place) || attached.contains_key(&*locked.entry.id);
        committed
            .get(place)
            .is_none_or(|it| it.entry.id != locked.entry.id || (!may_be_edited && it.entry != locked.entry))
    };
    let places: Vec<Place> = pinned.into_iter().filter(departs).map(|(place, _)| place).collect();
    if let Some(&first) = places.first() {
        let message = format!("the committed files differ from what players have, at {}", some_of(&places));
        let flaw = Flaw::new(Rule::ReleasedChanged, message, "run `generate`, then `check`");
        findings.push(places.iter().fold(game.in_plan(first, flaw), |finding, &place| finding.at(place)));
    }
    findings
}
