//! The cache's folder: the names of its logs, its bound, and keeping it out of git.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

/// The version of the format, with which each log's name begins.
const FORMAT: &str = "v1";
const SUFFIX: &str = ".answers";
pub(super) const MOST_BYTES_IN_A_LOG: u64 = 16 << 20;
/// A log counts for at least this, which bounds their number.
const LEAST_BYTES_COUNTED: u64 = 32 << 10;

pub(super) struct CacheFolder {
    path: PathBuf,
    most_bytes: u64,
    write_error: OnceLock<io::Error>,
    /// The logs that this run has started.
    started: Mutex<HashSet<PathBuf>>,
    has_overflowed: AtomicBool,
}

struct Log {
    path: PathBuf,
    bytes: u64,
    last_used: SystemTime,
}

impl CacheFolder {
    pub(super) fn new(path: PathBuf, most_bytes: u64) -> Self {
        let (write_error, started, has_overflowed) = Default::default();
        Self { path, most_bytes, write_error, started, has_overflowed }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn write_error(&self) -> Option<&io::Error> {
        self.write_error.get()
    }

    pub(super) fn stop_writing(&self, error: io::Error) {
        let _ = self.write_error.set(error);
    }

    /// Whether the bound has cost this run some of its own answers.
    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed.load(Ordering::Relaxed)
    }

    pub(super) fn note_overflow(&self) {
        self.has_overflowed.store(true, Ordering::Relaxed);
    }

    /// How long a log may grow. Logs are removed whole, so each is a small part of the cache.
    pub(super) fn bytes_in_a_log(&self) -> u64 {
        MOST_BYTES_IN_A_LOG.min(self.most_bytes / 16)
    }

    pub(super) fn logs_of(&self, owner: u128) -> Vec<PathBuf> {
        let logs = self.logs(&prefix(owner)).into_iter();
        logs.filter(|log| log.bytes <= MOST_BYTES_IN_A_LOG).map(|log| log.path).collect()
    }

    pub(super) fn start_log(&self, owner: u128) -> io::Result<(File, PathBuf)> {
        fs::create_dir_all(&self.path)?;
        self.hide_from_git()?;
        let mut started = self.started.lock().unwrap_or_else(PoisonError::into_inner);
        self.make_room(&started);
        // Opened as any new file is, so that it gets the usual permissions and not a temporary file's private ones.
        let create = |path: &Path| File::create_new(path);
        let log = tempfile::Builder::new()
            .prefix(&prefix(owner))
            .rand_bytes(16)
            .suffix(SUFFIX)
            .make_in(&self.path, create)?;
        let (file, path) = log.keep()?;
        started.insert(path.clone());
        Ok((file, path))
    }

    fn hide_from_git(&self) -> io::Result<()> {
        const EVERYTHING: &[u8] = b"*\n";
        let path = self.path.join(".gitignore");
        if fs::read(&path).is_ok_and(|text| text == EVERYTHING) {
            return Ok(());
        }
        let written = fs::write(&path, EVERYTHING);
        if written.is_err() {
            // Left empty, it would not hide itself.
            let _ = fs::remove_file(&path);
        }
        written
    }

    /// Removes the logs that were used longest ago, until a full new one fits.
    fn make_room(&self, started: &HashSet<PathBuf>) {
        let mut logs = self.logs("");
        logs.sort_by_key(|log| std::cmp::Reverse(log.last_used));
        let mut total = self.bytes_in_a_log();
        for log in logs {
            total += log.bytes.max(LEAST_BYTES_COUNTED);
            if total > self.most_bytes && fs::remove_file(&log.path).is_ok() && started.contains(&log.path) {
                self.note_overflow();
            }
        }
    }

    fn logs(&self, prefix: &str) -> Vec<Log> {
        let mut logs = Vec::new();
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(SUFFIX))
                && let Ok(metadata) = entry.metadata()
                && metadata.is_file()
            {
                let last_used = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
                logs.push(Log { path: entry.path(), bytes: metadata.len(), last_used });
            }
        }
        logs
    }
}

fn prefix(owner: u128) -> String {
    format!("{FORMAT}-{owner:032x}-")
}

/// Puts a log last in line for removal.
#[expect(clippy::disallowed_methods, reason = "no answer depends on it")]
pub(super) fn mark_as_used(path: &Path) {
    let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
}
