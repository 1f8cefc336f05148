//! How a game's boards are made and judged: the top of its plan, checked, with defaults filled in.

use levelwright_engine::{Limits, StarKind};
use serde_json::{Value, json};

use crate::formats::plan::{Duplicates, Require};

pub(crate) struct Settings {
    pub(crate) engine: EngineChoice,
    pub(crate) generator: u32,
    pub(crate) star_kind: StarKind,
    pub(crate) duplicates: Duplicates,
    /// Candidates tried for one slot.
    pub(crate) max_tries: u32,
    /// The limits on one search.
    pub(crate) limits: Limits,
    /// `None` for a plan that is searched as version 1 did.
    pub(crate) search: Option<SearchSettings>,
    pub(crate) tuning: Tuning,
}

pub(crate) struct SearchSettings {
    pub(crate) require: Require,
    pub(crate) learns: bool,
    /// A fingerprint of the rules.
    pub(crate) rules: String,
    /// What `rules_files` matches, by path from the project's root.
    pub(crate) rules_files: Vec<String>,
}

impl SearchSettings {
    pub(crate) fn needs_proof(&self) -> bool {
        self.require == Require::Proved
    }
}

/// Where a plan gets its rules.
#[derive(Clone)]
pub(crate) enum EngineChoice {
    /// By name, as the plan spells it.
    Registered(String),
    /// A program and its arguments.
    Command(Vec<String>),
}

/// The engine's own knobs, by difficulty.
pub(crate) struct Tuning {
    /// Each row's `from` and its knobs, by rising `from`.
    pub(crate) rows: Vec<(u8, Value)>,
    no_knobs: Value,
}

impl Tuning {
    pub(crate) fn new(rows: Vec<(u8, Value)>) -> Self {
        Self { rows, no_knobs: json!({}) }
    }

    pub(crate) fn knobs(&self, difficulty: u8) -> &Value {
        match self.rows.iter().rfind(|(from, _)| *from <= difficulty) {
            Some((_, knobs)) => knobs,
            None => &self.no_knobs,
        }
    }
}
