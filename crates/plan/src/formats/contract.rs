//! `contracts/levels.json` and `contracts/goldens.json`.

use std::collections::BTreeMap;

use jiff::civil::Date;
use levelwright_engine::StarKind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// The contract, whose folder marks a project's root.
pub const CONTRACT: &str = "contracts/levels.json";
pub(crate) const GOLDENS: &str = "contracts/goldens.json";

/// What each game of a project promises to ship.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contract {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub(crate) games: Vec<GameContract>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct GameContract {
    /// The game's folder under `packs/`: lower-case letters, digits, `-` and `_`.
    pub(crate) id: String,
    /// 0 for a daily-only or endless-only game.
    pub(crate) pack_count: u32,
    /// One size for every pack, or a list with one for each.
    pub(crate) levels_per_pack: PackSizes,
    /// Left out when there are no packs.
    pub(crate) star_rule: Option<StarKind>,
    /// Whether the game has a calendar.
    #[serde(default)]
    pub(crate) daily: bool,
    /// Whether the game has an endless run.
    #[serde(default)]
    pub(crate) endless: bool,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(untagged, !try_from)]
pub(crate) enum PackSizes {
    Same(u32),
    Each(Vec<u32>),
}

impl TryFrom<Value> for PackSizes {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        if value.is_array() { Vec::deserialize(value).map(Self::Each) } else { u32::deserialize(value).map(Self::Same) }
    }
}

impl GameContract {
    /// The promised size of the pack at `index`.
    pub(crate) fn pack_size(&self, index: usize) -> Option<u32> {
        match &self.levels_per_pack {
            PackSizes::Same(size) if index < self.pack_count as usize => Some(*size),
            PackSizes::Same(_) => None,
            PackSizes::Each(sizes) => sizes.get(index).copied(),
        }
    }
}

/// What to pin beyond the first and last level of each pack.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GoldenContract {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// By game id.
    pub(crate) games: BTreeMap<String, Pins>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Pins {
    /// Replaces the default dates: at least three, with a 31 December and the 1 January after it.
    #[schemars(with = "Vec<String>")]
    pub(crate) dates: Vec<Date>,
    /// Further level numbers.
    pub(crate) levels: Vec<u32>,
}
