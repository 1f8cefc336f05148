//! What players of the last release would see.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use levelwright_engine::{StarRule, counted};
use rayon::prelude::*;
use serde::Serialize;

use super::digests;
use crate::finding::some_of;
use crate::formats::lock::{DailySettings, Release};
use crate::stored::Stored;
use crate::{Built, Clock, Entry, Finding, Game, Level, PackContent, Place, Project, Rule};

/// The kinds of change, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum ChangeKind {
    Unsolvable,
    LineBroken,
    RulesChanged,
    StarsTightened,
    GateRaised,
    DailyChanged,
    Replaced,
    Retired,
    Edited,
    Moved,
    StarsEased,
    GateLowered,
    Added,
    Calendar,
    Waiver,
    Golden,
}

/// One thing that differs from the last release.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What kind of change it is.
    pub kind: ChangeKind,
    /// Where it stands now, or for a retired level where it stood.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// The level's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The change in words.
    pub message: String,
    /// The entry that players have, where it differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Entry>,
    /// The entry that takes its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Entry>,
}

/// One game's changes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameDiff {
    /// The game's id.
    pub game: String,
    /// The release compared with; `None` before the first.
    pub since: Option<String>,
    /// The gravest first.
    pub changes: Vec<Change>,
}

impl Change {
    fn new(kind: ChangeKind, message: String) -> Self {
        Self { kind, place: None, id: None, message, before: None, after: None }
    }

    fn of(kind: ChangeKind, place: Place, id: &str, what: impl std::fmt::Display) -> Self {
        Self { place: Some(place), id: Some(id.to_owned()), ..Self::new(kind, format!("{place} {what}")) }
    }

    fn between(self, before: &Entry, after: Option<&Entry>) -> Self {
        Self { before: Some(before.clone()), after: after.cloned(), ..self }
    }
}

impl Project {
    /// Each game as its plan makes it today, with what differs from its last release.
    pub fn diff(&self, clock: Clock) -> Result<Vec<(Built, GameDiff)>, Vec<Finding>> {
        let diff = |game: &Game| {
            let made = self.make(game, &Stored::read(&*self.files, game), clock)?;
            let mut changes = Vec::new();
            if let Some(last) = game.lock.last() {
                let (built, goldens) = (&made.built, digests(&made.goldens));
                changes = [
                    levels(game, last, built),
                    days(game, last, built),
                    entries(game, last, built),
                    rest(game, last, built),
                ]
                .concat();
                let names: BTreeSet<_> = goldens.keys().chain(last.goldens.keys()).collect();
                let changed = names.into_iter().filter(|name| goldens.get(*name) != last.goldens.get(*name));
                changes.extend(changed.map(|name| {
                    let how = match (last.goldens.contains_key(name), goldens.contains_key(name)) {
                        (true, true) => "changed",
                        (true, false) => "is no longer pinned",
                        (false, _) => "is new",
                    };
                    Change::new(ChangeKind::Golden, format!("the golden {name} {how}"))
                }));
            }
            changes.sort_by_key(|change| (change.kind, change.place));
            let since = game.last_release().map(str::to_owned);
            Ok((made.built, GameDiff { game: game.id().to_owned(), since, changes }))
        };
        let mut failures = self.mistakes();
        let results: Vec<Result<_, Vec<Finding>>> =
            if failures.is_empty() { self.games.par_iter().map(diff).collect() } else { Vec::new() };
        let diffs = results
            .into_iter()
            .filter_map(|result| result.map_err(|findings| failures.extend(findings)).ok())
            .collect();
        if failures.is_empty() { Ok(diffs) } else { Err(failures) }
    }
}

fn because(game: &Game, id: &str, place: Place) -> String {
    let retired = game.plan.retired.iter().find(|retired| retired.id == id).map(|retired| retired.reason.as_str());
    retired.or(game.lock.unpin_reason(id, place.date())).map_or(String::new(), |reason| format!(": {reason}"))
}

fn levels(game: &Game, last: &Release, built: &Built) -> Vec<Change> {
    let was: HashMap<&String, Place> =
        last.slots().filter(|(place, _)| place.date().is_none()).map(|(at, id)| (id, at)).collect();
    let now: HashMap<&String, &Level> = built.content.levels().map(|level| (&level.entry.id, level)).collect();
    let mut added: BTreeMap<Place, &Level> =
        now.values().filter(|level| !was.contains_key(&level.entry.id)).map(|&level| (level.place, level)).collect();
    let mut changes = Vec::new();
    for (place, id) in last.slots().filter(|(place, _)| place.date().is_none()) {
        let (before, why) = (&game.lock.entries[id].entry, because(game, id, place));
        match now.get(id) {
            Some(level) if level.place == place => {}
            Some(level) => changes.push(Change::of(ChangeKind::Moved, level.place, id, format_args!("was {place}"))),
            None => changes.push(match added.remove(&place) {
                Some(Level { entry, .. }) => {
                    let what = format_args!("is a new board ({}, was {}){why}", entry.stars, before.stars);
                    Change::of(ChangeKind::Replaced, place, &entry.id, what).between(before, Some(entry))
                }
                None => {
                    Change::of(ChangeKind::Retired, place, id, format_args!("is retired{why}")).between(before, None)
                }
            }),
        }
    }
    let added = added.into_values().map(|Level { place, entry, .. }| Change {
        after: Some(entry.clone()),
        ..Change::of(ChangeKind::Added, *place, &entry.id, format_args!("is new ({})", entry.stars))
    });
    changes.into_iter().chain(added).collect()
}

fn days(game: &Game, last: &Release, built: &Built) -> Vec<Change> {
    let mut was: BTreeMap<Place, &String> = last.slots().filter(|(place, _)| place.date().is_some()).collect();
    let (mut changes, mut added) = (Vec::new(), Vec::new());
    for Level { place, entry, .. } in &built.content.days {
        match was.remove(place) {
            None => added.extend(place.date()),
            Some(id) if *id == entry.id => {}
            Some(id) => {
                let what = format_args!("is a new board{}", because(game, id, *place));
                let change = Change::of(ChangeKind::DailyChanged, *place, &entry.id, what);
                changes.push(change.between(&game.lock.entries[id].entry, Some(entry)));
            }
        }
    }
    let mut note = |message| changes.push(Change::new(ChangeKind::Calendar, message));
    if let Some((first, last)) = added.first().zip(added.last()) {
        note(format!("the calendar gains {}, from {first} to {last}", counted(added.len(), "date")));
    }
    if !was.is_empty() {
        note(format!("the calendar loses {}: {}", counted(was.len(), "date"), some_of(was.keys())));
    }
    if let Some((then, now)) = last.daily.as_ref().map(|daily| daily.settings).zip(game.daily_settings()) {
        let settings = |it: DailySettings| {
            [
                ("salt", format!("{:#06x}", it.salt)),
                ("rollover", format!("{:?}", it.rollover).to_lowercase()),
                ("difficulty", format!("{:?}", it.difficulty)),
            ]
        };
        for ((key, then), (_, now)) in settings(then).into_iter().zip(settings(now)).filter(|(then, now)| then != now) {
            let effective = game.plan.daily.as_ref().and_then(|daily| daily.effective);
            note(format!(
                "the daily {key} goes from {then} to {now}{}",
                effective.map_or(String::new(), |date| format!(" on {date}"))
            ));
        }
    }
    changes
}

/// What happened to entries that keep their id.
fn entries(game: &Game, last: &Release, built: &Built) -> Vec<Change> {
    let mut changes = Vec::new();
    for Level { place, entry, .. } in built.content.all() {
        let Some(before) = game.lock.entries.get(&entry.id).map(|locked| &locked.entry) else { continue };
        let mut note =
            |kind, what: String| changes.push(Change::of(kind, *place, &entry.id, what).between(before, Some(entry)));
        if entry.board != before.board {
            note(ChangeKind::Edited, "has an edited board, and keeps its id".to_owned());
        }
        if entry.stars != before.stars {
            let kind =
                if is_tighter(entry.stars, before.stars) { ChangeKind::StarsTightened } else { ChangeKind::StarsEased };
            note(kind, format!("goes from {} to {}", before.stars, entry.stars));
        }
        // What the last release shipped with a waiver is no news to its players.
        let is_known = last.waivers.iter().any(|waiver| waiver.id == entry.id);
        let Some(condition) = built.conditions.get(&entry.id).filter(|_| !is_known) else { continue };
        let today = |fresh: StarRule| match (before.stars, fresh) {
            (StarRule::Par { par: was }, StarRule::Par { par }) if was != par => format!("par {was} to {par}"),
            (was, now) if was != now && !condition.flaws.is_empty() => format!("{was} to {now}"),
            (was, _) => format!("still {was}"),
        };
        match (condition.flaws.first(), &condition.broken_line, condition.fresh) {
            (Some(flaw), ..) if flaw.rule == Rule::Unsolvable => {
                note(ChangeKind::Unsolvable, format!("is now unsolvable: {}", flaw.message))
            }
            (_, Some(how), Some(fresh)) => {
                note(
                    ChangeKind::LineBroken,
                    format!("has its old line broken, though another exists ({}): the old one {how}", today(fresh)),
                );
            }
            (Some(flaw), ..) => note(ChangeKind::RulesChanged, format!("plays differently now: {}", flaw.message)),
            (None, ..) => {}
        }
    }
    changes
}

fn is_tighter(now: StarRule, was: StarRule) -> bool {
    match (now, was) {
        (StarRule::Par { par: now }, StarRule::Par { par: was }) => now < was,
        (StarRule::Time { seconds: now }, StarRule::Time { seconds: was }) => now < was,
        (StarRule::Score { thresholds: now }, StarRule::Score { thresholds: was }) => {
            now[1] > was[1] || now[2] > was[2]
        }
        _ => true,
    }
}

/// Gates and waivers.
fn rest(game: &Game, last: &Release, built: &Built) -> Vec<Change> {
    let gate = |pack: &PackContent| {
        let was = last.packs.iter().find(|old| old.id == pack.id)?.stars_to_unlock;
        let kind = if pack.gate > was { ChangeKind::GateRaised } else { ChangeKind::GateLowered };
        (pack.gate != was)
            .then(|| Change::new(kind, format!("the gate of `{}` goes from {was} to {} stars", pack.id, pack.gate)))
    };
    let waivers = game.plan.waivers.iter().filter(|waiver| !last.waivers.contains(waiver)).map(|waiver| {
        let place = built.content.all().find(|level| level.entry.id == waiver.id).map(|level| level.place);
        let subject = place.map_or(waiver.id.clone(), |place| place.to_string());
        let message = format!("{} is waived for {subject}: {}", waiver.rule, waiver.reason);
        Change { place, id: Some(waiver.id.clone()), ..Change::new(ChangeKind::Waiver, message) }
    });
    built.content.packs.iter().filter_map(gate).chain(waivers).collect()
}
