//! The promises that a game makes, and the record of how it kept them.

use std::collections::BTreeMap;

use levelwright_engine::{EngineError, Fault, counted};
use serde::Serialize;
use serde_json::Value;

use crate::finding::BareFinding;
use crate::{Finding, PlannedGame, Rule, Severity};

const MOST_BYTES_SHOWN: usize = 600;

/// One promise of the protocol, or of the `Game` trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Promise {
    Moves,
    SameAnswers,
    States,
    Keys,
    MinMoves,
    Distance,
    Replay,
    Solve,
    Prover,
    Create,
    Mutate,
    BoardAt,
    Simpler,
    Duplicates,
    Descriptions,
}

impl Promise {
    /// Each promise, what it says, and why a run may not test it.
    const ALL: [(Self, &str, &str); 15] = [
        (Self::Moves, "sound replies, with distinct move names", "no position was expanded"),
        (Self::SameAnswers, "the same answers when asked again", "nothing was asked twice"),
        (Self::States, "states that survive JSON and a new process", "no state was sent as JSON"),
        (Self::Keys, "honest keys", "no two states had one key"),
        (Self::MinMoves, "a least number of moves that is never too high", "none was given on the way to a win"),
        (Self::Distance, "a distance that falls towards a win", "none was given on the way to a win"),
        (Self::Replay, "`replay` agrees with `expand`", "the game has only one of them"),
        (Self::Solve, "`solve` gives winning lines", "it gave none"),
        (Self::Prover, "the game's own prover is right", "it has none, or it gave no verdict"),
        (Self::Create, "valid boards from `create`", "it gave none"),
        (Self::Mutate, "valid boards from `mutate`", "it gave none"),
        (Self::BoardAt, "the board at a position starts there", "the game gave none"),
        (Self::Simpler, "valid boards from `simpler`", "it gave none"),
        (Self::Duplicates, "boards that count as one have one par", "no two counted as one, with proved pars"),
        (Self::Descriptions, "legal lines can be described and measured", "no board was played"),
    ];
}

/// How a promise fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// Every test of it passed.
    Kept,
    /// It has a warning.
    Doubtful,
    /// It has an error.
    Broken,
    /// Nothing tested it.
    NotTested,
}

/// A promise, and how it fared.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PromiseRow {
    /// The promise.
    pub promise: Promise,
    /// The same in words.
    pub says: &'static str,
    /// How it fared.
    pub standing: Standing,
    /// How many times it was tested.
    pub tests: usize,
    /// Why it was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why_not: Option<&'static str>,
}

/// An example of a promise that is not kept.
pub(super) struct Breach {
    promise: Promise,
    severity: Severity,
    finding: BareFinding,
    /// How many moves the example takes.
    length: usize,
}

pub(super) type Tested<T = ()> = Result<T, Breach>;

impl Breach {
    pub(super) fn new(promise: Promise, rule: Rule, what: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { promise, severity: Severity::Error, finding: BareFinding::new(rule, what, fix), length: 0 }
    }

    /// The game failed while `promise` was being tested. Some faults say for themselves what they break.
    pub(super) fn of(promise: Promise, error: EngineError) -> Self {
        let promise = match error.fault {
            Fault::Nondeterministic => Promise::SameAnswers,
            Fault::UnsoundKey => Promise::Keys,
            Fault::UnsoundHint => Promise::MinMoves,
            Fault::Input | Fault::NoBoard | Fault::Crash | Fault::Timeout => promise,
            Fault::Malformed | Fault::Oversized | Fault::OutOfMemory => promise,
        };
        Self { promise, severity: Severity::Error, finding: error.into(), length: 0 }
    }

    pub(super) fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// It comes with no line, so any example that has one is better.
    pub(super) fn with_no_example(self) -> Self {
        Self { length: usize::MAX, ..self }
    }

    pub(super) fn with_fix(self, fix: &str) -> Self {
        Self { finding: self.finding.with_fix(fix), ..self }
    }

    pub(super) fn with(mut self, label: &str, text: impl std::fmt::Display) -> Self {
        let text = text.to_string();
        let shown = &text[..text.floor_char_boundary(MOST_BYTES_SHOWN)];
        self.finding.message += &format!("\n{label}: {shown}{}", if shown.len() < text.len() { "…" } else { "" });
        self
    }

    pub(super) fn with_line(mut self, label: &str, line: &[String]) -> Self {
        self.length += line.len();
        if line.is_empty() {
            return self.with(label, "none, it is the start");
        }
        let gap = if line.iter().any(|mv| mv.contains(' ')) { "; " } else { " " };
        self.with(label, format_args!("{} ({})", line.join(gap), counted(line.len(), "move")))
    }

    pub(super) fn is_a_hang(&self) -> bool {
        self.finding.rule == Rule::EngineTimeout
    }
}

/// Counts the tests of each promise, and keeps its shortest breach.
#[derive(Default)]
pub(super) struct Ledger {
    tests: BTreeMap<Promise, usize>,
    /// Each with the size of its board, which breaks ties.
    breaches: BTreeMap<(Promise, Severity), (Breach, usize)>,
    /// Each further hang would cost the whole timeout.
    pub(super) has_hung: bool,
}

impl Ledger {
    pub(super) fn count(&mut self, promise: Promise, tests: usize) {
        *self.tests.entry(promise).or_default() += tests;
    }

    /// Runs a test on `board`, or on none, and gives its result unless it found a breach.
    pub(super) fn test<T>(&mut self, board: Option<&Value>, test: impl FnOnce(&mut Self) -> Tested<T>) -> Option<T> {
        if self.has_hung {
            return None;
        }
        test(self).map_err(|breach| self.add(board, breach)).ok()
    }

    pub(super) fn add(&mut self, board: Option<&Value>, mut breach: Breach) {
        self.has_hung |= breach.is_a_hang();
        let mut size = 0;
        if let Some(board) = board {
            size = board.to_string().len();
            breach = breach.with("board", board);
        }
        let kind = (breach.promise, breach.severity);
        let known = self.breaches.get(&kind);
        if known.is_none_or(|(known, known_size)| (breach.length, size) < (known.length, *known_size)) {
            self.breaches.insert(kind, (breach, size));
        }
    }

    pub(super) fn has_errors(&self) -> bool {
        self.breaches.keys().any(|(_, severity)| *severity == Severity::Error)
    }

    pub(super) fn rows(&self) -> Vec<PromiseRow> {
        let mut rows = Vec::new();
        for (promise, says, why_not) in Promise::ALL {
            let tests = self.tests.get(&promise).copied().unwrap_or(0);
            let (standing, why_not) = if self.breaches.contains_key(&(promise, Severity::Error)) {
                (Standing::Broken, None)
            } else if self.breaches.contains_key(&(promise, Severity::Warning)) {
                (Standing::Doubtful, None)
            } else if tests > 0 {
                (Standing::Kept, None)
            } else if self.has_errors() {
                (Standing::NotTested, Some("it does not apply, or an error came first"))
            } else {
                (Standing::NotTested, Some(why_not))
            };
            rows.push(PromiseRow { promise, says, standing, tests, why_not });
        }
        rows
    }

    pub(super) fn findings(self, game: &PlannedGame) -> Vec<Finding> {
        let pointer = if game.command().is_some() { "/command" } else { "/engine" };
        let mut findings = Vec::new();
        for (Breach { finding, severity, .. }, _) in self.breaches.into_values() {
            findings.push(Finding { severity, game: Some(game.id().to_owned()), ..game.source.at(pointer, finding) });
        }
        findings
    }
}
