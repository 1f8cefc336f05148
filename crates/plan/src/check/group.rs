//! Tells as one finding what a single cause, such as a change of rules, has done to many levels.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Finding, Rule};

/// Up to so many findings of one cause are told one by one.
const MOST_APART: usize = 5;
const EXAMPLES: usize = 3;

/// Findings have one cause if they break one rule, each on one level, and have one fix.
pub(crate) fn grouped(findings: Vec<Finding>) -> Vec<Finding> {
    let mut groups: Vec<Vec<Finding>> = Vec::new();
    let mut by_cause = BTreeMap::new();
    for finding in findings {
        let mut index = groups.len();
        if let [id] = &finding.ids[..] {
            index = *by_cause.entry((finding.rule, finding.severity, shared_fix(&finding, id))).or_insert(index);
        }
        match groups.get_mut(index) {
            Some(group) => group.push(finding),
            None => groups.push(vec![finding]),
        }
    }
    let mut explained: BTreeSet<String> = BTreeSet::new();
    for group in groups.iter().filter(|group| group.len() > MOST_APART && group[0].is_error()) {
        if matches!(group[0].rule, Rule::WrongPar | Rule::ScoreChanged | Rule::Unsolvable) && is_in_the_plan(&group[0])
        {
            explained.extend(group.iter().flat_map(|finding| finding.ids.clone()));
        }
    }
    let mut told = Vec::new();
    for mut group in groups {
        group.retain(|finding| !follows_from(finding, &explained));
        if group.len() > MOST_APART { told.push(summary(group)) } else { told.extend(group) }
    }
    told
}

fn shared_fix(finding: &Finding, id: &str) -> String {
    finding.fix.replace(id, "ID")
}

/// The plan's findings are of today's rules. Those in generated files are of what was stored.
fn is_in_the_plan(finding: &Finding) -> bool {
    finding.file.ends_with(".toml")
}

/// Whether it only says again that the stars of an explained level are wrong.
fn follows_from(finding: &Finding, explained: &BTreeSet<String>) -> bool {
    let is_an_effect = matches!(finding.rule, Rule::ProofFailed | Rule::StarsUnreachable)
        || (finding.rule == Rule::WrongPar && !is_in_the_plan(finding));
    is_an_effect && matches!(&finding.ids[..], [id] if explained.contains(id))
}

fn summary(group: Vec<Finding>) -> Finding {
    let mut message = format!("{} levels or dailies break this rule in the same way", group.len());
    for finding in &group[..EXAMPLES] {
        message.extend(["\n", finding.message.lines().next().unwrap_or_default()]);
    }
    message += &format!("\nand {} more; `check --json` lists every one", group.len() - EXAMPLES);
    let mut summary = Finding { message, fix: shared_fix(&group[0], &group[0].ids[0]), ..group[0].clone() };
    for finding in group.into_iter().skip(1) {
        summary.levels.extend(finding.levels);
        summary.dates.extend(finding.dates);
        summary.ids.extend(finding.ids);
    }
    summary
}
