//! The running copies of one game.

use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use levelwright_engine::{EngineError, Fault};

use crate::build::Build;
use crate::session::Session;

/// The most that a game's command can bear.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caps {
    /// Copies that run at once.
    pub copies: Option<u32>,
    /// Bytes in one request, with its line feed.
    pub request_bytes: Option<u32>,
}

/// A copy is started only when none is idle, so there are never more than there are jobs that have a turn.
pub(crate) struct Pool {
    folder: PathBuf,
    command: Vec<String>,
    timeout: Duration,
    copies: Mutex<Copies>,
    pub(crate) build: Option<Build>,
    turn_ended: Condvar,
    pub(crate) caps: Caps,
    pub(crate) waits_out_every_hang: bool,
}

#[derive(Default)]
struct Copies {
    idle: Vec<Session>,
    hangs: Vec<EngineError>,
    turns: usize,
}

/// A job's right to a copy. It ends even if the job panics.
struct Turn<'a>(&'a Pool);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.copies().turns -= 1;
        self.0.turn_ended.notify_one();
    }
}

impl Pool {
    pub(crate) fn new(folder: PathBuf, command: Vec<String>, timeout: Duration) -> Self {
        let (copies, turn_ended, caps) = Default::default();
        Self { folder, command, timeout, copies, turn_ended, caps, build: None, waits_out_every_hang: false }
    }

    fn copies(&self) -> MutexGuard<'_, Copies> {
        self.copies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn most_copies(&self) -> usize {
        self.caps.copies.map_or(usize::MAX, |most| most as usize)
    }

    fn wait_for_a_turn(&self) -> Turn<'_> {
        let free = self.turn_ended.wait_while(self.copies(), |copies| copies.turns >= self.most_copies());
        free.unwrap_or_else(PoisonError::into_inner).turns += 1;
        Turn(self)
    }

    /// Runs `job` on a copy that no other job is using. Under a cap, a job that called this again would wait for itself.
    pub(crate) fn with<T>(&self, job: impl FnOnce(&mut Session) -> Result<T, EngineError>) -> Result<T, EngineError> {
        if let Some(build) = &self.build {
            build.once(&self.folder)?;
        }
        let _turn = self.wait_for_a_turn();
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
            if copies.hangs.len() >= rayon::current_num_threads().min(self.most_copies()) {
                return Err(copies.hangs[0].clone());
            }
            copies.idle.pop()
        };
        let request_bytes = self.caps.request_bytes.map_or(usize::MAX, |most| most as usize);
        Ok(idle.map_or_else(|| Session::start(&self.folder, &self.command, self.timeout, request_bytes), Ok))
    }

    /// Ends every idle copy, before any job can start another.
    pub(crate) fn restart(&self) {
        let mut copies = self.copies();
        copies.idle.clear();
        copies.hangs.clear();
    }
}
