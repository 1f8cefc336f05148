//! Tries keys that a game does not give, to see how many of its positions each would merge.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use levelwright_engine::{Outcome, sorted_json};
use serde_json::Value;

use super::sample::Sample;

const MOST_POSITIONS: usize = 200;
const MOST_MEMBERS: usize = 16;
/// With fewer twins than this compared, a key may only have been lucky.
const LEAST_TWINS: usize = 10;
const LEAST_PER_CENT: usize = 10;

/// A way to make a key from a state. Places are JSON pointers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Recipe {
    /// Leave out this number, which counts moves.
    Without(String),
    /// Sort this list.
    Sorted(String),
    /// Sort the parts of this text, between these characters.
    SortedParts(String, char),
}

#[derive(Default)]
struct Tally {
    states: usize,
    keys: usize,
    twins: usize,
    is_refuted: bool,
}

#[derive(Default)]
pub(super) struct Merges(BTreeMap<Recipe, Tally>);

impl Merges {
    pub(super) fn add(&mut self, sample: &Sample) {
        let mut parents = sample.expanded();
        parents.truncate(MOST_POSITIONS);
        let mut states = BTreeMap::new();
        for id in parents.iter().flat_map(|&id| sample.edges(id)).map(|edge| edge.to).chain([0]) {
            let spot = sample.spot(id);
            let (Some(text), None) = (spot.json(), spot.key) else { return };
            states.entry(id).or_insert_with(|| serde_json::from_str(text).unwrap_or(Value::Null));
        }
        for recipe in recipes(sample, &parents, &states) {
            let keys: BTreeMap<usize, String> = states.iter().map(|(&id, state)| (id, recipe.key(state))).collect();
            let tally = self.0.entry(recipe).or_default();
            tally.states += keys.len();
            tally.keys += keys.values().collect::<BTreeSet<_>>().len();
            let mut futures = HashMap::new();
            for id in &parents {
                let future: BTreeSet<(Outcome, &String)> =
                    sample.edges(*id).iter().map(|edge| (sample.spot(edge.to).outcome, &keys[&edge.to])).collect();
                if let Some(other) = futures.insert(&keys[id], future.clone()) {
                    tally.twins += 1;
                    tally.is_refuted |= other != future;
                }
            }
        }
    }

    /// The key that merged most, of those that no board refuted.
    pub(super) fn advice(&self) -> Option<String> {
        let sound = self.0.iter().filter(|(_, tally)| !tally.is_refuted && tally.twins >= LEAST_TWINS);
        let (share, recipe) = sound.map(|(recipe, tally)| (100 - 100 * tally.keys / tally.states, recipe)).max()?;
        if share < LEAST_PER_CENT {
            return None;
        }
        let named =
            |place: &str| if place.is_empty() { "the state".to_owned() } else { format!("the state's `{place}`") };
        let key = match recipe {
            Recipe::Without(place) => format!("a `key` that leaves out {}, which counts moves", named(place)),
            Recipe::Sorted(place) => format!("a `symmetryKey` with {} sorted", named(place)),
            Recipe::SortedParts(place, gap) => {
                format!("a `symmetryKey` with the parts of {} between {gap:?} sorted", named(place))
            }
        };
        Some(format!("Give {key}. It would spare search {share}% of the positions near the start."))
    }
}

fn recipes(sample: &Sample, parents: &[usize], states: &BTreeMap<usize, Value>) -> Vec<Recipe> {
    let start = &states[&0];
    let members: Vec<String> = match start {
        Value::Object(members) => members.keys().map(|name| format!("/{name}")).collect(),
        Value::Array(items) => (0..items.len()).map(|index| format!("/{index}")).collect(),
        _ => Vec::new(),
    };
    let counts_moves = |place: &str| {
        let number = |id: usize| states[&id].pointer(place).and_then(Value::as_f64).unwrap_or(f64::NAN);
        let changes_by = |step: f64| {
            parents.iter().all(|&id| sample.edges(id).iter().all(|edge| number(edge.to) - number(id) == step))
        };
        changes_by(1.0) || changes_by(-1.0)
    };
    let mut recipes = Vec::new();
    for place in members.into_iter().take(MOST_MEMBERS).chain([String::new()]) {
        match start.pointer(&place) {
            Some(Value::Number(_)) if counts_moves(&place) => recipes.push(Recipe::Without(place)),
            Some(Value::Array(_)) => recipes.push(Recipe::Sorted(place)),
            Some(Value::String(text)) => {
                let gap = ['\n', '/', '|', ';', ','].into_iter().find(|&gap| text.contains(gap));
                recipes.extend(gap.map(|gap| Recipe::SortedParts(place, gap)));
            }
            _ => {}
        }
    }
    recipes
}

impl Recipe {
    fn key(&self, state: &Value) -> String {
        let mut key = state.clone();
        let (Self::Without(place) | Self::Sorted(place) | Self::SortedParts(place, _)) = self;
        match (self, key.pointer_mut(place)) {
            (Self::Without(_), Some(counter)) => *counter = Value::Null,
            (Self::Sorted(_), Some(Value::Array(items))) => items.sort_by_cached_key(sorted_json),
            (Self::SortedParts(_, gap), Some(Value::String(text))) => {
                let mut parts: Vec<&str> = text.split(*gap).collect();
                parts.sort_unstable();
                *text = parts.join(&gap.to_string());
            }
            _ => {}
        }
        sorted_json(&key)
    }
}
