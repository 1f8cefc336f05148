//! What players of the last release would see.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use levelwright_engine::{StarRule, counted};
use rayon::prelude::*;

use super::{Change, ChangeKind, GameDiff, digests};
use crate::compare::Comparison;
use crate::finding::some_of;
use crate::formats::lock::{DailySettings, Release};
use crate::stored::Stored;
use crate::{Built, Clock, Finding, Golden, Keeping, Level, Place, PlannedGame, Project, Rule};

impl Project {
    /// Each game as its plan makes it today, with what differs from its last release.
    pub fn diff(&self, clock: Clock) -> Result<Vec<(Built, GameDiff)>, Vec<Finding>> {
        let mut refusals = self.mistakes();
        if !refusals.is_empty() {
            return Err(refusals);
        }
        let results: Vec<_> = self.games.par_iter().map(|game| self.diff_game(game, clock)).collect();
        let mut diffs = Vec::new();
        for result in results {
            match result {
                Ok(diff) => diffs.push(diff),
                Err(findings) => refusals.extend(findings),
            }
        }
        if refusals.is_empty() { Ok(diffs) } else { Err(refusals) }
    }

    fn diff_game(&self, game: &PlannedGame, clock: Clock) -> Result<(Built, GameDiff), Vec<Finding>> {
        let Comparison { built, goldens, .. } =
            self.build_and_compare(game, &Stored::read(&*self.files, game), Keeping::Committed, clock)?;
        let mut changes = Vec::new();
        if let Some(last) = game.lock.last() {
            changes.extend(levels(game, last, &built));
            changes.extend(days(game, last, &built));
            changes.extend(entries(game, last, &built));
            changes.extend(gates(last, &built));
            changes.extend(waivers(game, last, &built));
            changes.extend(changed_goldens(last, &goldens));
        }
        changes.sort_by_key(|change| (change.kind, change.place));
        let since = game.last_release().map(str::to_owned);
        Ok((built, GameDiff { game: game.id().to_owned(), since, changes }))
    }
}

fn because(game: &PlannedGame, id: &str, place: Place) -> String {
    let retired = game.exceptions.retirement(id).map(|retired| retired.reason.as_str());
    retired.or(game.lock.unpin_reason(id, place.date())).map_or(String::new(), |reason| format!(": {reason}"))
}

fn levels(game: &PlannedGame, last: &Release, built: &Built) -> Vec<Change> {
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

fn days(game: &PlannedGame, last: &Release, built: &Built) -> Vec<Change> {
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
    if let Some((then, now)) = last.daily.as_ref().map(|daily| daily.settings).zip(game.schedule.daily_settings()) {
        let settings = |it: DailySettings| {
            [
                ("salt", format!("{:#06x}", it.salt)),
                ("rollover", format!("{:?}", it.rollover).to_lowercase()),
                ("difficulty", format!("{:?}", it.difficulty)),
            ]
        };
        for ((key, then), (_, now)) in settings(then).into_iter().zip(settings(now)).filter(|(then, now)| then != now) {
            let effective = game.schedule.calendar.as_ref().and_then(|daily| daily.effective);
            note(format!(
                "the daily {key} goes from {then} to {now}{}",
                effective.map_or(String::new(), |date| format!(" on {date}"))
            ));
        }
    }
    changes
}

/// What happened to entries that keep their id.
fn entries(game: &PlannedGame, last: &Release, built: &Built) -> Vec<Change> {
    let mut changes = Vec::new();
    for Level { place, entry, .. } in built.content.all() {
        let Some(before) = game.lock.entries.get(&entry.id).map(|locked| &locked.entry) else { continue };
        let mut note =
            |kind, what: String| changes.push(Change::of(kind, *place, &entry.id, what).between(before, Some(entry)));
        if entry.board != before.board {
            note(ChangeKind::Edited, "has an edited board, and keeps its id".to_owned());
        }
        if (&entry.title, &entry.author) != (&before.title, &before.author) {
            note(ChangeKind::Edited, "has another title or author".to_owned());
        }
        if entry.stars != before.stars {
            let kind =
                if is_tighter(entry.stars, before.stars) { ChangeKind::StarsTightened } else { ChangeKind::StarsEased };
            let why = game.lock.rerated.get(&entry.id).map_or(String::new(), |it| format!(": {}", it.reason));
            note(kind, format!("goes from {} to {}{why}", before.stars, entry.stars));
        }
        // What the last release shipped with a waiver is no news to its players.
        let is_known = last.waivers.iter().any(|waiver| waiver.id == entry.id);
        let was_excused =
            game.lock.rerated.get(&entry.id).is_some_and(|it| it.stars.is_none() && it.release != last.name);
        if is_known || was_excused {
            continue;
        }
        let Some(condition) = built.conditions.get(&entry.id) else { continue };
        let today = |fresh: StarRule| match (before.stars, fresh) {
            (StarRule::Par { par: was }, StarRule::Par { par }) if was != par => format!("par {was} to {par}"),
            (was, now) if was != now && !condition.findings.is_empty() => format!("{was} to {now}"),
            (was, _) => format!("still {was}"),
        };
        match (condition.findings.first(), &condition.broken_line, condition.fresh) {
            (Some(finding), ..) if finding.rule == Rule::Unsolvable => {
                note(ChangeKind::Unsolvable, format!("is now unsolvable: {}", finding.message))
            }
            (_, Some(how), Some(fresh)) => {
                note(
                    ChangeKind::LineBroken,
                    format!("has its old line broken, though another exists ({}): the old one {how}", today(fresh)),
                );
            }
            (Some(finding), ..) if condition.is_par_beaten => {
                note(ChangeKind::BetterLine, format!("has a better line than was known: {}", finding.message))
            }
            (Some(finding), ..) => {
                note(ChangeKind::RulesChanged, format!("plays differently now: {}", finding.message))
            }
            (None, ..) => {}
        }
    }
    changes
}

fn is_tighter(now: StarRule, was: StarRule) -> bool {
    let in_moves = |rule| match rule {
        StarRule::Par { par } => StarRule::Moves { three: par, two: par.saturating_add(2) },
        other => other,
    };
    match (in_moves(now), in_moves(was)) {
        (StarRule::Moves { three, two }, StarRule::Moves { three: three_was, two: two_was }) => {
            three < three_was || two < two_was
        }
        (StarRule::Time { seconds: now }, StarRule::Time { seconds: was }) => now < was,
        (StarRule::Score { thresholds: now }, StarRule::Score { thresholds: was }) => {
            now[1] > was[1] || now[2] > was[2]
        }
        _ => true,
    }
}

fn gates(last: &Release, built: &Built) -> Vec<Change> {
    let mut changes = Vec::new();
    for pack in &built.content.packs {
        let Some(old) = last.packs.iter().find(|old| old.id == pack.id) else { continue };
        let (was, now) = (old.stars_to_unlock, pack.gate);
        if now != was {
            let kind = if now > was { ChangeKind::GateRaised } else { ChangeKind::GateLowered };
            changes.push(Change::new(kind, format!("the gate of `{}` goes from {was} to {now} stars", pack.id)));
        }
    }
    changes
}

fn waivers(game: &PlannedGame, last: &Release, built: &Built) -> Vec<Change> {
    let mut changes = Vec::new();
    for waiver in game.exceptions.waivers.iter().filter(|waiver| !last.waivers.contains(waiver)) {
        let place = built.content.all().find(|level| level.entry.id == waiver.id).map(|level| level.place);
        let subject = place.map_or(waiver.id.clone(), |place| place.to_string());
        let message = format!("{} is waived for {subject}: {}", waiver.rule, waiver.reason);
        changes.push(Change { place, id: Some(waiver.id.clone()), ..Change::new(ChangeKind::Waiver, message) });
    }
    changes
}

fn changed_goldens(last: &Release, goldens: &[Golden]) -> Vec<Change> {
    let now = digests(goldens);
    let mut changes = Vec::new();
    for name in now.keys().chain(last.goldens.keys()).collect::<BTreeSet<_>>() {
        let how = match (last.goldens.get(name), now.get(name)) {
            (Some(was), Some(now)) if was == now => continue,
            (Some(_), Some(_)) => "changed",
            (Some(_), None) => "is no longer wanted",
            (None, _) => "is new",
        };
        changes.push(Change::new(ChangeKind::Golden, format!("the golden {name} {how}")));
    }
    changes
}
