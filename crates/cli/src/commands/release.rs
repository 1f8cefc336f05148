//! `release` and `unpin`.

use clap::Args;
use levelwright_plan::Place;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{printable, say};

#[derive(Args)]
pub(crate) struct Options {
    /// The release's name, such as 1.2
    #[arg(value_parser = filled)]
    name: String,
}

#[derive(Args)]
pub(crate) struct Unpin {
    /// The game's id
    #[arg(value_name = "GAME")]
    game: String,
    /// The level's number in the last release, or a date that has not begun
    #[arg(value_name = "LEVEL|DATE")]
    place: Place,
    /// Why; `diff` shows it to whoever reviews the change
    #[arg(long, value_parser = filled)]
    reason: String,
}

fn filled(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it is empty") } else { Ok(text.trim().to_owned()) }
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Write)?.readable()?;
    let changes = context.with_clock(|clock| opened.project.release(&options.name, clock));
    opened.apply(&changes.map_err(|findings| opened.refusal(&findings, "Nothing was released."))?)?;
    let games: Vec<_> = opened.project.games().iter().map(|game| game.id()).collect();
    say(format_args!("Released {} of {}. Commit contracts/released.json.", printable(&options.name), games.join(", ")));
    Ok(())
}

pub(crate) fn unpin(options: &Unpin, context: &Context) -> Result<(), Failure> {
    let opened = context.open_games(Access::Write, std::slice::from_ref(&options.game))?.readable()?;
    let (game, place) = (opened.only_game(), options.place);
    let (changes, id) =
        context.with_clock(|clock| opened.project.unpin(game, place, &options.reason, clock)).map_err(Failure::job)?;
    opened.apply(&changes)?;
    say(format_args!("Unpinned {} {place} ({id}). Retune or curate it, then run `generate` and `diff`.", game.id()));
    Ok(())
}
