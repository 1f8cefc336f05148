//! Holds the lock to an earlier one: releases are only added, and nothing in one changes.

use std::collections::BTreeSet;

use super::history::ids_of;
use crate::finding::{BareFinding, of_game};
use crate::formats::lock::{GameLock, LOCK, Lock, Release};
use crate::{Finding, Project, Rule};

/// The lock as a commit has it.
pub struct EarlierLock {
    /// What git calls the commit.
    pub commit: String,
    /// The lock's text there.
    pub text: String,
    /// Whether the user named the commit. The others lie between that and today.
    pub is_named: bool,
    /// Whether branches have been merged since the named commit.
    pub has_merges: bool,
}

impl Project {
    /// What the lock has lost or changed since each of `earlier`, told once.
    pub fn check_lock_since(&self, earlier: impl Iterator<Item = EarlierLock>) -> Vec<Finding> {
        // A lock that cannot be read has been reported, and is not also missing.
        let Some(contracted) = &self.contracted else { return Vec::new() };
        if self.malformed.iter().any(|finding| finding.file == LOCK) {
            return Vec::new();
        }
        let mut now = self.lock.clone();
        now.games.values_mut().for_each(GameLock::seal);
        let (mut findings, mut told) = (Vec::new(), BTreeSet::new());
        for EarlierLock { commit, text, is_named, has_merges } in earlier {
            let then = match Lock::read(text) {
                Ok(lock) => lock,
                Err(finding) if is_named => {
                    let message = format!("the lock was not compared with that at {commit}: {}", finding.message);
                    let fix = "name a commit whose lock is sound";
                    findings.push(Finding::new(Rule::ReleasedChanged, LOCK, message, fix).warning());
                    continue;
                }
                Err(_) => continue,
            };
            for (game, mut then) in then.games {
                if self.is_narrowed && self.games.iter().all(|it| it.id() != game) {
                    continue;
                }
                // Version 1 had no `withdraw`, so a commit that undid a release was the way to take it back.
                let may_be_undone = !is_named && !has_merges && !then.is_sealed();
                let is_warning = may_be_undone || !contracted.contains(&game);
                then.seal();
                for loss in losses(&then, now.games.entry(game.clone()).or_default(), &commit) {
                    if told.insert((game.clone(), loss.message.clone())) {
                        let finding = loss.of(format_args!("{game}, since {commit}")).in_file(LOCK);
                        findings.extend(of_game(&game, [finding.warning_if(is_warning)]));
                    }
                }
            }
        }
        findings
    }
}

fn losses(then: &GameLock, now: &GameLock, commit: &str) -> Vec<BareFinding> {
    let restore = format!("restore the lock as it is at {commit}; to change a released level, `unpin` it");
    let bring_back = format!(
        "merge {commit} if this branch lacks it, or else run `levelwright merge-lock --with {commit}`; a release that \
         never reached players can then be taken back with `withdraw`"
    );
    let mut losses = Vec::new();
    let mut kept = Vec::new();
    for old in &then.releases {
        let (what, fix) = match now.releases.iter().find(|release| release.seal == old.seal) {
            Some(release) if old.withdrawn.is_some() && release.is_in_force() => {
                ("has lost its withdrawal", &bring_back)
            }
            Some(_) => {
                kept.push(old);
                continue;
            }
            None if now.releases.iter().any(|release| release.name == old.name) => {
                ("has changed, or follows another release than it did", &restore)
            }
            None => ("is gone from the lock", &bring_back),
        };
        losses.push(BareFinding::new(Rule::ReleasedChanged, format!("release {} {what}", old.name), fix));
    }
    let former: BTreeSet<&String> = now.releases.iter().flat_map(Release::former_entries).map(|it| &it.seal).collect();
    // A release that version 1 made does not say which entries it changed.
    let is_new_and_silent =
        |release: &&Release| release.replaces.is_none() && then.releases.iter().all(|old| old.seal != release.seal);
    let released_again = ids_of(now.releases.iter().filter(is_new_and_silent));
    let mut changed = Vec::new();
    for id in ids_of(kept) {
        let Some(old) = then.entries.get(id) else { continue };
        let is_the_same = now.entries.get(id).is_some_and(|locked| locked.seal == old.seal);
        if !is_the_same && !former.contains(&old.seal) && !released_again.contains(id) {
            changed.push(id);
        }
    }
    if !changed.is_empty() {
        let message = format!("released entries have changed, and no release changed them: {}", then.named(changed));
        losses.push(BareFinding::new(Rule::ReleasedChanged, message, restore));
    }
    losses
}
