//! A project's folder on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use levelwright_plan::{CONTRACT, Files, decode};

use crate::failure::Failure;
use crate::terminal::note;

pub(crate) struct Folder {
    pub(crate) root: PathBuf,
}

/// What a command will do to the project.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Read,
    Write,
}

impl Folder {
    /// The project named by `--root`, or else the nearest one upward.
    pub(crate) fn find(named: Option<&Path>) -> Result<Self, Failure> {
        if let Some(root) = named {
            // Windows would write it as `\\?\C:\…`, which Node.js and `cmd` refuse as a working folder.
            let absolute = dunce::canonicalize(root).ok().filter(|root| root.is_dir());
            return absolute
                .map(|root| Self { root })
                .ok_or_else(|| Failure::input(format!("--root {} is not a folder", root.display())));
        }
        let here =
            std::env::current_dir().map_err(|error| Failure::input(format!("cannot read this folder: {error}")))?;
        let root = here.ancestors().find(|folder| folder.join(CONTRACT).exists()).ok_or_else(|| {
            let place = here.display();
            Failure::input(format!(
                "no {CONTRACT} in {place} or above it; start a project with `init`, or name one with --root"
            ))
        })?;
        Ok(Self { root: root.to_owned() })
    }

    /// Waits for other runs, and keeps them out until the result is dropped. The system frees it if we are killed.
    pub(crate) fn lock(&self, access: Access) -> Result<File, Failure> {
        let failed = |error: io::Error| Failure::job(format!("cannot lock {}: {error}", self.root.display()));
        let file = self.lockable().map_err(failed)?;
        match if access == Access::Write { file.try_lock() } else { file.try_lock_shared() } {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                note("Waiting for another run in this project to finish");
                if access == Access::Write { file.lock() } else { file.lock_shared() }.map_err(failed)?;
            }
            Err(TryLockError::Error(error)) => return Err(failed(error)),
        }
        Ok(file)
    }

    /// The folder itself, so that a command that only reads leaves no file behind.
    #[cfg(unix)]
    fn lockable(&self) -> io::Result<File> {
        File::open(&self.root)
    }

    /// A file named after the folder's one true path, however the folder was found or spelled.
    #[cfg(not(unix))]
    fn lockable(&self) -> io::Result<File> {
        let root = self.root.canonicalize()?;
        let name = format!("levelwright-{:08x}.lock", levelwright_engine::seed::hash(&root.to_string_lossy()));
        File::options().create(true).write(true).truncate(false).open(std::env::temp_dir().join(name))
    }

    /// A file's text as findings count its bytes.
    pub(crate) fn text(&self, path: &str) -> Option<String> {
        decode(&self.read(path, 8 << 20).ok()??).ok()
    }
}

impl Files for Folder {
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, String> {
        let path = self.root.join(path);
        match fs::metadata(&path) {
            Err(error) if is_absent(&error) => Ok(None),
            Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".to_owned()),
            _ => read_file(&path, limit).map(Some),
        }
    }

    fn is_file(&self, path: &str) -> bool {
        self.root.join(path).is_file()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let name = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            Some(if entry.path().is_dir() { name + "/" } else { name })
        };
        let mut names: Vec<_> =
            fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten().filter_map(name).collect();
        names.sort();
        names
    }

    fn cannot_list(&self, folder: &str) -> Option<String> {
        let error = fs::read_dir(self.root.join(folder)).err()?;
        if is_absent(&error) { None } else { Some(error.to_string()) }
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The bytes of a file, or why not. One over `limit` is refused without being read.
pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
        return Err(over(limit));
    }
    read_up_to(file, limit)
}

pub(crate) fn read_up_to(source: impl Read, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > limit { Err(over(limit)) } else { Ok(bytes) }
}

fn over(limit: u64) -> String {
    format!("it is over the limit of {} MiB", limit >> 20)
}
