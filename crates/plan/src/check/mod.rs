//! The check rules.

mod curves;
mod entries;
mod files;
mod modes;

use rayon::prelude::*;

pub use self::curves::dips;
pub(crate) use self::files::shape;
use crate::stored::Stored;
use crate::{Built, Clock, Finding, Game, Project, Rule, names};

impl Project {
    /// Regenerates in memory and applies every rule that needs no version control. Errors come first.
    pub fn check(&self, clock: Clock) -> Vec<Finding> {
        self.check_and_build(clock).0
    }

    /// The findings, and each game's content where it could be made.
    pub(crate) fn check_and_build(&self, clock: Clock) -> (Vec<Finding>, Vec<Option<Built>>) {
        let mut findings = self.mistakes();
        findings.extend(files::of_project(self));
        let (of_games, built): (Vec<_>, _) = self.games.par_iter().map(|game| self.check_game(game, clock)).unzip();
        findings.extend(of_games.into_iter().flatten());
        findings.sort_by_key(|finding| finding.severity);
        (findings, built)
    }

    /// Replays every stored proof, with no search.
    pub fn verify(&self) -> (usize, Vec<Finding>) {
        let verify = |game: &Game| {
            let stored = Stored::read(&*self.files, game);
            (stored.content.all().count(), replay_stored(game, &stored))
        };
        let (counts, findings): (Vec<_>, Vec<_>) = self.games.par_iter().map(verify).unzip();
        (counts.into_iter().sum(), [self.malformed.clone(), findings.concat()].concat())
    }

    fn check_game(&self, game: &Game, clock: Clock) -> (Vec<Finding>, Option<Built>) {
        let stored = Stored::read(&*self.files, game);
        let mut findings = [&stored.unreadable[..], &stored.mislabelled].concat();
        let made = self.make(game, &stored, clock).map_err(|failures| findings.extend(failures)).ok();
        let built = made.as_ref().map(|made| &made.built);
        findings.extend(files::shape(game, &stored));
        findings.extend(names::check(&*self.files, game));
        findings.extend(game.check_pins());
        // A game that has just crashed or hung would only do so again.
        if !findings.iter().any(|it| matches!(it.rule, Rule::EngineCrash | Rule::EngineTimeout)) {
            findings.extend(entries::replay_proofs(game, &stored));
            findings.extend(modes::endless(game));
        }
        findings.extend(entries::prove_edited(game, &stored.content, built));
        findings.extend(entries::duplicates(game, &stored.content, built));
        findings.extend(curves::of(game, &stored.content));
        if let Some(made) = &made {
            findings.extend(files::stale(self, game, made, &stored));
            findings.extend(files::goldens(&*self.files, game, &made.goldens));
            findings.extend(modes::determinism(game, &made.built.content));
            findings.extend(entries::changed_since_release(game, &stored.content, &made.built));
        }
        findings.extend(built.map_or_else(|| modes::warnings(game, clock), |built| of_built(game, built, clock)));
        // What is wrong with both the files and the plan is told once.
        let mut told = std::collections::BTreeSet::new();
        findings.retain(|it| told.insert((it.rule, it.message.clone(), it.levels.is_empty().then(|| it.file.clone()))));
        (game.sift(findings), made.map(|made| made.built))
    }
}

/// What `verify` finds in one game's files.
pub(crate) fn replay_stored(game: &Game, stored: &Stored) -> Vec<Finding> {
    game.sift([stored.unreadable.clone(), entries::replay_proofs(game, stored)].concat())
}

/// The findings that hold of a game's fresh content, whatever its files say.
pub(crate) fn of_built(game: &Game, built: &Built, clock: Clock) -> Vec<Finding> {
    [built.findings.clone(), curves::of(game, &built.content), modes::warnings(game, clock)].concat()
}
