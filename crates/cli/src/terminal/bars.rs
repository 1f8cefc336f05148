//! Progress bars.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for each named job, on standard error and only when that is a terminal. They vanish when dropped.
#[derive(Default)]
pub(crate) struct Bars {
    all: MultiProgress,
    by_name: Mutex<HashMap<String, ProgressBar>>,
}

impl Bars {
    /// Prints a line on standard error, above the bars.
    pub(crate) fn note(&self, line: impl std::fmt::Display) {
        self.all.suspend(|| super::note(line));
    }

    pub(crate) fn set(&self, name: &str, done: u32, total: u32) {
        if self.all.is_hidden() {
            return;
        }
        let mut bars = self.by_name.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = bars.entry(name.to_owned()).or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix:>16} [{bar:36}] {pos}/{len}").expect("a valid template");
            let bar = ProgressBar::new(total.into()).with_style(style.progress_chars("=> "));
            self.all.add(bar.with_prefix(name.to_owned()).with_finish(ProgressFinish::AndClear))
        });
        bar.set_position(bar.position().max(done.into()));
    }
}
