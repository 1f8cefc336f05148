//! Makes the changes in the plan's `[tuned]` table.

use std::collections::{BTreeSet, HashSet};

use super::Builder;
use super::restar::suits;
use crate::finding::{BareFinding, some_of};
use crate::{Finding, Place, Rule};

impl Builder<'_> {
    pub(super) fn take_tuned_order(&mut self) {
        let ranks = self.game.tuned_ranks();
        let tied: BTreeSet<Place> =
            self.game.curations.iter().filter(|it| it.ties_its_level()).map(|it| it.place).collect();
        for pack in self.slots.chunk_by(|a, b| a.table == b.table) {
            let is_listed =
                |place: &Place| self.filled.get(place).is_some_and(|it| ranks.contains_key(&*it.level.entry.id));
            let may_move = |place: &Place| place.date().is_none() && !tied.contains(place);
            let places: Vec<Place> = pack.iter().map(|slot| slot.place).filter(may_move).filter(is_listed).collect();
            let mut candidates: Vec<_> = places.iter().filter_map(|place| self.filled.remove(place)).collect();
            candidates.sort_by_key(|candidate| ranks[&*candidate.level.entry.id]);
            for (place, mut candidate) in places.into_iter().zip(candidates) {
                candidate.level.place = place;
                self.filled.insert(place, candidate);
            }
        }
    }

    pub(super) fn take_tuned_stars(&mut self) -> Result<(), Vec<Finding>> {
        let (game, mut refusals) = (self.game, Vec::new());
        for level in self.filled.values_mut().map(|it| &mut it.level).filter(|level| level.place.date().is_none()) {
            let Some(&stars) = game.tuned.stars.get(&level.entry.id) else { continue };
            let invalid = |cause| BareFinding::new(Rule::LevelsConfig, cause, "correct the star rule");
            match stars.validate().map_err(invalid).and_then(|()| suits(game, level, stars)) {
                Ok(()) => level.entry.stars = stars,
                Err(finding) => {
                    let pointer = format!("/tuned/stars/{}", level.entry.id);
                    refusals.push(game.source.at(&pointer, finding.of(level.place)).about(level));
                }
            }
        }
        if refusals.is_empty() { Ok(()) } else { Err(refusals) }
    }

    /// A level that was since replaced leaves its id behind, and so does a slip of the hand.
    pub(super) fn warn_of_tuned_strangers(&mut self) {
        let tuned = &self.game.tuned;
        let levels = self.filled.values().map(|it| &it.level).filter(|level| level.place.date().is_none());
        let ids: HashSet<&String> = levels.map(|level| &level.entry.id).collect();
        let named = tuned.order.iter().chain(tuned.stars.keys());
        let strangers: BTreeSet<&String> = named.filter(|id| !ids.contains(id)).collect();
        if !strangers.is_empty() {
            let message = format!("`[tuned]` names levels that no pack has: {}", some_of(strangers));
            let finding = BareFinding::new(Rule::LevelsConfig, message, "delete their lines, which have no effect");
            self.built.findings.push(self.game.source.at("/tuned", finding).warning());
        }
    }
}
