//! How long to go on with a game that has failed on every level so far.

use levelwright_engine::{EngineError, Fault};

/// A game that fails on so many levels, and works on none, is taken to fail on all.
pub(crate) const FAILURES_BORNE: usize = 16;
/// The same for hangs, each of which takes the whole timeout.
const HANGS_BORNE: usize = 3;

#[derive(Default)]
pub(crate) struct Patience {
    failures: usize,
    hangs: usize,
}

impl Patience {
    pub(crate) fn note_failure(&mut self, error: &EngineError) {
        self.failures += 1;
        self.hangs += usize::from(error.fault == Fault::Timeout);
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.failures >= FAILURES_BORNE || self.hangs >= HANGS_BORNE
    }
}
