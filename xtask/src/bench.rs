//! `cargo xtask bench`: runs the package in `bench/`, which stands outside the workspace.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs the named benchmarks, or all of them.
pub(crate) fn run(root: &Path, corpus: &Path, names: &[String]) -> Result<()> {
    ensure!(corpus.is_dir(), "the benchmarks need the corpus, and {} is not a folder", corpus.display());
    let status = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["run", "--release", "--quiet", "--manifest-path"])
        .arg(root.join("bench/Cargo.toml"))
        .arg("--")
        .arg(corpus)
        .args(names)
        .env("LEVELWRIGHT", crate::shell::own_path()?)
        .status()
        .context("starting cargo")?;
    ensure!(status.success(), "the benchmarks failed");
    Ok(())
}
