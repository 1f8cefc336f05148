//! Findings that are already known, so that CI fails only on new ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::formats::{FORMAT, first_format, one_to_a_line};
use crate::input::{check_count, check_format, json_cause};
use crate::levels::MAX_FILE_VALUES;
use crate::stored::stated_format;
use crate::{Finding, Rule};

/// Known findings, by rule and level ids, so that reordering the levels changes nothing.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    #[serde(default = "first_format", skip_deserializing)]
    format: u32,
    known: Vec<Known>,
}

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    rule: Rule,
    ids: Vec<String>,
}

impl From<&Finding> for Known {
    fn from(finding: &Finding) -> Self {
        let mut ids = finding.ids.clone();
        ids.sort();
        Self { rule: finding.rule, ids }
    }
}

impl Baseline {
    /// A baseline of these findings.
    pub fn of(findings: &[Finding]) -> Self {
        let mut known: Vec<Known> = findings.iter().map(Known::from).collect();
        known.sort();
        Self { format: FORMAT, known }
    }

    /// Reads the text of the file at `path`.
    pub fn parse(path: &str, text: &str) -> Result<Self, Box<Finding>> {
        let invalid = |error: serde_json::Error| {
            let message = format!("the baseline is invalid: {}", json_cause(&error));
            Finding::new(Rule::LevelsConfig, path, message, "write it again with `--write-baseline`")
                .on_line(Some(error.line().max(1) as u32))
        };
        check_count(text, MAX_FILE_VALUES, Rule::LevelsConfig)
            .and_then(|()| check_format(stated_format(text).as_ref(), Rule::LevelsConfig))
            .map_err(|flaw| flaw.in_file(path))?;
        Ok(serde_json::from_str(text).map_err(invalid)?)
    }

    /// The file's text.
    pub fn to_text(&self) -> String {
        one_to_a_line(self, &["known"])
    }

    /// Takes the known findings out. Returns how many, and how many of the baseline's no longer occur.
    pub fn remove_known(self, findings: &mut Vec<Finding>) -> (usize, usize) {
        let (total, before) = (self.known.len(), findings.len());
        let mut excuses: BTreeMap<Known, usize> = BTreeMap::new();
        for known in self.known {
            *excuses.entry(known).or_default() += 1;
        }
        // Each known finding excuses one, so a second copy of a bad level is news.
        findings.retain(|finding| match excuses.get_mut(&finding.into()) {
            Some(left) if *left > 0 => {
                *left -= 1;
                false
            }
            Some(_) | None => true,
        });
        let excused = before - findings.len();
        (excused, total - excused)
    }
}
