//! `report`: one self-contained HTML page about every game.

mod audit;
mod boards;
mod bots;
mod chart;
mod curves;
mod page;
mod plot;
mod sections;
mod tuning;

use std::path::PathBuf;

use clap::Args;
use levelwright_plan::{Built, GameDiff, PlannedGame};
use maud::{Markup, html};

pub(crate) use self::audit::AuditPage;
use self::boards::Boards;
use self::page::page;
pub(crate) use self::page::refuse_another_file;
pub(crate) use self::tuning::write_tuning;
use crate::commands::tune::Study;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, say};
use crate::transaction::write_file;

#[derive(Args)]
pub(crate) struct Options {
    /// The page to write
    #[arg(long, value_name = "FILE", default_value = "report.html")]
    out: PathBuf,
    /// Runs of each bot on each level [default: up to 100, fewer for long or many levels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: Option<u32>,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    refuse_another_file(&options.out)?;
    let opened = context.open_cached(Access::Read)?.readable()?;
    let diffs = context.with_clock(|clock| opened.project.diff(clock));
    let diffs =
        diffs.map_err(|findings| opened.refusal(&findings, "The plan cannot be made, so there is no report."))?;
    let games = opened.project.games();
    let (mut boards, mut articles) = (Boards::default(), Vec::new());
    for (game, (built, diff)) in games.iter().zip(&diffs) {
        let names = opened.project.pack_names(game);
        let names = names.get("en").or(names.values().next()).cloned().unwrap_or_default();
        let study = tuning::of_playtests(&opened.folder.root, game, &built.content);
        let article = article(game, built, diff, &names, options.runs, study.as_ref(), &mut boards);
        articles.push(article.map_err(|error| Failure::job(format!("{}: {error}", game.id())))?);
    }
    let ids: Vec<&str> = games.iter().map(PlannedGame::id).collect();
    write_file(&options.out, page(&ids, &articles, &boards).into_string().as_bytes())?;
    say(format_args!("Wrote {}", options.out.display()));
    Ok(())
}

fn article(
    game: &PlannedGame,
    built: &Built,
    diff: &GameDiff,
    names: &[String],
    runs: Option<u32>,
    study: Option<&Study>,
    boards: &mut Boards,
) -> Result<Markup, levelwright_engine::EngineError> {
    let content = &built.content;
    let first_board = boards.add_all(game, content)?;
    let view = sections::View { content, names, first_board };
    let plans_bot = view.plans_bot();
    // The plan's own bot has said it already, unless these are asked for too.
    let other_bots =
        if plans_bot.is_none() || runs.is_some() { Some(bots::win_rates(game, content, runs)?) } else { None };
    let endless = if game.is_endless() { Some(game.describe_endless()?) } else { None };
    Ok(html! {
        article id=(game.id()) {
            header {
                h2 { (game.id()) }
                ul.facts {
                    li { (counted(content.levels().count(), "level")) " in " (counted(content.packs.len(), "pack")) }
                    li { (counted(content.days.len(), "daily")) }
                    li { @match game.last_release() { Some(name) => { "last released as " (name) } None => "not released yet" } }
                }
            }
            (sections::changes(game, diff, boards))
            div.cards {
                @if !content.packs.is_empty() {
                    (view.curves(game))
                    (view.stars())
                    (view.measures())
                    @if let Some(card) = plans_bot { (card) }
                    @if let Some(rates) = other_bots { (view.bots(rates.as_ref())) }
                    (view.gates())
                }
                (view.rejections(&built.tallies))
                @if let Some(endless) = endless { section.card { h3 { "Endless run" } pre { (endless) } } }
            }
            @if let Some(study) = study { (tuning::from_play(study, first_board)) }
            (view.levels())
            (view.calendar())
        }
    })
}
