//! Builds the wheel and the npm package for this system, installs them in a test, and lints the workflows.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::conda;
use crate::shell::{command, own_path, root, run as step, works};
use crate::test::{install_node_tools, python_tools};

const MATURIN: &str = "maturin==1.17.1";
const ACTIONLINT: &str = "1.7.12";
const DIST: &str = "target/packages/dist";
const PROGRAMS: &str = "target/packages/programs";

pub(crate) fn run() -> Result<()> {
    lint_workflows()?;
    let folder = root().join("target/packages");
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    step(&mut command("node", "packages/notices.mjs"))?;
    let program = wheel()?;
    let system = command("node", "--print process.platform+'-'+process.arch").output()?.stdout;
    let programs = root().join(PROGRAMS).join(String::from_utf8_lossy(&system).trim());
    fs::create_dir_all(&programs)?;
    fs::copy(program, programs.join(format!("levelwright{EXE_SUFFIX}")))?;
    install_node_tools()?;
    step(&mut command("node", &format!("packages/pack-npm.mjs {PROGRAMS} {DIST}")))?;
    step(command("node", "--test packages/install.test.mjs").env("DIST", DIST))
}

/// Returns the program that the wheel holds. It has this program's own profile and features, so Cargo has built every
/// crate already, and has only to link. That leaves out `print`, which the release workflow's packages have.
fn wheel() -> Result<PathBuf> {
    let profile = if cfg!(debug_assertions) { "dev" } else { "xtask" };
    let build = format!("build --locked --no-default-features --profile {profile} --compression-level 1 --out {DIST}");
    step(&mut command(python_tools(MATURIN)?.join("maturin"), &build))?;
    Ok(own_path()?.with_file_name(format!("levelwright{EXE_SUFFIX}")))
}

/// Ours, and those that users copy.
fn lint_workflows() -> Result<()> {
    let ours = ".github/workflows/test.yml .github/workflows/release.yml";
    step(&mut actionlint(&format!("{ours} examples/levels.yml examples/github-actions/generate.yml"))?)
}

fn actionlint(arguments: &str) -> Result<Command> {
    if works(&mut command("actionlint", "-version")) {
        return Ok(command("actionlint", arguments));
    }
    let prefix = conda::prefix(&format!("actionlint-{ACTIONLINT}"))?;
    let program = prefix.join("bin/actionlint");
    if !works(&mut command(&program, "-version")) {
        conda::install(&prefix, &format!("actionlint={ACTIONLINT}")).context("install actionlint, or micromamba")?;
    }
    Ok(command(program, arguments))
}
