use std::hint::black_box;
use std::time::Instant;

#[allow(clippy::disallowed_methods, reason = "benchmarks are where the clock belongs")]
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
