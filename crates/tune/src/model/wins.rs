//! How often an attempt wins, on a scale of log odds.

use super::crossed::{Cell, Predictor, Prior, Weighted, fit};
use super::features::constant;
use crate::Evidence;
use crate::evidence::Played;

/// One player's many tries at one level say little more than a few do.
const MAX_TRIES_COUNTED: f64 = 10.0;
/// Beyond this, more attempts only upset the arithmetic.
const MAX_TOTALS_COUNTED: f64 = 1e5;

pub(super) struct WinRates {
    pub(super) rates: Vec<f64>,
    /// Of the log odds.
    pub(super) variances: Vec<f64>,
}

struct Tries {
    count: f64,
    share_won: f64,
}

/// `None` if nothing was played. `of_time` predict time, so their signs are turned.
pub(super) fn estimate(evidence: &Evidence, of_time: &[Predictor]) -> Option<WinRates> {
    let (mut cells, mut tries) = (Vec::new(), Vec::new());
    for (level, Played { visits, totals }) in evidence.levels.iter().enumerate() {
        for visit in visits {
            let attempts = f64::from(visit.attempts);
            cells.push(Cell { level, player: visit.player });
            tries.push(Tries { count: attempts.min(MAX_TRIES_COUNTED), share_won: visit.wins.len() as f64 / attempts });
        }
        if totals.attempts > 0 {
            let attempts = totals.attempts as f64;
            cells.push(Cell { level, player: evidence.player_count });
            tries.push(Tries { count: attempts.min(MAX_TOTALS_COUNTED), share_won: totals.wins as f64 / attempts });
        }
    }
    if cells.is_empty() {
        return None;
    }
    let mut predictors = vec![constant(evidence.levels.len(), 1.0)];
    for Predictor { values, slope, slope_spread } in of_time {
        predictors.push(Predictor { values: values.clone(), slope: -slope, slope_spread: 2.0 * slope_spread });
    }
    let prior = Prior { predictors, level_spread: 0.5, doubt: 0.0, player_spread: 0.9 };
    let fit = fit(&prior, &cells, evidence.player_count + 1, |log_odds| {
        let weigh = |(tries, &log_odds): (&Tries, &f64)| {
            let (chance, miss) = (logistic(log_odds), tries.share_won - logistic(log_odds));
            // Newton's step, shortened where it would overshoot. That does not move the point at which it settles.
            let curvature = (chance * (1.0 - chance)).max(miss.abs() / 3.0).max(1e-4);
            Weighted { value: log_odds + miss / curvature, weight: tries.count * curvature }
        };
        tries.iter().zip(log_odds).map(weigh).collect()
    });

    // Every level is rated for the same mix of players: those who made all the attempts.
    let all_tries: f64 = tries.iter().map(|tries| tries.count).sum();
    let moment = |power: i32| {
        let terms = cells.iter().zip(&tries).map(|(cell, tries)| tries.count * fit.players[cell.player].powi(power));
        terms.sum::<f64>() / all_tries
    };
    let (mean, variance) = (moment(1), moment(2) - moment(1).powi(2));
    let flattening = (1.0 + std::f64::consts::FRAC_PI_8 * variance).sqrt();
    let rates = fit.levels.iter().map(|level| logistic((level + mean) / flattening)).collect();
    Some(WinRates { rates, variances: fit.level_variances })
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
