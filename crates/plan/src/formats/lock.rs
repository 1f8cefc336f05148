//! `contracts/released.json`: what players have.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use levelwright_engine::{Pack, StarRule};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plan::{Rollover, Waiver};
use super::shipped::{Entry, StoredProof};
use super::{FORMAT, first_format, one_to_a_line};
use crate::Place;

/// Where a project keeps its lock.
pub const LOCK: &str = "contracts/released.json";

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
    /// By id, what `rerate` has taken.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) rerated: BTreeMap<String, Rerated>,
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
    /// Under the score rule, what its line scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<i32>,
    /// A digest of the rest, which shows an edit. Version 1 wrote none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) seal: String,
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
    /// The seal of the release that it was made from. With two it is no release, but the record of their merge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) follows: Vec<String>,
    /// The entries that it changed, as they were before. Version 1 did not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) replaces: Option<BTreeMap<String, Locked>>,
    /// A digest of all the above, which shows an edit. Version 1 wrote none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) seal: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) withdrawn: Option<Withdrawal>,
}

/// Says that a release never reached players.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Withdrawal {
    #[schemars(with = "String")]
    pub(crate) date: Date,
    pub(crate) reason: String,
    /// The entries that only this release had, or had in this form.
    pub(crate) entries: BTreeMap<String, Locked>,
    /// A digest of its values and of its release's seal.
    #[serde(default)]
    pub(crate) seal: String,
}

/// A change of rules that was accepted for one entry.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Rerated {
    /// The last release at that time.
    pub(crate) release: String,
    /// The star rule for the next release. A date that had begun has none: it keeps its own, and that is excused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stars: Option<StarRule>,
    pub(crate) reason: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct ReleasedCalendar {
    #[serde(flatten)]
    pub(crate) settings: DailySettings,
    /// Level ids, one for each date from `from`.
    pub(crate) days: Vec<String>,
    #[serde(default, rename = "rolloverChange", skip_serializing_if = "Option::is_none")]
    pub(crate) rollover_change: Option<RolloverChange>,
}

/// The policy that holds until a changed one starts.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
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
        one_to_a_line(self, &["games", "releases", "unpinned", "rerated", "replaces", "entries"])
    }
}

impl GameLock {
    pub(crate) fn last(&self) -> Option<&Release> {
        self.releases.last()
    }

    /// The star rule that `rerate` took for the next release.
    pub(crate) fn taken_stars(&self, id: &str) -> Option<StarRule> {
        self.rerated.get(id)?.stars
    }

    /// Whether `rerate` found that the entry's date had begun, so that its star rule stays though it is wrong.
    pub(crate) fn keeps_wrong_stars(&self, id: &str) -> bool {
        self.rerated.get(id).is_some_and(|rerated| rerated.stars.is_none())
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
