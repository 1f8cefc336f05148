//! Whether each pack is, on the whole, at least as hard as the one before.

use std::collections::BTreeSet;

use crate::finding::BareFinding;
use crate::formats::plan::Bands;
use crate::{Content, Finding, Level, PackContent, PlannedGame, Rule};

/// Between packs of one tuning, a fall counts only from so many standard errors on.
const BEYOND_NOISE: f64 = 4.0;

pub(super) fn falls(game: &PlannedGame, content: &Content) -> Vec<Finding> {
    let mut findings = Vec::new();
    for [before, pack] in content.packs.array_windows() {
        let (Some(from), Some(to)) = (Spread::of(before), Spread::of(pack)) else { continue };
        if to.mean >= from.mean || is_noise(game, [before, pack], [from, to]) {
            continue;
        }
        let first = &pack.levels[0];
        let measure = if first.par().is_some() { "par" } else { "rating" };
        let (from, to) = (from.mean, to.mean);
        let message = format!("mean {measure} falls from {from:.2} in `{}` to {to:.2} in `{}`", before.id, pack.id);
        let remedy =
            if is_generated(pack) { "raise the later pack's tuning or bands" } else { "move levels between the packs" };
        let fix = format!("{remedy}, or `[[allow]]` par-curve in the plan, with a reason");
        let is_history = before.levels.iter().chain(&pack.levels).all(|level| game.is_released(level));
        let finding = game.on_level(first, BareFinding::new(Rule::ParCurve, message, fix));
        findings.push(finding.about(first).warning_if(is_history));
    }
    findings
}

/// The pars or ratings of a pack.
#[derive(Clone, Copy)]
struct Spread {
    count: f64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Spread {
    fn of(pack: &PackContent) -> Option<Self> {
        let values: Vec<f64> = pack.levels.iter().filter_map(Level::measure).map(f64::from).collect();
        if values.is_empty() {
            return None;
        }
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        Some(Self { count, mean, squares: values.iter().map(|value| (value - mean) * (value - mean)).sum() })
    }
}

fn is_generated(pack: &PackContent) -> bool {
    2 * pack.levels.iter().filter(|level| level.entry.seed.is_some()).count() > pack.levels.len()
}

/// Whether the plan asks no less of the later pack, so that only chance can have made it easier.
fn is_noise(game: &PlannedGame, packs: [&PackContent; 2], [from, to]: [Spread; 2]) -> bool {
    let difficulties = packs.map(|pack| BTreeSet::from_iter(pack.levels.iter().map(|level| level.entry.difficulty)));
    let [rows_before, rows] = difficulties.each_ref().map(|all| {
        BTreeSet::from_iter(all.iter().map(|&difficulty| game.settings.tuning.knobs(difficulty).to_string()))
    });
    let [bands_before, bands] = packs.map(|pack| &game.schedule.packs[pack.number - 1].bands);
    if !packs.into_iter().all(is_generated) || rows_before != rows || is_easier(bands, bands_before) {
        return false;
    }
    if difficulties[0] == difficulties[1] {
        return true;
    }
    // The game is told the difficulty too, and may do the wrong thing with it. Two small packs cannot show that.
    let freedom = from.count + to.count - 2.0;
    let variance = ((from.squares + to.squares) / freedom.max(1.0)).max(1.0);
    let error = (variance * (1.0 / from.count + 1.0 / to.count)).sqrt();
    from.mean - to.mean <= BEYOND_NOISE * error * (1.0 + BEYOND_NOISE / freedom.max(1.0))
}

fn is_easier(bands: &Bands, before: &Bands) -> bool {
    let ends = |bands: &Bands| {
        let (least, most) = bands.rating.map_or((None, None), |band| (band.min, band.max));
        let (least_rating, most_rating) = (least.map_or(0, u32::from), most.map_or(u32::MAX, u32::from));
        [
            bands.min_par.unwrap_or(0),
            bands.max_par.unwrap_or(u32::MAX),
            bands.min_moves.unwrap_or(0),
            least_rating,
            most_rating,
        ]
    };
    bands.par.is_some() || before.par.is_some() || ends(bands).into_iter().zip(ends(before)).any(|(now, was)| now < was)
}
