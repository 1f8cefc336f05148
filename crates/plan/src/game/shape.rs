//! What a pack or the calendar asks of its levels beyond a win, checked.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use levelwright_engine::{StarRule, level_id};
use serde_json::Value;

use super::Slot;
use crate::formats::shape::{Dial, PerStar, WinRate};
use crate::measures::Band;

pub(crate) struct Shape {
    pub(crate) stars: Stars,
    /// `None` where no bot plays.
    pub(crate) bot: Option<BotSettings>,
    pub(crate) win_rate: Option<WinRate>,
    pub(crate) dial: Option<Dial>,
    pub(crate) measures: BTreeMap<String, Band>,
    pub(crate) is_unique: bool,
    pub(crate) is_minimal: bool,
    /// Ids that no generated level may have.
    pub(crate) without: Vec<String>,
    pub(crate) order: Option<Order>,
}

/// Where a level's star rule comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stars {
    AsFound,
    Slack(PerStar),
    Rates(PerStar),
    Fixed(StarRule),
}

#[derive(Clone, Copy)]
pub(crate) struct BotSettings {
    pub(crate) skill: u32,
    pub(crate) runs: u32,
    pub(crate) max_moves: u32,
}

pub(crate) struct Order {
    pub(crate) by: SortKey,
    pub(crate) rest_every: Option<u32>,
}

#[derive(PartialEq)]
pub(crate) enum SortKey {
    Par,
    Rating,
    WinRate,
    Measure(String),
}

/// The win rate that one slot asks for, in per cent.
pub(crate) struct WantedRate {
    /// What a dial is turned towards.
    pub(crate) target: u32,
    pub(crate) accepted: RangeInclusive<u32>,
}

impl Shape {
    /// The measures that it bands or sorts by.
    pub(crate) fn measure_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.measures.keys().map(String::as_str).collect();
        if let Some(Order { by: SortKey::Measure(name), .. }) = &self.order
            && !self.measures.contains_key(name)
        {
            names.push(name);
        }
        names
    }
}

impl Slot<'_> {
    pub(crate) fn is_rest(&self) -> bool {
        let every = self.shape.order.as_ref().and_then(|order| order.rest_every);
        every.is_some_and(|every| (self.index + 1).is_multiple_of(every))
    }

    pub(crate) fn wanted_rate(&self) -> Option<WantedRate> {
        const LEAST_TOLERANCE: u32 = 5;
        Some(match self.shape.win_rate.as_ref()? {
            WinRate::Target(curve) => {
                let target = u32::from(curve.at(self.index, self.count));
                // Few runs cannot tell rates apart that are closer than this.
                let tolerance = LEAST_TOLERANCE.max(100 / self.shape.bot?.runs.isqrt());
                WantedRate { target, accepted: target.saturating_sub(tolerance)..=(target + tolerance).min(100) }
            }
            WinRate::Band(band) => {
                let (least, most) = (band.min.unwrap_or(0), band.max.unwrap_or(100));
                WantedRate { target: least.midpoint(most), accepted: least..=most }
            }
        })
    }
}

impl Dial {
    /// Where the dial stands on this board, if the board has a whole number there.
    pub(crate) fn read(&self, board: &Value) -> Option<i32> {
        let number = board.pointer(&self.at)?.as_f64()?;
        if f64::from(number as i32) == number { Some(number as i32) } else { None }
    }

    pub(crate) fn set(&self, board: &Value, setting: i32) -> Value {
        let mut board = board.clone();
        if let Some(number) = board.pointer_mut(&self.at) {
            *number = setting.into();
        }
        board
    }

    /// A hash that is equal for boards that differ only in the dial.
    pub(crate) fn hash_of_the_rest(&self, board: &Value) -> String {
        level_id(&self.set(board, 0))
    }
}
