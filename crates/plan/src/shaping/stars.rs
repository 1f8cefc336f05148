//! The star rule that a level ships with. Its line always earns three stars.

use levelwright_engine::{Proof, Replay, StarRule};
use serde_json::Value;

use super::bands::within;
use super::gauge::no_bot;
use crate::game::{Slot, Stars};
use crate::rejection::{Seen, Stop, Unfit};
use crate::{BotRecord, PlannedGame, Rejection};

/// The rule that the slot's table gives a board, for which a prover gave `proof`.
pub(crate) fn shaped_stars(
    game: &PlannedGame,
    slot: &Slot,
    board: &Value,
    proof: &Proof,
    bot: Option<&BotRecord>,
) -> Result<StarRule, Stop> {
    let par = proof.line.len() as u32;
    match slot.shape.stars {
        Stars::AsFound => Ok(proof.stars),
        Stars::Slack(slack) => {
            Ok(StarRule::Moves { three: with_slack(par, slack.three), two: with_slack(par, slack.two) })
        }
        Stars::Rates(_) => {
            let marks = bot.ok_or_else(no_bot)?.marks.ok_or(Rejection::BotNeverWins)?;
            let [two, three] = marks.reached;
            let StarRule::Score { thresholds: [win, ..] } = proof.stars else {
                let three = par.max(three as u32);
                return Ok(StarRule::Moves { three, two: three.max(two as u32) });
            };
            let three = three.min(game.engine.replay(board, &proof.line)?.score);
            let two = two.min(three.saturating_sub(1));
            Ok(StarRule::Score { thresholds: [win.min(marks.worst).min(two.saturating_sub(1)), two, three] })
        }
        Stars::Fixed(stars) => {
            three_stars_fit(stars, &game.engine.replay(board, &proof.line)?)?;
            Ok(stars)
        }
    }
}

fn with_slack(par: u32, per_cent: u32) -> u32 {
    (u64::from(par) * (100 + u64::from(per_cent))).div_ceil(100).try_into().unwrap_or(u32::MAX)
}

/// Whether a rule that a person wrote suits a level whose best line ends as `best`.
pub(crate) fn three_stars_fit(stars: StarRule, best: &Replay) -> Result<(), Unfit> {
    match stars {
        StarRule::Par { par } => within("stars", "par was", best.moves.into(), Some(par), Some(par)),
        StarRule::Moves { three, .. } => within("stars", "par was", best.moves.into(), None, Some(three)),
        _ if best.stars(&stars) == 3 => Ok(()),
        _ => Err(Unfit::seen(
            Rejection::TooHard,
            Seen::of("stars", "the best score was", best.score.into(), best.score.into()),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slack_is_rounded_up_and_only_then() {
        assert_eq!(
            [(100, 10), (10, 10), (11, 10), (3, 30), (7, 0)].map(|(par, it)| with_slack(par, it)),
            [110, 11, 13, 4, 7]
        );
    }
}
