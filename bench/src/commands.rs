//! Benchmarks of whole commands, which `pipeline.py` runs and times.

use std::path::Path;
use std::process::Command;

use crate::Result;

pub(crate) fn pipeline(_corpus: &Path) -> Result {
    run("pipeline")
}

pub(crate) fn adapter(_corpus: &Path) -> Result {
    run("adapter")
}

fn run(name: &str) -> Result {
    let program = std::env::var_os("LEVELWRIGHT").ok_or("run this through `cargo xtask bench`")?;
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("pipeline.py");
    let status = Command::new("python3").arg(script).arg(program).arg(name).status()?;
    if status.success() { Ok(()) } else { Err(format!("the {name} benchmark failed").into()) }
}
