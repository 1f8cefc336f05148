//! `cargo xtask bench`: runs the package in `bench/`, which stands outside the workspace.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::kits::Sdks;
use crate::shell::{cargo, run as step};

/// Runs the named benchmarks, or all of them.
pub(crate) fn run(root: &Path, corpus: &Path, names: &[String]) -> Result<()> {
    ensure!(corpus.is_dir(), "the benchmarks need the corpus, and {} is not a folder", corpus.display());
    // This program is only partly optimised, so the one that users install is timed.
    step(&mut cargo("build --release --locked --package levelwright --target-dir target"))?;
    step(&mut cargo("build --release --locked --manifest-path bench/Cargo.toml"))?;
    let mut benchmarks = cargo("run --release --quiet --manifest-path");
    if names.is_empty() || names.iter().any(|name| name == "kits") {
        Sdks::find()?.lend(&mut benchmarks);
    }
    let status = benchmarks
        .arg(root.join("bench/Cargo.toml"))
        .arg("--")
        .arg(std::path::absolute(corpus)?)
        .args(names)
        .env("LEVELWRIGHT", root.join("target/release/levelwright"))
        .status()
        .context("starting cargo")?;
    ensure!(status.success(), "the benchmarks failed");
    Ok(())
}
