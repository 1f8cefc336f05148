//! How a verdict is written in the cache. On the public types, these traits would be a promise.

use serde::{Deserialize, Serialize};

use crate::{Claims, Proof, StarRule, Verdict};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict")]
pub(crate) enum CachedVerdict {
    Proved(#[serde(with = "CachedProof")] Proof),
    Unsolvable(String),
    Unknown,
    NotUnique(String),
    NeedsGuess(String),
    Rejected(String),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Proof")]
struct CachedProof {
    stars: StarRule,
    line: Vec<String>,
    claims: Claims,
    fewest_moves: u32,
    overlooked_win: Option<u32>,
}
