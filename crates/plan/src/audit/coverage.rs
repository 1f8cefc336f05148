//! What an audit established, for how many levels, and what it left unchecked.

use levelwright_engine::{Certainty, counted};
use serde::Serialize;

use super::Audit;
use super::level::Judged;
use super::row::{Check, Row, RowVerdict};

/// How many levels one check passed, failed and could not decide.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    /// It holds for so many.
    pub passed: usize,
    /// It does not for so many.
    pub failed: usize,
    /// Nothing is known of so many.
    pub unknown: usize,
}

impl Counts {
    fn of(levels: &[Judged], check: impl Fn(&Row) -> Option<Check>) -> Self {
        let mut counts = Self::default();
        for level in levels {
            match check(&level.row) {
                Some(Check::Passed) => counts.passed += 1,
                Some(Check::Failed) => counts.failed += 1,
                Some(Check::Unknown) => counts.unknown += 1,
                None => {}
            }
        }
        counts
    }

    /// How many levels the check applied to.
    pub fn total(self) -> usize {
        self.passed + self.failed + self.unknown
    }
}

/// Which boards count as duplicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    /// Only boards that are identical.
    Identical,
    /// Those that the game says are the same puzzle.
    Symmetry,
}

/// What was established.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Coverage {
    /// How many levels the file has.
    pub levels: usize,
    /// How many of them could not be read, or were refused by the game.
    pub bad_boards: usize,
    /// Whether a line wins.
    pub winnable: Counts,
    /// Whether the par found is the least.
    pub par_proved: Counts,
    /// Whether the score found is the highest.
    pub score_proved: Counts,
    /// Whether the file's par is right.
    pub stated_par: Counts,
    /// Whether the file's lines and answers are right.
    pub answer: Counts,
    /// Whether there is one solution.
    pub unique: Counts,
    /// Whether every piece is needed.
    pub minimal: Counts,
    /// How many boards were compared with each other.
    pub compared: usize,
    /// How they were.
    pub compared_by: Comparison,
}

/// Something that was not checked, and how to check it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// A name for it that programs can rely on.
    pub check: &'static str,
    /// What was left out, as a sentence with no full stop.
    pub message: String,
    /// What to do about it.
    pub fix: &'static str,
}

impl Coverage {
    pub(super) fn of(levels: &[Judged], compared_by: Comparison) -> Self {
        let is_best = |row: &Row| match row.certainty? {
            Certainty::Proved => Some(Check::Passed),
            _ => Some(Check::Unknown),
        };
        Self {
            levels: levels.len(),
            bad_boards: levels.iter().filter(|level| level.row.verdict == RowVerdict::BadBoard).count(),
            winnable: Counts::of(levels, |row| match row.verdict {
                RowVerdict::Solved => Some(Check::Passed),
                RowVerdict::Unsolvable => Some(Check::Failed),
                RowVerdict::Unknown => Some(Check::Unknown),
                RowVerdict::BadBoard => None,
            }),
            par_proved: Counts::of(levels, |row| row.par.and(is_best(row))),
            score_proved: Counts::of(levels, |row| row.score.and(is_best(row))),
            stated_par: Counts::of(levels, |row| row.checks.stated_par),
            answer: Counts::of(levels, |row| row.checks.answer),
            unique: Counts::of(levels, |row| row.checks.unique),
            minimal: Counts::of(levels, |row| row.checks.minimal),
            compared: levels.iter().filter(|level| level.canonical.is_some()).count(),
            compared_by,
        }
    }

    pub(super) fn gaps(&self, audit: &Audit, judged: &[Judged]) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let mut add = |check, message: String, fix| gaps.push(Gap { check, message, fix });
        let failed = judged.iter().filter(|level| level.failure.is_some()).count();
        if failed > 0 {
            let message = format!("The game failed on {}", counted(failed, "level"));
            add("game", message, "mend the game, and audit again");
        }
        let (budget, proof) = ("raise `--max-nodes`", "raise `--prove-nodes`");
        for (check, counts, what, fix) in [
            ("winnable", self.winnable, "No win is known", "raise `--max-nodes`, or give `moves`"),
            ("parProved", self.par_proved, "A shorter line may exist", proof),
            ("scoreProved", self.score_proved, "A higher score may exist", proof),
            ("statedPar", self.stated_par, "The stated par was neither proved nor refuted", "see the findings"),
            (
                "answer",
                self.answer,
                "The stored answer was not checked",
                "if it is a line of moves, name its key with `--moves`",
            ),
            ("unique", self.unique, "A second solution may exist", budget),
            ("minimal", self.minimal, "A piece may be needless", "see the findings"),
        ] {
            if counts.unknown > 0 {
                add(check, format!("{what} for {}", counted(counts.unknown, "level")), fix);
            }
        }
        let without_par = audit.levels.iter().filter(|level| level.board.is_ok() && level.par.is_none()).count();
        if self.par_proved.total() > 0 && without_par > 0 {
            let message = match self.stated_par.total() {
                0 => "No level states a par".to_owned(),
                _ => format!("No par is stated for {}", counted(without_par, "level")),
            };
            add("statedPar", message, "give `par`, or name its key or column with `--par`");
        }
        if !audit.checks_unique && self.unique.total() == 0 {
            add("unique", "Uniqueness was not checked".to_owned(), "add `--unique`");
        }
        if !audit.checks_minimal && self.par_proved.total() > 0 {
            let fix = "add `--minimal`, for a game that has `simpler`";
            add("minimal", "Needless pieces were not looked for".to_owned(), fix);
        }
        if self.compared_by == Comparison::Identical && self.compared > 1 {
            let message = "Only identical boards were compared, so a mirrored or reordered copy would be missed";
            add("duplicates", message.to_owned(), "give the game a `canonical` method");
        }
        gaps
    }
}
