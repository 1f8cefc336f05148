//! The keys that shape a pack or the calendar, as they are written.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::plan::Curve;

/// A file of hand-made levels: its path from the plan's folder, or a table that also says where things are in it.
#[derive(Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(untagged, !try_from)]
pub(crate) enum LevelsFile {
    Path(String),
    Described(DescribedFile),
}

#[derive(Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DescribedFile {
    /// From the plan's folder.
    pub(crate) path: String,
    /// A pointer to the list of levels in a JSON file.
    pub(crate) levels_at: Option<String>,
    /// The key or column of the board.
    pub(crate) board: Option<String>,
    /// The key or column of the par that a level claims.
    pub(crate) par: Option<String>,
    /// The key or column of a winning line.
    pub(crate) moves: Option<String>,
    /// The key or column of the title.
    pub(crate) name: Option<String>,
}

impl TryFrom<Value> for LevelsFile {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Object(_) => DescribedFile::deserialize(value).map(Self::Described),
            _ => String::deserialize(value).map(Self::Path),
        }
    }
}

/// Which levels of the file, counted from 1: a range, or a list in any order.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(untagged, !try_from)]
pub(crate) enum Take {
    Range(TakenRange),
    Each(Vec<u32>),
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TakenRange {
    /// The first; 1 by default.
    pub(crate) from: Option<u32>,
    /// The last; by default, as far as there is room.
    pub(crate) to: Option<u32>,
    /// Those to leave out.
    #[serde(default)]
    pub(crate) skip: Vec<u32>,
}

impl TryFrom<Value> for Take {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Array(_) => Vec::deserialize(value).map(Self::Each),
            _ => TakenRange::deserialize(value).map(Self::Range),
        }
    }
}

/// A figure in per cent for three stars, and one for two.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PerStar {
    pub(crate) three: u32,
    pub(crate) two: u32,
}

/// Per cent of the bot's runs: a target for each level, or one band for all.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(untagged, !try_from)]
pub(crate) enum WinRate {
    Target(Curve),
    Band(RateBand),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RateBand {
    pub(crate) min: Option<u32>,
    pub(crate) max: Option<u32>,
}

impl TryFrom<Value> for WinRate {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        if value.get("min").or(value.get("max")).is_some() {
            return RateBand::deserialize(value).map(Self::Band);
        }
        Curve::try_from(value).map(Self::Target)
    }
}

/// A whole number in the board that is turned until the win rate is met.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dial {
    /// A JSON pointer into the board, such as `/target`.
    pub(crate) at: String,
    pub(crate) min: i32,
    pub(crate) max: i32,
}

/// The player whose win rates are measured.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Bot")]
pub(crate) struct BotTable {
    /// The chance, in per cent, that it takes the move that looks best one step ahead; 50 by default.
    pub(crate) skill: Option<u32>,
    /// Its runs on each level; 100 by default.
    pub(crate) runs: Option<u32>,
    /// The moves after which it gives a run up; 1,000 by default.
    pub(crate) max_moves: Option<u32>,
}
