//! Gathers an audit's findings, and gives each its place in the file.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Audit;
use super::level::Judged;
use crate::finding::{BareFinding, some_of};
use crate::{Finding, Rule, dips};

impl Audit<'_> {
    /// Each level's own findings, and those between levels.
    pub(super) fn findings(&self, judged: &[Judged]) -> Vec<Finding> {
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
            judged.iter().enumerate().filter_map(|(index, level)| Some((index, level.row.measure()?))).unzip();
        for (at, usual, _) in dips(&measures).into_iter().filter(|dip| dip.2 == Ordering::Less) {
            let message = format!("the curve dips to {}, where the levels before it are around {usual}", measures[at]);
            let finding = BareFinding::new(Rule::ParCurve, message, "move it earlier, unless it is meant as a rest");
            found.push((vec![indices[at]], finding.of(self.name(indices[at]))));
        }
        if judged.iter().any(|level| level.lacks_simpler) {
            let message = "needless pieces were not looked for, since the game has no `simpler` method";
            found.push((Vec::new(), BareFinding::new(Rule::Unknown, message, "give it one, or leave out `--minimal`")));
        }
        let mut findings = Vec::new();
        for (group, finding) in found {
            let is_warning = finding.rule == Rule::ParCurve || finding.rule == Rule::Unknown && !self.is_strict;
            let ids = group.iter().map(|&index| judged[index].id.clone()).collect();
            findings.push(Finding { ids, ..self.finding(&group, finding) }.warning_if(is_warning));
        }
        findings.sort_by_key(|finding| (finding.severity, finding.levels.first().copied()));
        findings
    }

    pub(super) fn name(&self, index: usize) -> String {
        let name = self.levels[index].name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        format!("level {}{name}", index + 1)
    }

    pub(super) fn finding(&self, group: &[usize], finding: BareFinding) -> Finding {
        let levels = group.iter().map(|&index| index as u32 + 1).collect();
        Finding { levels, ..finding.in_file(self.path).on_line(group.last().map(|&index| self.levels[index].line)) }
    }
}
