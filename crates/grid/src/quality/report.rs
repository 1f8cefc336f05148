//! What the quality lab finds.

use std::fmt;

use serde::Serialize;

use crate::Cell;
use crate::logic::Contradiction;

/// A given or a clue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Item {
    /// A given.
    Given {
        /// Its cell.
        cell: Cell,
        /// Its digit.
        digit: u8,
    },
    /// A rule or a clue.
    Clue {
        /// Its position in the puzzle's `rules`, from 0.
        index: usize,
        /// What a player would call it.
        name: String,
    },
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given { cell, digit } => write!(f, "the given {digit} at {cell}"),
            Self::Clue { name, .. } => f.write_str(name),
        }
    }
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unknown {
    /// The check used up its own nodes.
    CheckNodes,
    /// The caller skipped the check, as for a time limit on each.
    CheckSkipped,
    /// The analysis used up its nodes.
    TotalNodes,
    /// The analysis used up its checks.
    TotalChecks,
    /// The caller stopped the analysis.
    Cancelled,
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CheckNodes => "a check ran out of nodes",
            Self::CheckSkipped => "a check was cut short",
            Self::TotalNodes => "the analysis ran out of nodes",
            Self::TotalChecks => "the analysis ran out of checks",
            Self::Cancelled => "the analysis was stopped",
        })
    }
}

/// What the analysis of a puzzle found, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The findings.
    #[serde(flatten)]
    pub findings: Findings,
    /// The searches made.
    pub checks: u32,
    /// Their guesses, together.
    pub nodes: u32,
}

/// What there is to say depends on how many solutions there are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "solutions")]
pub enum Findings {
    /// None.
    #[serde(rename = "0")]
    Unsolvable {
        /// Givens and clues that contradict each other.
        core: Core,
    },
    /// Exactly one.
    #[serde(rename = "1")]
    Unique(Audit),
    /// At least two.
    #[serde(rename = "many")]
    Ambiguous {
        /// Two of them.
        witness: Witness,
    },
    /// The first search did not finish.
    #[serde(rename = "unknown")]
    Unknown {
        /// Why not.
        reason: Unknown,
    },
}

/// Two solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The two grids, the smaller first.
    pub grids: [Vec<u8>; 2],
    /// Every cell in which they differ.
    pub differences: Vec<Difference>,
}

/// A cell that two solutions fill differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The cell.
    pub cell: Cell,
    /// Its digit in each.
    pub digits: [u8; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} or {})", self.cell, self.digits[0], self.digits[1])
    }
}

impl Witness {
    /// The witness of two solutions of a grid of this size.
    pub fn new(first: &[u8], second: &[u8], size: u8) -> Self {
        let grids = [first.min(second).to_vec(), first.max(second).to_vec()];
        let cells = Cell::all(size).zip(grids[0].iter().zip(&grids[1]));
        let differences =
            cells.filter(|(_, (a, b))| a != b).map(|(cell, (&a, &b))| Difference { cell, digits: [a, b] });
        Self { differences: differences.collect(), grids }
    }
}

/// Givens and clues that have no solution together, even with all others gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Core {
    /// The givens and clues. If there are none, the regions alone cannot be filled.
    pub items: Vec<Item>,
    /// The cells that they touch, rules over the whole grid aside.
    pub cells: Vec<Cell>,
    /// Why some of them may not be needed. With no reason, each one is.
    pub unknown: Vec<Unknown>,
    /// The rule that breaks, where logic can show it from these items alone.
    pub contradiction: Option<Contradiction>,
}

/// The part that each given and clue plays in a puzzle with one solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The solution.
    pub solution: Vec<u8>,
    /// The givens, then the clues.
    pub items: Vec<Judged>,
    /// For each cell, the roles of the givens and local clues that touch it.
    pub heat: Vec<Heat>,
    /// Whether every one of them is needed.
    pub minimality: Minimality,
}

/// A given or a clue, and its role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// The given or clue.
    #[serde(flatten)]
    pub item: Item,
    /// What happens when it alone is removed.
    #[serde(flatten)]
    pub role: Role,
}

/// What happens when one given or clue is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "role", content = "reason", rename_all = "kebab-case")]
pub enum Role {
    /// The solution is no longer the only one, or is no longer a solution.
    Critical,
    /// The puzzle has the same one solution.
    Redundant,
    /// The check did not finish.
    Unknown(Unknown),
}

/// How many of the givens and clues on a cell have each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Heat {
    /// Those that are critical.
    pub critical: u16,
    /// Those that are redundant.
    pub redundant: u16,
    /// Those that are unknown.
    pub unknown: u16,
}

/// Whether anything can be removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
pub enum Minimality {
    /// Every removal was checked, and loses the one solution.
    Proved,
    /// Something can go.
    NotMinimal {
        /// How many are known to be redundant, each on its own.
        redundant: u32,
    },
    /// Nothing is known to be redundant, but some checks did not finish.
    Unknown {
        /// Why not.
        reasons: Vec<Unknown>,
    },
}

impl Minimality {
    pub(super) fn of(roles: impl Iterator<Item = Role>) -> Self {
        let (mut redundant, mut reasons) = (0, std::collections::BTreeSet::new());
        for role in roles {
            match role {
                Role::Critical => {}
                Role::Redundant => redundant += 1,
                Role::Unknown(reason) => reasons.extend([reason]),
            }
        }
        match (redundant, reasons.is_empty()) {
            (0, true) => Self::Proved,
            (0, false) => Self::Unknown { reasons: reasons.into_iter().collect() },
            _ => Self::NotMinimal { redundant },
        }
    }
}
