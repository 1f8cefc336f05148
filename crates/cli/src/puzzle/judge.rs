//! `puzzle judge`.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use levelwright_formats::Import;
use levelwright_grid::{Cell, Violation};
use serde::Serialize;

use super::solve::caveat;
use super::source::{Answers, Source};
use super::stream::{self, Status, Style};

#[derive(clap::Args)]
pub(crate) struct Judge {
    #[command(flatten)]
    source: Source,
    /// The grid to judge, as its digits in reading order [default: the one under, beside or in the puzzle]
    #[arg(long, value_name = "DIGITS", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Right,
    Wrong,
    /// It has empty cells, and breaks no rule so far.
    Unfinished,
}

#[derive(Serialize)]
struct Judgement {
    verdict: Verdict,
    violations: Vec<Violation>,
    empty: Vec<Cell>,
    warnings: Vec<String>,
}

impl Judge {
    pub(crate) fn run(&self) -> Status {
        let style = if self.json { Style::JsonWithWarnings } else { Style::TextWithWarnings };
        let all_right = AtomicBool::new(true);
        let status = stream::for_each(&self.source, Answers::Kept, style, |import| {
            let judgement = Judgement::of(import, &self.claimed(import)?);
            all_right.fetch_and(judgement.verdict == Verdict::Right, Ordering::Relaxed);
            if self.json {
                serde_json::to_string(&judgement).map_err(|error| error.to_string())
            } else {
                Ok(judgement.describe(import))
            }
        });
        if all_right.into_inner() { status } else { status.max(Status::Failed) }
    }

    /// The flag's grid, or else a player's full one, the file's answer, or a player's unfinished one.
    fn claimed(&self, import: &Import) -> Result<Vec<u8>, String> {
        if let Some(answer) = &self.answer {
            return import.read_answer(&answer.as_str().into()).map_err(|error| format!("--answer: {error}"));
        }
        let (givens, entries) = (&import.puzzle.givens, &import.puzzle.progress.values);
        let mut played = givens.clone();
        for (digit, entry) in played.iter_mut().zip(entries) {
            *digit += entry;
        }
        match &import.answer {
            Some(answer) if entries.is_empty() || played.contains(&0) => Ok(answer.clone()),
            None if entries.is_empty() && givens.contains(&0) => {
                Err("there is no answer to judge; put the full grid under the puzzle, or give it with --answer"
                    .to_owned())
            }
            _ => Ok(played),
        }
    }
}

impl Judgement {
    fn of(import: &Import, digits: &[u8]) -> Self {
        let violations = import.puzzle.check(digits);
        let cells = Cell::all(import.puzzle.size).zip(digits);
        let empty: Vec<Cell> = cells.filter(|(_, digit)| **digit == 0).map(|(cell, _)| cell).collect();
        let verdict = match (violations.is_empty(), empty.is_empty()) {
            (false, _) => Verdict::Wrong,
            (true, false) => Verdict::Unfinished,
            (true, true) => Verdict::Right,
        };
        Self { verdict, violations, empty, warnings: import.warnings_besides_the_answer() }
    }

    fn describe(&self, import: &Import) -> String {
        let mut text = match self.verdict {
            Verdict::Right => format!("right{}: the grid is full and breaks no rule", caveat(&import.puzzle)),
            Verdict::Wrong => {
                let faults: Vec<String> = self.violations.iter().map(Violation::to_string).collect();
                format!("wrong: {}", faults.join("\n  and: "))
            }
            Verdict::Unfinished => {
                let cells = crate::terminal::counted(self.empty.len(), "empty cell");
                format!("unfinished: no rule is broken so far, but it has {cells}, from {}", self.empty[0])
            }
        };
        for warning in &self.warnings {
            let _ = write!(text, "\n  warning: {warning}");
        }
        text
    }
}
