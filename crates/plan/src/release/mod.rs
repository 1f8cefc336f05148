//! Releases: locking what players have, freeing a slot, and what a game ships.

mod change;
mod diff;
mod export;
mod history;
mod id_map;
mod lock_file;
mod merge;
mod rerate;
mod since;
mod withdraw;

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use levelwright_engine::{Fault, StarKind, level_id};

pub use self::change::{Change, ChangeKind, GameDiff};
pub use self::merge::{LockVersions, MergedLock, Side};
pub use self::rerate::Rerating;
pub use self::since::EarlierLock;
use crate::formats::lock::{GameLock, LOCK, Locked, Release, ReleasedCalendar, Unpinned};
use crate::{Built, Changes, Clock, Depth, Finding, Golden, Place, PlannedGame, Project, Rule};

impl Project {
    /// The lock with a release of today's content added. It refuses while `check` fails or a golden is pending.
    pub fn release(&self, name: &str, clock: Clock) -> Result<Changes, Vec<Finding>> {
        let (mut refusals, built) = self.check_and_build(Depth::Deep, clock);
        refusals.retain(Finding::is_error);
        for pending in self.pending_goldens() {
            if refusals.iter().all(|refusal| refusal.file != pending.path) {
                let fix = "run `generate`, then `review` and `accept`";
                refusals.push(Finding::new(Rule::GoldenDrift, pending.path, "a change to this golden is pending", fix));
            }
        }
        if let Some(game) = self.games.iter().find(|game| game.lock.releases.iter().any(|release| release.name == name))
        {
            let message = format!("{} already has a release named `{name}`", game.id());
            refusals.push(Finding::new(Rule::ReleasedChanged, LOCK, message, "choose a new name"));
        }
        if !refusals.is_empty() {
            return Err(refusals);
        }
        let mut lock = self.lock.clone();
        for (game, built) in self.games.iter().zip(built.into_iter().flatten()) {
            let goldens = game.goldens(&built.content).map_err(|finding| vec![*finding])?;
            let release = Release {
                name: name.to_owned(),
                date: clock.today,
                packs: built.content.outline(),
                daily: game.schedule.daily_settings().map(|settings| ReleasedCalendar {
                    settings,
                    days: built.content.days.iter().map(|day| day.entry.id.clone()).collect(),
                    rollover_change: game.rollover_change(),
                }),
                goldens: digests(&goldens),
                waivers: game.exceptions.waivers.clone(),
                follows: Vec::new(),
                replaces: None,
                seal: String::new(),
                withdrawn: None,
            };
            check_wrap(game, &release, clock.begun).map_err(|it| vec![*it])?;
            add_release(lock.games.entry(game.id().to_owned()).or_default(), release, game, &built)
                .map_err(|it| vec![*it])?;
        }
        lock.changes().map_err(|finding| vec![*finding])
    }

    /// The lock with a slot of the last release freed, and the id that it held. An `Err` says why it cannot be.
    pub fn unpin(
        &self,
        game: &PlannedGame,
        place: Place,
        reason: &str,
        clock: Clock,
    ) -> Result<(Changes, String), String> {
        let last = game.lock.last().ok_or_else(|| format!("{} has no release, so nothing is pinned", game.id()))?;
        let held = last.id_at(place).cloned();
        let id =
            held.ok_or_else(|| format!("release {} of {} has no {place}, so it is not pinned", last.name, game.id()))?;
        if place.has_begun(clock.begun) {
            return Err(format!(
                "{place} has begun somewhere on Earth, so it can never change; dates after {} can be unpinned, and a \
                 finding on a past one can be waived with `[[waive]]` in the plan",
                clock.begun
            ));
        }
        let mut lock = self.lock.clone();
        let unpinned = &mut lock.games.entry(game.id().to_owned()).or_default().unpinned;
        unpinned.retain(|slot| (&slot.release, &slot.id, slot.date) != (&last.name, &id, place.date()));
        unpinned.push(Unpinned {
            release: last.name.clone(),
            id: id.clone(),
            date: place.date(),
            reason: reason.to_owned(),
        });
        Ok((lock.changes().map_err(|finding| finding.message)?, id))
    }
}

/// A calendar that has run out starts over, so giving it another length changes the dates that have begun since its end.
fn check_wrap(game: &PlannedGame, release: &Release, begun: Date) -> Result<(), Box<Finding>> {
    let (Some(old), Some(new)) = (game.lock.last().and_then(|last| last.daily.as_ref()), &release.daily) else {
        return Ok(());
    };
    let Some(end) = new.last_date() else { return Ok(()) };
    let mut past_the_end = end.series(1.day()).skip(1).take_while(|date| *date <= begun);
    let Some(date) = past_the_end.find(|&date| old.served_on(date).is_some_and(|id| new.served_on(date) != Some(id)))
    else {
        return Ok(());
    };
    let message =
        format!("the calendar of {} ends on {end}, which would change {date}, a date that has begun", game.id());
    let fix = format!("move `until` out to {begun} or later, and run `generate`");
    Err(Box::new(Finding::new(Rule::ReleasedChanged, LOCK, message, fix)))
}

fn add_release(lock: &mut GameLock, release: Release, game: &PlannedGame, built: &Built) -> Result<(), Box<Finding>> {
    lock.seal();
    let mut replaces = BTreeMap::new();
    for level in built.content.all() {
        let id = &level.entry.id;
        let mut curation = built.fingerprints.get(id).cloned();
        let is_carried = built.conditions.contains_key(id);
        if curation.is_none()
            && is_carried
            && let Some(locked) = lock.entries.get(id)
        {
            curation.clone_from(&locked.curation);
        }
        let proof = level.proof.clone().unwrap_or_default();
        let mut score = None;
        if level.entry.stars.kind() == StarKind::Score {
            match game.engine.replay(&level.entry.board, &proof.line) {
                Ok(replay) if replay.won() => score = Some(replay.score),
                // A waiver keeps an entry whose line no longer wins, or whose board is refused.
                Ok(_) => {}
                Err(error) if error.fault == Fault::Input => {}
                Err(error) => return Err(game.failure_at(level.place, error).into()),
            }
        }
        let locked = Locked { entry: level.entry.clone(), proof, curation, score, seal: String::new() }.sealed();
        if let Some(earlier) = lock.entries.insert(id.clone(), locked)
            && earlier.seal != lock.entries[id].seal
        {
            replaces.entry(id.clone()).or_insert(earlier);
        }
    }
    lock.rerated.retain(|_, rerated| rerated.stars.is_none());
    let follows = Vec::from_iter(lock.in_force().last().map(|last| last.seal.clone()));
    let mut release = Release { follows, replaces: Some(replaces), ..release }.sealed();
    // The very release that was withdrawn is being made again, and needs a seal of its own.
    while lock.releases.iter().any(|it| it.seal == release.seal) {
        release = Release { follows: vec![release.seal.clone()], ..release }.sealed();
    }
    lock.releases.push(release);
    Ok(())
}

fn digests(goldens: &[Golden]) -> BTreeMap<String, String> {
    goldens.iter().map(|golden| (golden.name.clone(), level_id(&golden.text.as_str().into()))).collect()
}
