//! What is wrong with a contract or a plan.

use crate::finding::BareFinding;
use crate::input::{Document, MAX_MISTAKES};
use crate::{Finding, Rule};

/// Collects `levels-config` findings in one file.
pub(super) struct Mistakes<'a> {
    source: &'a Document,
    pub(super) found: Vec<Finding>,
}

impl<'a> Mistakes<'a> {
    pub(super) fn new(source: &'a Document) -> Self {
        Self { source, found: Vec::new() }
    }

    pub(super) fn add(&mut self, pointer: &str, message: impl Into<String>, fix: impl Into<String>) {
        self.add_as(Rule::LevelsConfig, pointer, message, fix);
    }

    pub(super) fn add_as(&mut self, rule: Rule, pointer: &str, message: impl Into<String>, fix: impl Into<String>) {
        if !self.is_full() {
            self.found.push(self.source.at(pointer, BareFinding::new(rule, message, fix)));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.found.len() >= MAX_MISTAKES
    }

    /// Ids become folder names, keys of saves and parts of share codes.
    pub(super) fn check_id<'b>(&mut self, pointer: &str, id: &str, mut earlier: impl Iterator<Item = &'b String>) {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
        if id.is_empty() || id.len() > 64 || id.starts_with('-') || !id.chars().all(is_plain) {
            self.add(pointer, format!("`{id}` cannot be an id"), "use 1 to 64 lower-case letters, digits, `-` and `_`");
        } else if earlier.any(|other| other == id) {
            self.add(pointer, format!("the id `{id}` is used twice"), "give each its own id");
        }
    }
}
