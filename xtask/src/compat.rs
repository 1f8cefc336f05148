//! `cargo xtask compat`: holds the promised crates to the Rust API of the first release.

use anyhow::{Context, Result};

use crate::shell::{cargo, command, root, run as step, works};

const TOOL_VERSION: &str = "0.51.0";
const FIRST_RELEASE: &str = "d879f73";
/// As `docs/compatibility.md` lists them.
const PROMISED: [&str; 4] = ["levelwright", "levelwright-grid", "levelwright-formats", "levelwright-render"];

pub(crate) fn run() -> Result<()> {
    let folder = root().join(format!("target/semver-checks-{TOOL_VERSION}"));
    let tool = folder.join("bin/cargo-semver-checks");
    if !works(&mut command(&tool, "semver-checks --version")) {
        let install = format!("install cargo-semver-checks --locked --version {TOOL_VERSION} --root");
        step(cargo(&install).arg(&folder)).context("cannot install cargo-semver-checks")?;
    }
    // Left to itself, the tool lets a higher version number excuse a break.
    let mut check = command(&tool, &format!("semver-checks --baseline-rev {FIRST_RELEASE} --release-type minor"));
    for name in PROMISED {
        check.args(["--package", name]);
    }
    step(&mut check)
}
