//! Lines of moves as people write them. The game decides between the ways to read one.

use levelwright_engine::{Ending, Engine, EngineError};
use serde_json::Value;

use super::fields::as_text;

/// Text up to this long is always searched for a second reading. Longer text is searched only if no plain one wins.
const ALWAYS_SEARCHED_BYTES: usize = 64;
/// The most positions whose moves one search asks for.
const MAX_POSITIONS: usize = 1_000;
/// The most moves that counts such as `12r` may stand for.
const MAX_EXPANDED_MOVES: usize = 100_000;
const DIRECTIONS: [&str; 8] = ["up", "down", "left", "right", "north", "south", "east", "west"];

/// A line of moves as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMoves {
    /// One move to an item.
    List(Vec<String>),
    /// Words, or letters run together.
    Text(String),
}

/// What written moves turn out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MovesReading {
    /// The one reading that wins, or if none does, the one that plays furthest.
    Line(Vec<String>),
    /// Two readings that both win.
    Ambiguous([Vec<String>; 2]),
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '/' | '>' | '-')
}

fn words(text: &str, is_gap: impl Fn(char) -> bool) -> Vec<String> {
    text.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// `3rU` as `rrrU`, if the text is counts and letters.
fn expanded(text: &str) -> Option<String> {
    let (mut letters, mut count) = (String::new(), String::new());
    for character in text.chars() {
        if character.is_ascii_digit() {
            count.push(character);
            continue;
        }
        let times: usize = if count.is_empty() { 1 } else { std::mem::take(&mut count).parse().ok()? };
        if !character.is_alphabetic() || times > MAX_EXPANDED_MOVES.saturating_sub(letters.len()) {
            return None;
        }
        letters.extend(std::iter::repeat_n(character, times));
    }
    if count.is_empty() { Some(letters) } else { None }
}

/// The readings that need no word from the game on where a move ends, the likeliest first.
fn plain_readings(text: &str) -> Vec<Vec<String>> {
    let mut readings = vec![words(text, char::is_whitespace), words(text, is_separator)];
    let run: String = text.split(is_separator).collect();
    // Figures that are set apart are numbers, and are not run together.
    if !text.trim().contains(is_separator) {
        readings.push(run.chars().map(String::from).collect());
    }
    if let Some(letters) = expanded(&run) {
        readings.push(letters.chars().map(String::from).collect());
        let direction = |letter: char| DIRECTIONS.into_iter().find(|it| it.starts_with(letter.to_ascii_lowercase()));
        if let Some(names) = letters.chars().map(direction).collect::<Option<Vec<_>>>() {
            readings.push(names.iter().map(|name| (*name).to_owned()).collect());
            readings.push(names.iter().map(|name| name[..1].to_uppercase() + &name[1..]).collect());
            readings.push(names.iter().map(|name| name.to_uppercase()).collect());
        }
    }
    readings
}

/// Tries readings on one board, and keeps the best.
struct Trial<'a> {
    engine: &'a dyn Engine,
    board: &'a Value,
    winners: Vec<Vec<String>>,
    /// How many moves of a line that does not win were played, and that line.
    furthest: Option<(u32, Vec<String>)>,
}

impl Trial<'_> {
    fn wins(&mut self, line: Vec<String>) -> Result<bool, EngineError> {
        let replay = self.engine.replay(self.board, &line)?;
        let is_same =
            |other: &Vec<String>| other.iter().map(|it| it.to_lowercase()).eq(line.iter().map(|it| it.to_lowercase()));
        if replay.won() && !self.winners.iter().any(is_same) {
            self.winners.push(line);
        } else if !replay.won() && self.furthest.as_ref().is_none_or(|(played, _)| replay.moves > *played) {
            self.furthest = Some((replay.moves, line));
        }
        Ok(replay.won())
    }

    /// Tries the text in one case. Sokoban's files write pushes in capitals, where most games have one name for both.
    fn fold_case(&mut self, text: &str) -> Result<(), EngineError> {
        let Some((_, line)) = &self.furthest else { return Ok(()) };
        // A line whose moves are all legal means what it says.
        if !matches!(self.engine.replay(self.board, line)?.ending, Ending::Illegal { .. }) {
            return Ok(());
        }
        for folded in [text.to_lowercase(), text.to_uppercase()].iter().filter(|folded| *folded != text) {
            for reading in plain_readings(folded) {
                if self.wins(reading)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Tries every way to cut the text into moves that are legal where they stand.
    fn search(&mut self, text: &str) -> Result<(), EngineError> {
        let has_gaps = text.contains(char::is_whitespace) || text.contains([',', ';']);
        let mut open = vec![(Vec::new(), text)];
        for _ in 0..MAX_POSITIONS {
            let Some((mut line, rest)) = open.pop() else { break };
            let after_gap = rest.trim_start_matches(is_separator);
            let waiting = open.len();
            let legal = if rest.is_empty() { Vec::new() } else { self.engine.moves(self.board, &line)? };
            for name in legal.into_iter().filter(|name| !name.is_empty()) {
                // A game whose moves are single letters may mean something by their case.
                let is_spelled = |head: &str| head == name || name.len() > 1 && head.eq_ignore_ascii_case(&name);
                let mut cuts = [rest, after_gap].into_iter().filter_map(|text| text.split_at_checked(name.len()));
                let Some((_, tail)) = cuts.find(|(head, _)| is_spelled(head)) else { continue };
                if !has_gaps || tail.is_empty() || tail.starts_with(is_separator) {
                    open.push(([&line[..], &[name]].concat(), tail));
                }
            }
            if open.len() == waiting {
                // What cannot be read stays in the line, for the finding to quote.
                line.extend(
                    after_gap.split(is_separator).take(1).filter(|it| !it.is_empty()).map(|it| format!("{it:.20}")),
                );
                self.wins(line)?;
            }
            if self.winners.len() > 1 {
                break;
            }
        }
        Ok(())
    }
}

impl WrittenMoves {
    /// The moves in a list or a text, if it has any.
    pub(crate) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Array(moves) if !moves.is_empty() => Some(Self::List(moves.iter().map(as_text).collect())),
            Value::String(text) if !text.trim_matches([' ', ',']).is_empty() => Some(Self::Text(text.clone())),
            _ => None,
        }
    }

    /// The moves, as the game names them.
    pub fn read(&self, engine: &dyn Engine, board: &Value) -> Result<MovesReading, EngineError> {
        let text = match self {
            Self::List(moves) => return Ok(MovesReading::Line(moves.clone())),
            Self::Text(text) => text,
        };
        let mut trial = Trial { engine, board, winners: Vec::new(), furthest: None };
        // Words that win as they stand are never read in another way.
        if !trial.wins(words(text, |it| it == ' ' || it == ','))? {
            for reading in plain_readings(text) {
                if trial.wins(reading)? {
                    break;
                }
            }
            if trial.winners.is_empty() || text.len() <= ALWAYS_SEARCHED_BYTES {
                trial.search(text.trim())?;
            }
            if trial.winners.is_empty() {
                trial.fold_case(text)?;
            }
        }
        let mut winners = trial.winners.into_iter();
        Ok(match (winners.next(), winners.next()) {
            (Some(first), Some(second)) => MovesReading::Ambiguous([first, second]),
            (Some(only), None) => MovesReading::Line(only),
            (None, _) => MovesReading::Line(trial.furthest.map(|(_, line)| line).unwrap_or_default()),
        })
    }
}
