//! `generate`.

use levelwright_plan::Generated;

use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, note, say};

pub(super) fn run(context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Write)?.readable()?;
    let generated = write(&opened, context)?;
    summarise(&opened, &generated);
    Ok(())
}

/// Makes the project's games and writes what changed.
pub(super) fn write(opened: &Opened, context: &Context) -> Result<Generated, Failure> {
    let generated = context.with_clock(|clock| opened.project.generate(clock));
    let generated = generated.map_err(|failures| opened.refusal(&failures, "Nothing was written."))?;
    opened.apply(&generated.changes)?;
    if !generated.findings.is_empty() {
        note(opened.render(&generated.findings).trim_end());
    }
    if generated.findings.iter().any(|finding| finding.is_error()) {
        note("\nThe files were written, but `check` will fail until the errors above are mended.");
    }
    Ok(generated)
}

pub(super) fn summarise(opened: &Opened, generated: &Generated) {
    for (game, built) in opened.project.games().iter().zip(&generated.games) {
        let content = &built.content;
        let (levels, packs) = (counted(content.levels().count(), "level"), counted(content.packs.len(), "pack"));
        say(format_args!("{}: {levels} in {packs}, {}", game.id(), counted(content.days.len(), "daily")));
    }
    let is_content = |path: &&String| !path.ends_with(".snap.new");
    let written = generated.changes.writes.iter().map(|write| &write.path).filter(is_content).count();
    generated.changes.removals.iter().filter(is_content).for_each(|path| say(format_args!("Removed {path}")));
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
