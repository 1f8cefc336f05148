//! Checks levels that were made elsewhere.

mod baseline;
mod level;
mod row;
mod stated;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use levelwright_engine::{Engine, EngineError, Limits, Question, StarKind};
use levelwright_solver::{Course, Exercise, Progress, Studied, Summary};
use rayon::prelude::*;
use serde_json::{Value, json};

pub use self::baseline::Baseline;
use self::level::Judged;
pub use self::row::{Row, RowVerdict};
use self::stated::Stated;
use crate::finding::{BareFinding, some_of};
use crate::{FileLevel, Finding, Rule, dips};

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
    /// Files of levels to learn from first, each with its path.
    pub practice: &'a [(String, Vec<FileLevel>)],
}

/// Where an audit tells of its progress.
#[derive(Clone, Copy)]
pub struct AuditObserver<'a> {
    /// Called as the rounds of learning go on.
    pub on_round: &'a (dyn Fn(Progress) + Sync),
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
    /// What learning did, if there was any.
    pub learned: Option<Summary>,
}

/// An audit has no plan, and judges no target time.
struct Tunings {
    none: Value,
    any_time: Value,
}

impl Audit<'_> {
    /// An `Err` is a failure of the game itself, which ends the audit.
    pub fn run(&self, observer: AuditObserver) -> Result<Audited, Box<Finding>> {
        let tunings = Tunings { none: json!({}), any_time: json!({"seconds": 1}) };
        let stated = self.stated(self.levels);
        let failure = |index: usize, error: EngineError| {
            Box::new(self.finding(&[index], BareFinding::from(error).of(self.name(index))))
        };
        let mut course = Course::new(self.engine, self.limits, observer.on_round);
        let has_others = self.levels.len() > 1 || !self.practice.is_empty();
        let learns = self.learns && has_others && !self.engine.about().has_own_prover;
        let mut studied = vec![Studied::default(); self.levels.len()];
        if learns {
            for (path, levels) in self.practice {
                let stated = self.stated(levels);
                let (indices, exercises) = self.exercises(levels, &stated, &tunings);
                course.practise(&exercises).map_err(|(exercise, error)| {
                    let finding = BareFinding::from(error).of(format_args!("practice level {}", indices[exercise] + 1));
                    finding.in_file(path).on_line(Some(levels[indices[exercise]].line))
                })?;
            }
            let (indices, exercises) = self.exercises(self.levels, &stated, &tunings);
            let results = course.study(&exercises, &|_, _| {});
            let results = results.map_err(|(exercise, error)| failure(indices[exercise], error))?;
            for (index, result) in indices.into_iter().zip(results) {
                studied[index] = result;
            }
        }
        let guide = course.guide();
        let judge = |index: usize| {
            let question = self.question(&self.levels[index], &tunings);
            let judged = self.judge(index, &stated[index], question, &studied[index], guide);
            let judged = judged.map_err(|error| failure(index, error))?;
            (observer.on_level)(&judged.row);
            Ok(judged)
        };
        let judged: Result<Vec<Judged>, Box<Finding>> =
            (0..self.levels.len()).into_par_iter().with_max_len(1).map(judge).collect();
        let judged = judged?;
        let findings = self.findings(&judged);
        let learned = if learns { Some(course.summary()) } else { None };
        Ok(Audited { findings, rows: judged.into_iter().map(|level| level.row).collect(), learned })
    }

    fn stated<'a>(&self, levels: &'a [FileLevel]) -> Vec<Result<Stated<'a>, EngineError>> {
        levels.par_iter().map(|level| Stated::of(level, self.engine)).collect()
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

    /// Each level's own findings, and those between levels.
    fn findings(&self, judged: &[Judged]) -> Vec<Finding> {
        let mut found: Vec<(Vec<usize>, BareFinding)> = Vec::new();
        let mut twins: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        for (index, level) in judged.iter().enumerate() {
            found.extend(level.findings.iter().map(|finding| (vec![index], finding.clone().of(self.name(index)))));
            if let Some(canonical) = &level.canonical {
                twins.entry(canonical).or_default().push(index);
            }
        }
        for group in twins.into_values().filter(|group| group.len() > 1) {
            let message =
                format!("these are the same puzzle: {}", some_of(group.iter().map(|&index| self.name(index))));
            found.push((group, BareFinding::new(Rule::DuplicateLevel, message, "keep one of them")));
        }
        let (indices, measures): (Vec<usize>, Vec<u32>) =
            judged.iter().enumerate().filter_map(|(index, level)| Some((index, level.measure?))).unzip();
        for (at, usual, _) in dips(&measures).into_iter().filter(|dip| dip.2 == Ordering::Less) {
            let message = format!("the curve dips to {}, where the levels before it are around {usual}", measures[at]);
            let finding = BareFinding::new(Rule::ParCurve, message, "move it earlier, unless it is meant as a rest");
            found.push((vec![indices[at]], finding.of(self.name(indices[at]))));
        }
        let mut findings = Vec::new();
        for (group, finding) in found {
            let is_warning = matches!(finding.rule, Rule::Unknown | Rule::ParCurve);
            let ids = group.iter().map(|&index| judged[index].id.clone()).collect();
            findings.push(Finding { ids, ..self.finding(&group, finding) }.warning_if(is_warning));
        }
        findings.sort_by_key(|finding| (finding.severity, finding.levels[0]));
        findings
    }

    fn name(&self, index: usize) -> String {
        let name = self.levels[index].name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        format!("level {}{name}", index + 1)
    }

    fn finding(&self, group: &[usize], finding: BareFinding) -> Finding {
        let levels = group.iter().map(|&index| index as u32 + 1).collect();
        Finding { levels, ..finding.in_file(self.path).on_line(group.last().map(|&index| self.levels[index].line)) }
    }
}
