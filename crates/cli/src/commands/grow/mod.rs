//! `grow`.

mod out_file;
mod summary;

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use indicatif::HumanCount;
use levelwright_plan::{
    Band, GrownLevel, Growth, GrowthBudget, GrowthEffort, GrowthError, LevelChoices, LevelReader, PlannedGame,
};
use serde_json::Value;

use self::out_file::OutFile;
use super::audit::{read_text, unreadable};
use crate::context::{Context, Opened};
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{Bars, printable};

/// With no `--max-nodes`, growing gives up after so many positions that gave no level. Each is some minutes of work.
const PATIENCE_WITH_A_COMMAND: u64 = 10_000_000;
const PATIENCE_WITH_RUST: u64 = 200_000_000;

#[derive(Args)]
pub(crate) struct Options {
    /// The game's id
    #[arg(value_name = "GAME")]
    game: String,
    /// How many distinct levels to find
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The least par
    #[arg(long, value_name = "P", value_parser = value_parser!(u32).range(1..))]
    min_par: u32,
    /// The greatest par
    #[arg(long, value_name = "P", value_parser = value_parser!(u32).range(1..))]
    max_par: Option<u32>,
    /// A band on a measure, such as pushes=8.., traps=10..40 or lines=1; it may be repeated
    #[arg(long, value_name = "NAME=BAND", value_parser = named_band)]
    measure: Vec<(String, Band)>,
    /// Chooses the plan's tuning row
    #[arg(long, value_name = "D", default_value_t = 99, value_parser = value_parser!(u8).range(0..=99))]
    difficulty: u8,
    /// Another seed gives other levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u32,
    /// Positions to expand in all [default: until 10000000 give no new level, or 200000000 for a game in Rust]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_nodes: Option<u64>,
    /// Climb from the levels of this file, in place of boards from `create`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The JSON Lines file to write, a level at a time; - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Add to the levels in that file, and repeat none of them
    #[arg(long)]
    append: bool,
}

fn named_band(text: &str) -> Result<(String, Band), String> {
    const SHAPE: &str = "write a name and whole numbers, as in pushes=8.., pushes=..12, pushes=8..12 or pushes=8";
    let (name, range) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or(SHAPE)?;
    let end = |text: &str| match text.trim() {
        "" => Ok(None),
        number => number.parse::<i64>().map(Some).map_err(|_| SHAPE),
    };
    let (min, max) = range.split_once("..").unwrap_or((range, range));
    match (end(min)?, end(max)?) {
        (None, None) => Err(SHAPE.to_owned()),
        (Some(min), Some(max)) if min > max => Err(format!("no value is from {min} to {max}; put the lower first")),
        (min, max) => Ok((name.trim().to_owned(), Band { min, max })),
    }
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let (min_par, max_par) = (options.min_par, options.max_par.unwrap_or(u32::MAX));
    if min_par > max_par {
        return Err(Failure::input(format!("--max-par {max_par} is below --min-par {min_par}; raise it")));
    }
    // The project's lock goes here, so that a long run keeps no other command waiting.
    let Opened { project, folder, .. } =
        context.open_games(Access::Read, std::slice::from_ref(&options.game))?.readable()?;
    let game = &project.games()[0];
    let starts = options.from.as_deref().map(|file| boards_in(file, game)).transpose()?.unwrap_or_default();
    let mut out = OutFile::new(&options.out, options.append, &folder.root)?;
    let taken = if out.keeps_earlier_levels { boards_in(&options.out, game)? } else { Vec::new() };
    let patience = if game.command().is_some() { PATIENCE_WITH_A_COMMAND } else { PATIENCE_WITH_RUST };
    let growth = Growth {
        game,
        difficulty: options.difficulty,
        seed: options.seed,
        count: options.count as usize,
        min_par,
        max_par,
        bands: &options.measure,
        budget: options.max_nodes.map_or(GrowthBudget::SinceLastLevel(patience), GrowthBudget::InAll),
        starts: &starts,
        taken: &taken,
    };
    let (mut live, mut written) = (Live { bars: Bars::default(), growth: &growth, highest_par: 0 }, Ok(true));
    let grown = growth.run(|levels, effort| {
        written = out.add(levels);
        if written.is_ok() {
            live.show(levels, effort);
        }
        matches!(written, Ok(true))
    });
    drop(live);
    let effort = grown.map_err(|error| match error {
        GrowthError::Refused(words) => Failure::input(format!("{}: {words}", game.id())),
        GrowthError::Engine(error) => Failure::job(format!("{}: {error}", game.id())),
    })?;
    if !written? {
        return Ok(());
    }
    if effort.levels < growth.count {
        return Err(Failure::job(summary::shortfall(&growth, &effort, &out)));
    }
    out.tell(&printable(&summary::success(&growth, &effort, &out)));
    Ok(())
}

/// The boards of a file of levels, each of which the game must accept.
fn boards_in(file: &Path, game: &PlannedGame) -> Result<Vec<Value>, Failure> {
    let (path, choices) = (file.display().to_string(), LevelChoices::default());
    let reader = LevelReader { path: &path, choices: &choices, engine: game.engine(), board_synonyms: &[] };
    let mut boards = Vec::new();
    for level in reader.read(&read_text(file)?).map_err(|finding| unreadable(*finding))?.levels {
        let refusal =
            |cause: String| Failure::input(format!("{path}:{}: {cause}\nMend the level, or take it out", level.line));
        let board = level.board.map_err(refusal)?;
        game.engine().replay(&board, &[]).map_err(|error| refusal(error.message))?;
        boards.push(board);
    }
    Ok(boards)
}

/// Progress, on standard error.
struct Live<'a> {
    bars: Bars,
    growth: &'a Growth<'a>,
    highest_par: u32,
}

impl Live<'_> {
    fn show(&mut self, levels: &[GrownLevel], effort: &GrowthEffort) {
        let (id, count, nodes) = (self.growth.game.id(), self.growth.count, HumanCount(effort.nodes));
        for (number, level) in (effort.levels - levels.len() + 1..).zip(levels) {
            self.bars
                .note(format_args!("{id}: level {number} of {count} has par {}, after {nodes} positions", level.par));
        }
        if effort.levels == 0 && effort.highest_par > self.highest_par {
            self.highest_par = effort.highest_par;
            self.bars.note(format_args!("{id}: up to par {}, after {nodes} positions", effort.highest_par));
        }
        self.bars.set(id, effort.levels as u32, count as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_has_one_end_or_both() {
        let band = |min, max| Ok(("pushes".to_owned(), Band { min, max }));
        assert_eq!(named_band("pushes=8.."), band(Some(8), None));
        assert_eq!(named_band("pushes=..-2"), band(None, Some(-2)));
        assert_eq!(named_band("pushes = 8 .. 12"), band(Some(8), Some(12)));
        assert_eq!(named_band("pushes=8"), band(Some(8), Some(8)));
        for bad in ["pushes", "=8", "pushes=", "pushes=..", "pushes=1.5", "pushes=9..8", "pushes=8-12"] {
            assert!(named_band(bad).is_err(), "{bad}");
        }
    }
}
