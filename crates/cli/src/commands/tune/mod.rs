//! `tune`: what players did, what it says of each level, and what to change.

mod apply;
mod study;
mod summary;

use std::path::PathBuf;

use clap::Args;

pub(crate) use self::study::{Numbers, Study, usual_log};
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::report::{refuse_another_file, write_tuning};
use crate::terminal::{note, printable, say};

#[derive(Args)]
pub(crate) struct Options {
    /// The game's id
    #[arg(value_name = "GAME")]
    id: String,
    /// Attempts or totals, as CSV or TSV; - is standard input [default: playtests/GAME.csv]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the estimates and the advice as JSON
    #[arg(long)]
    json: bool,
    /// Write the advised changes into the plan, and generate
    #[arg(long)]
    apply: bool,
    /// Write a page with the estimates, and a plot for each piece of advice
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The release whose level numbers the files use [default: the last]
    #[arg(long, value_name = "NAME")]
    release: Option<String>,
    /// The files use today's level numbers, and not those of a release
    #[arg(long, conflicts_with = "release")]
    unreleased: bool,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    if let Some(target) = &options.report {
        refuse_another_file(target)?;
    }
    let access = if options.apply { Access::Write } else { Access::Read };
    let opened = context.open_games(access, std::slice::from_ref(&options.id))?.readable()?;
    let game = opened.only_game();
    let content = opened.project.committed(game);
    let content = content.map_err(|findings| opened.refusal(&findings, "There are no levels to tune."))?;
    let mut files = options.files.clone();
    if files.is_empty() {
        let missing = format!("there is no playtests/{}.csv; log attempts with `play`, or name a file", game.id());
        files.push(usual_log(&opened.folder.root, game).ok_or_else(|| Failure::input(missing))?);
    }
    let numbers = match &options.release {
        Some(name) => Numbers::OfRelease(name),
        None if options.unreleased => Numbers::Today,
        None => Numbers::AsShipped,
    };
    let study = Study::new(game, &content, &files, numbers)?;
    if options.apply
        && let Some(doubt) = &study.doubt
    {
        return Err(Failure::input(format!("{} Nothing was written.", printable(doubt))));
    }
    if let Some(target) = &options.report {
        write_tuning(target, game, &content, &study)?;
        note(format_args!("Wrote {}", target.display()));
    }
    if !options.json {
        say(printable(&summary::text(game.id(), &study)));
    }
    let mut is_applied = false;
    if options.apply && !study.review.retuning.is_empty() {
        apply::apply(&opened, &study, context)?;
        is_applied = true;
    } else if options.apply {
        note("\nThere is nothing to apply, so the plan is as it was.");
    } else if !options.json && !study.review.retuning.is_empty() {
        say("\nRun this again with --apply to write these changes into the plan.");
    }
    if options.json {
        say(summary::json(game.id(), &study, is_applied));
    }
    Ok(())
}
