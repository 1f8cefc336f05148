//! What an audit established about one level.

use levelwright_engine::{Answer, Certainty, Proof, StarKind, Verdict};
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
    /// Its measured difficulty, in a game that rates its levels.
    pub rating: Option<u8>,
    /// What else was asked about it.
    pub checks: Checks,
    /// Two lines that win in different positions, where search found such.
    pub solutions: Option<[Vec<String>; 2]>,
    /// The pieces without any one of which par is the same.
    pub needless: Vec<String>,
    /// Whether the game crashed, hung or gave a bad reply on it.
    #[serde(skip)]
    pub has_failed_the_game: bool,
}

/// How one check of a level came out, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    /// It holds.
    Passed,
    /// It could not be decided.
    Unknown,
    /// It does not hold.
    Failed,
}

/// A level's checks. Each is `None` where it does not apply or was not asked for.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Checks {
    /// The par that the file states is the least.
    pub stated_par: Option<Check>,
    /// The file's line and stored answer win.
    pub answer: Option<Check>,
    /// It has one solution.
    pub unique: Option<Check>,
    /// It needs every piece.
    pub minimal: Option<Check>,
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
            rating: None,
            checks: Checks::default(),
            solutions: None,
            needless: Vec::new(),
            has_failed_the_game: false,
        }
    }

    /// Whether the game can be asked about its board again.
    pub fn is_playable(&self) -> bool {
        self.verdict != RowVerdict::BadBoard && !self.has_failed_the_game
    }

    /// What the curve is drawn by: par, or else the rating.
    pub fn measure(&self) -> Option<u32> {
        if self.par == Some(0) { None } else { self.par.or(self.rating.map(u32::from)) }
    }

    /// Takes what a search found, short of its line, which has yet to be replayed.
    pub(super) fn take_answer(&mut self, answer: &Answer) {
        (self.nodes, self.generated) = (answer.nodes, answer.generated);
        match &answer.verdict {
            Verdict::Unsolvable(_) => {
                self.verdict = RowVerdict::Unsolvable;
                (self.checks.unique, self.checks.minimal) = (None, None);
                return;
            }
            Verdict::NotUnique(_) => (self.verdict, self.checks.unique) = (RowVerdict::Solved, Some(Check::Failed)),
            Verdict::NeedsGuess(_) => (self.verdict, self.checks.unique) = (RowVerdict::Solved, Some(Check::Passed)),
            Verdict::Proved(proof) if proof.claims.unique == Some(true) => self.checks.unique = Some(Check::Passed),
            _ => {}
        }
        if answer.lower_bound > 0 {
            self.lower_bound = Some(answer.lower_bound);
        }
    }

    /// Marks it solved by `proof`, whose line scores `score`.
    pub(super) fn solve(&mut self, proof: &Proof, score: i32) {
        (self.verdict, self.line) = (RowVerdict::Solved, Some(proof.line.clone()));
        self.rating = proof.claims.rating;
        match proof.stars.kind() {
            StarKind::Par => self.par = Some(proof.line.len() as u32),
            StarKind::Score => self.score = Some(score),
            _ => return,
        }
        self.certainty = Some(if is_proved(proof) { Certainty::Proved } else { Certainty::BestKnown });
    }
}
