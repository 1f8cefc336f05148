//! The boards that a game makes must be boards that it accepts.

use levelwright_engine::{Ending, Fault, Replay, Rng};
use serde_json::Value;

use super::interview::{Interview, Query};
use super::promise::{Breach, Ledger, Promise, Tested};
use super::sample::Sample;
use super::wins::Wins;
use super::{Subject, spread_over};
use crate::formats::shipped::check_numbers;
use crate::{PlannedGame, Rule};

const MUTATIONS: usize = 24;
const POSITIONS_MADE_BOARDS: usize = 6;
/// With so many boards, all alike, the seed is surely not used.
const ALIKE_BY_NO_CHANCE: usize = 16;

/// How the board that `query` gave stands before any move.
fn accept(game: &PlannedGame, query: &Query, made: &Value, ledger: &mut Ledger) -> Tested<Replay> {
    ledger.count(query.promise(), 1);
    let (method, fix) = (query.method(), "give only boards that the game can start");
    let breach = match check_numbers(made).map(|()| game.engine().replay(made, &[])) {
        Ok(Ok(replay)) => return Ok(replay),
        Ok(Err(error)) if matches!(error.fault, Fault::Input | Fault::Crash) => {
            let what = format!("`{method}` gives a board that the game refuses\n{error}");
            Breach::new(query.promise(), Rule::BadBoard, what, fix)
        }
        Ok(Err(error)) => Breach::of(Promise::Moves, error),
        Err(cause) => {
            let what = format!("`{method}` gives a board that cannot be shipped: {cause}");
            Breach::new(query.promise(), Rule::BadBoard, what, "write such a number as a string")
        }
    };
    Err(query.example(breach).with("it gave", made))
}

/// Asks for boards with seeds of its own, at the difficulties of the plan. Adds those that can be played to `made`.
pub(super) fn create(
    interview: &mut Interview,
    rng: &mut Rng,
    seeds: usize,
    made: &mut Vec<Subject>,
    ledger: &mut Ledger,
) -> Tested {
    let game = interview.game;
    let mut difficulties: Vec<u8> = game.schedule.slots().iter().map(|slot| slot.difficulty).collect();
    difficulties.sort_unstable();
    difficulties.dedup();
    let mut given = Vec::new();
    for index in 0..seeds {
        let difficulty = difficulties.get(index * difficulties.len() / seeds).copied().unwrap_or(0);
        let query = Query::Create { seed: rng.next_u32(), difficulty };
        let board = interview.ask(&query, &Value::Null)?;
        if board.is_null() {
            continue;
        }
        if accept(game, &query, &board, ledger)?.ending == Ending::Unfinished && !given.contains(&board) {
            made.push(Subject { board: board.clone(), difficulty, line: None });
        }
        given.push(board);
    }
    let (what, fix) = match given.len() {
        0..ALIKE_BY_NO_CHANCE => return Ok(()),
        count if made.is_empty() => {
            (format!("all {count} boards are over before a move"), "make boards that need a move")
        }
        count if given.iter().all(|it| *it == given[0]) => {
            (format!("{count} seeds give one board"), "draw from the seed")
        }
        _ => return Ok(()),
    };
    Err(Breach::new(Promise::Create, Rule::BadBoard, format!("in `create`, {what}"), fix)
        .with("it gave", &given[0])
        .warning())
}

/// Each mutation starts from the last, as in growing, so a flaw that takes several steps shows too.
pub(super) fn mutate(interview: &mut Interview, rng: &mut Rng, subject: &Subject, ledger: &mut Ledger) {
    let mut board = subject.board.clone();
    for _ in 0..MUTATIONS {
        let query = Query::Mutate { seed: rng.next_u32(), difficulty: subject.difficulty };
        let mutant = ledger.test(Some(&board), |ledger| {
            let mutant = interview.ask(&query, &board)?;
            if !mutant.is_null() {
                accept(interview.game, &query, &mutant, ledger)?;
            }
            Ok(mutant)
        });
        match mutant {
            None => return,
            Some(Value::Null) => {}
            Some(mutant) => board = mutant,
        }
    }
}

pub(super) fn simpler(interview: &mut Interview, board: &Value, ledger: &mut Ledger) -> Tested {
    for pair in interview.ask(&Query::Simpler, board)?.as_array().into_iter().flatten() {
        let (name, simpler) = (&pair[0], &pair[1]);
        accept(interview.game, &Query::Simpler, simpler, ledger).map_err(|breach| breach.with("without", name))?;
        if simpler == board {
            let what = format!("`simpler` gives the board unchanged, as the one without {name}");
            return Err(Breach::new(Promise::Simpler, Rule::BadBoard, what, "take one piece out of each board"));
        }
    }
    Ok(())
}

/// The board at a position must have that position's moves, and be won by what wins from there.
pub(super) fn board_at(
    interview: &mut Interview,
    board: &Value,
    sample: &Sample,
    wins: &Wins,
    ledger: &mut Ledger,
) -> Tested {
    let (engine, expanded) = (interview.game.engine(), sample.expanded());
    let mut chosen: Vec<usize> = expanded.iter().take(2).copied().collect();
    chosen.extend(spread_over(&expanded, POSITIONS_MADE_BOARDS));
    let winnable = expanded.iter().filter(|&&id| id > 0 && wins.line_from(sample, id).is_some());
    chosen.extend(winnable.take(POSITIONS_MADE_BOARDS));
    chosen.sort_by_key(|&id| (sample.nodes[id].depth, id));
    chosen.dedup();
    for id in chosen {
        let query = Query::BoardAt(sample.line_to(id));
        let made = interview.ask(&query, board)?;
        if made.is_null() {
            continue;
        }
        accept(interview.game, &query, &made, ledger)?;
        let failed = |error| query.example(Breach::of(Promise::BoardAt, error));
        let moves = engine.moves(&made, &[]).map_err(failed)?;
        let had = sample.edges(id);
        let difference = if moves.len() != had.len() {
            format!("it has {} moves, and the position has {}", moves.len(), had.len())
        } else if let Some(rest) = wins.line_from(sample, id)
            // Pieces that are named afresh give other names to their moves.
            && had.iter().all(|edge| moves.contains(&edge.mv))
            && !engine.replay(&made, &rest).map_err(failed)?.won()
        {
            format!("`{}` wins from the position, and not on it", rest.join(" "))
        } else {
            continue;
        };
        let what = format!("the board at a position does not start there: {difference}");
        let breach = Breach::new(Promise::BoardAt, Rule::BadBoard, what, "carry all of the state into the board");
        return Err(sample.at(id, breach).with("it gave", &made));
    }
    Ok(())
}
