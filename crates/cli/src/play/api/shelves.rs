//! The list of a game's levels, with one player's stars and what they open.

use std::collections::HashMap;

use levelwright_engine::Progress;
use levelwright_plan::Level;
use serde_json::{Value, json};

use super::Refusal;
use crate::play::door::Role;
use crate::play::edition::Edition;
use crate::play::log::Player;
use crate::play::served::Served;
use crate::play::sift::{Pile, Sift};

/// After so many losses the next level opens, or one wall would leave all the later levels untested.
const LOSSES_TO_SKIP: u32 = 3;

/// A shelf is a pack, the week's dailies, or a file to sift. A level's `place` outlasts an edit; its `id` may not.
pub(super) fn all(game: &Served, edition: &Edition, role: Role, player: &str) -> Result<Value, Refusal> {
    let stars = best_stars(game, edition, player)?;
    let stars_of = |level: &Level| stars.get(&level.entry.id).copied().unwrap_or(0);
    let losses = match Player::new(player) {
        Ok(player) => game.log.losses(&player).map_err(Refusal::of_disk)?,
        Err(_) => HashMap::new(),
    };
    let is_given_up = |level: &Level| losses.get(&level.entry.id).is_some_and(|&count| count >= LOSSES_TO_SKIP);
    let outline = edition.content.outline();
    let mut progress = Progress::default();
    for level in edition.content.levels() {
        progress.record(&[], &level.entry.id, stars_of(level));
    }
    let card = |level: &Level, place: String, is_open: bool| {
        let entry = &level.entry;
        json!({
            "place": place, "id": entry.id, "title": entry.title, "author": entry.author,
            "rule": entry.stars, "stars": stars_of(level), "isOpen": is_open,
        })
    };
    let mut shelves = Vec::new();
    if let (Some(sift), Role::Designer) = (&game.sift, role) {
        shelves.push(to_sift(sift)?);
    }
    let mut number = 0;
    for (index, (pack, gate)) in edition.content.packs.iter().zip(&outline).enumerate() {
        let mut levels = Vec::new();
        for (position, level) in pack.levels.iter().enumerate() {
            number += 1;
            let is_skipped_to = pack.levels[..position].last().is_some_and(is_given_up);
            levels.push(card(level, number.to_string(), is_skipped_to || progress.is_level_open(gate, position)));
        }
        let name = edition.plan.pack_names.get(index).filter(|name| !name.is_empty()).unwrap_or(&pack.id);
        let missing = progress.stars_missing(gate);
        shelves.push(json!({"kind": "pack", "name": name, "starsMissing": missing, "levels": levels}));
    }
    let days: Vec<_> = edition.dailies().into_iter().map(|(date, level)| card(level, date.to_string(), true)).collect();
    if !days.is_empty() {
        shelves.push(json!({"kind": "dailies", "name": "Dailies", "levels": days}));
    }
    Ok(json!({"shelves": shelves, "stars": progress.total_stars(), "tiles": edition.plan.tiles}))
}

/// By level id, under today's star rules.
fn best_stars(game: &Served, edition: &Edition, player: &str) -> Result<HashMap<String, u8>, Refusal> {
    let mut best = HashMap::new();
    let Ok(player) = Player::new(player) else { return Ok(best) };
    for (id, play) in game.log.wins(&player).map_err(Refusal::of_disk)? {
        if let Some(level) = edition.level(&id) {
            let stars = best.entry(id).or_default();
            *stars = level.entry.stars.stars(&play).max(*stars);
        }
    }
    Ok(best)
}

fn to_sift(sift: &Sift) -> Result<Value, Refusal> {
    let piles = sift.piles().map_err(Refusal::of_disk)?;
    let mut levels = Vec::new();
    for (candidate, number) in sift.candidates.iter().zip(1..) {
        levels.push(json!({
            "place": format!("sift-{number}"), "id": candidate.id, "title": candidate.level.name,
            "author": candidate.level.author, "rule": candidate.rule(), "stars": 0, "isOpen": true,
            "pile": piles.get(&candidate.id),
        }));
    }
    let name = sift.path.file_name().unwrap_or_default().to_string_lossy();
    let kept = sift.path_of(Pile::Kept).display().to_string();
    Ok(json!({"kind": "sift", "name": name, "keptIn": kept, "levels": levels}))
}
