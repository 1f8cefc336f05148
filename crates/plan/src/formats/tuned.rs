//! A plan's `[tuned]` table, which `tune --apply` writes.

use std::collections::BTreeMap;

use levelwright_engine::StarRule;
use schemars::JsonSchema;
use serde::Deserialize;

/// Changes to single levels, by id, that are made after the packs are filled and sorted.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Tuned {
    /// In each pack, these levels share out the slots that they hold, in this order.
    pub(crate) order: Vec<String>,
    /// Star rules by level id.
    pub(crate) stars: BTreeMap<String, StarRule>,
    /// By the digest of a file of attempts, the id that each level number in it stood for.
    pub(crate) numbers: BTreeMap<String, BTreeMap<String, String>>,
}
