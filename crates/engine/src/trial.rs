//! Many runs of a bot of some skill on one board.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Which runs to play. A run depends only on `seed` and its own number, so a trial can be made in parts.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The chance, in per cent, that the bot takes the move that looks best, and not just any.
    pub skill: u32,
    /// Seeds the runs.
    pub seed: u32,
    /// Their numbers.
    pub runs: Range<u32>,
    /// A run that is not over after so many moves is lost.
    pub max_moves: u32,
}

/// The runs of a [`Trial`] that won.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins {
    /// The length of each.
    pub moves: Vec<u32>,
    /// The score of each.
    pub scores: Vec<i32>,
    /// The line of the first of the shortest.
    pub shortest: Vec<String>,
    /// The line of the first of those that score most.
    pub highest: Vec<String>,
}

impl Wins {
    /// One winning run.
    pub fn of(line: Vec<String>, score: i32) -> Self {
        Self { moves: vec![line.len() as u32], scores: vec![score], shortest: line.clone(), highest: line }
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Adds the wins of later runs.
    pub fn add(&mut self, later: Self) {
        if later.scores.iter().max() > self.scores.iter().max() {
            self.highest = later.highest;
        }
        if self.count() == 0 || (!later.moves.is_empty() && later.shortest.len() < self.shortest.len()) {
            self.shortest = later.shortest;
        }
        self.moves.extend(later.moves);
        self.scores.extend(later.scores);
    }
}
