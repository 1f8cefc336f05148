//! Judges a stored answer where it is a line of moves. It may as well be a picture, a count or a remark.

use std::collections::BTreeSet;

use levelwright_engine::{Bot, Engine, EngineError};
use serde_json::Value;

use crate::{MovesReading, WrittenMoves};

/// The length of the random run that shows what the game's moves are called.
const MOVES_SAMPLED: u32 = 40;
/// How many such runs are made for an answer in plain words. On a small board one run may miss a move.
const RUNS_FOR_WORDS: u32 = 8;

pub(super) enum AsMoves {
    Wins(Vec<String>),
    /// How it ends, in words that follow "it".
    Fails(String),
    Unreadable,
}

/// Reads an answer as one line, or else as a list of lines, of which one at least must win to show that they are such.
pub(super) fn as_moves(answer: &Value, engine: &dyn Engine, board: &Value) -> AsMoves {
    // A game may fall over at words that are none of its moves, which is no fault of the level.
    let read = |written| as_one_line(written, engine, board).unwrap_or(AsMoves::Unreadable);
    let whole = read(answer);
    let (AsMoves::Unreadable | AsMoves::Fails(_), Value::Array(items)) = (&whole, answer) else { return whole };
    let (mut shortest, mut other): (Option<Vec<String>>, _) = (None, None);
    for item in items {
        match read(item) {
            AsMoves::Wins(line) if shortest.as_ref().is_some_and(|known| known.len() <= line.len()) => {}
            AsMoves::Wins(line) => shortest = Some(line),
            AsMoves::Fails(how) => other = Some(AsMoves::Fails(how)),
            AsMoves::Unreadable => other = other.or(Some(AsMoves::Unreadable)),
        }
    }
    match shortest {
        Some(line) => other.unwrap_or(AsMoves::Wins(line)),
        None => whole,
    }
}

fn as_one_line(answer: &Value, engine: &dyn Engine, board: &Value) -> Result<AsMoves, EngineError> {
    let Some(written) = WrittenMoves::of(answer) else { return Ok(AsMoves::Unreadable) };
    let line = match written.read(engine, board)? {
        MovesReading::Line(line) => line,
        MovesReading::Ambiguous([line, _]) => line,
    };
    let replay = engine.replay(board, &line)?;
    if replay.won() {
        return Ok(AsMoves::Wins(line));
    }
    let played = &line[..line.len().min(replay.moves as usize)];
    let mut names = [played, &engine.moves(board, &[])?, &engine.moves(board, played)?].concat();
    let is_in_words = line.iter().all(|word| word.chars().all(char::is_alphabetic));
    for seed in 1..=if is_in_words { RUNS_FOR_WORDS } else { 1 } {
        names.extend(engine.playout(board, Bot::Random, seed, MOVES_SAMPLED)?.unwrap_or_default());
    }
    let shapes: BTreeSet<String> = names.iter().map(|name| shape(name)).collect();
    let is_mostly_moves = |words: &[String]| {
        let like_moves = words.iter().filter(|word| shapes.contains(&shape(word))).count();
        2 * like_moves > words.len()
    };
    // Where the very first move is illegal, letters that are run together have not been cut apart.
    let is_uncut = line.len() == 1 && !is_mostly_moves(&line);
    let line: Vec<String> = if is_uncut { line[0].chars().map(String::from).collect() } else { line };
    // Figures alone are as likely a count of moves, or the cells of a grid.
    let is_a_number = answer.as_str().is_some_and(|text| text.trim().bytes().all(|byte| byte.is_ascii_digit()));
    if is_a_number || !is_mostly_moves(&line) {
        return Ok(AsMoves::Unreadable);
    }
    Ok(AsMoves::Fails(replay.explain(&line).to_string()))
}

/// A move's name less its case and the values of its figures, so that `r9c9` is known for a move where `r1c1` is one.
fn shape(name: &str) -> String {
    name.to_lowercase().replace(|it: char| it.is_ascii_digit(), "0")
}
