//! Gives each level of a `levels_file` a slot. One that is released is known by its board, and stays where it is.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use levelwright_engine::{EngineError, make_whole};
use serde_json::Value;

use super::levels_file::{Taken, TakenLevels};
use crate::build::pinned_slots;
use crate::finding::{BareFinding, some_of};
use crate::formats::shape::Dial;
use crate::game::{Curation, Origin, Source, Table};
use crate::input::MAX_MISTAKES;
use crate::{Finding, Place, PlannedGame, Rule};

pub(super) fn seat(game: &mut PlannedGame, taken: TakenLevels) -> Result<(), Vec<Finding>> {
    (game.levels_files, game.warnings) = (taken.paths, taken.warnings);
    if taken.by_table.is_empty() {
        return Ok(());
    }
    let pinned = pinned_slots(game);
    let homes: HashMap<&str, Place> = pinned.iter().map(|(place, locked)| (&*locked.entry.id, *place)).collect();
    let curated = game.curations.iter().filter(|it| it.makes_an_entry() || it.released_id().is_some());
    let curated: BTreeSet<Place> = curated.map(|curation| curation.place).collect();
    let slots = game.schedule.slots();
    let tables: Vec<Table> = taken.by_table.iter().map(|(table, _)| *table).collect();
    let (mut curations, mut released, mut homeless) = (Vec::new(), BTreeMap::new(), Vec::new());
    for (table, levels) in taken.by_table {
        let of_table: Vec<_> = slots.iter().filter(|slot| slot.table == table).collect();
        let mut free = of_table.iter().filter(|it| !pinned.contains_key(&it.place) && !curated.contains(&it.place));
        let dial = of_table.first().and_then(|slot| slot.shape.dial.as_ref());
        let ids = released_ids(game, dial);
        for Taken { listing, board, line } in levels {
            let ids = released_as(game, dial, &ids, &board)
                .map_err(|error| vec![listing.locate(BareFinding::from(error).of(&listing))])?;
            let in_play = ids.iter().find_map(|&id| Some((id, *homes.get(id)?)));
            if let Some((id, place)) = in_play
                && !released.contains_key(id)
            {
                released.insert(id.to_owned(), (place, listing));
            } else if ids.iter().any(|id| game.exceptions.retirement(id).is_some()) {
                continue;
            } else if let Some(slot) = free.next() {
                // A line was written for the board as it stood, and a dial makes another.
                let line = if dial.is_some() { None } else { line };
                let source = Source::HandMade { board, same_as: None, stars: None, line };
                let (origin, place, must_not_win) = (Origin::File(listing), slot.place, Vec::new());
                curations.push(Curation {
                    origin,
                    place,
                    source,
                    insert: false,
                    difficulty: None,
                    stars: None,
                    must_not_win,
                });
            } else {
                homeless.push((table, listing));
            }
        }
    }
    let mut gone: BTreeMap<Table, Vec<Place>> = BTreeMap::new();
    for (place, locked) in &pinned {
        let is_from_a_file = locked.entry.seed.is_none() && locked.curation.is_none();
        if is_from_a_file && !released.contains_key(&locked.entry.id) && !curated.contains(place) {
            gone.entry(game.schedule.table_at(*place)).or_default().push(*place);
        }
    }
    let (mut mistakes, mut warnings) = (Vec::new(), Vec::new());
    for (table, listing) in homeless.iter().take(MAX_MISTAKES) {
        let gone = gone.get(table).map_or(&[][..], Vec::as_slice);
        mistakes.push(listing.locate(no_room(game, *table, gone).of(listing)));
    }
    for (table, places) in gone.iter().filter(|(table, _)| tables.contains(table) && **table != Table::Daily) {
        let message = format!("what is released still ships, though the file no longer gives it: {}", some_of(places));
        let finding = BareFinding::new(Rule::PackConfig, message, "put it back, or `[[retire]]` it");
        warnings.push(game.source.at(&(table.pointer() + "/levels_file"), finding).warning());
    }
    game.warnings.extend(warnings);
    game.homeless = mistakes;
    game.curations.extend(curations);
    game.released_listings = released;
    Ok(())
}

/// The ids in the lock, by what a level of the file is matched on: its id, or its board less the dial.
fn released_ids<'a>(game: &'a PlannedGame, dial: Option<&Dial>) -> HashMap<String, Vec<&'a str>> {
    let mut ids: HashMap<String, Vec<&str>> = HashMap::new();
    for (id, locked) in &game.lock.entries {
        let name = dial.map_or_else(|| id.clone(), |dial| dial.hash_of_the_rest(&locked.entry.board));
        ids.entry(name).or_default().push(id);
    }
    ids
}

/// The ids under which this board was released. Saving the file again may have turned its `5` into `5.0`.
fn released_as<'a>(
    game: &PlannedGame,
    dial: Option<&Dial>,
    ids: &'a HashMap<String, Vec<&'a str>>,
    board: &Value,
) -> Result<&'a [&'a str], EngineError> {
    if ids.is_empty() {
        return Ok(&[]);
    }
    let name_of = |board: &Value| dial.map_or_else(|| game.id_of(board), |dial| Ok(dial.hash_of_the_rest(board)));
    let (mut found, mut whole) = (ids.get(&name_of(board)?), board.clone());
    if found.is_none() && make_whole(&mut whole) {
        found = name_of(&whole).ok().and_then(|name| ids.get(&name));
    }
    Ok(found.map_or(&[], Vec::as_slice))
}

/// `gone` are the released hand-made levels of the table that its file no longer has.
fn no_room(game: &PlannedGame, table: Table, gone: &[Place]) -> BareFinding {
    let name = game.schedule.name_of(table);
    let more = if table == Table::Daily { "move `until` out" } else { "raise the pack's `levels`" };
    let message = format!("it has no slot, since all those of {name} are released, curated or taken");
    if gone.is_empty() {
        return BareFinding::new(Rule::LevelsConfig, message, format!("{more}, or take fewer levels"));
    }
    let message = format!("{message}; the file no longer has the released {}", some_of(gone));
    let fix = format!("undo the edit; or let it replace a released level, with `unpin`; or {more}");
    BareFinding::new(Rule::ReleasedChanged, message, fix)
}
