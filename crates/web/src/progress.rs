//! Stars, gates and share codes. Progress stays opaque JSON to the app.

use levelwright_engine::{Pack, Progress, ShareCode, StarRule};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Answer, read, text, write};

/// The stars that a play earns under a rule.
#[wasm_bindgen]
pub fn stars(rule: &str, play: &str) -> Result<u8, String> {
    Ok(read::<StarRule>(rule)?.stars(&read(play)?))
}

/// Progress that holds just one result. A daily has a date.
#[wasm_bindgen]
pub fn result(level: &str, date: Option<String>, stars: u8) -> Answer {
    let mut progress = Progress::default();
    match date {
        Some(date) => progress.record_daily(&date, level, stars),
        None => progress.record(&[], level, stars),
    }
    write(&progress)
}

/// The better of two saves, with whatever that opens among `packs` noted for good. It fails on a save it cannot read.
#[wasm_bindgen]
pub fn merge(ours: &str, theirs: &str, packs: &str) -> Answer {
    let mut progress = Progress::default();
    progress.merge(&read(ours)?);
    progress.merge(&read(theirs)?);
    progress.remember_open(&read::<Vec<Pack>>(packs)?);
    write(&progress)
}

/// What the menus show: stars, gates, open levels, and the best stars of each date.
#[wasm_bindgen]
pub fn standing(progress: &str, packs: &str) -> Answer {
    let (progress, packs): (Progress, Vec<Pack>) = (read(progress)?, read(packs)?);
    let of_pack = |pack: &Pack| {
        let level =
            |(at, id): (usize, &String)| json!({"stars": progress.stars(id), "open": progress.is_level_open(pack, at)});
        let levels: Vec<Value> = pack.levels.iter().enumerate().map(level).collect();
        json!({"missing": progress.stars_missing(pack), "levels": levels})
    };
    // A date keeps its stars even if its board was replaced since.
    let mut days = serde_json::Map::new();
    let stored = serde_json::to_value(&progress).map_err(text)?;
    for (key, stars) in stored["dailies"].as_object().into_iter().flatten() {
        let best = days.entry(key.split_once('/').map_or(key.as_str(), |(date, _)| date)).or_insert(Value::Null);
        *best = best.as_u64().max(stars.as_u64()).into();
    }
    let packs: Vec<Value> = packs.iter().map(of_pack).collect();
    write(&json!({"stars": progress.total_stars(), "packs": packs, "days": days}))
}

/// The code that `levelwright triage` reads.
#[wasm_bindgen(js_name = shareCode)]
pub fn share_code(game: String, level: String, moves: &str) -> Answer {
    Ok(ShareCode::new(game, level, read::<Vec<String>>(moves)?).to_string())
}
