//! Every board and its line, as data that the page draws on demand.

use levelwright_engine::{Certainty, EngineError, Fault};
use levelwright_plan::{Content, Entry, Game, Level};
use rayon::prelude::*;
use serde::Serialize;

#[derive(Default)]
pub(super) struct Boards(Vec<Board>);

#[derive(Serialize)]
struct Board {
    title: String,
    facts: String,
    /// The game's description of the start.
    start: String,
    line: Vec<String>,
    /// What each move does to the description: at a character, how many go and what comes.
    edits: Vec<(usize, usize, String)>,
}

impl Boards {
    /// Adds the levels and then the dailies. Returns the index of the first.
    pub(super) fn add_all(&mut self, game: &Game, content: &Content) -> Result<usize, EngineError> {
        let first = self.0.len();
        let levels: Vec<&Level> = content.all().collect();
        self.0.extend(levels.par_iter().map(|level| with_line(game, level)).collect::<Result<Vec<_>, _>>()?);
        Ok(first)
    }

    /// Adds a board with no line. Returns its index.
    pub(super) fn add_still(&mut self, game: &Game, title: String, entry: &Entry) -> usize {
        self.0.push(still(game, title, entry));
        self.0.len() - 1
    }

    /// JSON in which no user's text can end the script element.
    pub(super) fn to_script_text(&self) -> String {
        serde_json::to_string(&self.0).expect("boards have string keys").replace('<', "\\u003c")
    }
}

fn still(game: &Game, title: String, entry: &Entry) -> Board {
    let origin = entry.seed.map_or("hand-made".to_owned(), |seed| format!("seed {seed}"));
    Board {
        title,
        facts: format!("{} · difficulty {} · {origin} · id {}", entry.stars, entry.difficulty, entry.id),
        start: game.engine().describe(&entry.board, &[]).unwrap_or_else(|error| error.message),
        line: Vec::new(),
        edits: Vec::new(),
    }
}

fn with_line(game: &Game, level: &Level) -> Result<Board, EngineError> {
    let mut board = still(game, format!("{} {}", game.id(), level.place), &level.entry);
    let Some(witness) = &level.witness else { return Ok(board) };
    if let Some((grade, rating)) = witness.claims.grade.as_ref().zip(witness.claims.rating) {
        board.facts.insert_str(0, &format!("{grade}, rated {rating} · "));
    }
    if witness.claims.par == Some(Certainty::BestKnown) {
        board.facts.insert_str(0, "best known ");
    }
    match game.engine().frames(&level.entry.board, &witness.line) {
        Ok(frames) => {
            board.line.clone_from(&witness.line);
            board.edits = frames.array_windows().map(|[before, after]| edit(before, after)).collect();
        }
        Err(error) if error.fault == Fault::Input => board.facts += " · its line no longer plays",
        Err(error) => return Err(error),
    }
    Ok(board)
}

fn edit(before: &str, after: &str) -> (usize, usize, String) {
    let (before, after): (Vec<char>, Vec<char>) = (before.chars().collect(), after.chars().collect());
    let head = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    (head, before.len() - head - tail, after[head..after.len() - tail].iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_the_least_that_differs() {
        assert_eq!(edit("é.#.", "é##."), (1, 1, "#".into()));
        assert_eq!(edit("left 10", "left 0"), (5, 1, String::new()));
        assert_eq!(edit("aa", "aaa"), (2, 0, "a".into()));
    }
}
