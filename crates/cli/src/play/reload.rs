//! Makes a game's levels again, in memory, when its plan or rules are saved.

use std::sync::Arc;
use std::time::Duration;

use levelwright_plan::{Content, Keeping};

use super::edition::{Edition, Plan};
use super::inputs::Stamps;
use super::served::Served;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::{Access, Folder};
use crate::terminal::{self, note};

const INTERVAL: Duration = Duration::from_millis(300);

/// Returns only once `goes_on` fails.
pub(super) fn follow(games: &[Served], context: &Context, goes_on: impl Fn() -> bool) {
    let stamps_of = |game: &Served| Stamps::take(&game.root, game.edition().plan.game());
    let mut seen: Vec<Stamps> = games.iter().map(stamps_of).collect();
    for (game, stamps) in games.iter().zip(&seen) {
        if game.status().is_making || stamps.outdate_the_levels() {
            report(game, || remake(game, context));
        }
    }
    while goes_on() {
        std::thread::sleep(INTERVAL);
        for (game, seen) in games.iter().zip(&mut seen) {
            let stamps = stamps_of(game);
            if stamps != *seen {
                *seen = stamps;
                report(game, || reload(game, context));
            }
        }
    }
}

/// Tells the page and the terminal how a job goes. After a failure, the page goes on with what it had.
fn report(game: &Served, job: impl FnOnce() -> Result<(), Failure>) {
    game.change_status(|status| status.is_making = true);
    let failure = job().err();
    if let Some(failure) = &failure {
        failure.print();
    }
    game.change_status(|status| {
        status.is_making = false;
        status.problem = failure.map(|failure| failure.to_string());
    });
}

/// New rules are played at once, on the old levels, since making the new ones can take long.
fn reload(game: &Served, context: &Context) -> Result<(), Failure> {
    game.publish(Edition { plan: Plan::read(&game.id, context)?, ..game.edition() });
    remake(game, context)?;
    note(format_args!("{}: reloaded", game.id));
    Ok(())
}

fn remake(game: &Served, context: &Context) -> Result<(), Failure> {
    let (edition, folder) = (game.edition(), Folder { root: game.root.clone() });
    let _lock = folder.lock(Access::Read)?;
    let update = context.with_clock(|clock| edition.plan.project.generate(Keeping::Committed, clock));
    let mut update = update.map_err(|findings| {
        let findings = terminal::findings(&findings, |path| folder.text(path));
        Failure::rendered(1, format!("{findings}The page keeps the levels that it had.\n"))
    })?;
    let content = update.games.swap_remove(0).content;
    let is_unwritten = !edition.plan.committed().is_some_and(|committed| are_alike(&committed, &content));
    if is_unwritten {
        note(format_args!(
            "{}: these levels are in memory only; run `generate` to keep them, and before `tune`",
            game.id
        ));
    }
    game.change_status(|status| status.is_unwritten = is_unwritten);
    if !are_alike(&edition.content, &content) {
        game.publish(Edition { content: Arc::new(content), ..edition });
    }
    Ok(())
}

fn are_alike(one: &Content, other: &Content) -> bool {
    let [ones, others] = [one, other].map(|content| content.all().map(|level| (&level.entry, &level.proof)));
    one.outline() == other.outline() && ones.eq(others)
}
