//! Rules about a game as a whole: its endless run, its determinism, its calendar and its gates.

use levelwright_engine::{ENDLESS, EngineError, Fault, Search, counted, seed};

use crate::finding::BareFinding;
use crate::formats::contract::CONTRACT;
use crate::goldens::Pin;
use crate::{Clock, Content, Finding, PlannedGame, Rule};

const ENDLESS_SAMPLES: u32 = 3;
const FEWEST_DAYS_AHEAD: i32 = 90;

pub(super) fn endless(game: &PlannedGame) -> Option<Finding> {
    if !game.is_endless() {
        return None;
    }
    let seeds = (0..ENDLESS_SAMPLES).map(|sample| seed::pair(game.endless_seed(), sample));
    let fix = format!(
        "make difficulty {ENDLESS} unwinnable in the tuning or the game, or set `endless` to false in {CONTRACT}"
    );
    let mut unknown = None;
    for seed in seeds {
        let run = game.endless_board(seed).and_then(|board| game.engine.finish(&board, &[], game.settings.limits));
        let message = match run {
            Ok(Search::Unsolvable) => continue,
            Ok(Search::OutOfBudget) => {
                let message = "no win was found in the endless run, but the search ran out of budget";
                unknown = Some(Finding::new(
                    Rule::Unknown,
                    &game.source.path,
                    message,
                    "raise `max_nodes`, if the run is finite",
                ));
                continue;
            }
            Ok(Search::Solved(line)) => {
                format!("the endless run of seed {seed} can be won, in {}", counted(line.len(), "move"))
            }
            Err(error) => format!("the endless run cannot be made: {error}"),
        };
        return Some(Finding::new(Rule::EndlessMode, &game.source.path, message, fix));
    }
    unknown.map(Finding::warning)
}

/// Makes each golden's board again, after a restart of the engine.
pub(super) fn determinism(game: &PlannedGame, content: &Content) -> Vec<Finding> {
    let recipes = game.golden_recipes(content);
    let make_all = || {
        game.engine.restart();
        recipes.iter().map(|&(_, seed, difficulty)| game.create(seed, difficulty)).collect::<Vec<_>>()
    };
    let (firsts, seconds) = (make_all(), make_all());
    let mut findings = Vec::new();
    for ((&(pin, seed, _), first), second) in recipes.iter().zip(firsts).zip(seconds) {
        if first == second && !first.is_err_and(|error| error.fault == Fault::Nondeterministic) {
            continue;
        }
        let finding = BareFinding::from(EngineError::new(
            Fault::Nondeterministic,
            format!("seed {seed} gave two different boards"),
        ));
        findings.push(match pin {
            Pin::Endless => finding.of("the endless run").in_file(&game.source.path),
            Pin::At(place) => finding.of(place).in_file(&game.source.path).at(place),
        });
    }
    findings
}

pub(super) fn warnings(game: &PlannedGame, clock: Clock) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(until) = game.schedule.calendar.as_ref().map(|daily| daily.until) {
        let left = (until - clock.today).get_days();
        if left < FEWEST_DAYS_AHEAD {
            let message = match left {
                ..0 => format!("the calendar ended on {until}, so players now get repeats"),
                _ => format!("the calendar ends on {until}, in {}", counted(left as usize, "day")),
            };
            findings.push(
                game.source
                    .at("/daily/until", BareFinding::new(Rule::CalendarShort, message, "move `until` further out")),
            );
        }
    }
    let names_a_generator = game.settings.generator != 1 || game.source.value.get("generator").is_some();
    if names_a_generator && game.command().is_some() {
        let message = "`generator` has no effect with `command`, which is never told it";
        let fix = "remove it; to give your generator versions, pass one as a knob in `[[tuning]]`";
        findings.push(game.source.at("/generator", BareFinding::new(Rule::LevelsConfig, message, fix)));
    }
    let mut levels_before = 0;
    for (index, pack) in game.schedule.packs.iter().enumerate() {
        let gate = pack.gate;
        if gate > levels_before {
            let message = format!("`{}` needs {gate} stars, and one star a level earns only {levels_before}", pack.id);
            let fix = format!(
                "lower its `gate` to {levels_before}, as one that is left out is half the stars on offer; \
                 or `[[allow]]` gate-blocks in the plan, with a reason"
            );
            findings
                .push(game.source.at(&format!("/pack/{index}/gate"), BareFinding::new(Rule::GateBlocks, message, fix)));
        }
        levels_before += pack.levels;
    }
    findings.into_iter().map(Finding::warning).collect()
}
