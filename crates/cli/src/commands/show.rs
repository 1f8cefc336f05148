//! `show`.

use clap::Args;
use levelwright_engine::{EngineError, Fault};
use levelwright_plan::{Content, Level, Place, PlannedGame};
use serde::Serialize;
use serde_json::json;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{BOLD, counted, note, printable, say};

#[derive(Args)]
pub(crate) struct Options {
    /// The game's id
    #[arg(value_name = "GAME")]
    game: String,
    /// A level number, a date, a level id, `today` or `endless`
    #[arg(value_name = "LEVEL|DATE|today")]
    which: String,
    /// Also show the stored line, which spoils the level
    #[arg(long)]
    line: bool,
    /// Print the entry as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Shown<'a, E, W> {
    game: &'a str,
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    entry: E,
    #[serde(flatten)]
    proof: Option<W>,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let opened = context.open_games(Access::Read, std::slice::from_ref(&options.game))?.readable()?;
    let (game, which) = (opened.only_game(), options.which.to_lowercase());
    let failed = |error: EngineError| Failure::job(format!("{} {which}: {error}", game.id()));
    if which == "endless" {
        if !game.is_endless() {
            return Err(Failure::input(format!("{} has no endless run", game.id())));
        }
        let seed = game.endless_seed();
        let board = game.endless_board(seed).map_err(failed)?;
        let json = json!({"game": game.id(), "seed": seed, "difficulty": levelwright_engine::ENDLESS, "board": board});
        say(if options.json { json.to_string() } else { printable(&game.describe_endless().map_err(failed)?) });
        return Ok(());
    }
    let content =
        opened.project.committed(game).map_err(|findings| opened.refusal(&findings, "There is nothing to show."))?;
    let (place, level) = find(game, &content, &which, context)?;
    let proof = if options.line { level.proof.as_ref() } else { None };
    if options.line && proof.is_none() {
        return Err(Failure::job(format!("{place} has no stored proof; run `generate`")));
    }
    if let Some(proof) = proof
        && let Some(how) = how_line_fails(game, level, &proof.line).map_err(failed)?
    {
        note(printable(&format!("warning: under today's rules the stored line {how}")));
    }
    if options.json {
        say(json!(Shown { game: game.id(), place, entry: &level.entry, proof }));
        return Ok(());
    }
    let repeat = if place == level.place {
        String::new()
    } else {
        format!(" (past the calendar's end, so {} again)", level.place)
    };
    say(format_args!(
        "{BOLD}{} {place}{BOLD:#}{repeat}\n{}",
        game.id(),
        printable(&game.describe(&level.entry).map_err(failed)?)
    ));
    if let Some(proof) = proof {
        let gap = if proof.line.iter().any(|mv| mv.contains(' ')) { "; " } else { " " };
        say(format_args!("line ({}): {}", counted(proof.line.len(), "move"), printable(&proof.line.join(gap))));
        say(format_args!("claims {}", json!(proof.claims)));
        if !proof.facts.measures.is_empty() {
            say(format_args!("measures {}", printable(&json!(proof.facts.measures).to_string())));
        }
        if let Some(bot) = proof.facts.bot {
            say(bot);
        }
    }
    Ok(())
}

/// Why a stored line does not earn three stars, as after a change of rules that was waived.
fn how_line_fails(game: &PlannedGame, level: &Level, line: &[String]) -> Result<Option<String>, EngineError> {
    match game.engine().replay(&level.entry.board, line) {
        Ok(replay) if replay.stars(&level.entry.stars) == 3 => Ok(None),
        Ok(replay) => Ok(Some(format!("{}, so it proves nothing", replay.explain(line)))),
        Err(error) if error.fault == Fault::Input => Ok(Some(format!("cannot start: {error}"))),
        Err(error) => Err(error),
    }
}

fn find<'a>(
    game: &PlannedGame,
    content: &'a Content,
    which: &str,
    context: &Context,
) -> Result<(Place, &'a Level), Failure> {
    if let Some(level) = content.all().find(|level| level.entry.id == which) {
        return Ok((level.place, level));
    }
    if which.len() == 16 && which.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(Failure::input(format!("{} has no level {which} today; `diff` shows what was retired", game.id())));
    }
    let today = || Place::Date(context.today(game.rollover().unwrap_or_default()));
    let place = if which == "today" { today() } else { which.parse().map_err(Failure::input)? };
    let (level, has) = match place {
        Place::Level(_) => (content.get(place), format!("it has {}", counted(content.levels().count(), "level"))),
        Place::Date(date) => {
            let start = content.days.first().map(|first| format!("its calendar starts with {}", first.place));
            (content.served_on(date), start.unwrap_or_else(|| "it has no calendar".to_owned()))
        }
    };
    Ok((place, level.ok_or_else(|| Failure::input(format!("{} has no {place}: {has}", game.id())))?))
}
