//! Whether a plan makes sense, before any level is made.

use std::sync::Arc;

use levelwright_engine::{ENDLESS, Engine, StarKind};
use serde_json::Value;

use super::{Engines, Mistakes};
use crate::finding::Flaw;
use crate::formats::plan::{Bands, Curve, Plan};
use crate::input::{Document, number_in, same_word};
use crate::{Finding, Game, Rule, nearest};

const MAX_PACKS: usize = 1000;
const MAX_LEVELS: u64 = 100_000;
const MAX_DAYS: i32 = 36_600;

pub(super) fn engine(
    source: &Document,
    plan: &Plan,
    folder: &str,
    engines: &dyn Engines,
) -> Result<Arc<dyn Engine>, Box<Finding>> {
    let names = || engines.registered().iter().map(|(name, _)| name.as_str());
    let choices =
        || format!("use one of `{}`, or `command = [\"program\", …]`", names().collect::<Vec<_>>().join("`, `"));
    let (pointer, message, fix) = match (&plan.engine, &plan.command) {
        (Some(name), None) => match engines.registered().iter().find(|(known, _)| same_word(known, name)) {
            Some((_, engine)) => return Ok(engine.clone()),
            None => {
                let fix = nearest(name, names()).map_or_else(choices, |meant| format!("did you mean `{meant}`?"));
                ("/engine", format!("there is no engine `{name}`"), fix)
            }
        },
        (None, Some(command)) if !command.is_empty() => return Ok(engines.command(folder, command, plan.timeout)),
        (Some(_), Some(_)) => {
            ("/command", "the plan has both `engine` and `command`".to_owned(), "keep one".to_owned())
        }
        (None, _) => ("/command", "the plan names no `engine` and no `command`".to_owned(), choices()),
    };
    Err(source.at(pointer, Flaw::new(Rule::LevelsConfig, message, fix)).into())
}

/// Splits each row into its `from` and its knobs, and lets the engine check the knobs.
pub(super) fn read_tuning(game: &mut Game) -> Vec<Finding> {
    let mut mistakes = Mistakes::new(&game.source);
    let check = |knobs: &Value| {
        game.engine.check_tuning(knobs).map_err(|error| {
            let named = error.message.split('`').nth(1).and_then(|path| path.split(['.', '[']).next());
            (named.filter(|key| knobs.get(key).is_some()).map_or(String::new(), |key| format!("/{key}")), error.message)
        })
    };
    for (index, row) in game.plan.tuning.iter().enumerate() {
        if mistakes.is_full() {
            break;
        }
        let (pointer, mut knobs) = (format!("/tuning/{index}"), row.clone());
        let from = row.keys().find(|key| same_word(key, "from")).and_then(|key| knobs.shift_remove(key));
        let Some(from) = from else {
            match nearest("from", row.keys().map(String::as_str)) {
                Some(key) => {
                    mistakes.add(&format!("{pointer}/{key}"), format!("unknown key `{key}`"), "did you mean `from`?")
                }
                None => mistakes.add(&pointer, "the row has no `from`", "add the difficulty from which it applies"),
            }
            continue;
        };
        let mut knobs = Value::Object(knobs);
        mistakes.found.extend(
            game.source.read_with(&pointer, &mut knobs, check).map_or_else(|mistakes| mistakes, |((), slips)| slips),
        );
        let pointer = format!("{pointer}/from");
        match number_in(&from).filter(|from| (0.0..=ENDLESS.into()).contains(from)).map(|from| from as u8) {
            None => mistakes.add(&pointer, format!("`from` is {from}"), "give 0 to 99, or 100 for the endless run"),
            Some(from) if game.tuning.last().is_some_and(|(before, _)| *before >= from) => {
                let message = format!("`from` is {from}, so this row hides one before it");
                mistakes.add(&pointer, message, "list the rows by rising `from`");
            }
            Some(from) => game.tuning.push((from, knobs)),
        }
    }
    let needs_knobs = game.plan.tuning.is_empty() && game.plan.curations.is_empty();
    if needs_knobs && let Err((_, cause)) = check(&game.no_knobs) {
        mistakes.add("/engine", format!("the engine needs tuning: {cause}"), "add a `[[tuning]]` row with `from = 0`");
    }
    mistakes.found
}

pub(super) fn validate(game: &Game) -> Vec<Finding> {
    let mut mistakes = Mistakes::new(&game.source);
    check_settings(game, &mut mistakes);
    let plan = &game.plan;
    if plan.packs.len() > MAX_PACKS || plan.packs.iter().map(|pack| u64::from(pack.levels)).sum::<u64>() > MAX_LEVELS {
        let message = format!("a game has at most {MAX_PACKS} packs and {MAX_LEVELS} levels");
        mistakes.add("/pack/0/levels", message, "make fewer, or split the game in two");
        return mistakes.found;
    }
    let mut stars_before = 0;
    for (index, pack) in plan.packs.iter().enumerate() {
        let at = format!("/pack/{index}");
        mistakes.check_id(&format!("{at}/id"), &pack.id, plan.packs[..index].iter().map(|pack| &pack.id));
        if pack.levels == 0 {
            mistakes.add(&format!("{at}/levels"), "the pack has no levels", "give it some, or take it out");
        }
        if let Some(gate) = pack.gate.filter(|&gate| gate > stars_before) {
            let message = format!("the gate is {gate}, but the packs before it hold only {stars_before} stars");
            mistakes.add_as(Rule::PackConfig, &format!("{at}/gate"), message, "lower the gate");
        }
        stars_before += 3 * pack.levels;
        check_table(game, &at, &pack.difficulty, pack.bands(), pack.levels, &mut mistakes);
    }
    if let Some(daily) = &plan.daily {
        let days = (daily.until - daily.from).get_days();
        if days < 0 {
            mistakes.add("/daily/until", format!("`until` is before `from` ({})", daily.from), "swap or correct them");
        } else if days >= MAX_DAYS || daily.from.year() < 1 {
            let message = format!("a calendar has at most {MAX_DAYS} days, from the year 1");
            mistakes.add("/daily/until", message, "shorten it");
        }
        check_table(game, "/daily", &daily.difficulty, daily.bands(), 7, &mut mistakes);
    }
    if let Some((from, _)) = game.tuning.first().filter(|_| mistakes.found.is_empty())
        && game.tuning.len() == plan.tuning.len()
        && let Some(slot) = game.slots().iter().find(|slot| slot.difficulty < *from)
    {
        let message = format!("no row covers difficulty {}, which {} has", slot.difficulty, slot.place);
        mistakes.add("/tuning/0/from", message, "start the first row at `from = 0`");
    }
    mistakes.found
}

fn check_settings(game: &Game, mistakes: &mut Mistakes) {
    let plan = &game.plan;
    if let Some(name) = game.engine_name() {
        let newest = game.engine.about().generator.unwrap_or(1);
        match plan.generator {
            None => mistakes.add("/engine", "the plan names no `generator`", format!("add `generator = {newest}`")),
            Some(version) if !(1..=newest).contains(&version) => {
                let message = format!("the engine `{name}` has no generator {version}; its newest is {newest}");
                mistakes.add("/generator", message, "correct it, or upgrade Levelwright");
            }
            Some(_) => {}
        }
    }
    let limits = [
        ("max_tries", plan.max_tries, 100_000),
        ("max_nodes", plan.max_nodes, u32::MAX),
        ("max_states", plan.max_states, 100_000_000),
        ("timeout", plan.timeout, 3600),
    ];
    for (key, value, most) in limits {
        if let Some(value) = value.filter(|value| !(1..=most).contains(value)) {
            mistakes.add(&format!("/{key}"), format!("`{key}` is {value}"), format!("give 1 to {most}"));
        }
    }
    for (index, allowed) in plan.allowed.iter().enumerate() {
        if !matches!(allowed.rule, Rule::DifficultyCurve | Rule::ParCurve | Rule::TrivialLevel | Rule::GateBlocks) {
            let fix = "only difficulty-curve, par-curve, trivial-level and gate-blocks can";
            mistakes.add(&format!("/allow/{index}/rule"), format!("`{}` cannot be switched off", allowed.rule), fix);
        }
    }
    let reasons = [
        ("allow", plan.allowed.iter().map(|it| &it.reason).collect::<Vec<_>>()),
        ("retire", plan.retired.iter().map(|it| &it.reason).collect()),
        ("waive", plan.waivers.iter().map(|it| &it.reason).collect()),
    ];
    for (table, reasons) in reasons {
        for (index, _) in reasons.iter().enumerate().filter(|(_, reason)| reason.trim().is_empty()) {
            mistakes.add(&format!("/{table}/{index}/reason"), "the reason is empty", "say why, for whoever reviews it");
        }
    }
}

/// Checks the curve and bands of a pack or of the calendar. Its lists must have `count` items.
fn check_table(game: &Game, table: &str, curve: &Curve, bands: Bands, count: u32, mistakes: &mut Mistakes) {
    let at = |key: &str| format!("{table}/{key}");
    let is_daily = table == "/daily";
    let each = if is_daily { "day of the week, from Monday" } else { "level" };
    let difficulties = if let Curve::Each(list) = curve { Some(&list[..]) } else { None };
    for (key, list) in [("difficulty", difficulties), ("par", bands.par)] {
        if let Some(list) = list.filter(|list| list.len() != count as usize) {
            let message = format!("`{key}` lists {} values, and {count} are needed", list.len());
            mistakes.add(&at(key), message, format!("give one for each {each}"));
        }
    }
    if curve.highest() >= ENDLESS.into() {
        mistakes.add(&at("difficulty"), format!("difficulty {} is out of range", curve.highest()), "give 0 to 99");
    }
    if is_daily && matches!(curve, Curve::Ramp(_)) {
        mistakes.add(&at("difficulty"), "dailies have no ramp", "give one number, or seven from Monday");
    }
    let pars =
        [("min_par", bands.min_par.is_some()), ("max_par", bands.max_par.is_some()), ("par", bands.par.is_some())];
    if let Some((key, _)) = pars.iter().find(|(_, is_set)| *is_set)
        && let Some(kind) = game.contract.star_rule.filter(|&kind| kind != StarKind::Par)
    {
        mistakes.add(&at(key), format!("`{key}` is set, but the contract's star rule is {kind}"), "remove it");
    }
    let rating = bands.rating.and_then(|band| band.min.zip(band.max)).map(|(min, max)| (min.into(), max.into()));
    for (key, ends) in [("max_par", bands.min_par.zip(bands.max_par)), ("rating", rating)] {
        if let Some((least, most)) = ends.filter(|(least, most)| least > most) {
            mistakes.add(&at(key), format!("the band from {least} to {most} is empty"), "swap or correct its ends");
        }
    }
}
