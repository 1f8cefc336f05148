//! The answers that one executable has had from one game's rules. Only their places are held in memory.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use super::folder::{CacheFolder, mark_as_used};
use super::line;

pub(super) struct Shelf {
    folder: Arc<CacheFolder>,
    owner: u128,
    contents: OnceLock<Mutex<Contents>>,
}

#[derive(Default)]
struct Contents {
    spots: HashMap<u128, Spot>,
    writing: Option<Writing>,
}

struct Log {
    path: PathBuf,
    first_use: Once,
}

/// Where an entry's line is.
#[derive(Clone)]
struct Spot {
    log: Arc<Log>,
    start: u64,
    length: usize,
}

struct Writing {
    log: Arc<Log>,
    file: File,
    length: u64,
}

impl Log {
    fn at(path: PathBuf) -> Arc<Self> {
        Arc::new(Self { path, first_use: Once::new() })
    }
}

impl Shelf {
    pub(super) fn new(folder: Arc<CacheFolder>, owner: u128) -> Self {
        Self { folder, owner, contents: OnceLock::new() }
    }

    pub(super) fn key(&self, question: &str) -> u128 {
        self.owner ^ xxh3_128(question.as_bytes())
    }

    /// `None` also for an entry that is damaged or gone.
    pub(super) fn get<T: DeserializeOwned>(&self, key: u128) -> Option<T> {
        let Spot { log, start, length } = self.contents().spots.get(&key)?.clone();
        let (mut file, mut bytes) = (File::open(&log.path).ok()?, vec![0; length]);
        file.seek(SeekFrom::Start(start)).ok()?;
        file.read_exact(&mut bytes).ok()?;
        let (found, json) = line::read(&bytes)?;
        if found != key {
            return None;
        }
        log.first_use.call_once(|| mark_as_used(&log.path));
        serde_json::from_str(json).ok()
    }

    /// A failure to write only ends the run's writing.
    pub(super) fn put(&self, key: u128, answer: &impl Serialize) {
        let Ok(json) = serde_json::to_string(answer) else { return };
        let line = line::write(key, &json);
        if line.len() as u64 > self.folder.bytes_in_a_log() {
            self.folder.note_overflow();
        } else if self.folder.write_error().is_none()
            && let Err(error) = self.append(key, &line)
        {
            self.folder.stop_writing(error);
        }
    }

    fn append(&self, key: u128, line: &str) -> io::Result<()> {
        let mut contents = self.contents();
        let mut writing = match contents.writing.take() {
            Some(writing) if writing.length + line.len() as u64 <= self.folder.bytes_in_a_log() => writing,
            _ => {
                let (file, path) = self.folder.start_log(self.owner)?;
                Writing { log: Log::at(path), file, length: 0 }
            }
        };
        writing.file.write_all(line.as_bytes())?;
        contents.spots.insert(key, Spot { log: writing.log.clone(), start: writing.length, length: line.len() });
        writing.length += line.len() as u64;
        contents.writing = Some(writing);
        Ok(())
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.get_or_init(|| Mutex::new(self.read_logs())).lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read_logs(&self) -> Contents {
        let mut contents = Contents::default();
        for log in self.folder.logs_of(self.owner).into_iter().map(Log::at) {
            let bytes = fs::read(&log.path).unwrap_or_default();
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', &bytes) {
                if let Some((key, _)) = line::read(&bytes[start..=end]) {
                    contents.spots.insert(key, Spot { log: log.clone(), start: start as u64, length: end + 1 - start });
                }
                start = end + 1;
            }
        }
        contents
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    const BOUND: u64 = 1 << 20;

    fn shelf(folder: &Path, owner: u128) -> Shelf {
        Shelf::new(Arc::new(CacheFolder::new(folder.to_owned(), BOUND)), owner)
    }

    fn paths(folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn the_folder_keeps_within_its_bound_and_spares_files_that_are_not_logs() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        let (shelf, answer) = (shelf(folder.path(), 1), "x".repeat(10_000));
        for key in 0..400 {
            shelf.put(key, &answer);
            assert!(paths(folder.path()).iter().map(|path| path.metadata().unwrap().len()).sum::<u64>() <= BOUND);
        }
        assert_eq!((shelf.get::<String>(0), shelf.get(399)), (None, Some(answer)));
        assert!(shelf.folder.has_overflowed() && folder.path().join("notes.txt").exists());
    }

    #[test]
    fn what_was_used_longest_ago_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        for owner in 0..30 {
            let shelf = shelf(folder.path(), owner);
            shelf.put(5, &true);
            let log = File::options().write(true).open(&shelf.folder.logs_of(owner)[0]).unwrap();
            log.set_modified(UNIX_EPOCH + Duration::from_secs(owner as u64)).unwrap();
        }
        let recall = |owner| shelf(folder.path(), owner).get::<bool>(5);
        assert_eq!(recall(0), Some(true));
        (30..35).for_each(|owner| shelf(folder.path(), owner).put(5, &true));
        assert_eq!([0, 1, 29, 34].map(recall), [Some(true), None, Some(true), Some(true)]);
    }
}
