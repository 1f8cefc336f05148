//! What tuning needs to know of a game's levels.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::civil::Date;
use levelwright_engine::StarRule;

/// A game's levels in order, and after them its dailies.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// A level's index here is one less than its number.
    pub levels: Vec<Level>,
    /// The packs, in order.
    pub packs: Vec<Pack>,
}

/// A level or daily.
#[derive(Clone, Debug)]
pub struct Level {
    /// Its id.
    pub id: String,
    /// The date of a daily.
    pub date: Option<Date>,
    /// The difficulty that the plan gave it.
    pub difficulty: u8,
    /// How stars are earned.
    pub stars: StarRule,
    /// The moves in its stored line.
    pub line_length: u32,
    /// The highest score of any win, where that is proved.
    pub best_score: Option<i32>,
    /// Its rating and recorded measures, by name.
    pub measures: BTreeMap<String, f64>,
    /// Whether players have it.
    pub is_released: bool,
    /// Whether it may move.
    pub seat: Seat,
}

/// What holds a level in its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Nothing.
    Free,
    /// Something in the plan that holds only while it stands there.
    Tied,
    /// The slot is meant to be easier than its neighbours.
    Rest,
}

/// A pack.
#[derive(Clone, Debug)]
pub struct Pack {
    /// Its id.
    pub id: String,
    /// The stars that open it.
    pub gate: u32,
    /// The indices of its levels.
    pub levels: Range<usize>,
}
