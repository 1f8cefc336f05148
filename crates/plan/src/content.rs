//! A game's levels and dailies, whether freshly built or read from its files.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;
use levelwright_engine::{Pack, StarRule};
use serde::{Serialize, Serializer};

use crate::formats::searches::SearchRecord;
use crate::formats::shipped::{CalendarFile, Dated, Numbered, PackFile, ProofsFile};
use crate::formats::{FORMAT, one_to_a_line};
use crate::{Entry, PlannedGame, StoredProof};

/// Where an entry stands. Levels sort before dates, as they are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// A level number, from 1 across packs.
    Level(u32),
    /// A day of the calendar.
    Date(Date),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(number) => write!(f, "level {number}"),
            Self::Date(date) => write!(f, "daily {date}"),
        }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let place = text.parse().map(Self::Level).or_else(|_| text.parse().map(Self::Date));
        place.map_err(|_| format!("`{text}` is neither a level number nor a date such as 2027-01-31"))
    }
}

impl Place {
    pub(crate) fn date(self) -> Option<Date> {
        if let Self::Date(date) = self { Some(date) } else { None }
    }

    /// Whether it is a date no later than `begun`.
    pub(crate) fn has_begun(self, begun: Date) -> bool {
        self.date().is_some_and(|date| date <= begun)
    }
}

/// A level or daily in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Where it stands.
    pub place: Place,
    /// What a game loads.
    pub entry: Entry,
    /// Its proof, unless the stored one is missing.
    pub proof: Option<StoredProof>,
    /// Its line in the file that it was read from.
    pub(crate) line: Option<u32>,
}

impl Level {
    pub(crate) fn new(place: Place, entry: Entry, proof: StoredProof) -> Self {
        Self { place, entry, proof: Some(proof), line: None }
    }

    /// The length of its best line, if its stars go by moves.
    pub fn par(&self) -> Option<u32> {
        match self.entry.stars {
            StarRule::Par { par } => Some(par),
            StarRule::Moves { .. } => Some(self.proof.as_ref()?.line.len() as u32),
            _ => None,
        }
    }

    /// Its par, or else its measured rating.
    pub fn measure(&self) -> Option<u32> {
        self.par().or_else(|| self.proof.as_ref()?.claims.rating.map(u32::from))
    }
}

/// A pack and its levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackContent {
    /// Its position, from 1.
    pub number: usize,
    /// Its id.
    pub id: String,
    /// The stars that open it.
    pub gate: u32,
    /// Its levels, in order.
    pub levels: Vec<Level>,
}

/// All the entries of one game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Content {
    /// The packs, in order.
    pub packs: Vec<PackContent>,
    /// The calendar, in order.
    pub days: Vec<Level>,
}

impl Content {
    /// The levels of every pack.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.packs.iter().flat_map(|pack| &pack.levels)
    }

    /// The levels and then the dailies.
    pub fn all(&self) -> impl Iterator<Item = &Level> {
        self.levels().chain(&self.days)
    }

    /// The entry at a place.
    pub fn get(&self, place: Place) -> Option<&Level> {
        self.all().find(|level| level.place == place)
    }

    /// The daily that a game serves on `date`. Past the calendar's end it starts over.
    pub fn served_on(&self, date: Date) -> Option<&Level> {
        let day = usize::try_from((date - self.days.first()?.place.date()?).get_days()).ok()?;
        self.get(Place::Date(date)).or(self.days.get(day % self.days.len()))
    }

    /// The packs as unlocking sees them.
    pub fn outline(&self) -> Vec<Pack> {
        let outline =
            |pack: &PackContent| Pack::new(&pack.id, pack.gate, pack.levels.iter().map(|level| &level.entry.id));
        self.packs.iter().map(outline).collect()
    }

    /// The name and text of each pack and calendar file.
    pub(crate) fn shipped_files(&self, game: &PlannedGame) -> Vec<(String, String)> {
        let mut files = Vec::new();
        let mut first = 1;
        for pack in &self.packs {
            let file = PackFile {
                format: FORMAT,
                game: game.id().to_owned(),
                pack: pack.id.clone(),
                name_key: game.name_key(pack.number),
                stars_to_unlock: pack.gate,
                levels: pack
                    .levels
                    .iter()
                    .zip(first..)
                    .map(|(it, level)| Numbered { level, entry: &it.entry })
                    .collect(),
            };
            files.push((pack_file(pack.number), one_to_a_line(&file, &["levels"])));
            first += pack.levels.len() as u32;
        }
        let days: Vec<_> =
            self.days.iter().filter_map(|it| Some(Dated { date: it.place.date()?, entry: &it.entry })).collect();
        for days in days.chunk_by(|a, b| a.date.year() == b.date.year()) {
            let (year, rollover) = (days[0].date.year(), game.rollover().unwrap_or_default());
            let file = CalendarFile {
                format: FORMAT,
                game: game.id().to_owned(),
                year,
                rollover,
                days: days.iter().collect(),
            };
            files.push((calendar_file(year), one_to_a_line(&file, &["days"])));
        }
        files
    }

    /// The text of the proofs file; a game with only an endless run has none.
    pub(crate) fn proofs_file(&self, game: &PlannedGame, searches: &BTreeMap<String, SearchRecord>) -> Option<String> {
        self.all().next()?;
        let rules = game.settings.search.as_ref().map(|search| search.rules.clone());
        let file = ProofsFile {
            format: FORMAT,
            game: game.id().to_owned(),
            rules,
            proofs: ProofsById(self),
            searches: searches.clone(),
        };
        Some(one_to_a_line(&file, &["proofs", "searches"]))
    }
}

/// A map from id to proof, in the order of the levels. A daily that stands on two dates is written once.
struct ProofsById<'a>(&'a Content);

impl Serialize for ProofsById<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut unwritten: HashMap<_, _> = self.0.all().map(|level| (&level.entry.id, &level.proof)).collect();
        serializer.collect_map(self.0.all().filter_map(|level| unwritten.remove_entry(&level.entry.id)))
    }
}

pub(crate) const PROOFS_FILE: &str = "proofs.json";

pub(crate) fn pack_file(number: usize) -> String {
    format!("pack-{number}.json")
}

pub(crate) fn calendar_file(year: i16) -> String {
    format!("daily-{year}.json")
}

/// Whether a file in a game's folder is named like one that `generate` writes.
pub fn is_generated_name(name: &str) -> bool {
    name == PROOFS_FILE || (name.ends_with(".json") && (name.starts_with("pack-") || name.starts_with("daily-")))
}
