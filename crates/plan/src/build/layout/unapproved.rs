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
    let mut places = Vec::new();
    for (place, locked) in pinned {
        let may_be_edited = pending.contains_key(&place)
            || attached.contains_key(&*locked.entry.id)
            || remarks.get(&place).is_some_and(|it| it.stars.is_some());
        let mut released = locked.entry.clone();
        if let Some((_, listing)) = game.released_listings.get(&released.id) {
            listing.credit(&mut released);
        }
        let taken = if place.has_begun(begun) { None } else { game.lock.taken_stars(&locked.entry.id) };
        let is_rerated = |entry: &Entry| taken.is_some_and(|stars| *entry == Entry { stars, ..released.clone() });
        let is_approved = |entry: &&Entry| {
            entry.id == locked.entry.id
                && (may_be_edited || **entry == locked.entry || **entry == released || is_rerated(entry))
        };
        if !committed.get(&place).is_some_and(is_approved) {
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
