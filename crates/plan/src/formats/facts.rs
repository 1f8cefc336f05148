//! What `proofs.json` records of a level beyond its line and its prover's claims.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What was measured of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Facts {
    /// The game's own measures, and those of `lines` and `traps` that the plan asks for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, i64>,
    /// Whether no simpler board has the same par.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minimal: Option<bool>,
    /// How the plan's bot fared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<BotRecord>,
}

/// A bot's runs on one level. They say nothing certain of players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BotRecord {
    /// The bot's skill, from 0 to 100.
    pub skill: u32,
    /// The moves after which it gave a run up.
    pub max_moves: u32,
    /// How many runs it played.
    pub runs: u32,
    /// The per cent of them that won.
    pub win_rate: u32,
    /// The lower end of that rate's 95% interval.
    pub low: u32,
    /// The upper end.
    pub high: u32,
    /// What its winning runs reached, for `star_rates`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) marks: Option<Marks>,
}

/// For two stars and then three: a per cent of the winning runs, and the moves or the score that so many reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Marks {
    pub(crate) rates: [u32; 2],
    pub(crate) reached: [i32; 2],
    /// What the worst of them reached.
    pub(crate) worst: i32,
}

impl fmt::Display for BotRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { skill, runs, win_rate, low, high, .. } = self;
        write!(f, "a bot of skill {skill} wins {win_rate}% of {runs} runs (95% interval: {low}% to {high}%)")
    }
}
