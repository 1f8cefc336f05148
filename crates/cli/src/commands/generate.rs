//! `generate`.

use clap::Args;
use levelwright_plan::{Keeping, Shard, Update};

use crate::cache::CACHE;
use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, note, say, what_learning_gained};

#[derive(Args)]
pub(crate) struct Options {
    /// Under `[search]`, keep no level that is not released, and search every one again
    #[arg(long)]
    fresh: bool,
    /// Do only share K of N of the searching, and write only the cache
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let keeping = if options.fresh { Keeping::Released } else { Keeping::Committed };
    if let Some(shard) = options.shard {
        return search_share(shard, keeping, context);
    }
    let opened = context.open_cached(Access::Write)?.readable()?;
    let update = write(&opened, keeping, context)?;
    summarise(&opened, &update);
    Ok(())
}

fn search_share(shard: Shard, keeping: Keeping, context: &Context) -> Result<(), Failure> {
    // Only the cache is written, so shards in one folder need not wait for each other.
    let opened = context.open_cached(Access::Read)?.readable()?;
    let Some(cache) = &opened.cache else {
        return Err(Failure::input("--shard writes only the cache, which --no-cache turns off; leave one of them out"));
    };
    let counts = context.with_clock(|clock| opened.project.search_share(shard, keeping, clock));
    let counts = counts.map_err(|findings| opened.refusal(&findings, "The shard did not finish."))?;
    cache.require_all_kept()?;
    for (game, count) in opened.project.games().iter().zip(&counts) {
        let id = game.id();
        match count {
            Some(count) => say(format_args!("{id}: shard {shard} has {}", counted(*count, "slot"))),
            None => note(format_args!("{id}: skipped, as a `command` is cached only with `[search]` or `rules_files`")),
        }
    }
    if counts.iter().all(Option::is_none) {
        return Err(Failure::job("no game is cached, so there is nothing to share out; add `rules_files` to a plan"));
    }
    say(format_args!("Copy every shard's files in {CACHE} to one machine, and run `generate` there."));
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
