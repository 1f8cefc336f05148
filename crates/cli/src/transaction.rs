//! Writes files so that each is always whole.
//!
//! Every new text first goes to a temporary file beside its target, and only when all are on disk are they renamed into
//! place. So a full disk changes nothing, and a kill leaves each file either old or new.

use std::fs;
use std::io::{self, ErrorKind, Write as _};
use std::path::{Path, PathBuf};

use levelwright_plan::{Changes, Write};
use rayon::prelude::*;
use tempfile::TempPath;

use crate::failure::Failure;
use crate::in_use;
use crate::terminal::note;

const TEMPORARY_PREFIX: &str = ".levelwright-tmp-";
/// Where a file that did not look generated goes before it is replaced.
const REPLACED: &str = ".levelwright/replaced";

pub(crate) fn apply(root: &Path, changes: &Changes) -> Result<(), Failure> {
    let stage = |write: &Write| {
        let target = root.join(&write.path);
        stage(&target, write.text.as_bytes()).map_err(|error| Failure::writing(&target, &error))
    };
    let staged: Vec<_> = changes.writes.par_iter().map(stage).collect::<Result<_, _>>()?;
    let removals: Vec<PathBuf> = changes.removals.iter().map(|path| root.join(path)).collect();
    for path in staged.iter().map(|(_, target)| target).chain(&removals) {
        in_use::wait_until_replaceable(path).map_err(|error| Failure::writing(path, &error))?;
    }
    for write in changes.writes.iter().filter(|write| write.keeps_a_copy) {
        keep_a_copy(root, &write.path)?;
    }
    for (temporary, target) in staged {
        put_in_place(temporary, &target).map_err(|error| Failure::writing(&target, &error))?;
    }
    for path in removals {
        if let Err(error) = in_use::patiently(|| fs::remove_file(&path))
            && error.kind() != ErrorKind::NotFound
        {
            return Err(Failure::writing(&path, &error));
        }
    }
    Ok(())
}

/// Writes one file, whole or not at all. A device or a pipe, such as `/dev/stdout`, is simply written to.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = if fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) {
        fs::write(path, bytes).or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
    } else {
        stage(path, bytes).and_then(|(temporary, target)| put_in_place(temporary, &target))
    };
    written.map_err(|error| Failure::writing(path, &error))
}

/// Removes a killed run's temporary files from `folder`, and from folders up to `depth` below it. The caller holds the
/// project's lock, so none is in use.
pub(crate) fn sweep(folder: &Path, depth: u32) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            let _ = fs::remove_file(entry.path());
        } else if depth > 0 && entry.path().is_dir() {
            sweep(&entry.path(), depth - 1);
        }
    }
}

/// Returns the temporary file, and the path to rename it to, which is past any symbolic link.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
    let target = dunce::canonicalize(target).or_else(|_| std::path::absolute(target))?;
    if target.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    let folder = target.parent().unwrap_or(&target);
    fs::create_dir_all(folder)?;
    // Opened as any new file is, so that it gets the usual permissions and not a temporary file's private ones.
    let mut file =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_data()?;
    if let Ok(existing) = fs::metadata(&target) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok((file.into_temp_path(), target))
}

/// Unlike `persist`, the standard rename can replace a file that a reader on Windows has open.
fn put_in_place(mut temporary: TempPath, target: &Path) -> io::Result<()> {
    in_use::patiently(|| fs::rename(&temporary, target))?;
    temporary.disable_cleanup(true);
    Ok(())
}

fn keep_a_copy(root: &Path, path: &str) -> Result<(), Failure> {
    let name = copy_aside(root, &root.join(path), path)?;
    note(format_args!("{path} did not look generated, so a copy is kept as {name}"));
    Ok(())
}

/// Copies a file that is about to be replaced, to a new name made from `path`. Returns that name, from the root.
pub(crate) fn copy_aside(root: &Path, file: &Path, path: &str) -> Result<String, Failure> {
    let names = (1u32..).map(|number| format!("{REPLACED}/{path}.{number}"));
    let name = names.into_iter().find(|name| !root.join(name).exists()).unwrap_or_default();
    let copy = root.join(&name);
    let copied = fs::create_dir_all(copy.parent().unwrap_or(root)).and_then(|()| fs::copy(file, &copy));
    copied.map_err(|error| Failure::writing(&copy, &error))?;
    Ok(name)
}
