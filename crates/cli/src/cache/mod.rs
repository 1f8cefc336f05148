//! The cache of finished work in `.levelwright/cache/`.
//!
//! Each run appends to logs of its own, under random names. So runs never share a file, a kill tears at most a last
//! line, and two caches merge by copying files.

mod engine;
mod folder;
mod line;
mod shelf;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use levelwright_engine::Engine;
use levelwright_plan::RulesKey;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use self::engine::CachedEngine;
use self::folder::CacheFolder;
use self::shelf::Shelf;
use crate::failure::Failure;

pub(crate) const CACHE: &str = ".levelwright/cache";

/// One project's cache. Nothing is read or written until a game is asked something.
#[derive(Clone)]
pub(crate) struct Cache {
    folder: Arc<CacheFolder>,
}

impl Cache {
    pub(crate) fn new(root: &Path, most_bytes: u64) -> Self {
        Self { folder: Arc::new(CacheFolder::new(root.join(CACHE), most_bytes)) }
    }

    /// `engine`, behind the answers that this executable has had from these rules.
    pub(crate) fn wrap(&self, engine: Arc<dyn Engine>, rules: &RulesKey) -> Arc<dyn Engine> {
        match executable_digest() {
            Ok(build) => {
                let owner = xxh3_128(format!("{build} {}", rules.digest).as_bytes());
                Arc::new(CachedEngine::new(engine, Shelf::new(self.folder.clone(), owner), rules.origin))
            }
            Err(error) => {
                self.folder.stop_writing(io::Error::other(format!("cannot read this executable: {error}")));
                engine
            }
        }
    }

    /// Fails if an answer was not kept, for a command whose only product is the cache.
    pub(crate) fn require_all_kept(&self) -> Result<(), Failure> {
        if let Some(error) = self.folder.write_error() {
            return Err(Failure::writing(self.folder.path(), error));
        }
        if self.folder.has_overflowed() {
            return Err(Failure::job(format!(
                "{CACHE} is too small for this run's searches; raise --max-cache, here and in the run that finishes"
            )));
        }
        Ok(())
    }
}

/// The executable holds our searches and a Rust game's rules, and a version number does not change with every edit.
fn executable_digest() -> &'static io::Result<u128> {
    static DIGEST: OnceLock<io::Result<u128>> = OnceLock::new();
    DIGEST.get_or_init(|| {
        let mut hasher = Xxh3::new();
        let mut executable = io::BufReader::with_capacity(1 << 18, File::open(std::env::current_exe()?)?);
        io::copy(&mut executable, &mut hasher)?;
        Ok(hasher.digest128())
    })
}
