//! A position as a player meets it.

use serde_json::Value;

use crate::{Outcome, View};

/// All that a page needs in order to draw a position and offer its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// What to draw.
    pub view: View,
    /// The game's description, which may tell what the view does not, such as the moves that are left.
    pub description: Option<String>,
    /// The state of a game in another language, if it is an object, for the same reason.
    pub state: Option<Value>,
    /// Whether it is won, lost or in play.
    pub outcome: Outcome,
    /// Its score, if the game gives one.
    pub score: Option<i32>,
    /// The legal moves; none once the game is over.
    pub choices: Vec<Choice>,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The move, as the game writes it.
    pub name: String,
    /// The view after it, which shows what the move acts on. `None` where that would cost too much.
    pub after: Option<View>,
}
