//! The flags that say how to read a file of levels, and the reading itself.

use levelwright_engine::Engine;
use levelwright_formats::Outside;
use levelwright_plan::{Finding, LevelChoices, LevelFile, LevelReader};

use crate::grid_games;
use crate::puzzle::source::OutsideClues;

#[derive(clap::Args)]
#[command(next_help_heading = "Where things are in the file")]
pub(crate) struct LevelFlags {
    /// The list of levels in a JSON file, such as /packs/0/levels; * stands for every key or position
    #[arg(long, value_name = "POINTER")]
    levels_at: Option<String>,
    /// The key or column of each level's board [default: board, or else the whole item]
    #[arg(long, value_name = "KEY")]
    board: Option<String>,
    /// The key or column of the par that a level claims [default: par]
    #[arg(long, value_name = "KEY")]
    par: Option<String>,
    /// The key or column of a line that is meant to win [default: moves]
    #[arg(long, value_name = "KEY")]
    moves: Option<String>,
    /// The key or column of a level's name [default: name, or title]
    #[arg(long, value_name = "KEY")]
    name: Option<String>,
    #[command(flatten)]
    clues: OutsideClues,
}

impl LevelFlags {
    /// The levels in `text`, which is the content of the file at `path`.
    pub(crate) fn read(&self, path: &str, text: &str, engine: &dyn Engine) -> Result<LevelFile, Box<Finding>> {
        let choices = LevelChoices {
            levels_at: self.levels_at.clone(),
            board: self.board.clone(),
            par: self.par.clone(),
            moves: self.moves.clone(),
            name: self.name.clone(),
        };
        read(LevelReader { path, choices: &choices, engine, board_synonyms: &[] }, text, self.clues.outside)
    }
}

/// The levels in `text`, which for a game of grid puzzles may be in any of their formats.
fn read(reader: LevelReader, text: &str, outside: Option<Outside>) -> Result<LevelFile, Box<Finding>> {
    if grid_games::is_grid_engine(reader.engine) {
        grid_games::read_levels(reader, text, outside)
    } else {
        reader.read(text)
    }
}

/// A plan has no way to say what a puzzle's outside clues are, so it takes what the file says.
pub(crate) fn read_for_a_plan(reader: LevelReader, text: &str) -> Result<LevelFile, Box<Finding>> {
    read(reader, text, None)
}
