//! How often players that do not search win each level.

use levelwright_engine::{Bot, EngineError, Fault, seed};
use levelwright_plan::{Content, Game, Level};
use rayon::prelude::*;

use crate::grid_games::is_grid_engine;

/// A bot gives up after so many times the length of the witness line.
pub(super) const PATIENCE: u32 = 3;
/// Unless asked otherwise, a game's runs add up to about this many witness lines' moves for each bot.
const MOVES_TO_SPEND: u32 = 60_000;

pub(super) struct WinRates {
    pub(super) runs: u32,
    /// For each level, the wins of the random bot and of the witness bot.
    pub(super) wins: Vec<[u32; 2]>,
}

/// `None` for a game that cannot list its moves.
pub(super) fn win_rates(game: &Game, content: &Content, runs: Option<u32>) -> Result<Option<WinRates>, EngineError> {
    let levels: Vec<&Level> = content.levels().collect();
    let length = |level: &Level| level.witness.as_ref().map_or(1, |witness| witness.line.len() as u32);
    // Each move of a grid game's witness is a logical solve.
    let to_spend = MOVES_TO_SPEND / if game.engine_name().is_some_and(is_grid_engine) { 3 } else { 1 };
    let runs =
        runs.unwrap_or_else(|| (to_spend / levels.iter().map(|level| length(level)).sum::<u32>().max(1)).clamp(1, 100));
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
    let both = |level: &&Level| Ok(wins(level, Bot::Random)?.zip(wins(level, Bot::Witness)?).map(<[u32; 2]>::from));
    let wins: Option<Vec<_>> = levels.par_iter().map(both).collect::<Result<_, EngineError>>()?;
    Ok(wins.map(|wins| WinRates { runs, wins }))
}
