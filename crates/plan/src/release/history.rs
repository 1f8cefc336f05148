//! The lock as a history: its seals, which release follows which, and whether it is whole.

use std::collections::{BTreeMap, BTreeSet};

use levelwright_engine::level_id;
use rayon::prelude::*;
use serde_json::json;

use crate::finding::some_of;
use crate::formats::lock::{GameLock, Locked, Release, Withdrawal};
use crate::formats::to_value;

/// Locks store it, so what is hashed never changes: every key but the seal itself and a later withdrawal.
fn digest(sealed: &impl serde::Serialize) -> String {
    let mut value = to_value(sealed);
    if let Some(members) = value.as_object_mut() {
        members.retain(|key, _| key != "seal" && key != "withdrawn");
    }
    level_id(&value)
}

impl Locked {
    pub(super) fn sealed(self) -> Self {
        Self { seal: digest(&self), ..self }
    }
}

impl Withdrawal {
    fn digest(&self, release: &Release) -> String {
        level_id(&json!([release.seal, digest(self)]))
    }

    pub(super) fn sealed(self, release: &Release) -> Self {
        Self { seal: self.digest(release), ..self }
    }
}

impl Release {
    pub(super) fn sealed(self) -> Self {
        Self { seal: digest(&self), ..self }
    }

    pub(crate) fn is_in_force(&self) -> bool {
        self.withdrawn.is_none()
    }

    /// Whether it only records what two releases hold between them, and was itself never shipped.
    pub(super) fn is_merge(&self) -> bool {
        self.follows.len() > 1
    }

    /// The earlier and the withdrawn forms of entries that it keeps.
    pub(super) fn former_entries(&self) -> impl Iterator<Item = &Locked> {
        let withdrawn = self.withdrawn.iter().flat_map(|withdrawal| withdrawal.entries.values());
        self.replaces.iter().flat_map(BTreeMap::values).chain(withdrawn)
    }
}

/// Every id that one of `releases` lists.
pub(super) fn ids_of<'a>(releases: impl IntoIterator<Item = &'a Release>) -> BTreeSet<&'a String> {
    releases.into_iter().flat_map(Release::slots).map(|(_, id)| id).collect()
}

impl GameLock {
    /// The lock as a plan sees it.
    pub(crate) fn less_withdrawn(mut self) -> Self {
        self.releases.retain(Release::is_in_force);
        self
    }

    pub(super) fn in_force(&self) -> impl Iterator<Item = &Release> {
        self.releases.iter().filter(|release| release.is_in_force())
    }

    pub(super) fn is_sealed(&self) -> bool {
        self.releases.iter().any(|release| !release.seal.is_empty())
    }

    /// Seals what version 1 wrote, in which each release follows the one above it.
    pub(super) fn seal(&mut self) {
        let mut above: Option<String> = None;
        for release in &mut self.releases {
            if release.seal.is_empty() {
                release.follows = Vec::from_iter(above);
                release.seal = digest(release);
            }
            above = Some(release.seal.clone());
        }
        for locked in self.entries.values_mut().filter(|locked| locked.seal.is_empty()) {
            locked.seal = digest(locked);
        }
    }

    /// The seals of all that `releases` follow, however far back.
    pub(super) fn ancestors<'a>(&'a self, releases: impl IntoIterator<Item = &'a Release>) -> BTreeSet<&'a String> {
        let mut seals: BTreeSet<&String> = releases.into_iter().flat_map(|release| &release.follows).collect();
        for release in self.releases.iter().rev() {
            if seals.contains(&release.seal) {
                seals.extend(&release.follows);
            }
        }
        seals
    }

    /// The releases in force that no other follows. There are several until branches are merged.
    pub(crate) fn heads(&self) -> Vec<&Release> {
        if !self.is_sealed() {
            return Vec::from_iter(self.last());
        }
        let followed = self.ancestors(self.in_force());
        self.in_force().filter(|release| !followed.contains(&release.seal)).collect()
    }

    /// Refuses a release or an entry that is not as it was sealed.
    pub(crate) fn check_seals(&self) -> Result<(), String> {
        if let Some(release) = self.releases.iter().find(|it| !it.seal.is_empty() && it.seal != digest(it)) {
            return Err(format!("release {} was edited after it was made", release.name));
        }
        for release in &self.releases {
            if release.withdrawn.as_ref().is_some_and(|withdrawal| withdrawal.seal != withdrawal.digest(release)) {
                return Err(format!("the withdrawal of release {} is not as `withdraw` wrote it", release.name));
            }
        }
        let is_edited = |(_, locked): &(&String, &Locked)| !locked.seal.is_empty() && locked.seal != digest(locked);
        let edited: Vec<&String> = self.entries.par_iter().filter(is_edited).map(|(id, _)| id).collect();
        if edited.is_empty() { Ok(()) } else { Err(format!("released entries were edited: {}", self.named(edited))) }
    }

    /// Refuses a lock that has lost a part, or gained one by hand.
    pub(crate) fn check_whole(&self) -> Result<(), String> {
        if let Some((id, _)) = self.entries.iter().find(|(id, locked)| **id != locked.entry.id) {
            return Err(format!("the entry under {id} has another id"));
        }
        for release in self.in_force() {
            if let Some((_, id)) = release.slots().find(|(_, id)| !self.entries.contains_key(*id)) {
                return Err(format!("release {} lists {id}, which is not among the entries", release.name));
            }
        }
        let is_version_1 = |it: &Release| it.seal.is_empty() && it.follows.is_empty() && it.replaces.is_none();
        if self.releases.iter().all(is_version_1) && self.entries.values().all(|locked| locked.seal.is_empty()) {
            return Ok(());
        }
        let mut above = BTreeSet::new();
        for release in &self.releases {
            if release.seal.is_empty() {
                return Err(format!("release {} has lost its seal", release.name));
            }
            if release.follows.iter().any(|seal| !above.contains(seal)) || !above.insert(&release.seal) {
                return Err(format!("release {} is out of order, or one before it is gone", release.name));
            }
        }
        let listed = ids_of(self.in_force());
        for (id, locked) in &self.entries {
            if locked.seal.is_empty() {
                return Err(format!("the entry {id} has lost its seal"));
            }
            if !listed.contains(id) {
                return Err(format!("the release that listed {id} is gone"));
            }
        }
        Ok(())
    }

    /// The first few of `ids`, each with the place that it was last released in.
    pub(super) fn named<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> String {
        let places: BTreeMap<_, _> = self.releases.iter().flat_map(Release::slots).map(|(at, id)| (id, at)).collect();
        some_of(ids.into_iter().map(|id| places.get(id).map_or(id.clone(), |place| format!("{place} ({id})"))))
    }
}
