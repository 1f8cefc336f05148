//! `review` and `accept`, and the goldens that a test asserts.

use levelwright_plan::Pending;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::snapshot::Snapshot;
use crate::terminal::{self, BOLD, counted, say};

const NONE_PENDING: &str = "No golden is pending.";

pub(crate) fn review(context: &Context) -> Result<(), Failure> {
    let pending = context.open(Access::Read)?.readable()?.project.pending_goldens();
    for golden in &pending {
        let Pending { path, accepted, proposed, .. } = golden;
        let diff = terminal::diff(accepted.as_deref().unwrap_or_default(), proposed.as_deref().unwrap_or_default());
        say(format_args!("{BOLD}{path}{BOLD:#} ({})\n{diff}\n", status(golden)));
    }
    match pending.len() {
        0 => say(NONE_PENDING),
        count => say(format_args!("{} pending: take with `accept`.", counted(count, "golden"))),
    }
    Ok(())
}

pub(crate) fn accept(context: &Context) -> Result<(), Failure> {
    let opened = context.open(Access::Write)?.readable()?;
    let pending = opened.project.pending_goldens();
    opened.apply(&opened.project.accept_goldens())?;
    for golden in &pending {
        say(format_args!("Accepted {} ({})", golden.path, status(golden)));
    }
    if pending.is_empty() {
        say(NONE_PENDING);
    }
    Ok(())
}

fn status(golden: &Pending) -> &'static str {
    match (&golden.accepted, &golden.proposed) {
        (None, _) => "new",
        (_, None) => "no longer wanted",
        (Some(_), Some(_)) => "changed",
    }
}

pub(crate) fn snapshots(context: &Context) -> Result<Vec<Snapshot>, Failure> {
    let opened = context.open(Access::Read)?.readable()?;
    let mut snapshots = Vec::new();
    for game in opened.project.games() {
        let refuse = |findings: &[_]| opened.refusal(findings, "The goldens cannot be made.");
        let content = opened.project.committed(game).map_err(|findings| refuse(&findings))?;
        for golden in game.remade_goldens(content).map_err(|finding| refuse(&[*finding]))? {
            snapshots.push(Snapshot { game: game.id().to_owned(), name: golden.name, text: golden.text });
        }
    }
    Ok(snapshots)
}
