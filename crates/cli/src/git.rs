//! Asks git about the project.

use std::path::Path;
use std::process::Command;

use levelwright_plan::{LOCK, decode};

use crate::failure::Failure;

/// What git prints, or the first line of its complaint.
pub(crate) fn run(root: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output = Command::new("git")
        .current_dir(root)
        .args(["-c", "core.quotePath=false", "-c", "log.showSignature=false"])
        .args(arguments)
        .output()
        .map_err(|error| format!("git did not start: {error}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default().to_owned())
}

/// The same as text, for a question about the commit that the user gave to `flag`.
pub(crate) fn about(root: &Path, flag: &str, reference: &str, arguments: &[&str]) -> Result<String, Failure> {
    let output = run(root, arguments).map_err(|cause| {
        Failure::input(format!(
            "{flag} {reference}: {cause}; name a commit that this clone has (a shallow clone may need `git fetch \
             --unshallow`), and use git 2.36 or later"
        ))
    })?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// The lock in a commit, or in a stage of the index such as `:2`; `None` if that has none.
pub(crate) fn lock_in(root: &Path, place: &str) -> Option<String> {
    let bytes = run(root, &["cat-file", "blob", &format!("{place}:./{LOCK}")]).ok()?;
    Some(decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}

/// The lock in the commit that the user gave to `flag`; `None` only if that commit has none.
pub(crate) fn lock_at(root: &Path, flag: &str, reference: &str) -> Result<Option<String>, Failure> {
    let ask = |arguments: &[&str]| about(root, flag, reference, arguments);
    let commit = ask(&["rev-parse", "--verify", "--end-of-options", &format!("{reference}^{{commit}}")])?;
    if ask(&["ls-tree", commit.trim(), "--", LOCK])?.is_empty() {
        return Ok(None);
    }
    let unreadable = || Failure::input(format!("{flag} {reference}: git cannot read {LOCK} there; fetch that commit"));
    lock_in(root, commit.trim()).ok_or_else(unreadable).map(Some)
}
