//! What players did: each level's estimates, and each piece of advice with its plot.

use std::path::Path;

use levelwright_plan::{Content, Place, PlannedGame};
use levelwright_tune::{Advice, Bar, Estimate, Plot, clock_time};
use maud::{Markup, html};

use super::boards::Boards;
use super::page::page;
use super::plot::plot;
use crate::commands::tune::{Numbers, Study, usual_log};
use crate::failure::Failure;
use crate::terminal::{counted, note};
use crate::transaction::write_file;

/// More bars than this would be thinner than a line, so the overview shows the levels that were played most.
const MOST_BARS: usize = 150;
const MOST_BOARDS_LINKED: usize = 12;

/// The page of `tune --report`.
pub(crate) fn write_tuning(target: &Path, game: &PlannedGame, content: &Content, study: &Study) -> Result<(), Failure> {
    let mut boards = Boards::default();
    let first_board = boards.add_all(game, content).map_err(|error| Failure::job(format!("{}: {error}", game.id())))?;
    let article = html! { article id=(game.id()) { header { h2 { (game.id()) } } (from_play(study, first_board)) } };
    write_file(target, page(&[], &[article], &boards).into_string().as_bytes())
}

/// What the log of `play` says, if there is one. A log that cannot be read does not keep the rest from being reported.
pub(super) fn of_playtests(root: &Path, game: &PlannedGame, content: &Content) -> Option<Study> {
    let study = Study::new(game, content, &[usual_log(root, game)?], Numbers::AsShipped);
    study.inspect_err(|failure| note(format_args!("{failure}The report leaves that file out."))).ok()
}

/// `first_board` is the index of level 1 among the page's boards.
pub(super) fn from_play(study: &Study, first_board: usize) -> Markup {
    let advice = &study.review.advice;
    html! {
        section.card {
            h3 { "What players did" }
            p {
                (counted(study.attempts(), "attempt"))
                @if study.players > 0 { " by " (counted(study.players, "player")) }
                ". "
                @if advice.is_empty() { (study.all_clear()) } @else { "The advice below is about the levels in red, and " code { "tune --apply" } " takes it." }
            }
            @for note in &study.notes { p.quiet { (note) } }
        }
        @if study.attempts() > 0 {
            div.cards {
                @for overview in overviews(study) { section.card { h3 { (overview.title) } (plot(&overview)) } }
                @for advice in advice { (advice_card(advice, first_board)) }
            }
            (table(study, first_board))
        }
    }
}

fn overviews(study: &Study) -> Vec<Plot> {
    let mut rows: Vec<(Place, &Estimate)> = study.rows().map(|(place, _, estimate)| (place, estimate)).collect();
    rows.sort_by_key(|(_, estimate)| std::cmp::Reverse(estimate.players));
    rows.truncate(MOST_BARS);
    rows.sort_by_key(|(place, _)| *place);
    let (mut times, mut win_rates) = (Vec::new(), Vec::new());
    for (place, estimate) in rows {
        let (label, is_marked) = match place {
            Place::Level(number) => {
                (number.to_string(), study.review.advice.iter().any(|it| it.levels.contains(&number)))
            }
            Place::Date(date) => (date.strftime("%m-%d").to_string(), false),
        };
        let bar = |value, interval| Bar { label: label.clone(), value, interval, is_marked };
        times.extend(estimate.time.map(|time| bar(time.seconds, Some((time.low, time.high)))));
        win_rates.extend(estimate.win_rate.map(|rate| bar(100.0 * rate, None)));
    }
    let plots = [("Seconds to win, with 80% intervals", times), ("Per cent of attempts won", win_rates)];
    plots
        .into_iter()
        .filter(|(_, bars)| !bars.is_empty())
        .map(|(title, bars)| Plot { title, bars, line: None })
        .collect()
}

fn advice_card(advice: &Advice, first_board: usize) -> Markup {
    html! {
        section.card.changes {
            h3.advice { (advice.message.replace('`', "")) }
            p { (advice.evidence) }
            p { b { @if advice.applies { "Fix: " } @else { "Fix by hand: " } } (advice.fix.replace('`', "")) "." }
            p.quiet.follows { (advice.plot.title) }
            (plot(&advice.plot))
            p { @for &number in advice.levels.iter().take(MOST_BOARDS_LINKED) {
                button.link data-board=(first_board + number as usize - 1) { "Level " (number) } " "
            } }
        }
    }
}

fn table(study: &Study, first_board: usize) -> Markup {
    html! {
        details.card {
            summary { h3 { "Every level's estimates" } }
            div.scrolls tabindex="0" { table {
                tr { th { "Level" } th { "Players" } th { "Attempts" } th { "Win rate" } th { "Time" } th { "80% interval" } }
                @for (index, (place, _, estimate)) in study.rows().enumerate() {
                    tr {
                        th { button.link data-board=(first_board + index) { (place) } }
                        td { (estimate.players) @if !estimate.is_judged() { span.doubtful { " too few" } } }
                        td { (estimate.attempts) }
                        td { @if let Some(rate) = estimate.win_rate { (format!("{:.0}%", 100.0 * rate)) } }
                        td { @if let Some(time) = estimate.time { (clock_time(time.seconds)) } }
                        td { @if let Some(time) = estimate.time { (clock_time(time.low)) " to " (clock_time(time.high)) } }
                    }
                }
            } }
        }
    }
}
