//! What tuning from play asks of a plan.

use std::collections::{BTreeMap, HashMap};

use super::{Curation, PlannedGame};
use crate::{Content, Level};

impl PlannedGame {
    /// The ids of a release's levels, in order.
    pub fn released_levels(&self, name: &str) -> Option<Vec<String>> {
        let release = self.lock.releases.iter().rfind(|release| release.name == name)?;
        Some(release.packs.iter().flat_map(|pack| pack.levels.clone()).collect())
    }

    /// What level numbers stood for in the file of attempts with this digest, if levels moved when it was applied.
    pub fn tuned_numbers(&self, digest: &str) -> Option<BTreeMap<u32, String>> {
        let numbers = self.tuned.numbers.get(digest)?.iter();
        Some(numbers.filter_map(|(number, id)| Some((number.parse().ok()?, id.clone()))).collect())
    }

    /// Whether levels have moved on the advice of a file that names them by number.
    pub fn was_tuned_by_numbers(&self) -> bool {
        !self.tuned.numbers.is_empty()
    }

    /// Whether a move would part the level from a `[[curate]]` table that speaks of its slot.
    pub fn is_tied_to_its_slot(&self, level: &Level) -> bool {
        self.curations.iter().any(|it| it.place == level.place && (!it.makes_an_entry() || it.ties_its_level()))
    }

    /// Where `[tuned]` lists each level, by id.
    pub(crate) fn tuned_ranks(&self) -> HashMap<&str, usize> {
        self.tuned.order.iter().map(String::as_str).zip(0..).collect()
    }

    /// Levels keep their difficulty when `[tuned]` moves them. This gives each slot of `curve` its own back.
    pub(super) fn untune(&self, content: &Content, curve: &mut [u8]) {
        let ranks = self.tuned_ranks();
        let mut first = 0;
        for pack in &content.packs {
            let listed = pack.levels.iter().zip(first..).filter(|(level, _)| ranks.contains_key(&*level.entry.id));
            let slots: Vec<usize> = listed.map(|(_, slot)| slot).filter(|&slot| slot < curve.len()).collect();
            let mut difficulties: Vec<u8> = slots.iter().map(|&slot| curve[slot]).collect();
            difficulties.sort_unstable();
            for (slot, difficulty) in slots.into_iter().zip(difficulties) {
                curve[slot] = difficulty;
            }
            first += pack.levels.len();
        }
    }
}

impl Curation {
    /// Whether it says something of the level that it makes or places, which holds only while that stays in its slot.
    pub(crate) fn ties_its_level(&self) -> bool {
        let says_more = self.stars.is_some() || !self.must_not_win.is_empty();
        self.released_id().is_some() || (self.makes_an_entry() && says_more)
    }
}
