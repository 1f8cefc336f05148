//! What is known of a level before anyone plays it.

use std::collections::BTreeSet;

use levelwright_engine::{StarKind, StarRule};

use super::crossed::Predictor;
use crate::{Level, Outline};

/// More would cost time, and a few dozen levels could not tell them apart.
const MAX_MEASURES: usize = 12;

pub(super) fn has_par(outline: &Outline) -> bool {
    outline.levels.iter().all(|level| level.stars.kind() == StarKind::Par)
}

/// Centred predictors of the logarithm of a level's time.
pub(super) fn predictors(outline: &Outline) -> Vec<Predictor> {
    let mut predictors = Vec::new();
    let mut add = |values: Vec<f64>, slope: f64, slope_spread: f64| {
        if values.iter().any(|value| value.abs() > 1e-9) {
            predictors.push(Predictor { values, slope, slope_spread });
        }
    };
    // Twice the moves take about twice as long.
    add(centred(outline, |level| Some(f64::from(par_or_line(level).max(1)).ln())), 1.0, 0.6);
    if !has_par(outline) {
        add(centred(outline, |level| Some(f64::from(level.difficulty) / 100.0)), 0.5, 0.7);
    }
    let names: BTreeSet<&str> = outline.levels.iter().flat_map(|level| level.measures.keys()).map(|it| &**it).collect();
    let (ratings, others): (Vec<&str>, Vec<&str>) = names.into_iter().partition(|name| *name == "rating");
    for name in ratings {
        add(centred(outline, |level| Some(level.measures.get(name)? / 100.0)), 1.5, 1.0);
    }
    // Nothing is assumed of a game's own measures, not even their sign.
    for name in others.into_iter().take(MAX_MEASURES) {
        let values = centred(outline, |level| Some(level.measures.get(name)?.asinh()));
        let spread = (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt();
        if spread > 1e-9 {
            add(values.iter().map(|value| value / spread).collect(), 0.0, 0.1);
        }
    }
    predictors
}

fn par_or_line(level: &Level) -> u32 {
    if let StarRule::Par { par } = level.stars { par } else { level.line_length }
}

/// A level that lacks the value is taken to have the mean.
fn centred(outline: &Outline, value: impl Fn(&Level) -> Option<f64>) -> Vec<f64> {
    let known: Vec<f64> = outline.levels.iter().filter_map(&value).collect();
    let mean = known.iter().sum::<f64>() / known.len().max(1) as f64;
    outline.levels.iter().map(|level| value(level).map_or(0.0, |value| value - mean)).collect()
}

/// The constant, for so many levels.
pub(super) fn constant(level_count: usize, expected: f64) -> Predictor {
    Predictor { values: vec![1.0; level_count], slope: expected, slope_spread: 3.0 }
}
