//! Checks levels that were made elsewhere.

mod answer;
mod baseline;
mod coverage;
mod each_level;
mod findings;
mod level;
mod minimal;
mod par;
mod row;
mod stated;
mod unique;

use std::sync::{Mutex, PoisonError};

use levelwright_engine::{Engine, EngineError, Fault, Limits, Question, StarKind, Verdict};
use levelwright_solver::{Course, Exercise, Progress, Studied, Summary};
use serde_json::{Value, json};

pub use self::baseline::Baseline;
pub use self::coverage::{Comparison, Counts, Coverage, Gap};
use self::each_level::{Stop, each_level, sample};
use self::level::Judged;
pub(crate) use self::minimal::minimality;
pub use self::row::{Check, Checks, Row, RowVerdict};
use self::stated::Stated;
pub(crate) use self::stated::stored_line;
pub(crate) use self::unique::uniqueness;
use crate::finding::BareFinding;
use crate::{FileLevel, Finding};

/// A file of levels and the game to judge them by.
pub struct Audit<'a> {
    /// The file, for findings to name.
    pub path: &'a str,
    /// Its levels, in order.
    pub levels: &'a [FileLevel],
    /// The game.
    pub engine: &'a dyn Engine,
    /// The limits on each level's search.
    pub limits: Limits,
    /// The star rule to judge by; by default par where one is stated, and otherwise the game's usual rule.
    pub star_kind: Option<StarKind>,
    /// Whether a guide is learned.
    pub learns: bool,
    /// Whether each level must have one won position only.
    pub checks_unique: bool,
    /// Whether each level must need every piece.
    pub checks_minimal: bool,
    /// Whether what is unknown is an error.
    pub is_strict: bool,
    /// Files of levels to learn from first, each with its path.
    pub practice: &'a [(String, Vec<FileLevel>)],
}

/// Where an audit tells of its progress.
#[derive(Clone, Copy)]
pub struct AuditObserver<'a> {
    /// Called as the rounds of learning go on.
    pub on_round: &'a (dyn Fn(Progress) + Sync),
    /// Called with a level's index and its first winning line, where its final result comes later.
    pub on_first_win: &'a (dyn Fn(usize, &[String]) + Sync),
    /// Called as each level is finished, in any order.
    pub on_level: &'a (dyn Fn(&Row) + Sync),
}

/// What an audit found.
#[non_exhaustive]
pub struct Audited {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// One for each level, in order.
    pub rows: Vec<Row>,
    /// What was established.
    pub coverage: Coverage,
    /// What was not.
    pub gaps: Vec<Gap>,
    /// What learning did, if there was any.
    pub learned: Option<Summary>,
}

/// An audit has no plan, and judges no target time.
struct Tunings {
    none: Value,
    any_time: Value,
}

impl Audit<'_> {
    /// An `Err` is a failure of the game that ends the audit: one on every level, or one that puts all verdicts in doubt.
    pub fn run(&self, observer: AuditObserver) -> Result<Audited, Box<Finding>> {
        let tunings = Tunings { none: json!({}), any_time: json!({"seconds": 1}) };
        let failure =
            |(index, error): Stop| Box::new(self.finding(&[index], BareFinding::from(error).of(self.name(index))));
        let stated = self.stated(self.levels).map_err(failure)?;
        let judge = |index: usize, studied: &Studied, guide| {
            let judged =
                self.judge(index, &stated[index], self.question(&self.levels[index], &tunings), studied, guide);
            (observer.on_level)(&judged.row);
            judged
        };
        let mut course = Course::new(self.engine, self.limits, observer.on_round).bearing_failures();
        let has_others = self.levels.len() > 1 || !self.practice.is_empty();
        let learns = self.learns && has_others && !self.engine.about().has_own_prover;
        // The levels that the rounds leave nothing to do for are judged as they come.
        let judged_early: Vec<Mutex<Option<Box<Judged>>>> = self.levels.iter().map(|_| Mutex::default()).collect();
        let early = |index: usize| judged_early[index].lock().unwrap_or_else(PoisonError::into_inner);
        let (mut indices, mut studied) = (Vec::new(), Vec::new());
        if learns {
            self.practise(&mut course, &tunings)?;
            let exercises;
            (indices, exercises) = self.exercises(self.levels, &stated, &tunings);
            let on_solved = |exercise: usize, studied: &Studied| {
                let index = indices[exercise];
                match self.win_to_work_on(studied) {
                    Some(line) => (observer.on_first_win)(index, line),
                    None => *early(index) = Some(Box::new(judge(index, studied, None))),
                }
            };
            let results = course.study(&exercises, &on_solved);
            studied = results.map_err(|(exercise, error)| failure((indices[exercise], error)))?;
        }
        let (guide, unstudied) = (course.guide(), Studied::default());
        let finish = |index: usize| {
            let done = early(index).take();
            let studied = indices.binary_search(&index).map_or(&unstudied, |exercise| &studied[exercise]);
            done.map_or_else(|| judge(index, studied, guide), |judged| *judged)
        };
        let judged = each_level(self.levels.len(), finish, |judged| judged.failure.as_ref()).map_err(failure)?;
        let coverage = Coverage::of(&judged, self.comparison(&judged));
        Ok(Audited {
            findings: self.findings(&judged),
            gaps: coverage.gaps(self, &judged),
            coverage,
            rows: judged.into_iter().map(|level| level.row).collect(),
            learned: if learns { Some(course.summary()) } else { None },
        })
    }

    fn practise(&self, course: &mut Course, tunings: &Tunings) -> Result<(), Box<Finding>> {
        for (path, levels) in self.practice {
            let failure = |(index, error): Stop| {
                let finding = BareFinding::from(error).of(format_args!("practice level {}", index + 1));
                Box::new(finding.in_file(path).on_line(Some(levels[index].line)))
            };
            let stated = self.stated(levels).map_err(failure)?;
            let (indices, exercises) = self.exercises(levels, &stated, tunings);
            course.practise(&exercises).map_err(|(exercise, error)| failure((indices[exercise], error)))?;
        }
        Ok(())
    }

    /// The line that the rounds won with, if more search is due before the level's result is final.
    fn win_to_work_on<'s>(&self, studied: &'s Studied) -> Option<&'s [String]> {
        let Some(Ok(answer)) = &studied.answer else { return None };
        let Verdict::Proved(proof) = &answer.verdict else { return None };
        let may_improve = answer.shortfall.is_some() && self.limits.prove_nodes > 0;
        if may_improve || self.checks_unique || self.checks_minimal { Some(&proof.line) } else { None }
    }

    fn stated<'a>(&self, levels: &'a [FileLevel]) -> Result<Vec<Result<Stated<'a>, EngineError>>, Stop> {
        let sample = sample(levels.len());
        let read = |index: usize| {
            // A game that cannot make one move is found out here, before any search waits for it.
            if let (true, Ok(board)) = (sample.contains(&index), &levels[index].board) {
                self.engine.moves(board, &[])?;
            }
            Stated::of(&levels[index], self.engine)
        };
        each_level(levels.len(), read, |stated| stated.as_ref().err().filter(|error| error.fault != Fault::Input))
    }

    fn comparison(&self, judged: &[Judged]) -> Comparison {
        // A board may happen to be the least of its own mirror images.
        let has_mirrors = |(level, judged): (&FileLevel, &Judged)| match (&level.board, &judged.canonical) {
            (Ok(board), Some(_)) => self.engine.symmetries(board).is_ok_and(|twins| !twins.is_empty()),
            _ => false,
        };
        if judged.iter().any(|level| level.is_reduced) || self.levels.iter().zip(judged).any(has_mirrors) {
            Comparison::Symmetry
        } else {
            Comparison::Identical
        }
    }

    fn question<'a>(&self, level: &FileLevel, tunings: &'a Tunings) -> Question<'a> {
        let kinds = self.engine.about().star_kinds;
        let has_par = level.par.is_some() && kinds.contains(&StarKind::Par);
        let usual = if has_par { StarKind::Par } else { kinds.first().copied().unwrap_or(StarKind::Par) };
        let kind = self.star_kind.unwrap_or(usual);
        Question::new(
            kind,
            self.limits.budget(),
            if kind == StarKind::Time { &tunings.any_time } else { &tunings.none },
        )
    }

    /// The levels that could be read, with their indices.
    fn exercises<'a>(
        &self,
        levels: &[FileLevel],
        stated: &'a [Result<Stated, EngineError>],
        tunings: &'a Tunings,
    ) -> (Vec<usize>, Vec<Exercise<'a>>) {
        let (mut indices, mut exercises) = (Vec::new(), Vec::new());
        for (index, (level, stated)) in levels.iter().zip(stated).enumerate() {
            if let Ok(Stated { board, line, .. }) = stated {
                indices.push(index);
                exercises.push(Exercise { board, question: self.question(level, tunings), known: line.as_deref() });
            }
        }
        (indices, exercises)
    }
}
