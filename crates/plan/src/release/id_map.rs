//! The manifest's list of releases, which grows with what changed and not with releases times levels.

use std::collections::HashMap;

use levelwright_engine::Pack;
use serde_json::{Value, json};

use crate::formats::lock::{GameLock, Release};

/// The first loader cannot apply edits. Saves by level number are the oldest ones, so it gets those releases whole.
const OLDEST_KEPT_WHOLE: usize = 2;

pub(super) fn id_map(lock: &GameLock) -> Vec<Value> {
    let releases: Vec<&Release> = lock.releases.iter().filter(|release| !release.is_merge()).collect();
    let mut map = Vec::new();
    for (index, Release { name, packs, .. }) in releases.iter().enumerate() {
        if index < OLDEST_KEPT_WHOLE || index + 1 == releases.len() {
            map.push(json!({"name": name, "packs": packs}));
        } else {
            map.push(json!({"name": name, "edits": edits(&releases[index - 1].packs, packs)}));
        }
    }
    map
}

fn edits(before: &[Pack], packs: &[Pack]) -> Vec<Value> {
    let levels: HashMap<&String, usize> = before.iter().flat_map(|pack| &pack.levels).zip(0..).collect();
    let edited = |pack: &Pack| {
        let levels = in_runs(&pack.levels, |id| levels.get(id).copied(), |id| json!(id));
        json!({"id": pack.id, "starsToUnlock": pack.stars_to_unlock, "levels": levels})
    };
    in_runs(packs, |pack| before.iter().position(|old| old == pack), edited)
}

/// `items`, with `[start, count]` in place of each run that the release before has too.
fn in_runs<T>(items: &[T], index_before: impl Fn(&T) -> Option<usize>, written: impl Fn(&T) -> Value) -> Vec<Value> {
    let found: Vec<(&T, Option<usize>)> = items.iter().map(|item| (item, index_before(item))).collect();
    let runs = found.chunk_by(|(_, a), (_, b)| a.is_some_and(|a| *b == Some(a + 1)));
    runs.map(|run| run[0].1.map_or_else(|| written(run[0].0), |start| json!([start, run.len()]))).collect()
}
