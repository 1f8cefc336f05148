//! Checks levels that were made elsewhere.

mod baseline;
mod stated;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use levelwright_engine::{Budget, Engine, EngineError, Fault, StarKind, StarRule, counted, level_id};
use rayon::prelude::*;
use serde_json::json;

pub use self::baseline::Baseline;
use self::stated::Stated;
use crate::finding::{BareFinding, some_of};
use crate::judge::{Judge, wrong_par};
use crate::{FileLevel, Finding, Rule, dips};

/// A file of levels and the game to judge them by.
pub struct Audit<'a> {
    /// The file, for findings to name.
    pub path: &'a str,
    /// Its levels, in order.
    pub levels: &'a [FileLevel],
    /// The game.
    pub engine: &'a dyn Engine,
    /// The limit on each level's search.
    pub budget: Budget,
}

struct Judged {
    id: String,
    canonical: Option<String>,
    /// Par or rating, where it was measured.
    measure: Option<u32>,
    flaws: Vec<BareFinding>,
}

impl Audit<'_> {
    /// Every finding, errors first. An `Err` is a failure of the game itself, which ends the audit.
    pub fn run(&self, on_level: &(dyn Fn() + Sync)) -> Result<Vec<Finding>, Box<Finding>> {
        let judge = |(index, level): (usize, &FileLevel)| {
            on_level();
            self.judge(level).or_else(|error| match error.fault {
                Fault::Input => {
                    Ok(Judged { id: level.id_as_written(), canonical: None, measure: None, flaws: vec![error.into()] })
                }
                _ => Err(Box::new(self.finding(&[index], BareFinding::from(error).of(self.name(index))))),
            })
        };
        let judged: Vec<Judged> = self.levels.par_iter().enumerate().map(judge).collect::<Result<_, _>>()?;
        let mut found: Vec<(Vec<usize>, BareFinding)> = Vec::new();
        let mut twins: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        for (index, level) in judged.iter().enumerate() {
            found.extend(level.flaws.iter().map(|flaw| (vec![index], flaw.clone().of(self.name(index)))));
            level.canonical.iter().for_each(|canonical| twins.entry(canonical).or_default().push(index));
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
            let flaw = BareFinding::new(Rule::ParCurve, message, "move it earlier, unless it is meant as a rest");
            found.push((vec![indices[at]], flaw.of(self.name(indices[at]))));
        }
        let finding = |(group, flaw): (Vec<usize>, BareFinding)| {
            let is_warning = matches!(flaw.rule, Rule::Unknown | Rule::ParCurve);
            let ids = group.iter().map(|&index| judged[index].id.clone()).collect();
            Finding { ids, ..self.finding(&group, flaw) }.warning_if(is_warning)
        };
        let mut findings: Vec<Finding> = found.into_iter().map(finding).collect();
        findings.sort_by_key(|finding| (finding.severity, finding.levels[0]));
        Ok(findings)
    }

    fn judge(&self, level: &FileLevel) -> Result<Judged, EngineError> {
        let Stated { board, line, mut flaws } = Stated::of(level, self.engine)?;
        let known = line.as_deref();
        let kinds = self.engine.about().star_kinds;
        let has_par = level.par.is_some() && kinds.contains(&StarKind::Par);
        let kind = kinds.first().copied().filter(|_| !has_par).unwrap_or(StarKind::Par);
        // An audit has no plan, and judges no target time.
        let tuning = if kind == StarKind::Time { json!({"seconds": 1}) } else { json!({}) };
        let judge = Judge::new(self.engine, kind, self.budget, &tuning);
        let id = level_id(&self.engine.identity(board)?);
        flaws.extend(known.map(|line| judge.must_win(board, line)).transpose()?.flatten());
        let mut measure = None;
        match judge.given(board, known)? {
            Err(flaw) => flaws.push(flaw),
            Ok(proof) => {
                measure = if let StarRule::Par { par } = proof.stars {
                    Some(par)
                } else {
                    proof.claims.rating.map(u32::from)
                };
                if proof.claims.guess_free == Some(false) {
                    flaws.push(BareFinding::new(Rule::NeedsGuess, "it needs a guess", "add a clue"));
                }
                flaws.extend(
                    level.par.and_then(|par| wrong_par(par, &proof).or_else(|| unconfirmed(par, &proof.stars))),
                );
            }
        }
        Ok(Judged { id, canonical: Some(self.engine.canonical(board)?), measure, flaws })
    }

    fn name(&self, index: usize) -> String {
        let name = self.levels[index].name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        format!("level {}{name}", index + 1)
    }

    fn finding(&self, group: &[usize], flaw: BareFinding) -> Finding {
        let levels = group.iter().map(|&index| index as u32 + 1).collect();
        Finding { levels, ..flaw.in_file(self.path).on_line(group.last().map(|&index| self.levels[index].line)) }
    }
}

/// A claimed par below the best line known, where search could not decide.
fn unconfirmed(par: u32, found: &StarRule) -> Option<BareFinding> {
    let StarRule::Par { par: known } = *found else { return None };
    let moves = counted(known as usize, "move");
    let message = format!("par is {par}, but the best line known has {moves} and the search did not finish");
    (known > par).then(|| BareFinding::new(Rule::Unknown, message, "give a line that meets par, or raise the budget"))
}
