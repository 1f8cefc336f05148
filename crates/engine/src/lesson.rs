//! What a won level teaches, and what has been learned. Only the solver reads these; the rest hand them on.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A position as the guide sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum View {
    /// Rows of characters.
    Rows(String),
    /// The text of a state that is no picture.
    Json(String),
}

/// A view, and what the game says of that position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    /// The position.
    pub view: View,
    /// The game's distance, its least number of moves and its score negated; each 0 where it is not given.
    pub hints: [f32; 3],
}

/// Positions of one level, and which of them were the better.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// The winning line's positions from the start, and then the others.
    pub sights: Vec<Sight>,
    /// How many of `sights` are on the line.
    pub line: usize,
    /// Indices into `sights`: the first of each pair should be searched before the second.
    pub pairs: Vec<(u32, u32)>,
}

/// What has been learned about a game. It orders a search, and proves nothing.
#[derive(Clone, Default, PartialEq)]
pub struct Guide {
    /// A weight for each hashed feature; empty before the first lesson.
    pub weights: Arc<[i16]>,
    /// A weight for each of a [`Sight`]'s hints.
    pub hint_weights: [f32; 3],
    /// The symbols that were seen and never moved, in order.
    pub scenery: Vec<u16>,
    /// How many lessons it has had.
    pub lessons: u32,
    /// Whether it has found wins sooner than search does without it. If not, it is only tried in shortening them.
    pub leads: bool,
    /// A hash of what was learned, which leaves `leads` out.
    pub fingerprint: u64,
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Guide({:016x}, leads: {})", self.fingerprint, self.leads)
    }
}
