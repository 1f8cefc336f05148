//! Whether a level has one won position only.

use levelwright_engine::{Engine, EngineError, Limit, Limits, WonPositions};
use serde_json::Value;

use super::row::Check;
use crate::Rule;
use crate::finding::BareFinding;

/// A finding quotes so many moves of a line, and so many characters of a position.
const MOST_MOVES_SHOWN: usize = 200;
const MOST_CHARACTERS_SHOWN: usize = 2000;

pub(crate) struct Uniqueness {
    pub(crate) check: Check,
    pub(super) finding: Option<BareFinding>,
    /// Two lines that win in different positions.
    pub(super) solutions: Option<[Vec<String>; 2]>,
}

/// Searches a board that is known to have a win.
pub(crate) fn uniqueness(engine: &dyn Engine, board: &Value, limits: Limits) -> Result<Uniqueness, EngineError> {
    let unknown = |cause: &str, fix: &str| {
        let finding = BareFinding::new(Rule::Unknown, format!("it may have a second solution: {cause}"), fix);
        Ok(Uniqueness { check: Check::Unknown, finding: Some(finding), solutions: None })
    };
    match engine.won_positions(board, limits)? {
        WonPositions::One => Ok(Uniqueness { check: Check::Passed, finding: None, solutions: None }),
        WonPositions::Several(lines) => {
            for line in &lines {
                let replay = engine.replay(board, line)?;
                if !replay.won() {
                    let cause = format!("search found one, but its line {}", replay.explain(line));
                    return unknown(&cause, "make the game's `replay` and `expand` agree");
                }
            }
            let message = format!("it has more than one solution{}", show(engine, board, &lines)?);
            let fix = "change the board so that one of them fails; or, if they differ only in a move counter or in \
                which piece is which, give the game a key that leaves that out";
            let finding = Some(BareFinding::new(Rule::NotUnique, message, fix));
            Ok(Uniqueness { check: Check::Failed, finding, solutions: Some(lines) })
        }
        WonPositions::AlikeByKey(lines) => unknown(
            &format!("two lines win in different states that have one key{}", show(engine, board, &lines)?),
            "if they are two solutions, make `key` tell them apart; if they are one, give that key as `symmetryKey`",
        ),
        WonPositions::None | WonPositions::Unknown(Limit::DoubtfulKey) => {
            unknown("the search did not meet even the first", "mend the game's list of moves or its key")
        }
        WonPositions::Unknown(Limit::Nodes) => unknown("the search ran out of budget", "raise `--max-nodes`"),
        WonPositions::Unknown(Limit::States) => {
            unknown("the search reached its limit of states", "raise `--max-states`")
        }
        WonPositions::Unknown(Limit::Memory) => {
            unknown("the search reached its limit of memory", "raise `--max-memory`")
        }
        WonPositions::Unknown(Limit::NoSearch) => {
            unknown("the game cannot be searched", "give it `start` and `expand`")
        }
    }
}

/// Each line, and the position in which it ends.
fn show(engine: &dyn Engine, board: &Value, lines: &[Vec<String>; 2]) -> Result<String, EngineError> {
    let mut text = String::new();
    for (label, line) in ["One", "Another"].into_iter().zip(lines) {
        let moves = line[..line.len().min(MOST_MOVES_SHOWN)].join(" ");
        let more = if line.len() > MOST_MOVES_SHOWN { " …" } else { "" };
        let position = engine.describe(board, line)?;
        text += &format!("\n{label} is `{moves}{more}`, which ends in:\n{position:.MOST_CHARACTERS_SHOWN$}");
    }
    Ok(text)
}
