//! What an audit established about one level.

use levelwright_engine::{Certainty, Proof, StarKind};
use serde::Serialize;

use crate::search::is_proved;

/// One level's result.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Row {
    /// Its position in the file, from 1.
    pub level: u32,
    /// What its makers call it.
    pub name: Option<String>,
    /// Whether it can be won.
    pub verdict: RowVerdict,
    /// The best line known.
    pub line: Option<Vec<String>>,
    /// That line's length, under the par rule.
    pub par: Option<u32>,
    /// That line's score, under the score rule.
    pub score: Option<i32>,
    /// Whether that par or score is proved the best.
    pub certainty: Option<Certainty>,
    /// No win takes fewer moves.
    pub lower_bound: Option<u32>,
    /// The positions expanded, learning included.
    pub nodes: u32,
    /// The children that those had.
    pub generated: u64,
}

/// Whether a level can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RowVerdict {
    /// A line wins.
    Solved,
    /// None does.
    Unsolvable,
    /// The search could not tell.
    Unknown,
    /// The game refuses the board.
    BadBoard,
}

impl Row {
    pub(super) fn new(index: usize, name: Option<String>, verdict: RowVerdict) -> Self {
        let (line, par, score, certainty, lower_bound) = Default::default();
        Self {
            level: index as u32 + 1,
            name,
            verdict,
            line,
            par,
            score,
            certainty,
            lower_bound,
            nodes: 0,
            generated: 0,
        }
    }

    /// Marks it solved by `proof`, whose line scores `score`.
    pub(super) fn solve(&mut self, proof: &Proof, score: i32) {
        (self.verdict, self.line) = (RowVerdict::Solved, Some(proof.line.clone()));
        match proof.stars.kind() {
            StarKind::Par => self.par = Some(proof.line.len() as u32),
            StarKind::Score => self.score = Some(score),
            _ => return,
        }
        self.certainty = Some(if is_proved(proof) { Certainty::Proved } else { Certainty::BestKnown });
    }
}
