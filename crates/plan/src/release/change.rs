//! One thing that players would see change.

use serde::Serialize;

use crate::{Entry, Place};

/// The kinds of change, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum ChangeKind {
    Unsolvable,
    LineBroken,
    RulesChanged,
    StarsTightened,
    GateRaised,
    DailyChanged,
    Replaced,
    Retired,
    Edited,
    Moved,
    StarsEased,
    GateLowered,
    BetterLine,
    Added,
    Calendar,
    Waiver,
    Golden,
}

/// One thing that differs from the last release.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What kind of change it is.
    pub kind: ChangeKind,
    /// Where it stands now, or for a retired level where it stood.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// The level's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The change in words.
    pub message: String,
    /// The entry that players have, where it differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Entry>,
    /// The entry that takes its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Entry>,
}

/// One game's changes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameDiff {
    /// The game's id.
    pub game: String,
    /// The release compared with; `None` before the first.
    pub since: Option<String>,
    /// The gravest first.
    pub changes: Vec<Change>,
}

impl Change {
    pub(super) fn new(kind: ChangeKind, message: String) -> Self {
        Self { kind, place: None, id: None, message, before: None, after: None }
    }

    pub(super) fn of(kind: ChangeKind, place: Place, id: &str, what: impl std::fmt::Display) -> Self {
        Self { place: Some(place), id: Some(id.to_owned()), ..Self::new(kind, format!("{place} {what}")) }
    }

    pub(super) fn between(self, before: &Entry, after: Option<&Entry>) -> Self {
        Self { before: Some(before.clone()), after: after.cloned(), ..self }
    }
}
