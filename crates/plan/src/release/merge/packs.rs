//! Merges the packs of two releases.

use std::collections::HashMap;

use levelwright_engine::{Pack, counted};

use super::clashes::{Clashes, or_nothing, three_way};
use crate::finding::some_of;

pub(super) fn merge(base: &[Pack], ours: &[Pack], theirs: &[Pack], clashes: &mut Clashes) -> Vec<Pack> {
    let order = |packs: &[Pack]| packs.iter().map(|pack| pack.id.clone()).collect::<Vec<_>>();
    let mut ids = three_way(order(base), order(ours), order(theirs)).unwrap_or_else(|| order(ours));
    for pack in ours.iter().chain(theirs) {
        if !ids.contains(&pack.id) {
            ids.push(pack.id.clone());
        }
    }
    let mut merged: Vec<Pack> = Vec::new();
    for id in ids {
        let versions = [base, ours, theirs].map(|packs| packs.iter().find(|pack| pack.id == id));
        let [base, Some(ours), Some(theirs)] = versions else {
            let describe = |pack: Option<&Pack>| or_nothing(pack.map(|pack| counted(pack.levels.len(), "level")));
            merged.extend(clashes.merge(format_args!("the pack `{id}`"), versions, describe).cloned());
            continue;
        };
        let gates = versions.map(|pack| pack.map(|pack| pack.stars_to_unlock));
        let gate = clashes.merge(format_args!("the gate of `{id}`"), gates, or_nothing);
        let first = 1 + merged.iter().map(|pack| pack.levels.len()).sum::<usize>();
        let levels = levels([base.map_or(&[], |base| &base.levels), &ours.levels, &theirs.levels], &id, first, clashes);
        merged.push(Pack::new(id, gate.unwrap_or_default(), levels));
    }
    merged
}

/// One pack's levels, from the base's, ours and theirs. `first` is the number of its first level.
fn levels(versions: [&[String]; 3], pack: &str, first: usize, clashes: &mut Clashes) -> Vec<String> {
    let [base, ours, theirs] = versions;
    if let Some(levels) = three_way(base, ours, theirs) {
        return levels.to_vec();
    }
    let seats: HashMap<&String, usize> = base.iter().zip(0..).collect();
    let keeps_seats = |side: &[String]| {
        side.len() >= base.len() && side.iter().zip(0..).all(|(id, seat)| seats.get(id).is_none_or(|&was| was == seat))
    };
    let merged = match (keeps_seats(ours), keeps_seats(theirs)) {
        (true, true) => {
            let seat = |seat: usize| {
                let subject = format_args!("level {} in `{pack}`", first + seat);
                clashes.merge(subject, versions.map(|levels| levels.get(seat)), or_nothing).cloned()
            };
            Some((0..ours.len().max(theirs.len())).filter_map(seat).collect())
        }
        (true, false) => with_replacements(base, ours, theirs),
        (false, true) => with_replacements(base, theirs, ours),
        (false, false) => None,
    };
    merged.unwrap_or_else(|| {
        let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let [ours, theirs] = [ours, theirs].map(|levels| (levels, format!("[{}]", some_of(&levels[same..]))));
        clashes.settle(format_args!("`{pack}`, from level {}", first + same), ours, theirs).to_vec()
    })
}

/// The order of `moved`, with the levels that `seated` replaced or added. `None` if `moved` dropped a replaced one.
fn with_replacements(base: &[String], seated: &[String], moved: &[String]) -> Option<Vec<String>> {
    let mut levels = moved.to_vec();
    for (old, new) in base.iter().zip(seated).filter(|(old, new)| old != new && !moved.contains(new)) {
        levels.iter_mut().find(|id| *id == old)?.clone_from(new);
    }
    levels.extend(seated[base.len()..].iter().filter(|id| !moved.contains(id)).cloned());
    Some(levels)
}
