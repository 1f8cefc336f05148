//! The engines, for the browser player's worker. Arguments and answers are JSON text; `ui/src/engine/types.ts` has
//! their shapes. An `Err` is thrown as a string.

#[cfg(any(feature = "conformance", not(target_arch = "wasm32")))]
pub mod conformance;
pub mod grid;
mod mistakes;
pub mod progress;
pub mod turns;

use levelwright_engine::Search;
use levelwright_web_common::{Answer, read, text, write};
use serde::Serialize;

/// Whether a position can still be won.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Prospect {
    Open,
    Dead,
    Unknown,
}

impl<T> From<&Search<T>> for Prospect {
    fn from(search: &Search<T>) -> Self {
        match search {
            Search::Solved(_) => Self::Open,
            Search::Unsolvable => Self::Dead,
            Search::OutOfBudget => Self::Unknown,
        }
    }
}
