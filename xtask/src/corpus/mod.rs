//! `cargo xtask corpus`: outside data with known answers, which is never part of the repository.

mod grid;
mod hints;
mod kit;
mod lights_off;
mod logic;
mod variants;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub(crate) fn usual_folder() -> PathBuf {
    crate::shell::root().join("../shared/corpus")
}

pub(crate) fn run(corpus: &Path) -> Result<()> {
    ensure!(corpus.is_dir(), "{} is not a folder; name the corpus", corpus.display());
    let corpus = &corpus.canonicalize()?;
    kit::run(corpus)?;
    lights_off::run(corpus)?;
    logic::run(corpus)?;
    grid::run(corpus)?;
    crate::web_test::corpus()
}
