//! Playing without search: replaying a line, and bots' runs.

use levelwright_engine::{Bot, Ending, EngineError, Fault, Outcome, Replay, Rng};
use serde_json::Value;

use crate::bot::greedy_choice;
use crate::rules::{BotMove, Child, Fallible, Rules};

/// Plays `moves` from `position` until one fails, showing `on_move` each position reached. Returns how the line ended.
pub(crate) fn play_from<R: Rules>(
    rules: &mut R,
    position: &mut R::Position,
    moves: &[String],
    mut on_move: impl FnMut(&R::Position),
) -> Fallible<Replay> {
    for (at, written) in moves.iter().enumerate() {
        let ending = match rules.outcome(position) {
            Outcome::Playing => match rules.play(position, written)? {
                Ok(next) => {
                    *position = next;
                    on_move(position);
                    continue;
                }
                Err(reason) => Ending::Illegal { at, reason },
            },
            outcome @ (Outcome::Won | Outcome::Lost) => Ending::EndedEarly { at, outcome },
        };
        return Ok(Replay::new(ending, at as u32, rules.score(position).unwrap_or(0)));
    }
    Ok(Replay::new(Ending::after(rules.outcome(position)), moves.len() as u32, rules.score(position).unwrap_or(0)))
}

/// Plays `moves` from the start.
pub fn replay<R: Rules>(rules: &mut R, moves: &[String]) -> Fallible<Replay> {
    let mut position = rules.start()?;
    play_from(rules, &mut position, moves, |_| {})
}

/// The position after `moves`, all of which must be legal.
pub fn position_after<R: Rules>(rules: &mut R, moves: &[String]) -> Fallible<R::Position> {
    let mut position = rules.start()?;
    let replay = play_from(rules, &mut position, moves, |_| {})?;
    if (replay.moves as usize) < moves.len() {
        return Err(EngineError::new(Fault::Input, format!("the line {}", replay.explain(moves))));
    }
    Ok(position)
}

/// The board that starts at the position after `moves`; `None` if the game is over there, or has no such board.
pub fn board_after<R: Rules>(rules: &mut R, moves: &[String]) -> Fallible<Option<Value>> {
    let position = position_after(rules, moves)?;
    if rules.outcome(&position) != Outcome::Playing {
        return Ok(None);
    }
    rules.board_at(R::state(&position))
}

/// The line of one seeded run of a bot.
pub fn playout<R: Rules>(rules: &mut R, bot: Bot, seed: u32, max_moves: u32) -> Fallible<Vec<String>> {
    let (mut rng, mut line) = (Rng::new(seed), Vec::new());
    let mut position = rules.start()?;
    while line.len() < max_moves as usize && rules.outcome(&position) == Outcome::Playing {
        let chosen = match bot {
            Bot::Random => rules.any_child(&position, &mut rng)?,
            Bot::Witness => witness_move(rules, &position, &mut rng)?,
        };
        let Some(child) = chosen else { break };
        line.push(child.mv.to_string());
        position = child.position;
    }
    Ok(line)
}

fn witness_move<R: Rules>(rules: &mut R, position: &R::Position, rng: &mut Rng) -> Fallible<Option<Child<R>>> {
    match rules.bot_move(position, rng) {
        BotMove::Plays(child) => Ok(Some(child)),
        BotMove::Resigns => Ok(None),
        BotMove::NoBot => {
            let children = rules.children(R::state(position))?;
            Ok(greedy_choice(children, rng, |Child { position, .. }| {
                (rules.outcome(position), rules.min_moves(position), rules.score(position).unwrap_or(0))
            }))
        }
    }
}
