//! Merges the calendars of two releases.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::clashes::{Clashes, or_nothing};
use crate::formats::compact;
use crate::formats::lock::{Release, ReleasedCalendar};

pub(super) fn merge(
    base: Option<&ReleasedCalendar>,
    ours: &Release,
    theirs: &Release,
    begun: Date,
    clashes: &mut Clashes,
) -> Option<ReleasedCalendar> {
    let calendars = [base, ours.daily.as_ref(), theirs.daily.as_ref()];
    let [_, Some(ours), Some(theirs)] = calendars else {
        return clashes.merge("the calendar", calendars, |calendar| or_nothing(calendar.map(span))).cloned();
    };
    let settings = calendars.map(|calendar| calendar.map(|it| (it.settings, it.rollover_change)));
    let (settings, rollover_change) = clashes.merge("the daily settings", settings, |it| compact(&it))?;
    let by_date: [BTreeMap<Date, &String>; 3] = calendars.map(|it| it.iter().flat_map(|it| it.dates()).collect());
    let end = ours.last_date().max(theirs.last_date());
    let mut days = Vec::new();
    for date in settings.from.series(1.day()).take_while(|date| Some(*date) <= end) {
        let ids = by_date.each_ref().map(|days| days.get(&date).copied());
        days.push(match (ours.served_on(date), theirs.served_on(date)) {
            // Whichever side changed it, or ran out and started over, the players of each have had their own board.
            (Some(a), Some(b)) if date <= begun && a != b => {
                let subject = format_args!("daily {date}, which has begun");
                Some(clashes.settle(subject, (a, a.clone()), (b, b.clone())))
            }
            (a, b) if date <= begun => a.or(b),
            _ => clashes.merge(format_args!("daily {date}"), ids, or_nothing),
        });
    }
    while days.last() == Some(&None) {
        days.pop();
    }
    match days.into_iter().map(|id| id.cloned()).collect() {
        Some(days) => Some(ReleasedCalendar { settings, days, rollover_change }),
        None => Some(clashes.settle("the whole calendar", (ours, span(ours)), (theirs, span(theirs))).clone()),
    }
}

fn span(calendar: &ReleasedCalendar) -> String {
    format!("{} to {}", calendar.settings.from, or_nothing(calendar.last_date()))
}
