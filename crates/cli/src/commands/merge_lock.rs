//! `merge-lock`, by hand or as git's merge driver.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use levelwright_plan::{Finding, LOCK, LockVersions, MergedLock, Side, decode};

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::{Access, Folder, read_file};
use crate::terminal::{self, printable, say};
use crate::{git, transaction};

/// Room for both sides of a conflict, and their base.
const MAX_BYTES: u64 = 384 << 20;

#[derive(Args)]
pub(crate) struct Options {
    /// As a git merge driver: the files %O %A %B. The result replaces the second
    #[arg(num_args = 3, value_names = ["BASE", "OURS", "THEIRS"])]
    files: Vec<PathBuf>,
    /// Merge in the lock of this commit, to bring back releases that a merge has lost
    #[arg(long, value_name = "REF", conflicts_with = "files")]
    with: Option<String>,
    /// The side that keeps each slot where the two clash
    #[arg(long, value_name = "SIDE")]
    keep: Option<Keep>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Keep {
    Ours,
    Theirs,
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    let keep = options.keep.map(|keep| match keep {
        Keep::Ours => Side::Ours,
        Keep::Theirs => Side::Theirs,
    });
    let merge = |versions: LockVersions| context.with_clock(|clock| versions.merge(keep, clock.begun));
    match &options.files[..] {
        [] => {
            let folder = Folder::find(context.global.root.as_deref())?;
            let _lock = folder.lock(Access::Write)?;
            let merged = merge(versions_in(&folder.root, options.with.as_deref())?).map_err(|it| refusal(&it))?;
            write(&folder.root.join(LOCK), &merged)?;
            say("Settle any conflict in the plans, then run `generate`, `accept` and `check`, and commit.");
            Ok(())
        }
        [base, path, theirs] => {
            let (base, ours, theirs) = (text_of(base)?, text_of(path)?, text_of(theirs)?);
            // Git keeps whatever a driver leaves, and our side alone would pass for a merged lock.
            let conflict =
                format!("<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n", ours.trim_end(), theirs.trim_end());
            match merge(LockVersions { base, ours, theirs }) {
                Ok(merged) => write(path, &merged),
                Err(findings) => {
                    transaction::write_file(path, conflict.as_bytes())?;
                    Err(refusal(&findings))
                }
            }
        }
        _ => Err(Failure::input("give three files, BASE OURS THEIRS, or none")),
    }
}

/// The two sides: the project's lock and that of `with`; those of the merge that git is in; or those in the file.
fn versions_in(root: &Path, with: Option<&str>) -> Result<LockVersions, Failure> {
    let path = root.join(LOCK);
    if let Some(reference) = with {
        let none = || Failure::input(format!("--with {reference}: that commit has no {LOCK}; name one that has"));
        let theirs = git::lock_at(root, "--with", reference)?.ok_or_else(none)?;
        let ours = if path.exists() { text_of(&path)? } else { String::new() };
        return Ok(LockVersions { base: String::new(), ours, theirs });
    }
    let stages = [":1", ":2", ":3"].map(|stage| git::lock_in(root, stage));
    if stages.iter().any(Option::is_some) {
        let [base, ours, theirs] = stages.map(Option::unwrap_or_default);
        return Ok(LockVersions { base, ours, theirs });
    }
    if !path.exists() {
        return Err(Failure::input(format!("there is no {LOCK} to merge; to bring one back, give --with REF")));
    }
    Ok(LockVersions::of_conflict(&text_of(&path)?))
}

fn text_of(path: &Path) -> Result<String, Failure> {
    let unreadable = |cause: String| Failure::input(format!("cannot read {}: {cause}", path.display()));
    decode(&read_file(path, MAX_BYTES).map_err(unreadable)?).map_err(|_| unreadable("it is not UTF-8 text".to_owned()))
}

fn write(path: &Path, merged: &MergedLock) -> Result<(), Failure> {
    transaction::write_file(path, merged.text.as_bytes())?;
    for clashes in &merged.settled {
        say(format_args!("Settled by --keep: {}", printable(clashes)));
    }
    say(format_args!("Merged the lock. Its releases are {}.", printable(&merged.releases.join(", "))));
    Ok(())
}

fn refusal(findings: &[Finding]) -> Failure {
    Failure::rendered(1, format!("{}The lock was not merged.\n", terminal::findings(findings, |_| None)))
}
