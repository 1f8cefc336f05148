//! The frame that every report shares: styles, script and the viewer of boards.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::boards::Boards;
use crate::failure::Failure;

const TITLE: &str = "Levelwright report";

pub(crate) fn refuse_another_file(path: &Path) -> Result<(), Failure> {
    if is_another_file(path) {
        return Err(Failure::input(format!(
            "{} is not a report, so it is left alone; name another file",
            path.display()
        )));
    }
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

/// `links` are the ids of articles, for the bar at the top.
pub(super) fn page(links: &[&str], articles: &[Markup], boards: &Boards) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("report.css"))) (PreEscaped(include_str!("boards.css"))) }
            }
            body {
                nav {
                    h1 { (TITLE) }
                    @for id in links { a href={ "#" (id) } { (id) } }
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
