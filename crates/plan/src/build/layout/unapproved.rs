//! Holds committed content to the layout, with no search.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Layout, released_changed};
use crate::finding::some_of;
use crate::{Content, Entry, Finding, Place, PlannedGame};

/// Where committed content departs from the last release in ways that the plan does not allow today.
pub(crate) fn unapproved_changes(game: &PlannedGame, committed: &Content, begun: Date) -> Vec<Finding> {
    let Layout { pinned, pending, attached, remarks, mut findings, .. } = Layout::new(game, begun);
    let committed: BTreeMap<Place, &Entry> = committed.all().map(|level| (level.place, &level.entry)).collect();
    let tuned = game.tuned_ranks();
    let by_id: BTreeMap<&str, &Entry> = committed.values().map(|&entry| (entry.id.as_str(), entry)).collect();
    let mut places = Vec::new();
    for (place, locked) in pinned {
        let may_be_edited = pending.contains_key(&place)
            || attached.contains_key(&*locked.entry.id)
            || remarks.get(&place).is_some_and(|it| it.stars.is_some());
        let mut released = locked.entry.clone();
        if let Some((_, listing)) = game.released_listings.get(&released.id) {
            listing.credit(&mut released);
        }
        let id = locked.entry.id.as_str();
        if let (Place::Level(_), Some(&stars)) = (place, game.tuned.stars.get(id)) {
            released.stars = stars;
        }
        let taken = if place.has_begun(begun) { None } else { game.lock.taken_stars(&locked.entry.id) };
        let is_rerated = |entry: &Entry| taken.is_some_and(|stars| *entry == Entry { stars, ..released.clone() });
        let is_approved = |entry: &&Entry| {
            entry.id == locked.entry.id
                && (may_be_edited || **entry == locked.entry || **entry == released || is_rerated(entry))
        };
        let has_moved = place.date().is_none() && tuned.contains_key(id);
        let entry = if has_moved { by_id.get(id) } else { committed.get(&place) };
        if !entry.is_some_and(is_approved) {
            places.push(place);
        }
    }
    if let Some(&first) = places.first() {
        let message = format!("the committed files differ from what players have, at {}", some_of(&places));
        let finding = game.in_plan(first, released_changed(message, "run `generate`, then `check`"));
        findings.push(places.into_iter().fold(finding, Finding::at));
    }
    findings
}
