//! `cargo xtask test`: all that CI runs.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::corpus;
use crate::shell::{cargo, command, levelwright, root, run as step, works};

const PYTHON_TOOLS: &str = "ruff==0.17.8 mypy==2.5.0";

pub(crate) fn run() -> Result<()> {
    rust_lints()?;
    crate::systems::type_check()?;
    python_lints()?;
    typescript()?;
    step(&mut cargo("test --workspace --locked"))?;
    step(&mut levelwright("check")?)?;
    crate::web_test::all()?;
    let corpus = corpus::usual_folder();
    if corpus.is_dir() {
        return corpus::run(&corpus);
    }
    eprintln!("There is no corpus beside the repository, so it is skipped.");
    Ok(())
}

fn rust_lints() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !works(cargo(subcommand).arg("--version")) {
            step(command("rustup", "component add").arg(component)).with_context(|| format!("install {component}"))?;
        }
    }
    for manifest in ["Cargo.toml", "bench/Cargo.toml"] {
        step(&mut cargo(&format!("fmt --all --check --manifest-path {manifest}")))?;
        let clippy =
            format!("clippy --workspace --all-targets --locked --manifest-path {manifest} --target-dir target");
        step(cargo(&clippy).args(["--", "-D", "warnings"]))?;
    }
    step(cargo("doc --workspace --no-deps --lib --locked").env("RUSTDOCFLAGS", "-D warnings"))
}

/// Installs these packages in an environment of our own, and returns its folder of programs.
pub(crate) fn python_tools(packages: &str) -> Result<PathBuf> {
    ensure!(
        works(&mut command("python3", "--version")),
        "the tests need Python 3.10 or later as `python3`; install it"
    );
    let tools = root().join("target/python-tools");
    let programs = tools.join(if cfg!(windows) { "Scripts" } else { "bin" });
    if !works(&mut command(programs.join("pip"), "--version")) {
        step(command("python3", "-m venv --clear").arg(&tools)).context("install Python's venv module")?;
    }
    step(&mut command(programs.join("pip"), &format!("install --quiet --disable-pip-version-check {packages}")))?;
    Ok(programs)
}

fn python_lints() -> Result<()> {
    let tools = python_tools(PYTHON_TOOLS)?;
    step(&mut command(tools.join("ruff"), "check"))?;
    step(&mut command(tools.join("ruff"), "format --check"))?;
    step(&mut command(tools.join("mypy"), ""))
}

pub(crate) fn install_node_tools() -> Result<()> {
    ensure!(works(&mut command("npm", "--version")), "the tests need Node.js 20.19 or later, with npm; install it");
    step(&mut command("npm", "ci --no-audit --no-fund"))
}

/// The loader, the report's script and the JavaScript example.
fn typescript() -> Result<()> {
    install_node_tools()?;
    step(&mut command("npm", "run --silent check"))?;
    step(&mut levelwright("export --game lights-out --out target/loader")?)?;
    step(&mut command(
        "npx",
        "tsc --ignoreConfig --strict --target es2022 --module nodenext target/loader/levelwright.ts",
    ))?;
    step(command("node", "--test crates/cli/tests/loader.test.mjs").env("EXPORT", root().join("target/loader")))
}
