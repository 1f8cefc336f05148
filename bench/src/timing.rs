use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

#[allow(clippy::disallowed_methods, reason = "benchmarks are where the clock belongs")]
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// The seconds from a program's start to its successful end, with its output thrown away.
pub fn seconds_of(command: &mut Command) -> Result<f64> {
    let mut status = Err(std::io::Error::other("not run"));
    let elapsed = seconds(|| status = command.stdout(Stdio::null()).status());
    if status?.success() { Ok(elapsed) } else { Err(format!("{command:?} failed").into()) }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
