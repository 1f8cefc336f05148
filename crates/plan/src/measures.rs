//! Whole numbers that describe a level: the game's own, and our `lines` and `traps`.

use std::collections::BTreeMap;
use std::fmt;

use levelwright_engine::{Engine, EngineError, Limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The values that a measure may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// The least.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    /// The most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
}

impl Band {
    /// Whether the value lies in the band. Both ends do.
    pub fn contains(&self, value: i64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => write!(f, "exactly {min}"),
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => f.write_str("any value"),
        }
    }
}

/// All of the game's own measures of a board and its winning line, and those of `lines` and `traps` that are `wanted`.
/// Ours cost a search each, and are left out when the limits end it. A game's own measure of either name stands.
pub fn measure(
    engine: &dyn Engine,
    board: &Value,
    line: &[String],
    wanted: &[&str],
    limits: Limits,
) -> Result<BTreeMap<String, i64>, EngineError> {
    let mut measures = engine.measure(board, line)?.unwrap_or_default();
    for &name in wanted {
        let value = match name {
            _ if measures.contains_key(name) => continue,
            "lines" => engine.count_lines(board, line, limits)?.map(|lines| i64::try_from(lines).unwrap_or(i64::MAX)),
            "traps" => engine.traps(board, line, limits)?.map(i64::from),
            _ => None,
        };
        if let Some(value) = value {
            measures.insert(name.to_owned(), value);
        }
    }
    Ok(measures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_holds_both_its_ends() {
        for (min, max, words, held) in [
            (Some(2), Some(3), "2 to 3", vec![2, 3]),
            (Some(2), Some(2), "exactly 2", vec![2]),
            (Some(3), None, "at least 3", vec![3, 4]),
            (None, Some(2), "at most 2", vec![1, 2]),
            (None, None, "any value", vec![1, 2, 3, 4]),
        ] {
            let band = Band { min, max };
            assert_eq!(band.to_string(), words);
            assert_eq!((1..=4).filter(|&value| band.contains(value)).collect::<Vec<_>>(), held);
        }
    }
}
