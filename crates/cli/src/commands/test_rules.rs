//! `test-rules`.

use std::time::Instant;

use anstyle::Style;
use clap::Args;
use levelwright_plan::{PromiseRow, RulesTest, Standing, TestedRules};
use serde_json::json;

use super::check::{Output, Scope};
use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{BOLD, Bars, GREEN, RED, counted, printable};

#[derive(Args)]
pub(crate) struct Options {
    /// The game's id [default: every game]
    #[arg(value_name = "GAME")]
    game: Option<String>,
    #[command(flatten)]
    output: Output,
    /// Boards to play: the plan's own, and new ones from `create`
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1000))]
    boards: u32,
    /// About how many positions to expand on each board
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    positions: u32,
    /// Another seed tests other boards and games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

#[expect(clippy::disallowed_methods, reason = "the speed is reported, and no finding depends on it")]
pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let games = options.game.as_ref().map_or(&context.global.games[..], std::slice::from_ref);
    let opened = context.open_games(Access::Read, games)?.readable()?;
    let (began, mut all) = (Instant::now(), Vec::new());
    for game in opened.project.games() {
        let bars = Bars::default();
        let test = RulesTest {
            boards: options.boards,
            positions: options.positions,
            seed: options.seed,
            clock: &|| began.elapsed(),
            progress: &|done, total| bars.set(game.id(), done, total),
        };
        all.push(opened.project.test_rules(game, test));
    }
    let mut scope = Scope::new(format!("Tested the rules of {} on samples", counted(all.len(), "game")));
    scope.notes = all.iter().flat_map(summary).collect();
    scope.fields.insert("games".to_owned(), json!(all));
    let findings: Vec<_> = all.into_iter().flat_map(|tested| tested.findings).collect();
    options.output.conclude(&findings, |findings| opened.render(findings), scope)
}

fn summary(tested: &TestedRules) -> Vec<String> {
    let (boards, positions) = (counted(tested.boards, "board"), counted(tested.positions, "position"));
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}: {boards}, {positions}", tested.game)];
    let mut rows: Vec<&PromiseRow> = tested.promises.iter().collect();
    rows.sort_by_key(|row| row.standing == Standing::NotTested);
    lines.extend(rows.into_iter().map(row));
    if let Some(speed) = tested.speed {
        let (rate, moves) = (speed.positions_per_second, speed.moves_per_position);
        lines.push(format!("Speed: {rate} positions a second in one job, with {moves:.1} moves each."));
    }
    for (index, advice) in tested.advice.iter().enumerate() {
        lines.push(format!("{}: {}", if index == 0 { "What would help most" } else { "Then" }, printable(advice)));
    }
    lines.push(String::new());
    lines
}

fn row(row: &PromiseRow) -> String {
    let (word, style, detail) = match row.standing {
        Standing::Kept => ("kept", GREEN, counted(row.tests, "test")),
        Standing::Doubtful => ("doubtful", BOLD, "see the warning".to_owned()),
        Standing::Broken => ("BROKEN", RED, "see the error".to_owned()),
        Standing::NotTested => ("not tested", Style::new(), row.why_not.unwrap_or_default().to_owned()),
    };
    format!("  {style}{word:<10}{style:#}  {} ({detail})", row.says)
}
