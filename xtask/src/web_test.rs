//! The player's part of `cargo xtask test` and `corpus`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{command, own_path, run, works};
use crate::web::{build, install_packages, npm, wasm};

const SETTING: &str = "LEVELWRIGHT_CHROMIUM";
const BROWSERS: [&str; 5] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/// Lints and builds the app, plays it in Chromium, and compares wasm32 with native on 50 seeds.
pub(crate) fn all() -> Result<()> {
    let chromium = chromium()?;
    play(&chromium)?;
    wasm("conformance", "tests/wasm", "conformance")?;
    build()?;
    run(&mut npm("run --silent lint"))?;
    run(npm("run --silent test").env(SETTING, chromium))
}

/// The pages of `play` and the report. They need the root's npm packages, and the examples as `cargo test` builds them.
fn play(chromium: &Path) -> Result<()> {
    let tests =
        ["gestures", "server", "games", "page", "report"].map(|name| format!("crates/cli/tests/play/{name}.test.mjs"));
    run(command("node", "--test").args(tests).env(SETTING, chromium).env("LEVELWRIGHT", own_path()?))
}

/// Only the comparison, on 1,000 seeds for every engine.
pub(crate) fn corpus() -> Result<()> {
    install_packages()?;
    wasm("conformance", "tests/wasm", "conformance")?;
    run(npm("run --silent test -- tests/conformance.test.ts").env("LEVELWRIGHT_SEEDS", "1000"))
}

fn chromium() -> Result<PathBuf> {
    if let Some(named) = env::var_os(SETTING).map(PathBuf::from) {
        ensure!(named.is_file(), "{SETTING} is {}, which is not a file; give Chromium's full path", named.display());
        return Ok(std::path::absolute(named)?);
    }
    // Installing needs root, and is not worth asking a password for.
    if on_path().is_none() && works(&mut command("apt-get", "update")) {
        let mut install = command("apt-get", "install --yes --quiet --no-install-recommends chromium");
        if let Err(cause) = run(install.env("DEBIAN_FRONTEND", "noninteractive")) {
            eprintln!("{cause:#}");
        }
    }
    on_path().with_context(|| {
        format!("the browser tests need Chromium; run `sudo apt-get install chromium`, or set {SETTING} to its path")
    })
}

fn on_path() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let places = BROWSERS.iter().flat_map(|name| env::split_paths(&path).map(move |folder| folder.join(name)));
    places.map(|place| place.with_extension(env::consts::EXE_EXTENSION)).find(|place| place.is_file())
}
