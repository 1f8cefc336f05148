//! `cargo xtask test`: all that CI runs.

use anyhow::{Context, Result, ensure};

use crate::corpus;
use crate::shell::{cargo, command, levelwright, root, run as step, works};

const PYTHON_TOOLS: &str = "ruff==0.17.8 mypy==2.5.0";

pub(crate) fn run() -> Result<()> {
    rust_lints()?;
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

fn python_lints() -> Result<()> {
    ensure!(
        works(&mut command("python3", "--version")),
        "the tests need Python 3.10 or later as `python3`; install it"
    );
    let tools = root().join("target/python-tools");
    let tool = |name: &str| tools.join(if cfg!(windows) { "Scripts" } else { "bin" }).join(name);
    if !works(&mut command(tool("pip"), "--version")) {
        step(command("python3", "-m venv --clear").arg(&tools)).context("install Python's venv module")?;
    }
    step(&mut command(tool("pip"), &format!("install --quiet --disable-pip-version-check {PYTHON_TOOLS}")))?;
    step(&mut command(tool("ruff"), "check"))?;
    step(&mut command(tool("ruff"), "format --check"))?;
    step(&mut command(tool("mypy"), ""))
}

/// The loader, the report's script and the JavaScript example.
fn typescript() -> Result<()> {
    ensure!(works(&mut command("npm", "--version")), "the tests need Node.js 20.19 or later, with npm; install it");
    step(&mut command("npm", "ci --no-audit --no-fund"))?;
    step(&mut command("npm", "run --silent check"))?;
    step(&mut levelwright("export --game lights-out --out target/loader")?)?;
    step(&mut command(
        "npx",
        "tsc --ignoreConfig --strict --target es2022 --module nodenext target/loader/levelwright.ts",
    ))?;
    step(command("node", "--test crates/cli/tests/loader.test.mjs").env("EXPORT", root().join("target/loader")))
}
