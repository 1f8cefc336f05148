//! The engines, for the browser player's worker. Arguments and answers are JSON text; `ui/src/engine/types.ts` has
//! their shapes. An `Err` is thrown as a string.

#[cfg(any(feature = "conformance", not(target_arch = "wasm32")))]
pub mod conformance;
pub mod grid;
pub mod progress;
mod spoken;
pub mod turns;

use levelwright_engine::Search;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// JSON text, or the cause of a failure.
type Answer = Result<String, String>;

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

fn read<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(text)
}

fn write(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(text)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
