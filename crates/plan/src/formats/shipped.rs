//! What `generate` writes: packs, calendars and proofs.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use levelwright_engine::{Claims, StarRule};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::facts::Facts;
use super::first_format;
use super::plan::Rollover;
use super::searches::SearchRecord;

/// One level or daily, as a game loads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Entry {
    /// The first 16 hex digits of the SHA-256 of the puzzle's identity. Saves are keyed by it.
    pub id: String,
    /// The seed that made the board; null for a hand-made one.
    pub seed: Option<u32>,
    /// 0 to 99.
    pub difficulty: u8,
    /// How stars are earned.
    pub stars: StarRule,
    /// What a hand-made level is called. It is no part of the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Who made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// The whole board, in the game's own shape.
    pub board: Value,
}

/// A line that earns three stars, and what else was proved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Witness")]
#[non_exhaustive]
pub struct StoredProof {
    /// What was proved beyond the line.
    #[serde(flatten)]
    pub claims: Claims,
    /// What was measured.
    #[serde(flatten)]
    pub facts: Facts,
    /// The moves.
    pub line: Arc<[String]>,
}

impl StoredProof {
    pub(crate) fn new(claims: Claims, line: impl Into<Arc<[String]>>) -> Self {
        Self { claims, facts: Facts::default(), line: line.into() }
    }

    /// The prover's rating, or else the game's measure of that name.
    pub(crate) fn rating(&self) -> Option<i64> {
        self.claims.rating.map(i64::from).or(self.facts.measures.get("rating").copied())
    }
}

/// One pack of levels.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Pack")]
pub(crate) struct PackFile<Item> {
    #[serde(default = "first_format")]
    pub(crate) format: u32,
    pub(crate) game: String,
    pub(crate) pack: String,
    pub(crate) name_key: String,
    pub(crate) stars_to_unlock: u32,
    pub(crate) levels: Vec<Item>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Numbered<E = Entry> {
    /// From 1, across packs.
    pub(crate) level: u32,
    #[serde(flatten)]
    pub(crate) entry: E,
}

/// One year of dailies.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Calendar")]
pub(crate) struct CalendarFile<Item> {
    #[serde(default = "first_format")]
    pub(crate) format: u32,
    pub(crate) game: String,
    pub(crate) year: i16,
    pub(crate) rollover: Rollover,
    pub(crate) days: Vec<Item>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Dated<E = Entry> {
    #[schemars(with = "String")]
    pub(crate) date: Date,
    #[serde(flatten)]
    pub(crate) entry: E,
}

/// Claims and witness lines by level id. They spoil, so they are not shipped.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Proofs")]
pub(crate) struct ProofsFile<Proofs = BTreeMap<String, StoredProof>> {
    #[serde(default = "first_format")]
    pub(crate) format: u32,
    pub(crate) game: String,
    /// Under `[search]`: a fingerprint of the rules that the searches were made under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rules: Option<String>,
    pub(crate) proofs: Proofs,
    /// Under `[search]`: by level id, what lets each result be kept.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) searches: BTreeMap<String, SearchRecord>,
}

/// Refuses a board with an integer that a game engine would round, as one that reads JSON numbers as floats does.
pub(crate) fn check_numbers(board: &Value) -> Result<(), String> {
    match board {
        Value::Number(n) if !n.is_f64() && n.as_i64().is_none_or(|n| n < i32::MIN.into() || n > u32::MAX.into()) => {
            Err(format!("the board holds {n}, which is wider than 32 bits; write it as a string"))
        }
        Value::Array(items) => items.iter().try_for_each(check_numbers),
        Value::Object(members) => members.values().try_for_each(check_numbers),
        _ => Ok(()),
    }
}
