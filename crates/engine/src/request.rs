//! What the search core is asked about a board, and what it answers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Budget, Guide, Lesson, Question, Verdict};

/// How much one level's search may do. Every figure is counted by us, so it is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Positions expanded to find a win.
    pub max_nodes: u32,
    /// More, to improve on that win and prove it best.
    pub prove_nodes: u32,
    /// Positions held at once.
    pub max_states: Option<u32>,
    /// Bytes held at once.
    pub max_memory: u64,
}

impl Limits {
    /// The default of `max_memory`.
    pub const USUAL_MEMORY: u64 = 512 << 20;

    /// The usual limits for this `max_nodes`.
    pub fn of_nodes(max_nodes: u32) -> Self {
        Self { max_nodes, prove_nodes: max_nodes, max_states: None, max_memory: Self::USUAL_MEMORY }
    }

    /// What a game's own prover, or a released search, is given.
    pub fn budget(&self) -> Budget {
        Budget::new(self.max_nodes, self.max_states.unwrap_or(Budget::default().states))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::of_nodes(Budget::default().nodes)
    }
}

/// One search to make.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The star rule wanted, and what a game's own prover is asked.
    pub question: Question<'a>,
    /// How much the search may do.
    pub limits: Limits,
    /// How much of `max_nodes` earlier rounds have used.
    pub spent: u32,
    /// A line to start from. It is passed over unless it wins.
    pub known: Option<&'a [String]>,
    /// What was learned from other levels.
    pub guide: Option<&'a Guide>,
    /// What the caller wants of the search.
    pub aim: Aim,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The best line that the limits allow, proved if it can be.
    BestLine,
    /// A proof. Nothing is spent on lines that would only be best known.
    Proof,
    /// A win, and a [`Lesson`] from it. Only the lesson may draw on `prove_nodes`.
    Lesson,
}

impl<'a> Request<'a> {
    /// A search for the best line, from nothing.
    pub fn new(question: Question<'a>, limits: Limits) -> Self {
        Self { question, limits, spent: 0, known: None, guide: None, aim: Aim::BestLine }
    }
}

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The best line, or why there is none.
    #[serde(with = "crate::cached::CachedVerdict")]
    pub verdict: Verdict,
    /// No win takes fewer moves than this.
    pub lower_bound: u32,
    /// Positions expanded.
    pub nodes: u32,
    /// How many of them it took to meet the first win.
    pub nodes_to_win: Option<u32>,
    /// The children that the expanded positions had.
    pub generated: u64,
    /// Why the search ended with no proof; `None` if it has one, or a game's own prover answered.
    pub shortfall: Option<Shortfall>,
    /// What the win teaches, if that was the aim.
    pub lesson: Option<Lesson>,
}

impl From<Verdict> for Answer {
    fn from(verdict: Verdict) -> Self {
        let lower_bound = match &verdict {
            Verdict::Proved(proof) if proof.claims.par == Some(crate::Certainty::Proved) => proof.line.len() as u32,
            _ => 0,
        };
        Self { verdict, lower_bound, nodes: 0, nodes_to_win: None, generated: 0, shortfall: None, lesson: None }
    }
}

/// What a search tried before it gave up, and what would take it further.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortfall {
    /// The limit that ended it.
    pub limit: Limit,
    /// The methods that it used, in order.
    pub tried: Vec<Method>,
    /// The hints that the game does not give, as the game's language spells them.
    pub missing_hints: Vec<String>,
    /// How the line from the game's own `solve` ended, if it did not win.
    pub failed_solve: Option<String>,
}

/// What can end a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// `max_nodes` and `prove_nodes`.
    Nodes,
    /// `max_states`.
    States,
    /// `max_memory`.
    Memory,
    /// The game's keys could not be told from a key that never changes.
    DoubtfulKey,
    /// The game has `replay` only.
    NoSearch,
}

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum Method {
    BreadthFirst,
    AStar,
    Weighted,
    Greedy,
    DepthFirst,
    Guide,
    Beam,
    Neighbourhood,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BreadthFirst => "breadth first",
            Self::AStar => "A*",
            Self::Weighted => "weighted best first",
            Self::Greedy => "greedy best first",
            Self::DepthFirst => "depth first",
            Self::Guide => "the learned guide",
            Self::Beam => "beam search",
            Self::Neighbourhood => "searching round the line",
        })
    }
}
