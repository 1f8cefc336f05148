//! Which levels and dates have a golden.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::formats::contract::GOLDENS;
use crate::{Finding, Place, PlannedGame, Rule};

/// What a golden shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pin {
    Endless,
    At(Place),
}

impl Pin {
    /// The name of its snapshot.
    pub(super) fn name(self) -> String {
        match self {
            Self::Endless => "endless".to_owned(),
            Self::At(place) => place.to_string().replace(' ', "-"),
        }
    }

    pub(crate) fn place(self) -> Option<Place> {
        match self {
            Self::Endless => None,
            Self::At(place) => Some(place),
        }
    }
}

fn is_year_boundary(pair: &[Date]) -> bool {
    pair[0].year() != pair[1].year() && pair[0].tomorrow().is_ok_and(|next| next == pair[1])
}

impl PlannedGame {
    /// All that must have a golden.
    pub(super) fn all_pins(&self) -> BTreeSet<Pin> {
        let mut levels = self.pins.levels.clone();
        let mut before = 0;
        for pack in &self.schedule.packs {
            levels.extend([before + 1, before + pack.levels]);
            before += pack.levels;
        }
        levels.retain(|level| (1..=before).contains(level));
        let calendar: Vec<Date> = self.schedule.dates().collect();
        let mut dates: BTreeSet<Date> =
            self.pins.dates.iter().copied().filter(|date| calendar.contains(date)).collect();
        if self.pins.dates.is_empty() {
            dates.extend(calendar.first().into_iter().chain(calendar.last()));
            dates.extend(calendar.windows(2).find(|pair| is_year_boundary(pair)).into_iter().flatten());
            if dates.len() < 3 {
                dates.extend(calendar.get(calendar.len() / 2));
            }
        }
        let places = levels.into_iter().map(Place::Level).chain(dates.into_iter().map(Place::Date));
        let mut pins: BTreeSet<Pin> = places.map(Pin::At).collect();
        if self.is_endless() {
            pins.insert(Pin::Endless);
        }
        pins
    }

    /// Where the pins of `contracts/goldens.json` fall short.
    pub(crate) fn check_pins(&self) -> Vec<Finding> {
        let (id, slots) = (self.id(), self.schedule.slots());
        let levels = self.pins.levels.iter().map(|&level| (Rule::LevelGolden, Place::Level(level)));
        let dates = self.pins.dates.iter().map(|&date| (Rule::DailyGolden, Place::Date(date)));
        let mut findings = Vec::new();
        for (rule, place) in levels.chain(dates) {
            if slots.iter().all(|slot| slot.place != place) {
                findings.push(
                    Finding::new(rule, GOLDENS, format!("{id} has no {place} to pin"), "correct the pin").at(place),
                );
            }
        }
        let calendar: Vec<Date> = self.schedule.dates().collect();
        let pinned: Vec<Date> = self.all_pins().into_iter().filter_map(|pin| pin.place()?.date()).collect();
        let has_boundary = |dates: &[Date]| dates.windows(2).any(is_year_boundary);
        if pinned.len() < calendar.len().min(3) || (has_boundary(&calendar) && !has_boundary(&pinned)) {
            let message = format!("{id} must pin at least three dates, with a 31 December and the 1 January after it");
            findings.push(Finding::new(Rule::DailyGolden, GOLDENS, message, "add them, or leave `dates` out"));
        }
        findings
    }
}
