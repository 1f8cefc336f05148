//! Takes back a release that never reached players.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::history::ids_of;
use crate::finding::some_of;
use crate::formats::lock::{GameLock, Release, Withdrawal};
use crate::{Changes, Clock, Project};

impl Project {
    /// The lock with a release marked as withdrawn, and the games that had it. An `Err` says why it cannot be.
    pub fn withdraw(&self, name: &str, reason: &str, clock: Clock) -> Result<(Changes, Vec<String>), String> {
        let mut lock = self.lock.clone();
        let (mut games, mut names) = (Vec::new(), BTreeSet::new());
        for game in &self.games {
            let Some(part) = lock.games.get_mut(game.id()) else { continue };
            names.extend(part.in_force().filter(|it| !it.is_merge()).map(|release| release.name.clone()));
            if let Some(index) =
                part.releases.iter().rposition(|it| it.name == name && it.is_in_force() && !it.is_merge())
            {
                part.seal();
                if let Some(later) = part.made_from(index).find(|release| !release.is_merge()) {
                    return Err(format!(
                        "release {0} was made from {name}, and carries its levels; if {0} never reached players \
                         either, withdraw it first",
                        later.name
                    ));
                }
                part.withdraw(index, reason, clock.today);
                games.push(game.id().to_owned());
            }
        }
        if games.is_empty() {
            let known = if names.is_empty() { "none".to_owned() } else { some_of(names.iter().rev()) };
            return Err(format!("there is no release `{name}` to withdraw; the lock has {known}"));
        }
        Ok((lock.changes().map_err(|finding| finding.message)?, games))
    }
}

impl GameLock {
    /// The releases in force that follow this one, however far back, the newest first.
    fn made_from(&self, index: usize) -> impl Iterator<Item = &Release> {
        let seal = &self.releases[index].seal;
        self.releases.iter().rev().filter(move |it| it.is_in_force() && self.ancestors([*it]).contains(seal))
    }

    fn withdraw(&mut self, index: usize, reason: &str, date: Date) {
        let withdrawal = |release: &Release, entries| {
            Some(Withdrawal { date, reason: reason.to_owned(), entries, seal: String::new() }.sealed(release))
        };
        // A merge holds this release's slots only on its behalf.
        let merges: Vec<String> = self.made_from(index).map(|merge| merge.seal.clone()).collect();
        for merge in self.releases.iter_mut().filter(|release| merges.contains(&release.seal)) {
            merge.withdrawn = withdrawal(merge, BTreeMap::new());
        }
        self.releases[index].withdrawn = withdrawal(&self.releases[index], BTreeMap::new());
        let mut entries = std::mem::take(&mut self.entries);
        let listed = ids_of(self.in_force());
        let mut taken_back: BTreeMap<_, _> = entries.extract_if(.., |id, _| !listed.contains(id)).collect();
        for (id, earlier) in self.releases[index].replaces.iter().flatten() {
            // If a release of another branch changed it too, players have that.
            let is_changed_elsewhere = self.in_force().any(|release| {
                release.replaces.as_ref().and_then(|it| it.get(id)).is_some_and(|it| it.seal == earlier.seal)
            });
            if listed.contains(id) && !is_changed_elsewhere {
                taken_back.extend(entries.insert(id.clone(), earlier.clone()).map(|locked| (id.clone(), locked)));
            }
        }
        self.entries = entries;
        self.releases[index].withdrawn = withdrawal(&self.releases[index], taken_back);
        self.forget_withdrawn_unpins();
    }

    /// A withdrawn release's name can be used again, and its unpinned slots must not pass to the new one.
    pub(super) fn forget_withdrawn_unpins(&mut self) {
        let names: BTreeSet<String> = self.in_force().map(|release| release.name.clone()).collect();
        self.unpinned.retain(|slot| names.contains(&slot.release));
    }
}
