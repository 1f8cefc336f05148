//! Star rules that the plan changes on levels that are already made.

use levelwright_engine::{StarRule, counted};

use super::Builder;
use super::choose::{is_of_the_games_kind, with_looser_stars};
use super::curate::refusal;
use crate::finding::BareFinding;
use crate::game::{Slot, Table};
use crate::shaping::three_stars_fit;
use crate::{Finding, Level, PlannedGame, Rule};

impl Builder<'_> {
    /// Gives each level the `stars` of its `[[curate]]` table. A date that has begun keeps those it was released with.
    pub(super) fn take_curated_stars(&mut self) -> Result<(), Vec<Finding>> {
        let mut refusals = Vec::new();
        if self.game.curations.iter().all(|curation| curation.stars.is_none()) {
            return Ok(());
        }
        for (&place, candidate) in &mut self.filled {
            let level = &mut candidate.level;
            let mut curations =
                self.layout.about(place, &level.entry.id).chain(self.layout.pending.get(&place).copied());
            let Some((curation, stars)) = curations.find_map(|it| Some((it, it.stars?))) else { continue };
            drop(curations);
            if place.has_begun(self.clock.begun) && self.game.is_released(level) {
                continue;
            }
            match suits(self.game, level, stars) {
                Ok(()) => level.entry.stars = stars,
                Err(finding) => refusals.push(refusal(self.game, curation, finding)),
            }
        }
        if refusals.is_empty() { Ok(()) } else { Err(refusals) }
    }

    /// A released level keeps its stars, which someone who has just changed `slack` would not expect.
    pub(super) fn warn_of_released_stars(&mut self) {
        let game = self.game;
        for table in self.slots.chunk_by(|a, b| a.table == b.table) {
            let condition = |slot: &Slot| self.built.conditions.get(&self.filled.get(&slot.place)?.level.entry.id);
            let count = table.iter().filter_map(condition).filter(|condition| condition.has_older_stars).count();
            if count == 0 {
                continue;
            }
            let what = if table[0].table == Table::Daily { "daily" } else { "level" };
            let message = format!("{} here had other stars when released, and will keep them", counted(count, what));
            let fix = format!("to give them the plan's, run `levelwright rerate {} --reason WHY`", game.id());
            let finding = game.source.at(&table[0].table.pointer(), BareFinding::new(Rule::PackConfig, message, fix));
            self.built.findings.push(finding.warning());
        }
    }
}

pub(super) fn suits(game: &PlannedGame, level: &Level, stars: StarRule) -> Result<(), BareFinding> {
    is_of_the_games_kind(game, &stars)?;
    let line = level.proof.as_ref().map_or(&[][..], |proof| &proof.line);
    let best = game.engine.replay(&level.entry.board, line)?;
    if three_stars_fit(stars, &best).is_ok() {
        return Ok(());
    }
    let message = format!("`stars` is {stars}, but the best known line {}", best.explain(line));
    let rule = if best.stars(&stars) == 3 { Rule::WrongPar } else { Rule::StarsUnreachable };
    let finding = BareFinding::new(rule, message, "ease the star rule");
    Err(with_looser_stars(finding, stars, Some(StarRule::Par { par: best.moves })))
}
