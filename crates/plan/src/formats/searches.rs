//! What `proofs.json` records of each search, in a plan that has `[search]`, so that its result can be kept.

use levelwright_engine::{Claims, Limits, StarRule};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The search that proved one entry.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SearchRecord {
    /// A hash of the board, of what was asked about it and of what was found. An edit to any of them breaks it.
    pub(crate) seal: String,
    /// The fingerprint of the curation that made the entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) curation: Option<String>,
    /// The length of the shortest win met, where that is not the line's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fewest_moves: Option<u32>,
    /// The budget on which a result is the best known. A proved one has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) budget: Option<RecordedBudget>,
    /// What the search found, where the entry has another star rule or line, as a released one may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) found: Option<Found>,
    /// A hash of what took a search or a bot to measure, which lets that be kept too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) measured: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Found {
    pub(crate) stars: StarRule,
    #[serde(flatten)]
    pub(crate) claims: Claims,
    /// Left out where it is the entry's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RecordedBudget {
    max_nodes: u32,
    prove_nodes: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_states: Option<u32>,
    max_memory: u64,
    /// Whether all of it was spent on a proof.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    for_proof: bool,
}

impl RecordedBudget {
    pub(crate) fn new(limits: Limits, for_proof: bool) -> Self {
        let Limits { max_nodes, prove_nodes, max_states, max_memory } = limits;
        Self { max_nodes, prove_nodes, max_states, max_memory, for_proof }
    }

    /// Whether it allows anything that `other` did not.
    pub(crate) fn exceeds(&self, other: &Self) -> bool {
        self.max_nodes > other.max_nodes
            || self.prove_nodes > other.prove_nodes
            || self.max_states.unwrap_or(u32::MAX) > other.max_states.unwrap_or(u32::MAX)
            || self.max_memory > other.max_memory
            || (self.for_proof && !other.for_proof)
    }
}
