//! `contracts/released.json`: what players have.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use levelwright_engine::Pack;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plan::{Rollover, Waiver};
use super::shipped::{Entry, StoredProof};
use super::{FORMAT, first_format, one_to_a_line};
use crate::Place;

pub(crate) const LOCK: &str = "contracts/released.json";

/// Every released entry, and what each release held.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Lock {
    #[serde(default = "first_format")]
    format: u32,
    /// By game id.
    pub(crate) games: BTreeMap<String, GameLock>,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct GameLock {
    /// Oldest first.
    pub(crate) releases: Vec<Release>,
    /// Slots freed by `unpin`.
    #[serde(default)]
    pub(crate) unpinned: Vec<Unpinned>,
    /// Each entry once, by id, as it was last released.
    pub(crate) entries: BTreeMap<String, Locked>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Locked {
    #[serde(flatten)]
    pub(crate) entry: Entry,
    #[serde(flatten)]
    pub(crate) proof: StoredProof,
    /// The curation that made it, which from then on only names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) curation: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Release {
    pub(crate) name: String,
    #[schemars(with = "String")]
    pub(crate) date: Date,
    pub(crate) packs: Vec<Pack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) daily: Option<ReleasedCalendar>,
    /// A digest of each golden, by name.
    #[serde(default)]
    pub(crate) goldens: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) waivers: Vec<Waiver>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct ReleasedCalendar {
    #[serde(flatten)]
    pub(crate) settings: DailySettings,
    /// Level ids, one for each date from `from`.
    pub(crate) days: Vec<String>,
    #[serde(default, rename = "rolloverChange", skip_serializing_if = "Option::is_none")]
    pub(crate) rollover_change: Option<RolloverChange>,
}

/// The policy that holds until a changed one starts.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub(crate) struct RolloverChange {
    pub(crate) before: Rollover,
    #[schemars(with = "String")]
    pub(crate) effective: Date,
}

/// What may not change under players without notice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct DailySettings {
    pub(crate) salt: u16,
    pub(crate) rollover: Rollover,
    #[schemars(with = "String")]
    pub(crate) from: Date,
    /// Monday first.
    pub(crate) difficulty: [u8; 7],
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Unpinned {
    /// The release that the slot was freed from.
    pub(crate) release: String,
    pub(crate) id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub(crate) date: Option<Date>,
    pub(crate) reason: String,
}

impl Default for Lock {
    fn default() -> Self {
        Self { format: FORMAT, games: BTreeMap::new() }
    }
}

impl Lock {
    pub(crate) fn to_text(&self) -> String {
        one_to_a_line(self, &["games", "releases", "unpinned", "entries"])
    }

    /// Refuses a lock that was damaged, as by a bad merge.
    pub(crate) fn validate(&self) -> Result<(), String> {
        for (game, lock) in &self.games {
            if let Some((id, _)) = lock.entries.iter().find(|(id, locked)| **id != locked.entry.id) {
                return Err(format!("{game}: the entry under {id} has another id"));
            }
            for release in &lock.releases {
                if let Some((_, id)) = release.slots().find(|(_, id)| !lock.entries.contains_key(*id)) {
                    return Err(format!("{game}: release {} lists {id}, which is not among the entries", release.name));
                }
            }
        }
        Ok(())
    }
}

impl GameLock {
    pub(crate) fn last(&self) -> Option<&Release> {
        self.releases.last()
    }

    /// Why the level, or with `date` that day, was freed since the last release.
    pub(crate) fn unpin_reason(&self, id: &str, date: Option<Date>) -> Option<&str> {
        let last = &self.last()?.name;
        let unpinned = self.unpinned.iter().find(|slot| slot.release == *last && slot.id == id && slot.date == date);
        unpinned.map(|slot| slot.reason.as_str())
    }
}

impl Release {
    /// Every level and then every date, with its id.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (Place, &String)> {
        let levels = (1..).map(Place::Level).zip(self.packs.iter().flat_map(|pack| &pack.levels));
        levels.chain(self.daily.iter().flat_map(|daily| daily.dates()).map(|(date, id)| (Place::Date(date), id)))
    }

    pub(crate) fn id_at(&self, place: Place) -> Option<&String> {
        self.slots().find(|(slot, _)| *slot == place).map(|(_, id)| id)
    }
}

impl ReleasedCalendar {
    pub(crate) fn dates(&self) -> impl Iterator<Item = (Date, &String)> {
        self.settings.from.series(1.day()).zip(&self.days)
    }

    pub(crate) fn last_date(&self) -> Option<Date> {
        self.dates().last().map(|(date, _)| date)
    }

    /// The id that a client of this release serves on `date`: past the end it starts over.
    pub(crate) fn served_on(&self, date: Date) -> Option<&String> {
        let day = usize::try_from((date - self.settings.from).get_days()).ok()?;
        self.days.get(day.checked_rem(self.days.len())?)
    }
}
