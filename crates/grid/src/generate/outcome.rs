//! What the generator gives back.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Request;
use crate::Puzzle;
use crate::logic::words::join;
use crate::quality::Minimality;

/// A puzzle that meets its request, and that the exact solver has confirmed to have one solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle. It does not store its solution.
    pub puzzle: Puzzle,
    /// The solution, in reading order.
    pub solution: Vec<u8>,
    /// How many candidates it took.
    pub tries: u32,
    /// Whether the givens have the symmetry asked for. Only making them minimal breaks it.
    pub symmetric: bool,
    /// If minimal givens were asked for: the proof, or why there is none.
    pub minimality: Option<Minimality>,
}

/// Why a candidate was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rejection {
    /// No full grid keeps the rules. This ends the search.
    Impossible,
    /// No full grid was found within the guesses allowed.
    NoGrid,
    /// A family's marks had no place on the grid.
    NoMarks,
    /// Its grade was too low.
    TooEasy,
    /// Its grade was too high.
    TooHard,
    /// Its solve did not fit the profile.
    OffProfile,
    /// It had a given that is not needed.
    NotMinimal,
    /// It had one solution without one of its families' rules.
    RuleNotNeeded,
    /// The exact solver ran out of nodes. This ends the search, so that no puzzle depends on the solver's speed.
    Undecided,
    /// The caller stopped the search.
    Cancelled,
}

impl Rejection {
    /// A few words for it.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Impossible => "no full grid keeps these rules",
            Self::NoGrid => "no full grid found",
            Self::NoMarks => "no room for the marks",
            Self::TooEasy => "too easy",
            Self::TooHard => "too hard",
            Self::OffProfile => "off the profile",
            Self::NotMinimal => "not minimal",
            Self::RuleNotNeeded => "solvable without a rule",
            Self::Undecided => "uniqueness unknown within the node budget",
            Self::Cancelled => "cancelled",
        }
    }
}

/// Why a seed gave no puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// How many candidates were dropped for each reason.
    pub rejections: BTreeMap<Rejection, u32>,
    /// The advice names only options that bear on the request.
    #[serde(skip)]
    has_marks: bool,
    #[serde(skip)]
    has_min_givens: bool,
}

impl Failure {
    pub(super) fn of(request: &Request) -> Self {
        let has_marks = request.families.iter().any(|family| family.has_marks());
        Self { has_marks, has_min_givens: request.min_givens > 0, ..Self::default() }
    }

    /// These changes, and the others that would leave a solver less to go on.
    fn ask_for_less(&self, changes: &[&str]) -> String {
        let givens = self.has_min_givens.then_some("a lower `min_givens`");
        let marks = self.has_marks.then_some("sparser marks");
        format!("ask for {}", join(givens.into_iter().chain(changes.iter().copied()).chain(marks), "or"))
    }

    /// The reason that ended the search, or else the most common one.
    pub fn cause(&self) -> Rejection {
        let weight = |&(it, count): &(&Rejection, &u32)| (it.ends_search(), *count);
        self.rejections.iter().max_by_key(weight).map_or(Rejection::Cancelled, |(&rejection, _)| rejection)
    }
}

impl Rejection {
    pub(super) fn ends_search(self) -> bool {
        matches!(self, Self::Impossible | Self::Undecided | Self::Cancelled)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice: &str = match self.cause() {
            Rejection::Cancelled => return f.write_str("cancelled"),
            Rejection::Impossible => return f.write_str("no full grid keeps these rules at this size; drop a family"),
            Rejection::NoGrid | Rejection::NoMarks => "drop a family, or use a larger size",
            Rejection::TooEasy => &self.ask_for_less(&["a lower grade", "a larger size"]),
            Rejection::OffProfile => "loosen the profile, or allow more tries",
            Rejection::RuleNotNeeded => &self.ask_for_less(&["a higher grade"]),
            Rejection::TooHard | Rejection::NotMinimal => "ask for a higher grade, or allow more tries",
            Rejection::Undecided => "ask for a lower grade or a smaller size",
        };
        let counts = self.rejections.iter().map(|(rejection, count)| format!("{count} {}", rejection.reason()));
        let tries = match self.rejections.values().sum::<u32>() {
            1 => "1 try".to_owned(),
            count => format!("{count} tries"),
        };
        write!(f, "no puzzle in {tries}: {}; {advice}", join(counts, "and"))
    }
}

impl std::error::Error for Failure {}
