//! Every board and its line, as data that the page draws on demand.

use std::collections::HashMap;

use levelwright_engine::{Certainty, Engine, EngineError, Fault, StarRule};
use levelwright_plan::{Content, Entry, Level, PlannedGame};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::sections::{MOST_LEVELS_OPEN, caption};
use crate::grid_games;

/// A game whose lines add up to more moves than this has them only for its first levels and a sample of the rest.
const MOST_MOVES: usize = 300_000;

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
pub(super) struct Board {
    title: String,
    facts: String,
    /// What a level's tile says, and under that its title.
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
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
        let levels: Vec<(usize, &Level)> = content.all().enumerate().collect();
        let moves: usize = content.all().filter_map(|level| Some(level.proof.as_ref()?.line.len())).sum();
        let stride = moves.div_ceil(MOST_MOVES).max(1);
        self.add_each(&levels, |&(index, level)| {
            let board = with_facts(game, level);
            if index < MOST_LEVELS_OPEN || index % stride == 0 {
                return with_line(game, level, board);
            }
            Ok(Board {
                facts: board.facts + "\nTo keep the page small, it has no line; `show --line` prints that.",
                ..board
            })
        })?;
        Ok(first)
    }

    /// Adds a board for each item. Few are held at once, since a drawing is large until its pieces are shared.
    pub(super) fn add_each<T: Sync>(
        &mut self,
        items: &[T],
        board_of: impl Fn(&T) -> Result<Board, EngineError> + Sync,
    ) -> Result<(), EngineError> {
        for batch in items.chunks(256) {
            for board in batch.par_iter().map(&board_of).collect::<Result<Vec<_>, _>>()? {
                self.add(board);
            }
        }
        Ok(())
    }

    /// Adds a board with no line. Returns its index.
    pub(super) fn add_still(&mut self, game: &PlannedGame, title: String, entry: &Entry) -> usize {
        self.add(still(game, title, entry))
    }

    /// Returns its index.
    pub(super) fn add(&mut self, mut board: Board) -> usize {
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

impl Board {
    pub(super) fn of_text(title: String, facts: String, text: &str) -> Self {
        Self {
            title,
            facts,
            caption: None,
            name: None,
            start: as_rows(text),
            line: Vec::new(),
            edits: Vec::new(),
            drawing: None,
        }
    }

    /// A grid puzzle's picture, or else the game's description of the start.
    fn still(engine: &dyn Engine, board: &Value, title: String, facts: String) -> Result<Self, EngineError> {
        let scene = if grid_games::is_grid_engine(engine) { grid_games::scene(board) } else { None };
        let Some(scene) = scene else { return Ok(Self::of_text(title, facts, &engine.describe(board, &[])?)) };
        let drawing = Some(Drawing { view: scene.view, pieces: Vec::new(), svg: scene.to_svg() });
        Ok(Self { drawing, ..Self::of_text(title, facts, "") })
    }

    /// A board with a line that wins on it.
    pub(super) fn played(
        engine: &dyn Engine,
        board: &Value,
        title: String,
        facts: String,
        line: &[String],
    ) -> Result<Self, EngineError> {
        Self::still(engine, board, title, facts)?.with_moves(engine, board, line)
    }

    fn with_moves(mut self, engine: &dyn Engine, board: &Value, line: &[String]) -> Result<Self, EngineError> {
        if self.drawing.is_none() && !line.is_empty() {
            let frames: Vec<String> = engine.frames(board, line)?.iter().map(|frame| as_rows(frame)).collect();
            self.edits = frames.array_windows().map(|[before, after]| edit(before, after)).collect();
        }
        Ok(Self { line: line.to_vec(), ..self })
    }
}

/// A game with no `describe` is shown by its JSON, which reads better as rows where that is all that it holds.
fn as_rows(text: &str) -> String {
    #[derive(Deserialize)]
    #[serde(untagged, deny_unknown_fields)]
    enum Rows {
        Joined(String),
        Listed(Vec<String>),
        Named { rows: Vec<String> },
    }
    match serde_json::from_str(text) {
        Ok(Rows::Joined(rows)) => rows,
        Ok(Rows::Listed(rows) | Rows::Named { rows }) => rows.join("\n"),
        Err(_) => text.to_owned(),
    }
}

fn still(game: &PlannedGame, title: String, entry: &Entry) -> Board {
    let origin = entry.seed.map_or("hand-made".to_owned(), |seed| format!("seed {seed}"));
    let facts = format!("{} · difficulty {} · {origin} · id {}", entry.stars, entry.difficulty, entry.id);
    Board::still(game.engine(), &entry.board, title.clone(), facts.clone())
        .unwrap_or_else(|error| Board::of_text(title, facts, &error.message))
}

fn with_facts(game: &PlannedGame, level: &Level) -> Board {
    let mut title = format!("{} {}", game.id(), level.place);
    if let Some(name) = &level.entry.title {
        title += &format!(": {name}");
    }
    let mut board = still(game, title, &level.entry);
    (board.caption, board.name) = (Some(caption(level)), level.entry.title.clone());
    if let Some(author) = &level.entry.author {
        board.facts += &format!("\nBy {author}");
    }
    let Some(proof) = &level.proof else { return board };
    if let (StarRule::Moves { .. }, Some(par)) = (level.entry.stars, level.par()) {
        board.facts.insert_str(0, &format!("par {par} · "));
    }
    if let Some((grade, rating)) = proof.claims.grade.as_ref().zip(proof.claims.rating) {
        board.facts.insert_str(0, &format!("{grade}, rated {rating} · "));
    }
    if proof.claims.par == Some(Certainty::BestKnown) {
        board.facts.insert_str(0, "best known ");
    }
    let measures: Vec<String> = proof.facts.measures.iter().map(|(name, value)| format!("{name} {value}")).collect();
    if !measures.is_empty() {
        board.facts += &format!("\n{}", measures.join(" · "));
    }
    if let Some(bot) = proof.facts.bot {
        board.facts += &format!("\nHere {bot}.");
    }
    board
}

fn with_line(game: &PlannedGame, level: &Level, mut board: Board) -> Result<Board, EngineError> {
    let Some(proof) = &level.proof else { return Ok(board) };
    if board.drawing.is_some() {
        return Ok(Board { line: proof.line.to_vec(), ..board });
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
    board.with_moves(game.engine(), &level.entry.board, playable)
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
