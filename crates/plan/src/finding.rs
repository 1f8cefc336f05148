//! What a check reports.

use std::fmt;
use std::ops::Range;

use jiff::civil::Date;
use levelwright_engine::{EngineError, Fault};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Level, Place};

/// The id of a check rule. Each is described in the manual's page of check rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Rule {
    LevelsConfig,
    LevelsFileMissing,
    OrphanFile,
    PackJson,
    LevelNumbering,
    PackConfig,
    DailyMode,
    EndlessMode,
    DailySaltShared,
    PackNameKey,
    PlanFailure,
    PackStale,
    PackFormat,
    ProofFailed,
    StarsUnreachable,
    DuplicateLevel,
    Unsolvable,
    NotUnique,
    NotMinimal,
    NeedsGuess,
    WrongPar,
    MustNotWin,
    BadBoard,
    DifficultyCurve,
    ParCurve,
    TrivialLevel,
    Determinism,
    LevelGolden,
    DailyGolden,
    GoldenDrift,
    ReleasedChanged,
    GateChange,
    CalendarShort,
    GateBlocks,
    Unknown,
    EngineCrash,
    EngineTimeout,
    EngineReply,
    EngineOversized,
    EngineKey,
    EngineHint,
    ScoreChanged,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Whether a finding fails the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One broken rule: where, why, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// Whether it fails the check.
    pub severity: Severity,
    /// The game concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The file, from the project's root.
    pub file: String,
    /// The line in it, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The bytes concerned, in the file's decoded text.
    #[serde(skip)]
    pub span: Option<Range<usize>>,
    /// The level numbers concerned; in an audit, positions in the file.
    pub levels: Vec<u32>,
    /// The dates concerned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dates: Vec<Date>,
    /// The level ids concerned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: String,
}

impl Finding {
    /// An error in `file`.
    pub fn new(rule: Rule, file: impl Into<String>, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            rule,
            severity: Severity::Error,
            game: None,
            file: file.into(),
            line: None,
            span: None,
            levels: Vec::new(),
            dates: Vec::new(),
            ids: Vec::new(),
            message: message.into(),
            fix: fix.into(),
        }
    }

    /// Whether it fails the check.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn warning(self) -> Self {
        self.warning_if(true)
    }

    pub(crate) fn warning_if(self, is_warning: bool) -> Self {
        if is_warning { Self { severity: Severity::Warning, ..self } } else { self }
    }

    pub(crate) fn on_line(self, line: Option<u32>) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        match place {
            Place::Level(number) => self.levels.push(number),
            Place::Date(date) => self.dates.push(date),
        }
        self
    }

    pub(crate) fn about(mut self, level: &Level) -> Self {
        self.ids.push(level.entry.id.clone());
        self.at(level.place)
    }
}

/// A finding that has no file yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BareFinding {
    pub(crate) rule: Rule,
    pub(crate) message: String,
    pub(crate) fix: String,
}

impl BareFinding {
    pub(crate) fn new(rule: Rule, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { rule, message: message.into(), fix: fix.into() }
    }

    /// Says what the finding is about, before its message.
    pub(crate) fn of(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    pub(crate) fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub(crate) fn in_file(self, file: impl Into<String>) -> Finding {
        Finding::new(self.rule, file, self.message, self.fix)
    }
}

impl From<EngineError> for BareFinding {
    fn from(error: EngineError) -> Self {
        let (rule, fix) = match error.fault {
            Fault::Input | Fault::NoBoard => (Rule::BadBoard, "correct the board"),
            Fault::Timeout => {
                (Rule::EngineTimeout, "flush after each reply and look for an endless loop, or raise the timeout")
            }
            Fault::Malformed => (Rule::EngineReply, "make the game answer as the protocol says"),
            Fault::Oversized => (Rule::EngineOversized, "make boards and states smaller"),
            Fault::Nondeterministic => {
                (Rule::Determinism, "draw only from the given seed: no clock, global random state or hash order")
            }
            Fault::UnsoundKey => {
                (Rule::EngineKey, "put all that affects play into `key` and any symmetry key, or leave them out")
            }
            Fault::UnsoundHint => {
                (Rule::EngineHint, "count only moves that every win must make; a rough guess belongs in `distance`")
            }
            Fault::OutOfMemory => (Rule::Unknown, "lower `--jobs`, or `max_states`, or `max_memory` under `[search]`"),
            Fault::Crash => (Rule::EngineCrash, "mend the game's code or the command that starts it"),
        };
        Self::new(rule, error.message, fix)
    }
}

/// Names the game in each finding.
pub(crate) fn of_game(id: &str, findings: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    findings.into_iter().map(|finding| Finding { game: Some(id.to_owned()), ..finding }).collect()
}

/// The first few of `items`, and how many more there are.
pub(crate) fn some_of<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 6;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
