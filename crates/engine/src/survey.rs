//! What growing asks about a board, and what it is told. A survey only guides: its pars are proved again before use.

use serde_json::Value;

use crate::{Limits, Search};

/// One survey to make.
#[derive(Clone, Copy, Debug)]
pub struct SurveyRequest {
    /// It expands at most `max_nodes` positions in all.
    pub limits: Limits,
    /// A lower par than this is worth no sweep, and need not be found.
    pub worth_from: u32,
    /// How to look for a better start once the par is known; `None` to stop there.
    pub sweep: Option<Sweep>,
}

/// A visit to every position that can be reached, to find the one from which a win is farthest.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// Positions that are farther than this from a win are passed over.
    pub farthest: u32,
    /// Positions that are at least so far from a win are all as good as each other.
    pub far_enough: u32,
    /// Chooses among equals.
    pub seed: u32,
}

/// What a survey found out.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The fewest moves that win from the board's own start.
    pub par: Search<u32>,
    /// Positions expanded.
    pub nodes: u32,
    /// How many of them it took to know the par.
    pub nodes_to_par: u32,
    /// Whether a sweep saw every position.
    pub is_whole: bool,
    /// The board at the position that the sweep chose, and its par. `None` if that is the start, or the game has none.
    pub moved: Option<(Value, u32)>,
}

impl Survey {
    /// A survey that took no search.
    pub fn at_once(par: Search<u32>) -> Self {
        Self { par, nodes: 0, nodes_to_par: 0, is_whole: false, moved: None }
    }
}
