//! A deduction as a player is shown it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Grade, Technique};
use crate::Cell;

/// A digit in a cell. It displays as a move: `r1c2=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit, from 1.
    pub digit: u8,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// How it is made.
    pub technique: Technique,
    /// The technique's tier.
    pub grade: Grade,
    /// What it rests on.
    pub evidence: Evidence,
    /// The digits that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that it rules out. Those that a placement takes from its peers are not listed.
    pub eliminations: Vec<Candidate>,
    /// The step in words.
    pub explanation: Explanation,
    /// For [`Technique::Supposition`], what is supposed and how it fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supposition: Option<Box<Supposition>>,
}

/// A digit that is tried, and the contradiction that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Supposition {
    /// The digit that is supposed.
    pub candidate: Candidate,
    /// What would follow, in order. These steps hold only while the digit is supposed, so never apply them.
    pub steps: Vec<Step>,
    /// What goes wrong after them.
    pub contradiction: Contradiction,
}

impl Step {
    /// The cells of its pattern and of its effect.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.evidence.cells.iter().copied().chain(self.placements.iter().chain(&self.eliminations).map(|it| it.cell))
    }
}

/// A step in four stages, each giving away more than the one before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Where to look.
    pub look: String,
    /// The technique's name.
    pub technique: String,
    /// Why it works here.
    pub reasoning: String,
    /// What it changes.
    pub effect: String,
}

/// What a step rests on, for drawing on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The houses and other areas to look at.
    pub areas: Vec<Area>,
    /// The cells of the pattern.
    pub cells: Vec<Cell>,
    /// The digits of the pattern.
    pub digits: Vec<u8>,
    /// The clues used, as positions in the puzzle's `rules`, from 0.
    pub clues: Vec<usize>,
    /// Those of the cells that play a second part: fins, a pivot, the other colour, the corners with extra digits.
    pub accents: Vec<Cell>,
    /// The links of a chain, in order.
    pub links: Vec<Link>,
}

/// Some cells with a name, such as `row 3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Area {
    /// What a player would call it.
    pub name: String,
    /// Its cells.
    pub cells: Vec<Cell>,
}

/// Two candidates that bear on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// One end.
    pub from: Candidate,
    /// The other.
    pub to: Candidate,
    /// Strong: at least one of them is true. Weak: at most one is.
    pub strong: bool,
}

/// Why a position has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Contradiction {
    /// The clues involved, as positions in the puzzle's `rules`.
    pub clues: Vec<usize>,
    /// The cells involved.
    pub cells: Vec<Cell>,
    /// The rule that cannot be kept, and where.
    pub message: String,
}

impl From<crate::Violation> for Contradiction {
    fn from(violation: crate::Violation) -> Self {
        Self { clues: violation.clue.into_iter().collect(), cells: violation.cells, message: violation.message }
    }
}
