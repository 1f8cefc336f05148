//! Results as they come: a line for each level, and now and then the time left.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use levelwright_plan::{FileLevel, Row};
use levelwright_solver::Progress;

use super::summary::{level_name, result_of};
use crate::terminal::{Bars, Rounds, counted, note, printable, say};

const BETWEEN_ESTIMATES: Duration = Duration::from_secs(5);

pub(super) struct Live<'a> {
    levels: &'a [FileLevel],
    /// Whether standard output is free for these lines, as it is not under `--json`.
    prints_levels: bool,
    rounds: Rounds,
    pace: Mutex<Pace>,
}

struct Pace {
    finished: usize,
    /// When the rounds of learning last reported, and how many levels were finished then. The pace is taken from there.
    since: (Instant, usize),
    last_estimate: Instant,
}

#[expect(clippy::disallowed_methods, reason = "the time left is only shown, and decides nothing")]
fn now() -> Instant {
    Instant::now()
}

impl<'a> Live<'a> {
    pub(super) fn new(levels: &'a [FileLevel], prints_levels: bool) -> Self {
        let pace = Mutex::new(Pace { finished: 0, since: (now(), 0), last_estimate: now() });
        Self { levels, prints_levels, rounds: Rounds::default(), pace }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn show_round(&self, progress: Progress) {
        self.rounds.show(&Bars::default(), "audit", progress);
        let mut pace = self.pace();
        (pace.since, pace.last_estimate) = ((now(), pace.finished), now());
    }

    pub(super) fn show_first_win(&self, index: usize, line: &[String]) {
        let (name, moves) = (level_name(index + 1, self.levels[index].name.as_deref()), counted(line.len(), "move"));
        self.print(&format!("{name}: won in {moves}; more search to come"));
    }

    pub(super) fn show_level(&self, row: &Row) {
        let (mut pace, total) = (self.pace(), self.levels.len());
        pace.finished += 1;
        let name = level_name(row.level as usize, row.name.as_deref());
        self.print(&format!("[{}/{total}] {name}: {}", pace.finished, result_of(row)));
        if now() - pace.last_estimate >= BETWEEN_ESTIMATES && pace.finished < total {
            pace.last_estimate = now();
            note(estimate(pace.finished, total, pace.finished - pace.since.1, now() - pace.since.0));
        }
    }

    fn print(&self, line: &str) {
        if self.prints_levels {
            say(printable(&line.replace('\n', " ")));
        }
    }
}

/// The time left, if the rest go as the last `recent` levels did, which took `time`.
fn estimate(finished: usize, total: usize, recent: usize, time: Duration) -> String {
    let left = time.mul_f64((total - finished) as f64 / recent as f64).max(Duration::from_secs(1));
    format!("audit: {finished} of {total} levels finished; about {} left", HumanDuration(left))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_goes_by_the_levels_since_the_rounds() {
        let told = "audit: 110 of 200 levels finished; about 3 minutes left";
        assert_eq!(estimate(110, 200, 10, Duration::from_secs(20)), told);
    }
}
