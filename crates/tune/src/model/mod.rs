//! Estimates every level's win rate and time, whether it was played or not.

mod crossed;
mod features;
mod times;
mod wins;

use crate::{Evidence, Outline};

/// With fewer players, a level's estimate is mostly what its par and measures suggest, and it gets no advice.
pub const ENOUGH_PLAYERS: u64 = 5;
/// The standard deviations each side of an 80% interval.
const EIGHTY_PER_CENT: f64 = 1.2816;

/// What is estimated of one level.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// How many played it.
    pub players: u64,
    /// Their attempts.
    pub attempts: u64,
    /// Their wins.
    pub wins: u64,
    /// The share of attempts that win, had everyone played it. `None` if no level was played.
    pub win_rate: Option<f64>,
    /// A typical player's time to win. `None` if no win of any level was timed.
    pub time: Option<Time>,
    pub(crate) effort: Effort,
}

/// Seconds, with an 80% interval.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// The estimate.
    pub seconds: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The logarithm of a win's time over the win rate: what a win costs, retries included. Levels are ordered by it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) log: f64,
    pub(crate) variance: f64,
}

impl Time {
    pub(crate) fn of(log_seconds: f64, variance: f64) -> Self {
        let reach = EIGHTY_PER_CENT * variance.sqrt();
        Self { seconds: log_seconds.exp(), low: (log_seconds - reach).exp(), high: (log_seconds + reach).exp() }
    }
}

impl Estimate {
    /// Whether enough players played it for it to be judged.
    pub fn is_judged(&self) -> bool {
        self.players >= ENOUGH_PLAYERS
    }
}

/// Seconds as `8 s` or `2:05`.
pub fn clock_time(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    if whole < 60 { format!("{whole} s") } else { format!("{}:{:02}", whole / 60, whole % 60) }
}

pub(crate) fn estimate(outline: &Outline, evidence: &Evidence) -> Vec<Estimate> {
    let predictors = features::predictors(outline);
    let win_rates = wins::estimate(evidence, &predictors);
    let times = times::estimate(evidence, &predictors, features::has_par(outline));
    let mut estimates = Vec::new();
    for (level, played) in evidence.levels.iter().enumerate() {
        let (mut win_rate, mut time, mut effort) = (None, None, Effort::default());
        if let Some(times) = &times {
            effort = Effort { log: times.log_seconds[level], variance: times.variances[level] };
            time = Some(Time::of(effort.log, effort.variance + times.shared_variance));
        }
        if let Some(win_rates) = &win_rates {
            let rate = win_rates.rates[level];
            effort.log -= rate.ln();
            effort.variance += (1.0 - rate).powi(2) * win_rates.variances[level];
            win_rate = Some(rate);
        }
        let (players, attempts, wins) = (played.players(), played.attempts(), played.wins());
        estimates.push(Estimate { players, attempts, wins, win_rate, time, effort });
    }
    estimates
}
