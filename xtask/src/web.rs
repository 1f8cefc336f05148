//! `cargo xtask web` and `serve`: the browser player.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, command, levelwright, root, run, works};
use crate::web_toolchain::compile;

const ARCHIVE: &str = "levelwright-player.zip";

/// The app's folder.
pub(crate) fn ui() -> PathBuf {
    root().join("crates/web/ui")
}

/// Where the site goes unless `--out` says otherwise.
pub(crate) fn usual_folder() -> PathBuf {
    root().join("target/site")
}

/// Writes the site to `out`, with a zip of it and that zip's SHA-256.
pub(crate) fn write(out: &Path) -> Result<()> {
    let out = std::path::absolute(out)?;
    let is_ours = out.join(ARCHIVE).is_file();
    ensure!(
        is_ours || !out.exists() || fs::read_dir(&out).is_ok_and(|mut entries| entries.next().is_none()),
        "{} is neither an empty folder nor an earlier site; name another with --out",
        out.display()
    );
    let site = build()?;
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    run(tools("zip").arg(&site).arg(out.join(ARCHIVE)))?;
    // Only these two hold names that change. Whatever else was put in the folder stays.
    remove(&out.join("assets"))?;
    remove(&out.join("content"))?;
    copy(&site, &out).with_context(|| format!("cannot write the site to {}", out.display()))?;
    println!("The site is in {}. Serve it from any folder of a web server.", out.display());
    Ok(())
}

/// Serves a fresh build on this machine alone, until interrupted.
pub(crate) fn serve(port: u16) -> Result<()> {
    build()?;
    run(&mut npm(&format!("run --silent serve -- --port {port}")))
}

/// Builds the site from the committed packs, and returns its folder.
pub(crate) fn build() -> Result<PathBuf> {
    install_packages()?;
    wasm("", "src/engine/wasm", "player")?;
    let workbench = compile("levelwright-workbench", "wasm", "")?;
    run(tools("bind").arg(workbench).arg(ui().join("src/workbench/engine/wasm")).arg("workbench"))?;
    let content = ui().join("public/content");
    remove(&content)?;
    run(levelwright("export --out")?.arg(content))?;
    run(&mut npm("run --silent build"))?;
    Ok(ui().join("dist"))
}

/// Compiles `crates/web` with these features, and binds it as `name` in a folder of the app.
pub(crate) fn wasm(features: &str, folder: &str, name: &str) -> Result<()> {
    let compiled = compile("levelwright-web", "wasm-small", features)?;
    run(tools("bind").arg(compiled).arg(ui().join(folder)).arg(name))
}

/// Installs from the lock file, unless that is what was installed last.
pub(crate) fn install_packages() -> Result<()> {
    const NEW_ENOUGH: &str = "const [a,b]=process.versions.node.split('.').map(Number);process.exit(+(a*1e3+b<20019))";
    ensure!(
        works(command("node", "-e").arg(NEW_ENOUGH)) && works(&mut npm("--version")),
        "the player needs Node.js 20.19 or later, with npm, on PATH; install it from nodejs.org"
    );
    let (lock, installed) = (fs::read(ui().join("package-lock.json"))?, ui().join("node_modules/.installed-lock"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(&mut npm("ci"))?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

pub(crate) fn npm(arguments: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments);
    npm.current_dir(ui());
    npm
}

fn tools(step: &str) -> Command {
    cargo(&format!("run --quiet --locked --package levelwright-web-tools -- {step}"))
}

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
