//! Installing tools from conda-forge.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{command, run, works};

/// A place in the user's cache folder, where every checkout finds it.
pub(crate) fn prefix(name: &str) -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache"))).context("there is no home folder")?;
    Ok(cache.join("levelwright").join(name))
}

/// `packages` are split at spaces.
pub(crate) fn install(prefix: &Path, packages: &str) -> Result<()> {
    ensure!(works(&mut command("micromamba", "--version")), "micromamba is not on PATH");
    let create = format!("create --yes --quiet --override-channels --channel conda-forge {packages} --prefix");
    run(command("micromamba", &create).arg(prefix))
}
