//! What a search is asked, and what it answers.

use std::ops::ControlFlow;

/// The budget of a search that is given no other.
pub const DEFAULT_MAX_NODES: u64 = 20_000_000;

/// A search asks whether it is cancelled at its first node, and then once in this many.
const CANCEL_INTERVAL: u64 = 256;

/// How far to search. The default tells none, one and many apart within [`DEFAULT_MAX_NODES`].
#[derive(Clone, Copy)]
pub struct Options<'a> {
    limit: u64,
    max_nodes: u64,
    reversed: bool,
    cancel: Option<&'a dyn Fn(u64) -> bool>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { limit: 2, max_nodes: DEFAULT_MAX_NODES, reversed: false, cancel: None }
    }
}

impl<'a> Options<'a> {
    /// Stops on finding this many solutions, and at least one.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// Stops rather than make more guesses than this.
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Tries the branches of each guess in the opposite order. It changes no count.
    #[doc(hidden)]
    pub fn reversed(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// Calls this now and then with the nodes so far, and stops when it returns true.
    pub fn cancel(self, cancel: &'a dyn Fn(u64) -> bool) -> Self {
        Self { cancel: Some(cancel), ..self }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It looked everywhere, so the count is exact.
    Exhausted,
    /// It found as many solutions as were asked for.
    Limit,
    /// It ran out of nodes.
    Budget,
    /// The caller cancelled it.
    Cancelled,
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Proved to have none.
    Unsolvable,
    /// Proved to have exactly one.
    Unique,
    /// Two were found.
    Ambiguous,
    /// The search ended before it could tell.
    Unknown,
}

impl Verdict {
    /// `0`, `1`, `many` or `unknown`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unsolvable => "0",
            Self::Unique => "1",
            Self::Ambiguous => "many",
            Self::Unknown => "unknown",
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The solutions counted. Unless the search was exhausted, there may be more.
    pub count: u64,
    /// The first two of them.
    pub solutions: Vec<Vec<u8>>,
    /// The guesses made.
    pub nodes: u64,
    /// Why it ended.
    pub stop: Stop,
}

impl Outcome {
    /// What this proves.
    pub fn verdict(&self) -> Verdict {
        match (self.count, self.stop) {
            (2.., _) => Verdict::Ambiguous,
            (1, Stop::Exhausted) => Verdict::Unique,
            (0, Stop::Exhausted) => Verdict::Unsolvable,
            _ => Verdict::Unknown,
        }
    }

    /// The solution, if it is proved to be the only one.
    pub fn unique(&self) -> Option<&[u8]> {
        self.solutions.first().filter(|_| self.verdict() == Verdict::Unique).map(Vec::as_slice)
    }
}

/// Keeps a running search to its options.
pub(super) struct Tally<'a> {
    options: Options<'a>,
    outcome: Outcome,
}

impl<'a> Tally<'a> {
    pub(super) fn new(options: &Options<'a>) -> Self {
        Self {
            options: *options,
            outcome: Outcome { count: 0, solutions: Vec::new(), nodes: 0, stop: Stop::Exhausted },
        }
    }

    pub(super) fn reversed(&self) -> bool {
        self.options.reversed
    }

    /// Asks leave to make one more guess.
    #[inline]
    pub(super) fn guess(&mut self) -> ControlFlow<Stop> {
        let nodes = self.outcome.nodes;
        if nodes >= self.options.max_nodes {
            return ControlFlow::Break(Stop::Budget);
        }
        if self.options.cancel.is_some_and(|cancel| nodes.is_multiple_of(CANCEL_INTERVAL) && cancel(nodes)) {
            return ControlFlow::Break(Stop::Cancelled);
        }
        self.outcome.nodes += 1;
        ControlFlow::Continue(())
    }

    #[inline]
    pub(super) fn solution(&mut self, digits: impl FnOnce() -> Vec<u8>) -> ControlFlow<Stop> {
        self.outcome.count += 1;
        if self.outcome.count <= 2 {
            self.outcome.solutions.push(digits());
        }
        if self.outcome.count >= self.options.limit {
            ControlFlow::Break(Stop::Limit)
        } else {
            ControlFlow::Continue(())
        }
    }

    pub(super) fn finish(self, end: ControlFlow<Stop>) -> Outcome {
        Outcome { stop: end.break_value().unwrap_or(Stop::Exhausted), ..self.outcome }
    }
}
