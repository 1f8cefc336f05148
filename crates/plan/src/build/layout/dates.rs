//! Which released dailies stay on their dates.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::{Layout, released_changed};
use crate::finding::some_of;
use crate::formats::lock::ReleasedCalendar;
use crate::game::Calendar;
use crate::{Finding, Place, PlannedGame};

impl<'a> Layout<'a> {
    /// Returns the released dates that fall outside the plan's calendar.
    pub(super) fn pin_dates(
        &mut self,
        game: &'a PlannedGame,
        released: &'a ReleasedCalendar,
        begun: Date,
    ) -> Vec<Date> {
        let planned: BTreeSet<Date> = game.schedule.dates().collect();
        let mut first_free = None;
        if let Some(calendar) = &game.schedule.calendar {
            match calendar.effective {
                Some(effective) if effective > begun => first_free = first_free_date(calendar, released, effective),
                _ => self.report_changed_settings(game, calendar, released, begun),
            }
        }
        let mut dropped = Vec::new();
        for (date, id) in released.dates() {
            let is_freed =
                first_free.is_some_and(|first| date >= first) || game.lock.unpin_reason(id, Some(date)).is_some();
            if let Some(index) = game.exceptions.retired.iter().position(|retired| retired.id == *id) {
                // A retired board stays reserved, so a date that has not begun gets another.
                if date <= begun {
                    let message = format!("{id} is the daily of {date}, which has begun and can never change");
                    let finding = released_changed(message, "remove this table; `[[waive]]` any finding on it");
                    self.findings.push(game.source.at(&format!("/retire/{index}"), finding).at(Place::Date(date)));
                }
            } else if is_freed && date > begun {
                self.freed.insert(id);
            } else if planned.contains(&date) {
                self.pinned.insert(Place::Date(date), &game.lock.entries[id]);
            } else {
                dropped.push(date);
            }
        }
        // Clients that ran past the released end have already served these dates.
        let end = released.last_date().unwrap_or(begun);
        for date in planned.into_iter().filter(|&date| end < date && date <= begun) {
            if let Some(id) = released.served_on(date) {
                self.pinned.insert(Place::Date(date), &game.lock.entries[id]);
            }
        }
        for locked in self.pinned.values() {
            self.freed.remove(&*locked.entry.id);
        }
        dropped
    }

    pub(super) fn report_dropped_dates(&mut self, game: &PlannedGame, dates: Vec<Date>) {
        if !dates.is_empty() {
            let message = format!("released dates are no longer in the calendar: {}", some_of(&dates));
            let fix = "keep them in range; dates that have not begun can go with `effective = DATE` under `[daily]`";
            self.findings.push(Finding { dates, ..game.source.at("/daily/until", released_changed(message, fix)) });
        }
    }

    /// For a plan that gives no notice of a change.
    fn report_changed_settings(
        &mut self,
        game: &PlannedGame,
        calendar: &Calendar,
        released: &ReleasedCalendar,
        begun: Date,
    ) {
        let (now, then) = (calendar.settings, released.settings);
        for (key, has_changed) in [
            ("salt", now.salt != then.salt),
            ("rollover", now.rollover != then.rollover),
            ("from", now.from != then.from),
            ("difficulty", now.difficulty != then.difficulty),
        ] {
            if has_changed {
                let message = format!("the released daily `{key}` has changed, with no future date to start from");
                let fix =
                    format!("change it back, or add `effective = DATE` under `[daily]` with a date after {begun}");
                self.findings.push(game.source.at(&format!("/daily/{key}"), released_changed(message, &fix)));
            }
        }
    }
}

/// The date from which released dailies give way, when the plan gives notice from `effective`.
fn first_free_date(calendar: &Calendar, released: &ReleasedCalendar, effective: Date) -> Option<Date> {
    if calendar.settings != released.settings {
        return Some(effective);
    }
    // With the same settings, only the dates cut off the calendar's end go.
    if calendar.until < released.last_date()? {
        return Some(calendar.until.tomorrow().ok()?.max(effective));
    }
    None
}
