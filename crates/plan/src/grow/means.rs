//! Finds out what a game offers to climb by. A Rust game cannot say which of its methods it has, so they are tried.

use levelwright_engine::{Bot, StarKind, seed};
use serde_json::Value;

use super::{Growth, GrowthError, unless_refused};

const SEEDS_DEALT: u32 = 1000;
const BOARDS_TRIED: usize = 8;
const MUTATIONS_TRIED: u32 = 32;
const MOVES_TRIED: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) can_mutate: bool,
    pub(super) can_move_the_start: bool,
}

impl Means {
    pub(super) fn of(growth: &Growth) -> Result<Self, GrowthError> {
        let refusal = |words: &str| Err(GrowthError::Refused(words.to_owned()));
        if !growth.game.engine.about().star_kinds.contains(&StarKind::Par) {
            return refusal("the game has no par, which is what growing raises; use `generate` for it");
        }
        let mut means = Self { can_mutate: false, can_move_the_start: false };
        let mut boards_tried = 0;
        for number in 0..SEEDS_DEALT {
            let Some(board) = growth.deal(seed::mix(number))? else { continue };
            let Some(walk) = growth.game.engine.playout(&board, Bot::Random, number, MOVES_TRIED)? else {
                return refusal(
                    "the game cannot list its moves, so no par can be proved; give it `start` and `expand`",
                );
            };
            means.can_mutate = means.can_mutate || can_mutate(growth, &board)?;
            for played in 0..=walk.len() {
                means.can_move_the_start =
                    means.can_move_the_start || growth.game.engine.board_at(&board, &walk[..played])?.is_some();
            }
            boards_tried += 1;
            if boards_tried == BOARDS_TRIED || (means.can_mutate && means.can_move_the_start) {
                break;
            }
        }
        if boards_tried == 0 {
            return refusal(
                "the game made no board to start from; give it `create`, or name a file of levels with `--from`",
            );
        }
        if !means.can_mutate && !means.can_move_the_start {
            let board_at = if growth.game.command().is_some() { "boardAt" } else { "board_at" };
            return refusal(&format!(
                "neither `mutate` nor `{board_at}` gave a board; give the game one of them, or both"
            ));
        }
        Ok(means)
    }
}

fn can_mutate(growth: &Growth, board: &Value) -> Result<bool, GrowthError> {
    for number in 0..MUTATIONS_TRIED {
        if unless_refused(growth.mutate(board, seed::mix(number)))?.flatten().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
