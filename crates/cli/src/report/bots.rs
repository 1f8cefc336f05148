//! How often players that do not search win each level.

use std::sync::atomic::{AtomicU32, Ordering};

use levelwright_engine::{Bot, EngineError, Fault, seed};
use levelwright_plan::{Content, Level, PlannedGame};
use rayon::prelude::*;

use crate::terminal::Bars;

/// A bot gives up after so many times the length of the stored line.
pub(super) const PATIENCE: u32 = 3;
/// Unless asked otherwise, a game's runs add up to about this many stored lines' moves for each bot.
const MOVES_TO_SPEND: u32 = 60_000;
/// With fewer runs than this a rate says little, so of very many levels only a sample is played.
const FEWEST_RUNS: u32 = 5;
const FEWEST_LEVELS_PLAYED: usize = 400;

pub(super) struct WinRates {
    pub(super) runs: u32,
    /// The bots play one level in so many.
    pub(super) stride: usize,
    /// For each level that they play, the wins of the random bot and of the witness bot.
    pub(super) wins: Vec<Option<[u32; 2]>>,
}

/// `None` for a game that cannot list its moves.
pub(super) fn win_rates(
    game: &PlannedGame,
    content: &Content,
    runs: Option<u32>,
) -> Result<Option<WinRates>, EngineError> {
    let levels: Vec<&Level> = content.levels().collect();
    let length = |level: &Level| level.proof.as_ref().map_or(1, |proof| proof.line.len() as u32);
    // In a level that was proved by logic, each move of the witness bot is a logical solve.
    let is_by_logic = |level: &Level| level.proof.as_ref().is_some_and(|it| it.claims.guess_free.is_some());
    let cost = |level: &&Level| length(level) * if is_by_logic(level) { 3 } else { 1 };
    let moves: u32 = levels.iter().map(cost).sum();
    let stride = match runs {
        Some(_) => 1,
        None => (moves.div_ceil(MOVES_TO_SPEND / FEWEST_RUNS) as usize).min(levels.len() / FEWEST_LEVELS_PLAYED).max(1),
    };
    let runs = runs.unwrap_or((MOVES_TO_SPEND / (moves / stride as u32).max(1)).clamp(1, 100));
    let wins = |level: &Level, bot: Bot| {
        let (engine, board, mut wins) = (game.engine(), &level.entry.board, 0);
        for run in 0..runs {
            match engine.playout(board, bot, seed::pair(seed::hash(&level.entry.id), run), PATIENCE * length(level)) {
                Ok(Some(line)) => wins += u32::from(engine.replay(board, &line)?.won()),
                Ok(None) => return Ok(None),
                // A released board that today's rules refuse is won by no one.
                Err(error) if error.fault == Fault::Input => break,
                Err(error) => return Err(error),
            }
        }
        Ok(Some(wins))
    };
    let (bars, played) = (Bars::default(), AtomicU32::new(0));
    let both = |level: &&Level| {
        let both = wins(level, Bot::Random)?.zip(wins(level, Bot::Witness)?);
        bars.set("bots playing", played.fetch_add(1, Ordering::Relaxed) + 1, levels.len().div_ceil(stride) as u32);
        Ok(both.map(<[u32; 2]>::from))
    };
    let sample: Option<Vec<_>> = levels.par_iter().step_by(stride).map(both).collect::<Result<_, EngineError>>()?;
    let Some(sample) = sample else { return Ok(None) };
    let wins = (0..levels.len()).map(|index| if index % stride == 0 { Some(sample[index / stride]) } else { None });
    Ok(Some(WinRates { runs, stride, wins: wins.collect() }))
}
