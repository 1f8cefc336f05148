//! Type-checks the program and its tests for the systems that this machine cannot run.

use anyhow::Result;

use crate::shell::run as step;
use crate::toolchain::Toolchain;

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// One run of Cargo serves both, so that macros are built once. `print` is left out: it is the same on every system,
/// and its crates are slow to check.
pub(crate) fn type_check() -> Result<()> {
    let check = "check --locked --package levelwright --no-default-features --lib --bins --test pipeline";
    let mut check = Toolchain::find(&TARGETS)?.cargo(&format!("{check} --target-dir target/systems"))?;
    for target in TARGETS {
        check.args(["--target", target]);
    }
    step(check.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_INCREMENTAL", "0"))
}
