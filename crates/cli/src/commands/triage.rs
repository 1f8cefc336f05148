//! `triage`.

use clap::Args;
use levelwright_engine::ShareCode;
use levelwright_plan::Diagnosis;
use serde_json::json;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{BOLD, counted, printable, say};

#[derive(Args)]
pub(crate) struct Options {
    /// The player's share code, which starts with lw1.
    code: String,
    /// Print the diagnosis as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let ShareCode { game, level, moves, .. } = options.code.parse().map_err(Failure::input)?;
    let opened = context.open_games(Access::Read, std::slice::from_ref(&game))?.readable()?;
    let triage = opened.project.triage(opened.only_game(), &level, &moves).ok_or_else(|| {
        Failure::job(format!("{game} has no level {level}, now or in any release; find out which build the player has"))
    })?;
    let triage = triage.map_err(|error| Failure::job(format!("{game} {level}: {error}")))?;
    if options.json {
        let mut report = json!(triage);
        (report["game"], report["id"], report["moves"]) = (game.into(), level.into(), moves.into());
        say(report);
        return Ok(());
    }
    let place = triage.place.map_or("a level that is no longer in the game".to_owned(), |place| place.to_string());
    let verdict = match &triage.diagnosis {
        Diagnosis::Won { at } => format!("The game was won by move {at}."),
        Diagnosis::Winnable => "The level can still be won from here:".to_owned(),
        Diagnosis::Lost { at, r#move } => format!("The level was lost with move {at} ({move}). Before it:"),
        Diagnosis::LostBy { at } => {
            format!("The level was lost by move {at}; the search could not tell whether sooner.")
        }
        Diagnosis::Illegal { at, r#move, reason } => format!("Move {at} ({move}) breaks a rule: {reason}. Before it:"),
        Diagnosis::Unsolvable => "The level cannot be won at all: the player is right.".to_owned(),
        Diagnosis::Unknown => {
            "Unknown: every move is legal, and the search could not tell whether a win remains.".to_owned()
        }
    };
    say(format_args!("{BOLD}{game} {place}{BOLD:#} ({level}), {} played", counted(moves.len(), "move")));
    say(printable(&format!("{verdict}\n{}", triage.position)));
    if let Some(line) = &triage.line {
        say(format_args!("A win from there: {}", printable(&line.join(" "))));
    }
    Ok(())
}
