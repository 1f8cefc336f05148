//! Finding, or else installing, a Rust that compiles for other targets.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use crate::conda;
use crate::shell::{cargo, command, run};

/// conda-forge has the compiler and each target's library as a matching set at this version.
const CONDA_RUST: &str = "1.96.0";

pub(crate) enum Toolchain {
    /// The Rust that runs xtask.
    Installed,
    /// conda-forge's, in this folder of programs.
    Conda(PathBuf),
}

impl Toolchain {
    /// Installed targets; else conda-forge's toolchain where micromamba is present; else rustup's targets.
    pub(crate) fn find(targets: &[&str]) -> Result<Self> {
        if has_targets(Path::new("rustc"), targets) {
            return Ok(Self::Installed);
        }
        let conda = match conda(targets) {
            Ok(programs) => return Ok(Self::Conda(programs)),
            Err(cause) => cause,
        };
        let listed = targets.join(" ");
        let rustup = match run(&mut command("rustup", &format!("target add {listed}"))) {
            Ok(()) if has_targets(Path::new("rustc"), targets) => return Ok(Self::Installed),
            Ok(()) => "it added the target, but the `rustc` on PATH is not rustup's".to_owned(),
            Err(cause) => format!("{cause:#}"),
        };
        bail!(
            "Rust's library for {listed} is missing, and could not be installed.\n  conda-forge: {conda:#}\n  rustup: \
             {rustup}\nRun `rustup target add {listed}`, or install micromamba, and try again."
        )
    }

    /// Give it a `--target-dir` of its own, since the compiler may differ from the one that fills `target`.
    pub(crate) fn cargo(&self, arguments: &str) -> Result<Command> {
        let Self::Conda(programs) = self else { return Ok(cargo(arguments)) };
        let path = env::var_os("PATH").unwrap_or_default();
        let mut cargo = command(programs.join("cargo"), arguments);
        cargo.env("PATH", env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&path)))?);
        cargo.env("RUSTC", programs.join("rustc"));
        Ok(cargo)
    }
}

fn has_targets(rustc: &Path, targets: &[&str]) -> bool {
    targets.iter().all(|target| {
        let libraries = command(rustc, &format!("--print target-libdir --target {target}")).output();
        libraries.is_ok_and(|it| it.status.success() && Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir())
    })
}

/// Each set of targets has its own folder, since installing replaces what a folder holds.
fn conda(targets: &[&str]) -> Result<PathBuf> {
    let prefix = conda::prefix(&format!("rust-{CONDA_RUST}-{}", targets.join("-")))?;
    let programs = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
    if !has_targets(&programs.join("rustc"), targets) {
        let libraries: String = targets.iter().map(|target| format!(" rust-std-{target}={CONDA_RUST}")).collect();
        conda::install(&prefix, &format!("rust={CONDA_RUST}{libraries}"))?;
    }
    Ok(programs)
}
