//! Every board and its line, as data that the page draws on demand.

use std::collections::HashMap;

use levelwright_engine::{Certainty, EngineError, Fault};
use levelwright_plan::{Content, Entry, Level, PlannedGame};
use rayon::prelude::*;
use serde::Serialize;

use crate::grid_games;

#[derive(Default, Serialize)]
pub(super) struct Boards {
    boards: Vec<Board>,
    /// The lines of every SVG, each once, since grids share most of theirs.
    pieces: Vec<String>,
    #[serde(skip)]
    piece_numbers: HashMap<String, usize>,
}

/// A grid puzzle's picture, in place of its description.
#[derive(Serialize)]
struct Drawing {
    /// The SVG's box, in cells.
    view: [f32; 4],
    pieces: Vec<usize>,
    #[serde(skip)]
    svg: String,
}

#[derive(Serialize)]
struct Board {
    title: String,
    facts: String,
    /// The game's description of the start.
    start: String,
    line: Vec<String>,
    /// What each move does to the description: at a character, how many go and what comes.
    edits: Vec<(usize, usize, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<Drawing>,
}

impl Boards {
    /// Adds the levels and then the dailies. Returns the index of the first.
    pub(super) fn add_all(&mut self, game: &PlannedGame, content: &Content) -> Result<usize, EngineError> {
        let first = self.boards.len();
        let levels: Vec<&Level> = content.all().collect();
        for batch in levels.chunks(256) {
            for board in batch.par_iter().map(|level| with_line(game, level)).collect::<Result<Vec<_>, _>>()? {
                self.add(board);
            }
        }
        Ok(first)
    }

    /// Adds a board with no line. Returns its index.
    pub(super) fn add_still(&mut self, game: &PlannedGame, title: String, entry: &Entry) -> usize {
        self.add(still(game, title, entry))
    }

    fn add(&mut self, mut board: Board) -> usize {
        if let Some(drawing) = &mut board.drawing {
            for piece in std::mem::take(&mut drawing.svg).lines() {
                let number = *self.piece_numbers.entry(piece.to_owned()).or_insert(self.pieces.len());
                if number == self.pieces.len() {
                    self.pieces.push(piece.to_owned());
                }
                drawing.pieces.push(number);
            }
        }
        self.boards.push(board);
        self.boards.len() - 1
    }

    /// JSON in which no user's text can end the script element.
    pub(super) fn to_script_text(&self) -> String {
        serde_json::to_string(self).expect("boards have string keys").replace('<', "\\u003c")
    }
}

fn still(game: &PlannedGame, title: String, entry: &Entry) -> Board {
    let origin = entry.seed.map_or("hand-made".to_owned(), |seed| format!("seed {seed}"));
    let scene = if grid_games::is_grid_engine(game.engine()) { grid_games::scene(&entry.board) } else { None };
    let describe = || game.engine().describe(&entry.board, &[]).unwrap_or_else(|error| error.message);
    Board {
        title,
        facts: format!("{} · difficulty {} · {origin} · id {}", entry.stars, entry.difficulty, entry.id),
        start: if scene.is_some() { String::new() } else { describe() },
        line: Vec::new(),
        edits: Vec::new(),
        drawing: scene.map(|scene| Drawing { view: scene.view, pieces: Vec::new(), svg: scene.to_svg() }),
    }
}

fn with_line(game: &PlannedGame, level: &Level) -> Result<Board, EngineError> {
    let mut board = still(game, format!("{} {}", game.id(), level.place), &level.entry);
    let Some(proof) = &level.proof else { return Ok(board) };
    if let Some((grade, rating)) = proof.claims.grade.as_ref().zip(proof.claims.rating) {
        board.facts.insert_str(0, &format!("{grade}, rated {rating} · "));
    }
    if proof.claims.par == Some(Certainty::BestKnown) {
        board.facts.insert_str(0, "best known ");
    }
    if board.drawing.is_some() {
        return Ok(Board { line: proof.line.clone(), ..board });
    }
    // A released line may have been broken by a change of rules, and a game need not describe an illegal one.
    let playable = match game.engine().replay(&level.entry.board, &proof.line) {
        Ok(replay) => &proof.line[..proof.line.len().min(replay.moves as usize)],
        Err(error) if error.fault == Fault::Input => return Ok(board),
        Err(error) => return Err(error),
    };
    if playable.len() < proof.line.len() {
        board.facts += " · the rest of its line no longer plays";
    }
    let frames = game.engine().frames(&level.entry.board, playable)?;
    board.edits = frames.array_windows().map(|[before, after]| edit(before, after)).collect();
    Ok(Board { line: playable.to_vec(), ..board })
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
