//! The levels and dates that a plan asks for.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use levelwright_engine::{default_gates, seed};

use super::Shape;
use crate::Place;
use crate::formats::lock::DailySettings;
use crate::formats::plan::{Bands, Curve, PackPlan, PlanFile};
use crate::formats::shape::Dial;

/// A plan's packs and calendar, checked, with defaults filled in.
pub(crate) struct Schedule {
    game: String,
    pub(crate) packs: Vec<PlannedPack>,
    pub(crate) calendar: Option<Calendar>,
    shapes: BTreeMap<Table, Shape>,
}

pub(crate) struct PlannedPack {
    pub(crate) id: String,
    pub(crate) levels: u32,
    pub(crate) gate: u32,
    difficulty: Curve,
    pub(crate) bands: Bands,
}

pub(crate) struct Calendar {
    pub(crate) settings: DailySettings,
    pub(crate) until: Date,
    /// The date from which settings that differ from the last release apply.
    pub(crate) effective: Option<Date>,
    bands: Bands,
}

/// A table of the plan that makes levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Table {
    /// By index, from 0.
    Pack(usize),
    Daily,
}

/// A level or date to fill.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) place: Place,
    pub(crate) difficulty: u8,
    pub(crate) table: Table,
    /// The index in the pack, or the day of the week from Monday.
    pub(crate) index: u32,
    /// How many values `index` has.
    pub(crate) count: u32,
    pub(crate) bands: &'a Bands,
    pub(crate) shape: &'a Shape,
}

impl Table {
    /// Where it stands in the plan.
    pub(crate) fn pointer(self) -> String {
        match self {
            Self::Pack(index) => format!("/pack/{index}"),
            Self::Daily => "/daily".to_owned(),
        }
    }
}

impl Slot<'_> {
    /// The exact par that its table lists for it.
    pub(crate) fn listed_par(&self) -> Option<u32> {
        Some(self.bands.par.as_ref()?[self.index as usize])
    }
}

impl Schedule {
    /// The tables of `file` must have been checked, since their lists are indexed from here on.
    pub(crate) fn new(game: &str, file: &PlanFile, shapes: BTreeMap<Table, Shape>) -> Self {
        let sizes: Vec<u32> = file.packs.iter().map(PackPlan::size).collect();
        let packs = file.packs.iter().zip(default_gates(&sizes)).map(|(pack, default_gate)| PlannedPack {
            id: pack.id.clone(),
            levels: pack.size(),
            gate: pack.gate.unwrap_or(default_gate),
            difficulty: pack.curve().clone(),
            bands: pack.bands(),
        });
        let calendar = file.daily.as_ref().map(|daily| Calendar {
            settings: DailySettings {
                salt: daily.salt.unwrap_or_else(|| seed::default_salt(game)),
                rollover: daily.rollover,
                from: daily.from,
                difficulty: std::array::from_fn(|weekday| daily.difficulty.at(weekday as u32, 7)),
            },
            until: daily.until,
            effective: daily.effective,
            bands: daily.bands(),
        });
        Self { game: game.to_owned(), packs: packs.collect(), calendar, shapes }
    }

    pub(crate) fn daily_settings(&self) -> Option<DailySettings> {
        Some(self.calendar.as_ref()?.settings)
    }

    pub(crate) fn dates(&self) -> impl Iterator<Item = Date> {
        self.calendar.iter().flat_map(|it| it.settings.from.series(1.day()).take_while(|date| *date <= it.until))
    }

    /// Every pack and then the calendar.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let mut tables: Vec<Table> = (0..self.packs.len()).map(Table::Pack).collect();
        if self.calendar.is_some() {
            tables.push(Table::Daily);
        }
        tables
    }

    /// Every level and then every date.
    pub(crate) fn slots(&self) -> Vec<Slot<'_>> {
        let mut slots = Vec::new();
        for (pack_index, pack) in self.packs.iter().enumerate() {
            let (table, count) = (Table::Pack(pack_index), pack.levels);
            let (bands, shape) = (&pack.bands, &self.shapes[&table]);
            for index in 0..count {
                let place = Place::Level(slots.len() as u32 + 1);
                let difficulty = pack.difficulty.at(index, pack.levels);
                slots.push(Slot { place, difficulty, table, index, count, bands, shape });
            }
        }
        if let Some(Calendar { settings, bands, .. }) = &self.calendar {
            let (table, shape) = (Table::Daily, &self.shapes[&Table::Daily]);
            for date in self.dates() {
                let index = date.weekday().to_monday_zero_offset() as u32;
                let difficulty = settings.difficulty[index as usize];
                slots.push(Slot { place: Place::Date(date), difficulty, table, index, count: 7, bands, shape });
            }
        }
        slots
    }

    pub(crate) fn seed(&self, place: Place, attempt: u32) -> u32 {
        match place {
            Place::Level(number) => seed::level(&self.game, number, attempt),
            Place::Date(date) => {
                seed::daily(&date.to_string(), self.daily_settings().map_or(0, |daily| daily.salt), attempt)
            }
        }
    }

    pub(crate) fn table_at(&self, place: Place) -> Table {
        match place {
            Place::Level(number) => Table::Pack(self.pack_index(number)),
            Place::Date(_) => Table::Daily,
        }
    }

    pub(crate) fn name_of(&self, table: Table) -> String {
        match table {
            Table::Pack(index) => format!("the pack `{}`", self.packs[index].id),
            Table::Daily => "the calendar".to_owned(),
        }
    }

    pub(crate) fn dial_at(&self, place: Place) -> Option<&Dial> {
        self.shapes.get(&self.table_at(place))?.dial.as_ref()
    }

    /// The index of the pack that has this level; of the last pack, for a level past the end.
    pub(crate) fn pack_index(&self, level: u32) -> usize {
        let mut end = 0;
        for (index, pack) in self.packs.iter().enumerate() {
            end += pack.levels;
            if level <= end {
                return index;
            }
        }
        self.packs.len().saturating_sub(1)
    }
}

/// The slot at `place`, among slots that are in order.
pub(crate) fn slot_at<'a>(slots: &[Slot<'a>], place: Place) -> Option<Slot<'a>> {
    Some(slots[slots.binary_search_by_key(&place, |slot| slot.place).ok()?])
}
