//! `packs/<game>/plan.toml`, as it is written. `load` checks it, and turns it into the types of `game`.

use std::collections::BTreeMap;

use jiff::civil::Date;
use levelwright_engine::StarRule;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::shape::{BotTable, Dial, LevelsFile, PerStar, Take, WinRate};
use super::tuned::Tuned;
use crate::Rule;
use crate::measures::Band;

/// How one game's packs and calendar are made.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Plan")]
pub(crate) struct PlanFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// A registered engine.
    pub(crate) engine: Option<String>,
    /// In place of `engine`: the program and arguments of a game in any language, run from the plan's folder.
    pub(crate) command: Option<Vec<String>>,
    /// The program and arguments that compile the game, run once before `command` first starts. It needs `rules_files`.
    pub(crate) build: Option<Vec<String>>,
    /// Seconds that `command` may take over one reply; 20 by default.
    pub(crate) timeout: Option<u32>,
    /// Copies of `command` that may run at once; one for each job by default.
    pub(crate) max_copies: Option<u32>,
    /// The longest line that `command` can read, in bytes; no limit by default.
    pub(crate) max_request_bytes: Option<u32>,
    /// The generator version. Required with `engine`.
    pub(crate) generator: Option<u32>,
    /// What makes two boards the same level.
    #[serde(default)]
    pub(crate) duplicates: Duplicates,
    /// Candidates tried for one slot; 50 by default.
    pub(crate) max_tries: Option<u32>,
    /// Positions that one search may expand to find a win; 200,000 by default.
    pub(crate) max_nodes: Option<u32>,
    /// Positions that one search may hold. With no `[search]`, 1,000,000 by default.
    pub(crate) max_states: Option<u32>,
    /// What the rules depend on: files, folders and patterns, from the plan's folder. By default, what `command` names.
    pub(crate) rules_files: Option<Vec<String>>,
    /// Turns on the search core, under which committed levels are kept.
    pub(crate) search: Option<SearchTable>,
    /// The player whose win rates are measured.
    pub(crate) bot: Option<BotTable>,
    /// The engine's own knobs. The last row whose `from` is at most the difficulty applies.
    #[serde(default)]
    pub(crate) tuning: Vec<Map<String, Value>>,
    /// The packs, in order.
    #[serde(default, rename = "pack")]
    pub(crate) packs: Vec<PackPlan>,
    /// The calendar.
    pub(crate) daily: Option<DailyPlan>,
    /// Single levels and dates chosen by hand.
    #[serde(default, rename = "curate")]
    pub(crate) curations: Vec<CurateTable>,
    /// What `tune --apply` changed.
    #[serde(default)]
    pub(crate) tuned: Tuned,
    /// Released levels taken out of the game.
    #[serde(default, rename = "retire")]
    pub(crate) retired: Vec<Retirement>,
    /// Findings on released entries that are accepted.
    #[serde(default, rename = "waive")]
    pub(crate) waivers: Vec<Waiver>,
    /// Curve rules that are switched off.
    #[serde(default, rename = "allow")]
    pub(crate) allowed: Vec<Allowance>,
    /// How `play` draws each character of the game's view.
    #[serde(default)]
    pub(crate) tiles: std::collections::BTreeMap<String, super::tiles::TileTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Search")]
pub(crate) struct SearchTable {
    /// More positions, to shorten the line or raise the score and prove it best. 0 takes the first win.
    /// By default, `max_nodes`.
    pub(crate) prove_nodes: Option<u32>,
    /// What a level needs in order to ship.
    #[serde(default)]
    pub(crate) require: Require,
    /// Whether a guide is learned from the game's easier levels; true by default.
    pub(crate) learn: Option<bool>,
    /// What one search may hold; "512 MiB" by default.
    #[schemars(with = "Option<String>")]
    pub(crate) max_memory: Option<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Require {
    /// The best line that the search found.
    #[default]
    BestKnown,
    /// A line that no other can better.
    Proved,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Duplicates {
    /// Equal canonical forms.
    #[default]
    Symmetry,
    /// Equal boards.
    Identical,
}

/// Declares a table that has bands. `#[serde(flatten)]` would lose misspelt keys and their places.
macro_rules! with_bands {
    (struct $name:ident { $($fields:tt)* }) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($fields)*
            /// The least par accepted.
            min_par: Option<u32>,
            /// The greatest par accepted.
            max_par: Option<u32>,
            /// An exact par for each level, or for each day of the week from Monday.
            par: Option<Vec<u32>>,
            /// The fewest moves that a winning line may have.
            min_moves: Option<u32>,
            /// The measured ratings accepted.
            rating: Option<RatingBand>,
            /// Hand-made levels, in any file that `audit` reads. They fill the first slots.
            pub(crate) levels_file: Option<LevelsFile>,
            /// Which levels of that file.
            pub(crate) take: Option<Take>,
            /// Per cent over par that still earns three stars, and two.
            slack: Option<PerStar>,
            /// Per cent of the bot's winning runs that earn three stars, and two.
            star_rates: Option<PerStar>,
            /// One star rule for every level.
            stars: Option<StarRule>,
            /// Per cent of the bot's runs that win: one number, `{ from, to }`, a list, or `{ min, max }`.
            win_rate: Option<WinRate>,
            /// The number in the board that is turned to meet `win_rate`.
            dial: Option<Dial>,
            /// Bands on the game's measures, and on `lines` and `traps`.
            #[serde(default)]
            measures: BTreeMap<String, Band>,
            /// Whether a level must have one won position only.
            #[serde(default)]
            unique: bool,
            /// Whether every piece of a level must change its par.
            #[serde(default)]
            minimal: bool,
            /// The ids of generated levels to pass over.
            #[serde(default)]
            without: Vec<String>,
        }

        impl $name {
            pub(crate) fn bands(&self) -> Bands {
                let Self { min_par, max_par, min_moves, rating, .. } = *self;
                Bands { min_par, max_par, par: self.par.clone(), min_moves, rating }
            }

            pub(crate) fn shape_keys(&self) -> ShapeKeys<'_> {
                let Self { slack, star_rates, stars, unique, minimal, .. } = *self;
                let Self { win_rate, dial, measures, without, .. } = self;
                ShapeKeys { slack, star_rates, stars, win_rate, dial, measures, unique, minimal, without }
            }
        }
    };
}

with_bands! {
    struct PackPlan {
        /// The pack's id, which saves refer to.
        pub(crate) id: String,
        /// How many levels it has. With `levels_file`, by default as many as are taken.
        pub(crate) levels: Option<u32>,
        /// 0 to 99: one number, `{ from, to }`, or a list with one for each level. With `levels_file`, by default the
        /// highest of the pack before.
        pub(crate) difficulty: Option<Curve>,
        /// Sorts what is not released: by `par`, `rating`, `win_rate` or the name of a measure.
        pub(crate) order: Option<String>,
        /// Makes every so-manyth level an easier one.
        pub(crate) rest_every: Option<u32>,
        /// The stars that open it; by default half of those in the packs before it.
        pub(crate) gate: Option<u32>,
    }
}

with_bands! {
    struct DailyPlan {
        /// 16 bits, different for every game; by default derived from the game's id.
        pub(crate) salt: Option<u16>,
        /// 0 to 99: one number, or seven from Monday.
        pub(crate) difficulty: Curve,
        /// The first date.
        #[schemars(with = "String")]
        pub(crate) from: Date,
        /// The last date.
        #[schemars(with = "String")]
        pub(crate) until: Date,
        /// Whose midnight brings the next daily.
        #[serde(default)]
        pub(crate) rollover: Rollover,
        /// After a release: the future date from which a changed salt, difficulty, rollover or range applies.
        #[schemars(with = "Option<String>")]
        pub(crate) effective: Option<Date>,
    }
}

impl PackPlan {
    /// Loading fills in `levels` and `difficulty`, or refuses the plan, before these two are read.
    pub(crate) fn size(&self) -> u32 {
        self.levels.unwrap_or(0)
    }

    pub(crate) fn curve(&self) -> &Curve {
        self.difficulty.as_ref().unwrap_or(&Curve::Flat(0))
    }
}

/// The keys that shape a pack or the calendar.
pub(crate) struct ShapeKeys<'a> {
    pub(crate) slack: Option<PerStar>,
    pub(crate) star_rates: Option<PerStar>,
    pub(crate) stars: Option<StarRule>,
    pub(crate) win_rate: &'a Option<WinRate>,
    pub(crate) dial: &'a Option<Dial>,
    pub(crate) measures: &'a BTreeMap<String, Band>,
    pub(crate) unique: bool,
    pub(crate) minimal: bool,
    pub(crate) without: &'a [String],
}

/// The candidates that a pack or the calendar accepts.
pub(crate) struct Bands {
    pub(crate) min_par: Option<u32>,
    pub(crate) max_par: Option<u32>,
    pub(crate) par: Option<Vec<u32>>,
    pub(crate) min_moves: Option<u32>,
    pub(crate) rating: Option<RatingBand>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from)]
pub(crate) struct RatingBand {
    pub(crate) min: Option<u8>,
    pub(crate) max: Option<u8>,
}

impl TryFrom<Value> for RatingBand {
    type Error = serde_json::Error;

    /// A band also reads as `[min, max]` or, like a difficulty, as `{ from, to }`.
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Ends {
            #[serde(alias = "from")]
            min: Option<u8>,
            #[serde(alias = "to")]
            max: Option<u8>,
        }
        Ends::deserialize(value).map(|Ends { min, max }| Self { min, max })
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(untagged, !try_from)]
pub(crate) enum Curve {
    Flat(u32),
    Ramp(Ramp),
    Each(Vec<u32>),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ramp {
    pub(crate) from: u32,
    pub(crate) to: u32,
}

impl TryFrom<Value> for Curve {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Array(_) => Vec::deserialize(value).map(Self::Each),
            Value::Object(_) => Ramp::deserialize(value).map(Self::Ramp),
            _ => u32::deserialize(value).map(Self::Flat),
        }
    }
}

impl Curve {
    /// The difficulty of item `index` of `count`, on a curve that was validated for that count.
    pub(crate) fn at(&self, index: u32, count: u32) -> u8 {
        match *self {
            Self::Flat(difficulty) => difficulty as u8,
            Self::Each(ref list) => list[index as usize] as u8,
            Self::Ramp(Ramp { from, to }) => {
                let rise = (i64::from(to) - i64::from(from)) * i64::from(index) / i64::from(count - 1).max(1);
                (i64::from(from) + rise) as u8
            }
        }
    }

    pub(crate) fn highest(&self) -> u32 {
        match self {
            Self::Flat(difficulty) => *difficulty,
            Self::Ramp(ramp) => ramp.from.max(ramp.to),
            Self::Each(list) => list.iter().copied().max().unwrap_or(0),
        }
    }
}

/// Whose midnight brings the next daily.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rollover {
    /// The player's own.
    #[default]
    Local,
    /// Midnight UTC, the same instant for everyone.
    Utc,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Curation")]
pub(crate) struct CurateTable {
    /// The level number to curate.
    pub(crate) level: Option<u32>,
    /// Or the date.
    #[schemars(with = "Option<String>")]
    pub(crate) date: Option<Date>,
    /// Takes the first, second, … acceptable candidate after the usual one.
    pub(crate) reroll: Option<u32>,
    /// Takes the board of this seed.
    pub(crate) seed: Option<u32>,
    /// A hand-made board.
    pub(crate) board: Option<Value>,
    /// A JSON file that holds a hand-made board, from the plan's folder.
    pub(crate) board_file: Option<String>,
    /// Places the released level of this id.
    pub(crate) released: Option<String>,
    /// Moves the released levels from this slot on down by one.
    #[serde(default)]
    pub(crate) insert: bool,
    /// With `released`: works out the star rule again under today's rules.
    #[serde(default)]
    pub(crate) rerate: bool,
    /// The id that an edited hand-made board keeps.
    pub(crate) same_as: Option<String>,
    /// Replaces the slot's difficulty.
    pub(crate) difficulty: Option<u8>,
    /// Replaces the star rule. Three stars must still be reachable.
    pub(crate) stars: Option<StarRule>,
    /// A person's winning line, which proves a level that search cannot.
    pub(crate) line: Option<Vec<String>>,
    /// Lines that must not win.
    #[serde(default)]
    pub(crate) must_not_win: Vec<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Retirement {
    pub(crate) id: String,
    pub(crate) reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waiver {
    pub(crate) rule: Rule,
    pub(crate) id: String,
    pub(crate) reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Allowance {
    /// `difficulty-curve`, `par-curve`, `trivial-level` or `gate-blocks`.
    pub(crate) rule: Rule,
    pub(crate) reason: String,
}
