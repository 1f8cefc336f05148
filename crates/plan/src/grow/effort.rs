//! What growing did, and how far it got.

use std::collections::BTreeMap;

/// A board takes time however few its positions are, so it counts against the budget as at least so many.
const LEAST_FOR_A_BOARD: u64 = 20;

/// Counts over all climbs.
#[derive(Clone, Debug, Default)]
pub struct GrowthEffort {
    /// Levels found.
    pub levels: usize,
    /// Positions expanded.
    pub nodes: u64,
    /// Climbs begun.
    pub climbs: u64,
    /// Boards asked for, whatever became of them.
    pub boards: u64,
    /// Those that cannot be won.
    pub unsolvable: u64,
    /// Those whose par the plan's limits on one search were too low to tell.
    pub over_the_limits: u64,
    /// Those that the game itself refused.
    pub refused: u64,
    /// Why it refused the first of them.
    pub first_refusal: Option<String>,
    /// Climbs that arrived at a level that was taken.
    pub duplicates: u64,
    /// The highest par that was proved.
    pub highest_par: u32,
    /// Of the boards whose par was right, for each band: how many missed it, and the least and greatest value seen.
    pub measures: BTreeMap<String, MeasureSeen>,
}

/// What one measure came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeasureSeen {
    /// Boards outside the band.
    pub outside: u64,
    /// Boards on which it could not be taken.
    pub unknown: u64,
    /// The least and the greatest value.
    pub range: Option<(i64, i64)>,
}

impl MeasureSeen {
    pub(super) fn widen(&mut self, value: i64) {
        let (least, greatest) = self.range.unwrap_or((value, value));
        self.range = Some((least.min(value), greatest.max(value)));
    }
}

impl GrowthEffort {
    /// What counts against the budget.
    pub(super) fn spent(&self) -> u64 {
        self.nodes.max(self.boards * LEAST_FOR_A_BOARD)
    }

    pub(super) fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.climbs += other.climbs;
        self.boards += other.boards;
        self.unsolvable += other.unsolvable;
        self.over_the_limits += other.over_the_limits;
        self.refused += other.refused;
        self.first_refusal = self.first_refusal.take().or(other.first_refusal);
        self.highest_par = self.highest_par.max(other.highest_par);
        for (name, MeasureSeen { outside, unknown, range }) in other.measures {
            let seen = self.measures.entry(name).or_default();
            seen.outside += outside;
            seen.unknown += unknown;
            if let Some((least, greatest)) = range {
                seen.widen(least);
                seen.widen(greatest);
            }
        }
    }
}
