//! `generate`.

use clap::Args;
use levelwright_plan::{Keeping, Update};

use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, note, say, what_learning_gained};

#[derive(Args)]
pub(crate) struct Options {
    /// Under `[search]`, keep no level that is not released, and search every one again
    #[arg(long)]
    fresh: bool,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Write)?.readable()?;
    let update = write(&opened, if options.fresh { Keeping::Released } else { Keeping::Committed }, context)?;
    summarise(&opened, &update);
    Ok(())
}

/// Makes the project's games and writes what changed.
pub(super) fn write(opened: &Opened, keeping: Keeping, context: &Context) -> Result<Update, Failure> {
    let update = context.with_clock(|clock| opened.project.generate(keeping, clock));
    let update = update.map_err(|findings| opened.refusal(&findings, "Nothing was written."))?;
    opened.apply(&update.changes)?;
    if !update.findings.is_empty() {
        note(opened.render(&update.findings).trim_end());
    }
    if update.findings.iter().any(|finding| finding.is_error()) {
        note("\nThe files were written, but `check` will fail until the errors above are mended.");
    }
    Ok(update)
}

pub(super) fn summarise(opened: &Opened, update: &Update) {
    for (game, built) in opened.project.games().iter().zip(&update.games) {
        let content = &built.content;
        let (levels, packs) = (counted(content.levels().count(), "level"), counted(content.packs.len(), "pack"));
        let kept =
            if built.kept.is_empty() { String::new() } else { format!(" ({} kept with no search)", built.kept.len()) };
        say(format_args!("{}: {levels} in {packs}, {}{kept}", game.id(), counted(content.days.len(), "daily")));
        if let Some(gained) = built.learned().and_then(what_learning_gained) {
            say(format_args!("{}: {gained}", game.id()));
        }
    }
    let is_content = |path: &&String| !path.ends_with(".snap.new");
    let written = update.changes.writes.iter().map(|write| &write.path).filter(is_content).count();
    for path in update.changes.removals.iter().filter(is_content) {
        say(format_args!("Removed {path}"));
    }
    say(if written == 0 {
        "Every file is up to date.".to_owned()
    } else {
        format!("Wrote {}.", counted(written, "file"))
    });
    let pending = opened.project.pending_goldens().len();
    if pending > 0 {
        say(format_args!("{} pending: see with `review`, take with `accept`.", counted(pending, "golden")));
    }
}
