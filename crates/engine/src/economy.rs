//! Whether a level has one solution, and no piece to spare.

use serde_json::Value;

use crate::Limit;

/// How many won positions can be reached on a board. Positions with one key count as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WonPositions {
    /// No line wins.
    None,
    /// Every line that wins ends in the same position.
    One,
    /// These lines win in different positions.
    Several([Vec<String>; 2]),
    /// These lines are equally long and win in different states, which the game gives one key. No move counter explains
    /// that, so the key may be hiding a second solution.
    AlikeByKey([Vec<String>; 2]),
    /// The search stopped at this limit.
    Unknown(Limit),
}

/// A board less one of its pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simpler {
    /// The piece, in the game's words.
    pub name: String,
    /// The board without it.
    pub board: Value,
}
