//! Which levels and dates have a golden.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::formats::contract::GOLDENS;
use crate::{Finding, Game, Place, Rule};

fn is_year_boundary(pair: &[Date]) -> bool {
    pair[0].year() != pair[1].year() && pair[0].tomorrow().is_ok_and(|next| next == pair[1])
}

impl Game {
    /// The places that must have a golden; `None` stands for the endless run.
    pub(super) fn pinned_places(&self) -> BTreeSet<Option<Place>> {
        let mut levels = self.pins.levels.clone();
        let mut before = 0;
        for pack in &self.plan.packs {
            levels.extend([before + 1, before + pack.levels]);
            before += pack.levels;
        }
        levels.retain(|level| (1..=before).contains(level));
        let calendar: Vec<Date> = self.dates().collect();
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
        places.map(Some).chain(self.contract.endless.then_some(None)).collect()
    }

    /// Where the pins of `contracts/goldens.json` fall short.
    pub(crate) fn check_pins(&self) -> Vec<Finding> {
        let (id, slots) = (self.id(), self.slots());
        let pins = self.pins.levels.iter().map(|&level| (Rule::LevelGolden, Place::Level(level)));
        let mut findings: Vec<_> = (pins
            .chain(self.pins.dates.iter().map(|&date| (Rule::DailyGolden, Place::Date(date)))))
        .filter(|(_, place)| slots.iter().all(|slot| slot.place != *place))
        .map(|(rule, place)| {
            Finding::new(rule, GOLDENS, format!("{id} has no {place} to pin"), "correct the pin").at(place)
        })
        .collect();
        let calendar: Vec<Date> = self.dates().collect();
        let pinned: Vec<Date> = self.pinned_places().into_iter().filter_map(|place| place?.date()).collect();
        let has_boundary = |dates: &[Date]| dates.windows(2).any(is_year_boundary);
        if pinned.len() < calendar.len().min(3) || (has_boundary(&calendar) && !has_boundary(&pinned)) {
            let message = format!("{id} must pin at least three dates, with a 31 December and the 1 January after it");
            findings.push(Finding::new(Rule::DailyGolden, GOLDENS, message, "add them, or leave `dates` out"));
        }
        findings
    }
}
