//! How long a win takes, on a scale of logarithms.

use super::crossed::{Cell, Fit, Predictor, Prior, Weighted, fit};
use super::features::constant;
use crate::Evidence;
use crate::evidence::Played;

/// The spread of one player's time on one level that is expected, and how many results that belief counts for.
const EXPECTED_NOISE: f64 = 0.5;
const NOISE_PRIOR_COUNT: f64 = 10.0;
/// Past so many spreads a result pulls no harder, so a tester who took a phone call decides nothing.
const HUBER_LIMIT: f64 = 1.3;
/// A player who gave up would have needed about half as long again, and counts for less than one who won. One
/// who first tried for twice as long as the winners suggest is no guess, and counts in full.
const GIVING_UP_COSTS: f64 = 0.4;
const GIVING_UP_WEIGHT: f64 = 0.6;
/// Losses before a win hint that wins are slow. The hint is halved once so many players have shown how slow.
const RETRY_SLOPE: f64 = 0.5;
const RETRY_FADES_BY: f64 = 40.0;

pub(super) struct Times {
    pub(super) log_seconds: Vec<f64>,
    /// Of each level against the others.
    pub(super) variances: Vec<f64>,
    /// Of all levels together: other players may be quicker or slower than these were.
    pub(super) shared_variance: f64,
}

#[derive(Clone, Copy)]
struct Timing {
    cell: Cell,
    log_seconds: f64,
    /// The logarithm of how many times longer it took with the losses before it.
    retries: f64,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Won,
    GaveUp,
    GaveUpLate,
    /// So many wins in a file of totals.
    Crowd(f64),
}

impl Timing {
    fn wins(&self) -> f64 {
        if let Source::Crowd(wins) = self.source { wins } else { 1.0 }
    }
}

/// `None` if no win was timed. Totals count as the results of one more player, the crowd.
pub(super) fn estimate(evidence: &Evidence, predictors: &[Predictor], has_par: bool) -> Option<Times> {
    let wins = timed_wins(evidence);
    let usual = weighted_median(wins.iter().map(|win| (win.log_seconds, 1.0)).collect())?;
    let prior = Prior {
        predictors: [&[constant(evidence.levels.len(), usual)], predictors].concat(),
        level_spread: if has_par { 0.13 } else { 0.22 },
        doubt: 0.25,
        player_spread: 0.4,
    };
    let mut timings = with_retries(&wins, evidence);
    let of_wins = fit_timings(&prior, &timings, evidence);
    timings.extend(giving_up(evidence, &of_wins));
    let fit = fit_timings(&prior, &timings, evidence);

    let scale = scale_of_wins(&wins, &fit);
    let offsets = wins.iter().map(|win| (win.log_seconds - scale * fit.levels[win.cell.level], win.wins()));
    let offset = weighted_median(offsets.collect())?;
    let mut shares = vec![0.0; evidence.player_count + 1];
    let all_wins: f64 = wins.iter().map(Timing::wins).sum();
    for win in &wins {
        shares[win.cell.player] += win.wins() / all_wins;
    }
    let of_crowd = shares.pop().unwrap_or(0.0) / all_wins;
    Some(Times {
        log_seconds: fit.levels.iter().map(|level| scale * level + offset).collect(),
        shared_variance: fit.player_variance * (of_crowd + shares.iter().map(|share| share * share).sum::<f64>()),
        variances: fit.level_variances,
    })
}

fn timed_wins(evidence: &Evidence) -> Vec<Timing> {
    let mut wins = Vec::new();
    for (level, Played { visits, totals }) in evidence.levels.iter().enumerate() {
        for visit in visits {
            let times: Vec<f64> = visit.wins.iter().filter_map(|win| win.seconds).collect();
            if let Some(first) = times.first() {
                wins.push(Timing {
                    cell: Cell { level, player: visit.player },
                    log_seconds: times.iter().map(|seconds| seconds.ln()).sum::<f64>() / times.len() as f64,
                    retries: (visit.seconds_lost / first).ln_1p(),
                    source: Source::Won,
                });
            }
        }
        if totals.timed_wins > 0 {
            wins.push(Timing {
                cell: Cell { level, player: evidence.player_count },
                log_seconds: totals.log_seconds / totals.timed_wins as f64,
                retries: (totals.attempts as f64 / totals.wins as f64).ln(),
                source: Source::Crowd(totals.timed_wins as f64),
            });
        }
    }
    wins
}

fn with_retries(wins: &[Timing], evidence: &Evidence) -> Vec<Timing> {
    let usual = wins.iter().map(|win| win.retries).sum::<f64>() / wins.len() as f64;
    let mut winners = vec![0.0; evidence.levels.len()];
    for win in wins {
        winners[win.cell.level] += win.wins();
    }
    let lengthen = |win: &Timing| {
        let slope = RETRY_SLOPE * RETRY_FADES_BY / (RETRY_FADES_BY + winners[win.cell.level]);
        Timing { log_seconds: win.log_seconds + slope * (win.retries - usual), ..*win }
    };
    wins.iter().map(lengthen).collect()
}

/// A player who never won would have taken longer than they tried for, and longer than the winners suggest.
fn giving_up(evidence: &Evidence, of_wins: &Fit) -> Vec<Timing> {
    let mut timings = Vec::new();
    let mut add = |cell: Cell, seconds: f64| {
        let log_seconds = seconds.ln().max(of_wins.of(cell)) + GIVING_UP_COSTS;
        let source = if (seconds / 2.0).ln() > of_wins.of(cell) { Source::GaveUpLate } else { Source::GaveUp };
        timings.push(Timing { cell, log_seconds, retries: 0.0, source });
    };
    for (level, Played { visits, totals }) in evidence.levels.iter().enumerate() {
        for visit in visits.iter().filter(|visit| visit.wins.is_empty() && visit.seconds_lost > 0.0) {
            // Starting over throws some of the work away, so several tries count for less than their sum.
            add(Cell { level, player: visit.player }, (visit.longest_loss * visit.seconds_lost).sqrt());
        }
        if totals.wins == 0 {
            for _ in 0..totals.attempts.min(20) {
                add(Cell { level, player: evidence.player_count }, 1.0);
            }
        }
    }
    timings
}

fn fit_timings(prior: &Prior, timings: &[Timing], evidence: &Evidence) -> Fit {
    let cells: Vec<Cell> = timings.iter().map(|timing| timing.cell).collect();
    fit(prior, &cells, evidence.player_count + 1, |expected| {
        let (mut squares, mut count) = (NOISE_PRIOR_COUNT * EXPECTED_NOISE.powi(2), NOISE_PRIOR_COUNT);
        for (timing, expected) in timings.iter().zip(expected).filter(|(timing, _)| timing.source == Source::Won) {
            // Misses are measured from a fit to the same results, so they look smaller than they are.
            squares += 1.15 * (timing.log_seconds - expected).powi(2).min(1.7);
            count += 1.0;
        }
        let noise = (squares / count).sqrt();
        let weigh = |(timing, expected): (&Timing, &f64)| {
            let pull = (HUBER_LIMIT * noise / (timing.log_seconds - expected).abs()).min(1.0) / noise.powi(2);
            let weight = match timing.source {
                Source::Won | Source::GaveUpLate => pull,
                Source::GaveUp => pull * GIVING_UP_WEIGHT,
                Source::Crowd(wins) => wins.min(1e5) / (noise.powi(2) + prior.player_spread.powi(2)),
            };
            Weighted { value: timing.log_seconds, weight }
        };
        timings.iter().zip(expected).map(weigh).collect()
    })
}

/// Losses stretch the hard end of the fit. This is how much of a difference between levels shows in the times of wins.
fn scale_of_wins(wins: &[Timing], fit: &Fit) -> f64 {
    let level = |win: &Timing| fit.levels[win.cell.level];
    let mean = wins.iter().map(level).sum::<f64>() / wins.len() as f64;
    let (mut products, mut squares) = (2.0, 2.0);
    for win in wins {
        products += (level(win) - mean) * (win.log_seconds - fit.players[win.cell.player]);
        squares += (level(win) - mean).powi(2);
    }
    (products / squares).clamp(0.7, 1.0)
}

/// Of `(value, weight)`. Where the weights part evenly between two values, it is midway between them.
fn weighted_median(mut items: Vec<(f64, f64)>) -> Option<f64> {
    items.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = items.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
    for (index, &(value, weight)) in items.iter().enumerate() {
        left -= weight;
        if left < 0.0 {
            return Some(value);
        }
        if left == 0.0 {
            return Some(value.midpoint(items.get(index + 1)?.0));
        }
    }
    None
}
