//! Benchmarks of whole commands, which the Python scripts run and time.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use crate::Result;

pub(crate) fn pipeline(_corpus: &Path) -> Result {
    run("pipeline.py", &[])
}

pub(crate) fn kits(_corpus: &Path) -> Result {
    run("kits.py", &[])
}

pub(crate) fn search(corpus: &Path) -> Result {
    run("games.py", &[corpus.as_ref(), "search".as_ref()])
}

pub(crate) fn guide(corpus: &Path) -> Result {
    run("games.py", &[corpus.as_ref(), "guide".as_ref()])
}

pub(crate) fn guide_long(corpus: &Path) -> Result {
    run("games.py", &[corpus.as_ref(), "guide-long".as_ref()])
}

pub(crate) fn grow(corpus: &Path) -> Result {
    run("games.py", &[corpus.as_ref(), "grow".as_ref()])
}

pub(crate) fn tuning(corpus: &Path) -> Result {
    run("tuning.py", &[corpus.as_ref()])
}

fn run(script: &str, arguments: &[&OsStr]) -> Result {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(script);
    let status = Command::new("python3").arg(path).arg(crate::program()?).args(arguments).status()?;
    if status.success() { Ok(()) } else { Err(format!("{script} failed").into()) }
}
