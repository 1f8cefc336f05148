//! Merges the locks of two branches. Every release of both is kept, and a record after them holds the slots of both.

mod calendar;
mod clashes;
mod entries;
mod packs;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

pub use self::clashes::Side;
use self::clashes::{Clashes, three_way};
use super::history::ids_of;
use crate::formats::lock::{GameLock, LOCK, Lock, Locked, Release, Unpinned};
use crate::input::sides;
use crate::{Finding, Rule};

/// The texts of the locks to merge. An empty one is a branch with no lock.
pub struct LockVersions {
    /// The lock from before the branches parted, where it is known.
    pub base: String,
    /// That of the branch being merged into.
    pub ours: String,
    /// That of the other branch.
    pub theirs: String,
}

/// A merged lock.
#[non_exhaustive]
pub struct MergedLock {
    /// What to write.
    pub text: String,
    /// The names of its releases.
    pub releases: Vec<String>,
    /// The clashes that were settled by the side to keep.
    pub settled: Vec<String>,
}

impl LockVersions {
    /// The sides of a lock with conflict markers. With none, it is merged with itself, which joins its branches.
    pub fn of_conflict(text: &str) -> Self {
        let [ours, theirs] = sides(text);
        Self { base: String::new(), ours, theirs }
    }

    /// Where the sides clash, `keep` decides; with none, each clash is a finding. Dates through `begun` have begun.
    pub fn merge(self, keep: Option<Side>, begun: Date) -> Result<MergedLock, Vec<Finding>> {
        let read = |text: String, side: &str| {
            if text.trim().is_empty() {
                return Ok(Lock::default());
            }
            let named = |it: Box<Finding>| vec![Finding { message: format!("{side} lock: {}", it.message), ..*it }];
            let mut lock = Lock::parse(text).map_err(named)?;
            lock.games.values_mut().for_each(GameLock::seal);
            Ok::<_, Vec<Finding>>(lock)
        };
        // The base only spares some questions, and git's own merge of several bases may have conflicts.
        let mut base = read(self.base, "the base").unwrap_or_default();
        let (mut lock, mut theirs) = (read(self.ours, "our")?, read(self.theirs, "their")?);
        let games: BTreeSet<String> = lock.games.keys().chain(theirs.games.keys()).cloned().collect();
        let (mut clashing, mut releases) = (Vec::new(), Vec::new());
        for game in games {
            let [base, ours, theirs] = [&mut base, &mut lock, &mut theirs].map(|it| it.games.remove(&game));
            let mut clashes = Clashes::new(keep.unwrap_or(Side::Ours));
            let [base, ours, theirs] = [base, ours, theirs].map(Option::unwrap_or_default);
            let merged = merge_game(&base, &ours, &theirs, begun, &mut clashes);
            for release in merged.in_force().filter(|release| !release.is_merge()) {
                if !releases.contains(&release.name) {
                    releases.push(release.name.clone());
                }
            }
            clashing.extend(clashes.report(&game));
            lock.games.insert(game, merged);
        }
        if keep.is_none() && !clashing.is_empty() {
            let fix = "run `merge-lock --keep ours` or `--keep theirs`. Both releases stay in the lock either way, and \
                       players keep the stars of a level that gives way; place it again with `released = \"ID\"`";
            return Err(clashing.into_iter().map(|it| Finding::new(Rule::ReleasedChanged, LOCK, it, fix)).collect());
        }
        Ok(MergedLock { text: lock.readable_text().map_err(|finding| vec![*finding])?, releases, settled: clashing })
    }
}

fn merge_game(base: &GameLock, ours: &GameLock, theirs: &GameLock, begun: Date, clashes: &mut Clashes) -> GameLock {
    let mut merged = GameLock { releases: ours.releases.clone(), ..GameLock::default() };
    for release in &theirs.releases {
        match merged.releases.iter_mut().find(|it| it.seal == release.seal) {
            Some(shared) => shared.withdrawn = shared.withdrawn.take().or_else(|| release.withdrawn.clone()),
            None => merged.releases.push(release.clone()),
        }
    }
    let (known, added) = merged.releases.split_at(ours.releases.len());
    for release in added.iter().filter(|it| it.is_in_force() && !it.is_merge()) {
        let is_ours_alone = |it: &Release| theirs.releases.iter().all(|their| their.seal != it.seal);
        if known.iter().any(|it| it.name == release.name && it.is_in_force() && is_ours_alone(it)) {
            clashes.note(format!("the name {}: each side has a different release of that name", release.name));
        }
    }
    let mut displaced;
    (merged.entries, displaced) = entries::merge(base, ours, theirs, clashes);
    while let [.., first, second] = merged.heads()[..] {
        let record = join(&merged, first, second, std::mem::take(&mut displaced), begun, clashes);
        merged.releases.push(record);
    }
    let listed: BTreeSet<String> = ids_of(merged.in_force()).into_iter().cloned().collect();
    merged.entries.retain(|id, _| listed.contains(id));
    merged.rerated = theirs.rerated.clone().into_iter().chain(ours.rerated.clone()).collect();
    carry_unpins(&mut merged, ours, theirs);
    carry_unpins(&mut merged, theirs, ours);
    merged.forget_withdrawn_unpins();
    merged
}

/// The record of what two releases hold between them.
fn join(
    lock: &GameLock,
    ours: &Release,
    theirs: &Release,
    displaced: BTreeMap<String, Locked>,
    begun: Date,
    clashes: &mut Clashes,
) -> Release {
    let (of_ours, of_theirs) = (lock.ancestors([ours]), lock.ancestors([theirs]));
    let base = lock.releases.iter().rfind(|it| of_ours.contains(&it.seal) && of_theirs.contains(&it.seal));
    clashes.name_sides(&ours.name, &theirs.name);
    let mut goldens = BTreeMap::new();
    for name in ours.goldens.keys().chain(theirs.goldens.keys()) {
        let [base, ours, theirs] = [base, Some(ours), Some(theirs)].map(|release| release?.goldens.get(name));
        goldens.extend(three_way(base, ours, theirs).unwrap_or(ours).map(|digest| (name.clone(), digest.clone())));
    }
    let mut waivers = ours.waivers.clone();
    waivers.extend(theirs.waivers.iter().filter(|waiver| !ours.waivers.contains(waiver)).cloned());
    let mut record = Release {
        name: format!("{}+{}", ours.name, theirs.name),
        date: ours.date.max(theirs.date),
        packs: packs::merge(base.map_or(&[], |base| &base.packs), &ours.packs, &theirs.packs, clashes),
        daily: calendar::merge(base.and_then(|base| base.daily.as_ref()), ours, theirs, begun, clashes),
        goldens,
        waivers,
        follows: vec![ours.seal.clone(), theirs.seal.clone()],
        replaces: Some(displaced),
        seal: String::new(),
        withdrawn: None,
    };
    if let Some(id) = placed_twice(&record, begun) {
        let [here, there] = [ours, theirs].map(|release| {
            release.slots().find(|(_, held)| **held == id).map_or("nowhere".to_owned(), |(at, _)| at.to_string())
        });
        let kept = clashes.settle(format!("the place of {id}, and so every slot"), (ours, here), (theirs, there));
        let merged = std::mem::replace(&mut record.packs, kept.packs.clone());
        record.daily.clone_from(&kept.daily);
        // A pack that only the other side has is no part of the clash, and its players have it open.
        for mut pack in merged {
            pack.levels.retain(|id| record.slots().all(|(_, placed)| placed != id));
            if !pack.levels.is_empty() && record.packs.iter().all(|it| it.id != pack.id) {
                record.packs.push(pack);
            }
        }
    }
    record.sealed()
}

/// An id that the merge would put in two slots. A date that has begun may repeat one, since a calendar that ran out does.
fn placed_twice(merged: &Release, begun: Date) -> Option<String> {
    let mut seen = BTreeSet::new();
    for (place, id) in merged.slots() {
        if !place.has_begun(begun) && !seen.insert(id) {
            return Some(id.clone());
        }
    }
    None
}

/// A slot that only `side` has freed since its last release stays free after the merge.
fn carry_unpins(merged: &mut GameLock, side: &GameLock, other: &GameLock) {
    let Some(last) = merged.in_force().last().map(|release| release.name.clone()) else { return };
    let own_last = side.in_force().last().map(|release| &release.name);
    for slot in &side.unpinned {
        let mut slots = vec![slot.clone()];
        if Some(&slot.release) == own_last && !other.unpinned.contains(slot) {
            slots.push(Unpinned { release: last.clone(), ..slot.clone() });
        }
        for slot in slots {
            if !merged.unpinned.contains(&slot) {
                merged.unpinned.push(slot);
            }
        }
    }
}
