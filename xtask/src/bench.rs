//! `cargo xtask bench`: runs the package in `bench/`, which stands outside the workspace.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, own_path};

/// Runs the named benchmarks, or all of them.
pub(crate) fn run(root: &Path, corpus: &Path, names: &[String]) -> Result<()> {
    ensure!(corpus.is_dir(), "the benchmarks need the corpus, and {} is not a folder", corpus.display());
    let status = cargo("run --release --quiet --manifest-path")
        .arg(root.join("bench/Cargo.toml"))
        .arg("--")
        .arg(std::path::absolute(corpus)?)
        .args(names)
        .env("LEVELWRIGHT", own_path()?)
        .status()
        .context("starting cargo")?;
    ensure!(status.success(), "the benchmarks failed");
    Ok(())
}
