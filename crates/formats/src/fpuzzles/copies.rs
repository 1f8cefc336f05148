//! The userscript writes each of its rules twice: under a key, and as tagged cosmetics. This tells which are copies.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{Position, position};
use crate::json::{items, text};

/// The keys of the userscript's rules that are modelled. Each is also a `fromConstraint` tag, less case and spaces.
#[rustfmt::skip]
const MODELLED: [&str; 15] = [
    "renban", "germanwhispers", "dutchwhispers", "whispers", "regionsumline", "regionsum", "entropicline", "modularline",
    "zipperline", "doublearrow", "rowindexer", "columnindexer", "boxindexer", "xsum", "skyscraper",
];

/// What a cosmetic is to the rules.
pub(super) enum Standing {
    /// It only repeats a rule.
    Copy,
    /// It is tagged as the copy of a rule that the puzzle does not have.
    Orphan,
    Own,
}

/// A step along a line, lesser end first, or one cell twice.
type Step = [Position; 2];

/// Where each kind of rule lies.
pub(super) struct Traces(BTreeSet<(&'static str, Step)>);

/// One name for the keys that mean the same.
fn kind(key: &'static str) -> &'static str {
    match key {
        "germanwhispers" | "dutchwhispers" => "whispers",
        "regionsum" => "regionsumline",
        _ => key,
    }
}

fn steps(entry: &Value) -> Vec<Step> {
    let positions = |list: &Value| items(list).iter().filter_map(|cell| position(cell).ok()).collect::<Vec<_>>();
    let mut cells = positions(&entry["cells"]);
    cells.extend(position(&entry["cell"]));
    let mut steps = Vec::new();
    for line in items(&entry["lines"]).iter().map(positions) {
        steps.extend(line.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]));
        cells.extend(line);
    }
    steps.extend(cells.into_iter().map(|cell| [cell; 2]));
    steps
}

impl Traces {
    pub(super) fn of(puzzle: &Value) -> Self {
        let mut traces = BTreeSet::new();
        for key in MODELLED {
            traces.extend(items(&puzzle[key]).iter().flat_map(steps).map(|step| (kind(key), step)));
        }
        Self(traces)
    }

    pub(super) fn standing_of(&self, cosmetic: &Value) -> Standing {
        let tag = text(&cosmetic["fromConstraint"]).to_lowercase().replace([' ', '-'], "");
        let traces = |key: &'static str| steps(cosmetic).into_iter().all(|step| self.0.contains(&(kind(key), step)));
        match MODELLED.into_iter().find(|key| *key == tag) {
            Some(key) if traces(key) => Standing::Copy,
            Some(_) => Standing::Orphan,
            // Older exports do not say which rule they copy.
            None if tag.is_empty() && cosmetic["isNewConstraint"] == true && MODELLED.into_iter().any(traces) => {
                Standing::Copy
            }
            None => Standing::Own,
        }
    }
}
