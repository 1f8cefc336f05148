//! `report`: one self-contained HTML page about every game.

mod boards;
mod bots;
mod chart;
mod sections;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use levelwright_plan::{Built, GameDiff, PlannedGame};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::boards::Boards;
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, say};
use crate::transaction::write_file;

const TITLE: &str = "Levelwright report";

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
    if is_another_file(&options.out) {
        let out = options.out.display();
        return Err(Failure::input(format!("{out} is not a report, so it is left alone; name another file")));
    }
    let opened = context.open(Access::Read)?.readable()?;
    let diffs = context.with_clock(|clock| opened.project.diff(clock));
    let diffs =
        diffs.map_err(|findings| opened.refusal(&findings, "The plan cannot be made, so there is no report."))?;
    let games = opened.project.games();
    let (mut boards, mut articles) = (Boards::default(), Vec::new());
    for (game, (built, diff)) in games.iter().zip(&diffs) {
        let names = opened.project.pack_names(game);
        let names = names.get("en").or(names.values().next()).cloned().unwrap_or_default();
        let article = article(game, built, diff, &names, options.runs, &mut boards);
        articles.push(article.map_err(|error| Failure::job(format!("{}: {error}", game.id())))?);
    }
    write_file(&options.out, page(games, &articles, &boards).into_string().as_bytes())?;
    say(format_args!("Wrote {}", options.out.display()));
    Ok(())
}

/// Whether there is a file at `path` with something other than an earlier report in it.
fn is_another_file(path: &Path) -> bool {
    let head = || {
        let mut head = Vec::new();
        File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head)).map(|_| head).unwrap_or_default()
    };
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
        && !String::from_utf8_lossy(&head()).contains(&format!("<title>{TITLE}</title>"))
}

fn article(
    game: &PlannedGame,
    built: &Built,
    diff: &GameDiff,
    names: &[String],
    runs: Option<u32>,
    boards: &mut Boards,
) -> Result<Markup, levelwright_engine::EngineError> {
    let content = &built.content;
    let first_board = boards.add_all(game, content)?;
    let rates = bots::win_rates(game, content, runs)?;
    let view = sections::View { content, names, first_board };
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
                    (view.curves())
                    (view.bots(rates.as_ref()))
                    (view.gates())
                }
                (view.rejections(&built.tallies))
                @if let Some(endless) = endless { section.card { h3 { "Endless run" } pre { (endless) } } }
            }
            (view.levels())
            (view.calendar())
        }
    })
}

fn page(games: &[PlannedGame], articles: &[Markup], boards: &Boards) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                nav {
                    h1 { (TITLE) }
                    @for game in games { a href={ "#" (game.id()) } { (game.id()) } }
                }
                main { @for article in articles { (article) } }
                dialog #viewer aria-labelledby="viewer-title" {
                    form method="dialog" { h3 #viewer-title {} button { "Close" } }
                    p #viewer-facts .quiet {}
                    div #viewer-board {}
                    div.stepper {
                        button #viewer-back aria-label="Step back" { "‹" }
                        input #viewer-step type="range" min="0" aria-label="Moves played" autofocus;
                        button #viewer-on aria-label="Step on" { "›" }
                    }
                    p #viewer-move aria-live="polite" {}
                    ol #viewer-line {}
                }
                script #boards type="application/json" { (PreEscaped(boards.to_script_text())) }
                script type="module" { (PreEscaped(include_str!("report.js"))) }
            }
        }
    }
}
