//! `diff`: the changes since the last release, as a review for a person.

use std::fmt::Write;

use clap::Args;
use levelwright_plan::{Change, ChangeKind, GameDiff, PlannedGame};
use serde_json::json;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{BOLD, counted, printable, say};

/// Under each heading. `--json` has them all.
const MOST_LISTED: usize = 20;
const MOST_DRAWN: usize = 3;

#[derive(Args)]
pub(crate) struct Options {
    /// Print every change as JSON
    #[arg(long)]
    json: bool,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let opened = context.open_cached(Access::Read)?.readable()?;
    let diffs = context.with_clock(|clock| opened.project.diff(clock));
    let diffs = diffs
        .map_err(|findings| opened.refusal(&findings, "The plan cannot be made, so there is nothing to compare."))?;
    if options.json {
        say(json!({"games": diffs.iter().map(|(_, diff)| diff).collect::<Vec<_>>()}));
        return Ok(());
    }
    let style = if options.markdown { Style::Markdown } else { Style::Terminal };
    let reviews: Vec<_> =
        opened.project.games().iter().zip(&diffs).map(|(game, (_, diff))| review(game, diff, style)).collect();
    say(reviews.join("\n").trim_end());
    Ok(())
}

/// A heading, and what it means for players.
pub(crate) fn heading(kind: ChangeKind) -> (&'static str, &'static str) {
    match kind {
        ChangeKind::Unsolvable => ("Now unsolvable", "Players who reach these are stuck."),
        ChangeKind::LineBroken => ("Old line broken", "These can still be won, but not the way they were."),
        ChangeKind::RulesChanged => {
            ("Changed by the rules", "The board is the same, but what it claims no longer holds.")
        }
        ChangeKind::StarsTightened => ("Stars tightened", "Earned stars stay; new ones are harder to get."),
        ChangeKind::GateRaised => ("Gates raised", "A pack that is open stays open; others need more stars."),
        ChangeKind::DailyChanged => ("Dailies changed", "Players who do not update get the old board on these dates."),
        ChangeKind::Replaced => ("Replaced", "These start unplayed. The old levels' stars still count towards gates."),
        ChangeKind::Retired => ("Retired", "Their stars still count towards gates."),
        ChangeKind::Edited => ("Edited", "Stars stay with them."),
        ChangeKind::Moved => ("Moved", "Stars move with them."),
        ChangeKind::StarsEased => ("Stars eased", "Earned stars stay as they are."),
        ChangeKind::GateLowered => ("Gates lowered", "These open sooner."),
        ChangeKind::BetterLine => {
            ("Better line found", "Par was only the best known. Players lose nothing if it stays.")
        }
        ChangeKind::Added => ("Added", "What was open after them stays open."),
        ChangeKind::Calendar => ("Calendar", "No date that has begun changes."),
        ChangeKind::Waiver => ("New waivers", "These findings ship as they are."),
        ChangeKind::Golden => ("Goldens", "Players see these only through the changes above."),
    }
}

#[derive(Clone, Copy)]
enum Style {
    Terminal,
    Markdown,
}

fn review(game: &PlannedGame, diff: &GameDiff, style: Style) -> String {
    let title = match (&diff.since, diff.changes.len()) {
        (None, _) => format!("{}: not released yet, so everything is new", diff.game),
        (Some(since), 0) => format!("{}: no change since {since}", diff.game),
        (Some(since), count) => format!("{}: {} since {since}", diff.game, counted(count, "change")),
    };
    let mut text = style.title(&title);
    for group in diff.changes.chunk_by(|a, b| a.kind == b.kind) {
        text += &style.heading(heading(group[0].kind), group.len());
        for (index, change) in group.iter().take(MOST_LISTED).enumerate() {
            text += &style.item(&change.message);
            if index < MOST_DRAWN
                && let Some(picture) = side_by_side(game, change)
            {
                text += &style.picture(&picture);
            }
        }
        if group.len() > MOST_LISTED {
            text += &style.item(&format!("and {} more", group.len() - MOST_LISTED));
        }
    }
    text
}

/// The old and the new board, where they differ.
fn side_by_side(game: &PlannedGame, change: &Change) -> Option<String> {
    let (before, after) = (change.before.as_ref()?, change.after.as_ref()?);
    if before.board == after.board {
        return None;
    }
    let draw = |label: &str, board| Some(format!("{label}\n{}", printable(&game.engine().describe(board, &[]).ok()?)));
    let (before, after) = (draw("before", &before.board)?, draw("after", &after.board)?);
    let width = before.lines().map(|line| line.chars().count()).max()?;
    let (mut left, mut right, mut text) = (before.lines(), after.lines(), String::new());
    for _ in 0..before.lines().count().max(after.lines().count()) {
        let row = format!("{:width$}    {}", left.next().unwrap_or_default(), right.next().unwrap_or_default());
        let _ = writeln!(text, "{}", row.trim_end());
    }
    Some(text)
}

impl Style {
    fn title(self, title: &str) -> String {
        match self {
            Self::Terminal => format!("{BOLD}{}{BOLD:#}\n", printable(title)),
            Self::Markdown => format!("## {}\n", escaped(title)),
        }
    }

    fn heading(self, (name, meaning): (&str, &str), count: usize) -> String {
        match self {
            Self::Terminal => format!("\n{BOLD}{name} ({count}){BOLD:#}. {meaning}\n"),
            Self::Markdown => format!("\n### {name} ({count})\n\n{meaning}\n\n"),
        }
    }

    fn item(self, message: &str) -> String {
        match self {
            Self::Terminal => format!("  - {}\n", printable(message)),
            Self::Markdown => format!("- {}\n", escaped(message)),
        }
    }

    /// Indented, which in Markdown is a code block that no content can close.
    fn picture(self, picture: &str) -> String {
        format!("\n{}\n", picture.lines().map(|line| format!("      {line}\n")).collect::<String>())
    }
}

/// Users' text as literal Markdown on one line.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '!' | '@' | '$' => format!("\\{c}"),
        '\n' => " ".to_owned(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}
