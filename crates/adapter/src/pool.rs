//! The running copies of one game.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use levelwright_engine::{EngineError, Fault};

use crate::build::Build;
use crate::session::Session;

/// A copy is started only when none is idle, so there are never more than there are jobs.
pub(crate) struct Pool {
    folder: PathBuf,
    command: Vec<String>,
    timeout: Duration,
    copies: Mutex<Copies>,
    pub(crate) build: Option<Build>,
    pub(crate) waits_out_every_hang: bool,
}

#[derive(Default)]
struct Copies {
    idle: Vec<Session>,
    hangs: Vec<EngineError>,
}

impl Pool {
    pub(crate) fn new(folder: PathBuf, command: Vec<String>, timeout: Duration) -> Self {
        Self { folder, command, timeout, copies: Mutex::default(), build: None, waits_out_every_hang: false }
    }

    fn copies(&self) -> MutexGuard<'_, Copies> {
        self.copies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `job` on a copy that no other job is using.
    pub(crate) fn with<T>(&self, job: impl FnOnce(&mut Session) -> Result<T, EngineError>) -> Result<T, EngineError> {
        if let Some(build) = &self.build {
            build.once(&self.folder)?;
        }
        let result = self.take()?.and_then(|mut session| {
            let result = job(&mut session);
            if session.is_ready() {
                self.copies().idle.push(session);
            }
            result
        });
        if let Err(error) = &result
            && error.fault == Fault::Timeout
            && !self.waits_out_every_hang
        {
            self.copies().hangs.push(error.clone());
        }
        result
    }

    /// An idle copy, or the result of starting one. The outer error is a hang that has been met already.
    fn take(&self) -> Result<Result<Session, EngineError>, EngineError> {
        let idle = {
            let mut copies = self.copies();
            // Once every job has met a hang of its own, waiting out more of them tells nothing new.
            if copies.hangs.len() >= rayon::current_num_threads() {
                return Err(copies.hangs[0].clone());
            }
            copies.idle.pop()
        };
        Ok(idle.map_or_else(|| Session::start(&self.folder, &self.command, self.timeout), Ok))
    }

    /// Ends every idle copy.
    pub(crate) fn restart(&self) {
        let stopped = std::mem::take(&mut *self.copies());
        drop(stopped);
    }
}
