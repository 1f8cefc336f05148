//! The commands that add to the lock: `release`, `unpin`, `withdraw` and `rerate`.

use clap::Args;
use levelwright_plan::Place;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, printable, say};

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

#[derive(Args)]
pub(crate) struct Withdraw {
    /// The release's name
    name: String,
    /// Why; the lock keeps it
    #[arg(long, value_parser = filled)]
    reason: String,
}

#[derive(Args)]
pub(crate) struct Rerate {
    /// The game's id
    #[arg(value_name = "GAME")]
    game: String,
    /// Only these levels and dates [default: all whose stars are now wrong]
    #[arg(value_name = "LEVEL|DATE")]
    places: Vec<Place>,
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

pub(crate) fn withdraw(options: &Withdraw, context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Write)?.readable()?;
    let name = options.name.trim();
    let (changes, games) =
        context.with_clock(|clock| opened.project.withdraw(name, &options.reason, clock)).map_err(Failure::job)?;
    opened.apply(&changes)?;
    let (name, games) = (printable(name), games.join(", "));
    say(format_args!("Withdrew {name} of {games}. Run `generate` and `diff`, and commit contracts/released.json."));
    Ok(())
}

pub(crate) fn rerate(options: &Rerate, context: &Context) -> Result<(), Failure> {
    let opened = context.open_games(Access::Write, std::slice::from_ref(&options.game))?.readable()?;
    let game = opened.only_game();
    let rerating = context.with_clock(|clock| opened.project.rerate(game, &options.places, &options.reason, clock));
    let rerating = rerating.map_err(|findings| opened.refusal(&findings, "Nothing was rated again."))?;
    opened.apply(&rerating.changes)?;
    if !rerating.begun.is_empty() {
        say(format_args!(
            "Excused {} that had begun, whose stars cannot change.",
            counted(rerating.begun.len(), "date")
        ));
    }
    if let Some(first) = rerating.left.first() {
        let count = counted(rerating.left.len(), "level");
        say(format_args!("Left {count} that today's rules give no stars, such as {first}; `check` says what to do."));
    }
    if rerating.changes.writes.is_empty() {
        say(format_args!("{} has no stars to take.", game.id()));
        if game.command().is_some() {
            say(format_args!(
                "If its rules changed in a file that `command` does not name, list that in `rules_files`."
            ));
        }
    } else {
        let count = counted(rerating.taken.len(), "level");
        say(format_args!("Took today's stars for {count} of {}. Run `generate` and `diff`.", game.id()));
    }
    Ok(())
}
