//! How near a board is to being a level, and how likely a climber is to step to it.
//!
//! All is in ratios, so that it suits a par of 8 and of 300 alike. It uses only arithmetic that is the same everywhere.

use super::Growth;
use super::scout::Foothold;
use crate::Band;

/// A climber never falls below this share of its best.
const LOWEST_SHARE: f64 = 0.75;
/// Below so many positions, boards take about the same time.
const SMALL_SIZE: u32 = 100;

/// Greater is nearer. The measures count only once the par is right.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Standing {
    has_right_par: bool,
    /// Up to 1.
    nearness: f64,
}

impl Standing {
    pub(super) fn of(foothold: &Foothold, growth: &Growth) -> Self {
        let par = f64::from(foothold.par) + 1.0;
        let wanted = f64::from(foothold.par.clamp(growth.min_par, growth.max_par)) + 1.0;
        match foothold.fit {
            Some(fit) => Self { has_right_par: true, nearness: fit },
            None => Self { has_right_par: false, nearness: par.min(wanted) / par.max(wanted) },
        }
    }

    pub(super) fn is_near(self, best: Self) -> bool {
        self.has_right_par == best.has_right_par && self.nearness >= LOWEST_SHARE * best.nearness
    }

    /// The chance of stepping here, which is certain from 1 up. Losing a twentieth of the par makes it about 0.4, and
    /// so does doubling the positions.
    pub(super) fn chance_from(self, from: Self, size: u32, from_size: u32) -> f64 {
        let mut chance = self.nearness / from.nearness;
        for _ in 0..4 {
            chance *= chance;
        }
        let shrinking = f64::from(from_size.max(SMALL_SIZE)) / f64::from(size.max(SMALL_SIZE));
        chance * shrinking * shrinking.sqrt()
    }
}

/// 1 for a value within the band, and less the farther it is outside. Least of all for no value.
pub(super) fn fit(band: Band, value: Option<i64>) -> f64 {
    const UNKNOWN: f64 = 1e-20;
    const JUST_OUTSIDE: f64 = 0.999_999;
    let Some(value) = value else { return UNKNOWN };
    if band.contains(value) {
        return 1.0;
    }
    let end = value.max(band.min.unwrap_or(i64::MIN)).min(band.max.unwrap_or(i64::MAX));
    let scale = end.unsigned_abs() as f64 + 1.0;
    JUST_OUTSIDE * scale / (scale + value.abs_diff(end) as f64)
}
