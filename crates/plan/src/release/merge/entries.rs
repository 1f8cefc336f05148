//! Merges the entries of two locks. An id has two forms where a side has edited it or rated it again.

use std::collections::{BTreeMap, BTreeSet};

use levelwright_engine::level_id;

use super::clashes::Clashes;
use crate::formats::lock::{GameLock, Locked, Release};
use crate::release::history::ids_of;

type Entries = BTreeMap<String, Locked>;

/// What one side has done that the other has not.
struct Branch<'a> {
    /// The ids that its own releases list.
    shipped: BTreeSet<&'a String>,
    /// By id, the forms that it has left behind.
    former: BTreeMap<&'a String, Vec<&'a Locked>>,
}

impl<'a> Branch<'a> {
    fn new(lock: &'a GameLock, other: &GameLock, base: &'a GameLock) -> Self {
        let is_news = |release: &&Release| {
            !other.releases.iter().any(|it| it.seal == release.seal && it.is_in_force() == release.is_in_force())
        };
        let is_own = |release: &&Release| other.releases.iter().all(|it| it.seal != release.seal);
        let mut former: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let left_behind = lock.releases.iter().filter(is_news).flat_map(|release| match &release.withdrawn {
            Some(withdrawal) => Some(withdrawal.entries.values()),
            None => release.replaces.as_ref().map(BTreeMap::values),
        });
        for locked in left_behind.flatten().chain(base.entries.values()) {
            former.entry(&locked.entry.id).or_default().push(locked);
        }
        Self { shipped: ids_of(lock.in_force().filter(is_own)), former }
    }

    fn has_left(&self, locked: &Locked, is_same: fn(&Locked, &Locked) -> bool) -> bool {
        self.former.get(&locked.entry.id).is_some_and(|forms| forms.iter().any(|form| is_same(form, locked)))
    }
}

/// The merged entries, and the forms that gave way and that no release keeps.
pub(super) fn merge(base: &GameLock, ours: &GameLock, theirs: &GameLock, clashes: &mut Clashes) -> (Entries, Entries) {
    let branches = [Branch::new(ours, theirs, base), Branch::new(theirs, ours, base)];
    let releases = ours.releases.iter().chain(&theirs.releases);
    let recorded: BTreeSet<&String> = releases.flat_map(Release::former_entries).map(|locked| &locked.seal).collect();
    let (mut entries, mut displaced) = (ours.entries.clone(), Entries::new());
    for (id, their) in &theirs.entries {
        let kept = match ours.entries.get(id) {
            Some(our) if our.seal != their.seal => {
                let kept = newer(our, their, &branches).unwrap_or_else(|| {
                    let told = |it: &Locked| format!("{} on the board {}", it.entry.stars, level_id(&it.entry.board));
                    clashes.settle(ours.named([id]), (our, told(our)), (their, told(their)))
                });
                let other = if kept.seal == our.seal { their } else { our };
                if !recorded.contains(&other.seal) {
                    displaced.insert(id.clone(), other.clone());
                }
                kept
            }
            _ => their,
        };
        entries.insert(id.clone(), kept.clone());
    }
    (entries, displaced)
}

/// The form that players have last been given, unless each side has given them its own.
fn newer<'a>(our: &'a Locked, their: &'a Locked, [ours, theirs]: &[Branch; 2]) -> Option<&'a Locked> {
    let one_of = |is_ours: bool, is_theirs: bool| match (is_ours, is_theirs) {
        (true, false) => Some(our),
        (false, true) => Some(their),
        (true, true) | (false, false) => None,
    };
    let by = |is_same| one_of(ours.has_left(their, is_same), theirs.has_left(our, is_same));
    one_of(ours.shipped.contains(&our.entry.id), theirs.shipped.contains(&our.entry.id))
        .or_else(|| by(|a, b| a.seal == b.seal))
        .or_else(|| one_of(our.entry == their.entry, false))
        .or_else(|| by(|a, b| a.entry == b.entry))
}
