//! How learning is going, and what it gained.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration};
use levelwright_solver::{Progress, Summary};

use super::{Bars, counted};

/// A run that is over sooner says nothing of its rounds.
const QUIET_START: Duration = Duration::from_secs(1);
/// Within a round, a line is printed this often.
const BETWEEN_LINES: Duration = Duration::from_secs(15);

/// Prints a line for each round on standard error.
pub(crate) struct Rounds {
    started: Instant,
    last_line: Mutex<Duration>,
}

impl Default for Rounds {
    #[expect(clippy::disallowed_methods, reason = "the time left is only shown, and decides nothing")]
    fn default() -> Self {
        Self { started: Instant::now(), last_line: Mutex::default() }
    }
}

impl Rounds {
    pub(crate) fn show(&self, bars: &Bars, name: &str, progress: Progress) {
        let elapsed = self.started.elapsed();
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        let gap = match (progress.is_round_over, progress.is_practice) {
            (true, false) => Duration::ZERO,
            (true, true) => QUIET_START,
            (false, _) => BETWEEN_LINES,
        };
        if elapsed >= QUIET_START && elapsed.saturating_sub(*last_line) >= gap {
            *last_line = elapsed;
            bars.note(format_args!("{name}: {}", line(progress, elapsed)));
        }
    }
}

fn line(progress: Progress, elapsed: Duration) -> String {
    let Progress { round, solved, levels, .. } = progress;
    let (kind, budget) =
        (if progress.is_practice { "practice round" } else { "round" }, HumanCount(progress.budget.into()));
    let line = format!("{kind} {round}, {budget} nodes a level: {solved} of {levels} solved");
    if progress.is_practice {
        return line + " (these boards only teach the search, and do not ship)";
    }
    if progress.most_nodes_left == 0 {
        return line;
    }
    let left = elapsed.as_secs_f64() * progress.most_nodes_left as f64 / progress.nodes.max(1) as f64;
    format!("{line}; at most about {} left to find the rest", HumanDuration(Duration::from_secs(left as u64 + 1)))
}

/// `None` when the guide was never tried.
pub(crate) fn what_learning_gained(summary: Summary) -> Option<String> {
    let Summary { lessons, won_by_guide, races, races_won_with, races_won_without, guide_leads } = summary;
    let learned = format!("The guide learned from {}", counted(lessons as usize, "won line"));
    let found = format!("{learned} and found {}.", counted(won_by_guide as usize, "win"));
    if races == 0 {
        return if won_by_guide == 0 { None } else { Some(found) };
    }
    let trials = format!(
        "In {}, search with it solved {races_won_with}, and search without it solved {races_won_without}",
        counted(races as usize, "trial")
    );
    Some(match guide_leads {
        true => format!("{found} {trials}."),
        false => format!("{learned}. {trials}, so it was not used to find wins."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_tells_its_budget_its_wins_and_the_time_left() {
        let progress = Progress {
            is_practice: false,
            round: 3,
            budget: 9000,
            solved: 99,
            levels: 155,
            is_round_over: true,
            nodes: 1_000_000,
            most_nodes_left: 24_000_000,
        };
        let told = "round 3, 9,000 nodes a level: 99 of 155 solved; at most about 4 minutes left to find the rest";
        assert_eq!(line(progress, Duration::from_secs(10)), told);
    }

    #[test]
    fn wins_are_told_even_where_no_trial_was_held() {
        let summary = Summary { lessons: 3, won_by_guide: 2, ..Summary::default() };
        assert_eq!(what_learning_gained(summary).unwrap(), "The guide learned from 3 won lines and found 2 wins.");
        assert_eq!(what_learning_gained(Summary { lessons: 3, ..Summary::default() }), None);
    }

    #[test]
    fn a_trial_that_both_searches_solve_counts_for_both() {
        let summary = Summary { races: 5, races_won_with: 5, races_won_without: 4, ..Summary::default() };
        let told = what_learning_gained(summary).unwrap();
        assert!(told.contains("In 5 trials, search with it solved 5, and search without it solved 4"), "{told}");
    }
}
