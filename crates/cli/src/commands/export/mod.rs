//! `export`.

mod load_vectors;
mod save_vectors;
mod vectors;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use levelwright_kits::{CSHARP_LOADER, DART_LOADER};
use levelwright_plan::{Changes, Write, conflict_line};
use serde_json::Value;

use crate::context::Context;
use crate::failure::Failure;
use crate::folder::Access;
use crate::terminal::{counted, say};
use crate::transaction;

const MANIFEST: &str = "manifest.json";

#[derive(Args)]
pub(crate) struct Options {
    /// The folder to write to. Files of an earlier export are replaced; others are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The languages to write the loader in
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', ignore_case = true, default_value = "typescript")]
    loader: Vec<Loader>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Loader {
    #[value(alias = "ts")]
    Typescript,
    #[value(aliases = ["c#", "cs"])]
    Csharp,
    Dart,
}

impl Loader {
    fn file(self) -> Write {
        let (name, text) = match self {
            Self::Typescript => ("levelwright.ts", include_str!("../../../templates/loader/levelwright.ts")),
            Self::Csharp => CSHARP_LOADER,
            Self::Dart => DART_LOADER,
        };
        Write::new(name, text.replace("\r\n", "\n"))
    }
}

pub(crate) fn run(options: &Options, context: &Context) -> Result<(), Failure> {
    // Two exports at once would mix their files, so this takes the lock of a writer.
    let opened = context.open(Access::Write)?.readable()?;
    let loaders: BTreeSet<Loader> = options.loader.iter().copied().collect();
    let extras = loaders.into_iter().map(Loader::file).chain([Write::new("vectors.json", vectors::text())]).collect();
    let files = context
        .with_clock(|clock| opened.project.export(extras, clock))
        .map_err(|findings| opened.refusal(&findings, "Nothing was exported."))?;
    let (out, count) = (&options.out, files.len());
    let earlier = earlier_export(out)?;
    let differs = |file: &Write| std::fs::read(out.join(&file.path)).ok().map(|found| found != file.text.as_bytes());
    if let Some(file) = files.iter().find(|file| differs(file) == Some(true) && !earlier.contains(&file.path)) {
        let path = out.join(&file.path);
        return Err(Failure::job(format!(
            "{} is not from an earlier export; move it, or choose another folder",
            path.display()
        )));
    }
    let folders: BTreeSet<&Path> = files.iter().filter_map(|file| Path::new(&file.path).parent()).collect();
    for folder in folders {
        transaction::sweep(&out.join(folder), 0);
    }
    let stale = earlier.into_iter().filter(|path| files.iter().all(|file| file.path != *path)).collect();
    let mut changes = Changes::from(files.into_iter().filter(|file| differs(file) != Some(false)).collect::<Vec<_>>());
    changes.removals = stale;
    transaction::apply(out, &changes)?;
    for path in &changes.removals {
        say(format_args!("Removed {path}, which an earlier export wrote"));
    }
    say(format_args!("Exported {} to {}", counted(count, "file"), out.display()));
    Ok(())
}

/// The files that the manifest in `out` lists, and that lie inside it.
fn earlier_export(out: &Path) -> Result<Vec<String>, Failure> {
    let path = out.join(MANIFEST);
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    if let Some(line) = conflict_line(&text) {
        return Err(Failure::job(format!(
            "{}:{line} has the conflict markers of an unfinished merge; take either side of it, and export again",
            path.display()
        )));
    }
    let manifest: Value = serde_json::from_str(&text).unwrap_or_default();
    if let Some(format) = manifest["format"].as_u64().filter(|&format| format > 1) {
        return Err(Failure::job(format!(
            "{} has format {format}, and this Levelwright knows only format 1; upgrade Levelwright, or choose another folder",
            path.display()
        )));
    }
    let Some(listed) = manifest["sha256"].as_object() else { return Ok(Vec::new()) };
    let is_inside =
        |path: &&String| Path::new(path).components().all(|part| matches!(part, std::path::Component::Normal(_)));
    Ok(listed.keys().filter(is_inside).cloned().chain([MANIFEST.to_owned()]).collect())
}
