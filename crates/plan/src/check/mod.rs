//! The check rules.

mod curves;
mod deep;
mod entries;
mod files;
mod group;
mod modes;
mod pack_means;
mod repeatable;
mod shape;

use std::collections::BTreeSet;

use rayon::prelude::*;

pub use self::curves::dips;
pub(crate) use self::curves::is_past_the_tutorial;
pub(crate) use self::group::grouped;
pub(crate) use self::repeatable::unrepeatable;
pub(crate) use self::shape::shape;
use crate::stored::Stored;
use crate::{Built, Clock, Finding, Keeping, PlannedGame, Project, Rule, Shard, names};

/// How far a check goes with the entries that a plan's `[search]` keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Their lines are replayed.
    Replay,
    /// They are searched again.
    Deep,
    /// One share of them is searched again.
    DeepShare(Shard),
}

/// What a check found.
#[non_exhaustive]
pub struct Checked {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// How many entries were only replayed.
    pub not_searched: usize,
}

impl Project {
    /// Regenerates in memory and applies every rule that needs no version control.
    pub fn check(&self, depth: Depth, clock: Clock) -> Checked {
        let (findings, built) = self.check_and_build(depth, clock);
        Checked { findings, not_searched: built.iter().flatten().map(|built| built.kept.len()).sum() }
    }

    /// The findings, and each game's content where it could be built.
    pub(crate) fn check_and_build(&self, depth: Depth, clock: Clock) -> (Vec<Finding>, Vec<Option<Built>>) {
        let mut findings = self.mistakes();
        findings.extend(files::of_project(self));
        let (of_games, built): (Vec<_>, _) =
            self.games.par_iter().map(|game| self.check_game(game, depth, clock)).unzip();
        findings.extend(of_games.into_iter().flatten());
        findings.sort_by_key(|finding| finding.severity);
        (findings, built)
    }

    /// Replays every stored proof, with no search.
    pub fn verify(&self) -> (usize, Vec<Finding>) {
        let verify = |game: &PlannedGame| {
            let stored = Stored::read(&*self.files, game);
            (stored.content.all().count(), replay_stored(game, &stored))
        };
        let (counts, findings): (Vec<_>, Vec<_>) = self.games.par_iter().map(verify).unzip();
        (counts.into_iter().sum(), [self.malformed.clone(), findings.concat()].concat())
    }

    fn check_game(&self, game: &PlannedGame, depth: Depth, clock: Clock) -> (Vec<Finding>, Option<Built>) {
        let stored = Stored::read(&*self.files, game);
        let mut findings = [&stored.unreadable[..], &stored.mislabelled].concat();
        let mut comparison = match self.build_and_compare(game, &stored, Keeping::Committed, clock) {
            Ok(comparison) => Some(comparison),
            Err(refusals) => {
                findings.extend(refusals);
                None
            }
        };
        if let Some(comparison) = &mut comparison {
            findings.extend(deep::search_again(game, &mut comparison.built, depth, clock));
        }
        let built = comparison.as_ref().map(|comparison| &comparison.built);
        findings.extend(shape(game, &stored));
        findings.extend(names::check(&*self.files, game));
        findings.extend(game.check_pins());
        // A game that has just crashed or hung would only do so again.
        if !findings.iter().any(|it| matches!(it.rule, Rule::EngineCrash | Rule::EngineTimeout)) {
            findings.extend(entries::replay_proofs(game, &stored));
            findings.extend(modes::endless(game));
        }
        if let Some(built) = built {
            findings.extend(entries::prove_edited(game, &stored.content, built));
            findings.extend(entries::duplicates(game, &stored.content, built));
        }
        findings.extend(curves::of(game, &stored.content));
        if let Some(comparison) = &comparison {
            findings.extend(files::stale(self, game, comparison, &stored));
            findings.extend(files::goldens(&*self.files, game, &comparison.goldens));
            findings.extend(modes::determinism(game, &comparison.built.content));
            findings.extend(entries::changed_since_release(game, &stored.content, &comparison.built));
        }
        match built {
            Some(built) => findings.extend(of_built(game, built, clock)),
            None => findings.extend(modes::warnings(game, clock)),
        }
        (game.sift(told_once(findings)), comparison.map(|comparison| comparison.built))
    }
}

/// What is wrong with both the files and the plan is told once.
fn told_once(findings: Vec<Finding>) -> Vec<Finding> {
    let (mut told, mut kept) = (BTreeSet::new(), Vec::new());
    for finding in findings {
        let file = if finding.levels.is_empty() { Some(finding.file.clone()) } else { None };
        if told.insert((finding.rule, finding.message.clone(), file)) {
            kept.push(finding);
        }
    }
    kept
}

/// What `verify` finds in one game's files.
pub(crate) fn replay_stored(game: &PlannedGame, stored: &Stored) -> Vec<Finding> {
    game.sift([stored.unreadable.clone(), entries::replay_proofs(game, stored)].concat())
}

/// The findings that hold of a game's fresh content, whatever its files say.
pub(crate) fn of_built(game: &PlannedGame, built: &Built, clock: Clock) -> Vec<Finding> {
    [
        built.findings.clone(),
        entries::refuted_hint(game, &built.content),
        curves::of(game, &built.content),
        modes::warnings(game, clock),
    ]
    .concat()
}
