//! Keeps an analysis to its budgets.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::Unknown;
use crate::exact::{Options, Outcome, Solver, Stop};

/// The budgets of an analysis. Time limits are the caller's to keep, through [`Control`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Limits {
    /// The guesses of one search.
    pub check_nodes: u32,
    /// The guesses of all searches together.
    pub total_nodes: u32,
    /// The number of searches.
    pub total_checks: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { check_nodes: 2_000_000, total_nodes: 20_000_000, total_checks: 5_000 }
    }
}

/// How far an analysis has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The searches finished. It rises when a new one begins.
    pub checks: u32,
    /// The most searches that the analysis can need.
    pub planned: u32,
    /// The guesses so far.
    pub nodes: u32,
}

/// The caller's answer to [`Progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Go on.
    Continue,
    /// Give up this search, and go on to the next.
    Skip,
    /// Give up this search and all later ones.
    Stop,
}

pub(super) struct Meter<'a> {
    limits: Limits,
    watch: &'a dyn Fn(Progress) -> Control,
    pub(super) progress: Progress,
    stopped: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: Limits, planned: u32, watch: &'a dyn Fn(Progress) -> Control) -> Self {
        Self { limits, watch, progress: Progress { checks: 0, planned, nodes: 0 }, stopped: false }
    }

    /// Whether another search may begin. Ask before compiling one.
    pub(super) fn admit(&mut self) -> Result<(), Unknown> {
        self.stopped = self.stopped || (self.watch)(self.progress) == Control::Stop;
        if self.stopped {
            Err(Unknown::Cancelled)
        } else if self.progress.checks >= self.limits.total_checks {
            Err(Unknown::TotalChecks)
        } else {
            Ok(())
        }
    }

    /// A search that looked everywhere or found `limit` solutions.
    pub(super) fn search(&mut self, solver: &mut Solver, candidates: &[u16], limit: u64) -> Result<Outcome, Unknown> {
        self.admit()?;
        let (before, left) = (self.progress, self.limits.total_nodes - self.progress.nodes);
        let control = Cell::new(Control::Continue);
        let cancel = |nodes: u64| {
            control.set((self.watch)(Progress { nodes: before.nodes + nodes as u32, ..before }));
            control.get() != Control::Continue
        };
        let options = Options::default().limit(limit).max_nodes(left.min(self.limits.check_nodes).into());
        let outcome = solver.solve_candidates(candidates, &options.cancel(&cancel));
        self.progress = Progress { checks: before.checks + 1, nodes: before.nodes + outcome.nodes as u32, ..before };
        self.stopped = control.get() == Control::Stop;
        match outcome.stop {
            Stop::Exhausted | Stop::Limit => Ok(outcome),
            Stop::Budget if left < self.limits.check_nodes => Err(Unknown::TotalNodes),
            Stop::Budget => Err(Unknown::CheckNodes),
            Stop::Cancelled if self.stopped => Err(Unknown::Cancelled),
            Stop::Cancelled => Err(Unknown::CheckSkipped),
        }
    }
}
