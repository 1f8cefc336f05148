//! Fits `result = features · slopes + level + player`, with the last two shrunk towards 0.
//!
//! Levels and players are fitted in turn. How far each is shrunk is learned from how much they turn out to differ.

/// Enough for the turns to settle where strong players alone have played the late levels.
const ROUNDS: usize = 40;
/// The degrees of freedom of the levels' Student t prior. Its heavy tails let one level be far from what its par suggests.
const TAIL_FREEDOM: f64 = 4.0;
/// How many levels' or players' worth of evidence the expected spreads count for.
const PRIOR_COUNT: f64 = 8.0;

/// One player's results on one level.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) level: usize,
    pub(super) player: usize,
}

/// A cell's result, and the reciprocal of its variance.
#[derive(Clone, Copy)]
pub(super) struct Weighted {
    pub(super) value: f64,
    pub(super) weight: f64,
}

/// Something that is known of every level, and the slope that is expected of it before any play.
#[derive(Clone)]
pub(super) struct Predictor {
    pub(super) values: Vec<f64>,
    pub(super) slope: f64,
    pub(super) slope_spread: f64,
}

/// What is believed before any play. Spreads are standard deviations.
pub(super) struct Prior {
    /// The first is the constant.
    pub(super) predictors: Vec<Predictor>,
    pub(super) level_spread: f64,
    /// How much more than that levels may differ in a game that has not shown otherwise. It widens the intervals.
    pub(super) doubt: f64,
    pub(super) player_spread: f64,
}

pub(super) struct Fit {
    /// For a player whose effect is 0.
    pub(super) levels: Vec<f64>,
    pub(super) level_variances: Vec<f64>,
    pub(super) players: Vec<f64>,
    pub(super) player_variance: f64,
}

impl Fit {
    pub(super) fn of(&self, cell: Cell) -> f64 {
        self.levels[cell.level] + self.players[cell.player]
    }
}

/// `weigh` is given what is so far expected of each cell, and answers with each cell's result.
pub(super) fn fit(prior: &Prior, cells: &[Cell], players: usize, weigh: impl Fn(&[f64]) -> Vec<Weighted>) -> Fit {
    let level_count = prior.predictors[0].values.len();
    let expected_slopes: Vec<f64> = prior.predictors.iter().map(|it| it.slope).collect();
    let mut fit = Fit {
        levels: (0..level_count).map(|level| dot(&row(prior, level), &expected_slopes)).collect(),
        level_variances: vec![0.0; level_count],
        players: vec![0.0; players],
        player_variance: prior.player_spread.powi(2),
    };
    let mut spreads = Spreads::new(prior.level_spread.powi(2), level_count);
    for _ in 0..ROUNDS {
        let results = weigh(&cells.iter().map(|&cell| fit.of(cell)).collect::<Vec<_>>());
        let mut precisions = vec![1.0 / fit.player_variance; players];
        for (cell, result) in cells.iter().zip(&results) {
            precisions[cell.player] += result.weight;
        }
        let mut sums = vec![LevelSum::default(); level_count];
        for (cell, result) in cells.iter().zip(&results) {
            let sum = &mut sums[cell.level];
            sum.weight += result.weight;
            sum.total += result.weight * (result.value - fit.players[cell.player]);
            // A result says less of the level when little else is known of the player.
            sum.own_weight += 1.0 / (1.0 / result.weight + 1.0 / (precisions[cell.player] - result.weight));
        }
        fit_levels(prior, &sums, &mut spreads, &mut fit);
        fit_players(prior, cells, &results, &precisions, &mut fit);
    }
    fit
}

#[derive(Clone, Copy, Default)]
struct LevelSum {
    weight: f64,
    total: f64,
    own_weight: f64,
}

/// The variance of levels round what their features predict: as a rule, and for each.
struct Spreads {
    usual: f64,
    each: Vec<f64>,
}

impl Spreads {
    fn new(usual: f64, level_count: usize) -> Self {
        Self { usual, each: vec![usual; level_count] }
    }
}

fn fit_levels(prior: &Prior, sums: &[LevelSum], spreads: &mut Spreads, fit: &mut Fit) {
    let (slopes, covariance) = regress(prior, sums, &spreads.each);
    let (mut squares, mut evidence) = (PRIOR_COUNT * prior.level_spread.powi(2), PRIOR_COUNT);
    let trust = |level: usize| 1.0 - 1.0 / (1.0 + spreads.each[level] * sums[level].own_weight);
    let trusts: Vec<f64> = (0..sums.len()).map(trust).collect();
    let doubt = prior.doubt.powi(2) * PRIOR_COUNT / (PRIOR_COUNT + trusts.iter().sum::<f64>());
    for (level, (sum, trust)) in sums.iter().zip(trusts).enumerate() {
        let (features, spread) = (row(prior, level), spreads.each[level]);
        let predicted = dot(&features, &slopes);
        let effect = spread * (sum.total - sum.weight * predicted) / (1.0 + spread * sum.weight);
        let effect_variance = spread * (1.0 - trust);
        let of_slopes: f64 = covariance.iter().zip(&features).map(|(line, value)| value * dot(line, &features)).sum();
        fit.levels[level] = predicted + effect;
        fit.level_variances[level] = effect_variance + (1.0 - trust).powi(2) * (of_slopes + doubt);
        squares += effect * effect * spreads.usual / spread;
        evidence += trust;
        spreads.each[level] = (TAIL_FREEDOM * spreads.usual + effect * effect + effect_variance) / (TAIL_FREEDOM + 1.0);
    }
    spreads.usual = squares / evidence;
}

fn fit_players(prior: &Prior, cells: &[Cell], results: &[Weighted], precisions: &[f64], fit: &mut Fit) {
    let mut is_seen = vec![false; precisions.len()];
    fit.players.fill(0.0);
    for (cell, result) in cells.iter().zip(results) {
        fit.players[cell.player] += result.weight * (result.value - fit.levels[cell.level]) / precisions[cell.player];
        is_seen[cell.player] = true;
    }
    let seen: Vec<usize> = (0..precisions.len()).filter(|&player| is_seen[player]).collect();
    // What all players share belongs to the levels. Taking turns alone would move it there only slowly.
    let shared = fit.players.iter().sum::<f64>() / seen.len().max(1) as f64;
    let mut squares = PRIOR_COUNT * prior.player_spread.powi(2);
    for &player in &seen {
        fit.players[player] -= shared;
        squares += fit.players[player].powi(2) + 1.0 / precisions[player];
    }
    for level in &mut fit.levels {
        *level += shared;
    }
    fit.player_variance = squares / (PRIOR_COUNT + seen.len() as f64);
}

/// The predictors' slopes and their covariance, by ridge regression on the levels that were played.
fn regress(prior: &Prior, sums: &[LevelSum], spreads: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let count = prior.predictors.len();
    let (mut precision, mut moments) = (vec![vec![0.0; count]; count], vec![0.0; count]);
    for (index, predictor) in prior.predictors.iter().enumerate() {
        precision[index][index] = predictor.slope_spread.powi(-2);
        moments[index] = predictor.slope * precision[index][index];
    }
    for (level, sum) in sums.iter().enumerate().filter(|(_, sum)| sum.weight > 0.0) {
        let (features, discount) = (row(prior, level), 1.0 / (1.0 + spreads[level] * sum.weight));
        for (index, value) in features.iter().enumerate() {
            moments[index] += discount * sum.total * value;
            for (entry, other) in precision[index].iter_mut().zip(&features) {
                *entry += discount * sum.weight * value * other;
            }
        }
    }
    let covariance = inverse(precision);
    (covariance.iter().map(|line| dot(line, &moments)).collect(), covariance)
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let scaled: Vec<f64> = matrix[pivot].iter().map(|entry| entry / divisor).collect();
        for line in &mut matrix {
            let factor = std::mem::take(&mut line[pivot]);
            for (entry, step) in line.iter_mut().zip(&scaled) {
                *entry -= factor * step;
            }
        }
        matrix[pivot] = scaled;
    }
    matrix
}

fn row(prior: &Prior, level: usize) -> Vec<f64> {
    prior.predictors.iter().map(|predictor| predictor.values[level]).collect()
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_times_its_inverse_is_the_identity() {
        let matrix = vec![vec![4.0, 1.0, -2.0], vec![1.0, 3.0, 0.5], vec![-2.0, 0.5, 5.0]];
        for (index, line) in inverse(matrix.clone()).iter().enumerate() {
            for (other, column) in matrix.iter().enumerate() {
                assert!((dot(line, column) - f64::from(index == other)).abs() < 1e-12);
            }
        }
    }
}
