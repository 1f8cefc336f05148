//! Reads a plan's packs and calendar.

use levelwright_engine::{ENDLESS, StarKind};

use super::plan::Draft;
use super::{Mistakes, shape};
use crate::Rule;
use crate::formats::plan::{Bands, Curve};
use crate::game::{Schedule, Settings, Table};

const MAX_PACKS: usize = 1000;
const MAX_LEVELS: u64 = 100_000;
const MAX_DAYS: i32 = 36_600;

/// `None` if `mistakes` has any by the end.
pub(super) fn read(draft: &Draft, settings: &Settings, mistakes: &mut Mistakes) -> Option<Schedule> {
    check(draft, mistakes);
    let (tuning, shapes) = (&settings.tuning, shape::read(draft, settings.star_kind, mistakes));
    if !mistakes.found.is_empty() {
        return None;
    }
    let schedule = Schedule::new(&draft.contract.id, draft.file, shapes);
    let is_every_row_read = tuning.rows.len() == draft.file.tuning.len();
    if is_every_row_read
        && let Some((from, _)) = tuning.rows.first()
        && let Some(slot) = schedule.slots().iter().find(|slot| slot.difficulty < *from)
    {
        let message = format!("no row covers difficulty {}, which {} has", slot.difficulty, slot.place);
        mistakes.add("/tuning/0/from", message, "start the first row at `from = 0`");
        return None;
    }
    Some(schedule)
}

fn check(draft: &Draft, mistakes: &mut Mistakes) {
    let plan = draft.file;
    if plan.packs.len() > MAX_PACKS || plan.packs.iter().map(|pack| u64::from(pack.size())).sum::<u64>() > MAX_LEVELS {
        let message = format!("a game has at most {MAX_PACKS} packs and {MAX_LEVELS} levels");
        mistakes.add("/pack/0/levels", message, "make fewer, or split the game in two");
        return;
    }
    let mut stars_before = 0;
    for (index, pack) in plan.packs.iter().enumerate() {
        let at = Table::Pack(index).pointer();
        mistakes.check_id(&format!("{at}/id"), &pack.id, plan.packs[..index].iter().map(|pack| &pack.id));
        if pack.size() == 0 {
            mistakes.add(&format!("{at}/levels"), "the pack has no levels", "give it some, or take it out");
        }
        if let Some(gate) = pack.gate
            && gate > stars_before
        {
            let message = format!("the gate is {gate}, but the packs before it hold only {stars_before} stars");
            mistakes.add_as(Rule::PackConfig, &format!("{at}/gate"), message, "lower the gate");
        }
        stars_before += 3 * pack.size();
        check_table(draft, Table::Pack(index), pack.curve(), &pack.bands(), pack.size(), mistakes);
    }
    if let Some(daily) = &plan.daily {
        let days = (daily.until - daily.from).get_days();
        if days < 0 {
            mistakes.add("/daily/until", format!("`until` is before `from` ({})", daily.from), "swap or correct them");
        } else if days >= MAX_DAYS || daily.from.year() < 1 {
            let message = format!("a calendar has at most {MAX_DAYS} days, from the year 1");
            mistakes.add("/daily/until", message, "shorten it");
        }
        check_table(draft, Table::Daily, &daily.difficulty, &daily.bands(), 7, mistakes);
    }
}

/// Checks the curve and bands of a pack or of the calendar. Its lists must have `count` items.
fn check_table(draft: &Draft, table: Table, curve: &Curve, bands: &Bands, count: u32, mistakes: &mut Mistakes) {
    let at = |key: &str| format!("{}/{key}", table.pointer());
    let each = match table {
        Table::Pack(_) => "level",
        Table::Daily => "day of the week, from Monday",
    };
    let difficulties = if let Curve::Each(list) = curve { Some(&list[..]) } else { None };
    for (key, list) in [("difficulty", difficulties), ("par", bands.par.as_deref())] {
        if let Some(list) = list
            && list.len() != count as usize
        {
            let message = format!("`{key}` lists {} values, and {count} are needed", list.len());
            mistakes.add(&at(key), message, format!("give one for each {each}"));
        }
    }
    if curve.highest() >= ENDLESS.into() {
        mistakes.add(&at("difficulty"), format!("difficulty {} is out of range", curve.highest()), "give 0 to 99");
    }
    if table == Table::Daily && matches!(curve, Curve::Ramp(_)) {
        mistakes.add(&at("difficulty"), "dailies have no ramp", "give one number, or seven from Monday");
    }
    let pars =
        [("min_par", bands.min_par.is_some()), ("max_par", bands.max_par.is_some()), ("par", bands.par.is_some())];
    if let Some((key, _)) = pars.iter().find(|(_, is_set)| *is_set)
        && let Some(kind) = draft.contract.star_rule
        && kind != StarKind::Par
    {
        mistakes.add(&at(key), format!("`{key}` is set, but the contract's star rule is {kind}"), "remove it");
    }
    let rating = bands.rating.and_then(|band| band.min.zip(band.max)).map(|(min, max)| (min.into(), max.into()));
    for (key, ends) in [("max_par", bands.min_par.zip(bands.max_par)), ("rating", rating)] {
        if let Some((least, most)) = ends
            && least > most
        {
            mistakes.add(&at(key), format!("the band from {least} to {most} is empty"), "swap or correct its ends");
        }
    }
}
