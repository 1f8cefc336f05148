//! The plan's bot on one board: as many runs as it takes to place its win rate.

use std::ops::RangeInclusive;

use levelwright_engine::{EngineError, StarKind, Trial, Wins, level_id, seed};
use serde_json::Value;

use crate::PlannedGame;
use crate::formats::facts::{BotRecord, Marks};
use crate::formats::shape::PerStar;
use crate::game::{BotSettings, Shape, Stars};

/// Runs come in batches, the first of this size and each later one as large as all before it.
const FIRST_BATCH: u32 = 25;
/// Standard deviations: for the 95% interval that is reported, and for the wider one that ends a sample early.
const REPORTED: f64 = 1.96;
const BEYOND_DOUBT: f64 = 2.5;

/// The first so many of a board's runs.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    pub(super) runs: u32,
    wins: Wins,
}

pub(super) struct Player<'a> {
    pub(super) game: &'a PlannedGame,
    pub(super) shape: &'a Shape,
    pub(super) settings: BotSettings,
}

impl Player<'_> {
    /// Adds runs until all are played, or the rate is plainly outside `wanted`. `None` if no bot can play the game.
    pub(super) fn play(
        &self,
        board: &Value,
        mut sample: Sample,
        wanted: &RangeInclusive<u32>,
    ) -> Result<Option<Sample>, EngineError> {
        let BotSettings { skill, runs, max_moves } = self.settings;
        // The same luck at every setting of a dial keeps noise out of the comparison.
        let name = self.shape.dial.as_ref().map_or_else(|| level_id(board), |dial| dial.hash_of_the_rest(board));
        while sample.runs < runs && !sample.rules_out(wanted) {
            let end = runs.min(FIRST_BATCH.max(2 * sample.runs));
            let trial = Trial { skill, seed: seed::hash(&name), runs: sample.runs..end, max_moves };
            let Some(wins) = self.game.engine.trial(board, &trial)? else { return Ok(None) };
            sample.wins.add(wins);
            sample.runs = end;
        }
        Ok(Some(sample))
    }

    pub(super) fn record(&self, sample: &Sample) -> BotRecord {
        let (low, high) = sample.interval(REPORTED);
        let marks = match self.shape.stars {
            Stars::Rates(rates) => sample.marks(self.game.settings.star_kind, rates),
            Stars::AsFound | Stars::Slack(_) | Stars::Fixed(_) => None,
        };
        let BotSettings { skill, max_moves, .. } = self.settings;
        let (low, high) = (low.round() as u32, high.round() as u32);
        BotRecord { skill, max_moves, runs: sample.runs, win_rate: sample.rate(), low, high, marks }
    }

    /// Whether a committed record is what all the runs would give today.
    pub(super) fn would_record(&self, record: &BotRecord) -> bool {
        let BotSettings { skill, runs, max_moves } = self.settings;
        let rates = if let Stars::Rates(rates) = self.shape.stars { Some([rates.two, rates.three]) } else { None };
        (record.skill, record.runs, record.max_moves) == (skill, runs, max_moves)
            && record.marks.map(|marks| marks.rates) == rates
    }
}

impl Sample {
    /// The per cent of the runs that won, rounded.
    pub(super) fn rate(&self) -> u32 {
        (200 * self.wins.count() + self.runs) / (2 * self.runs.max(1))
    }

    /// The best line that the bot found, by the star rule of this kind.
    pub(super) fn best_line(self, kind: StarKind) -> Option<Vec<String>> {
        let line = if kind == StarKind::Score { self.wins.highest } else { self.wins.shortest };
        if line.is_empty() { None } else { Some(line) }
    }

    fn rules_out(&self, wanted: &RangeInclusive<u32>) -> bool {
        if self.runs == 0 {
            return false;
        }
        let (low, high) = self.interval(BEYOND_DOUBT);
        high.ceil() < f64::from(*wanted.start()) || low.floor() > f64::from(*wanted.end())
    }

    /// Wilson's interval, in per cent.
    fn interval(&self, deviations: f64) -> (f64, f64) {
        let (runs, wins, square) = (f64::from(self.runs), f64::from(self.wins.count()), deviations * deviations);
        let middle = wins + square / 2.0;
        let reach = deviations * (wins * (runs - wins) / runs + square / 4.0).sqrt();
        (100.0 * (middle - reach) / (runs + square), 100.0 * (middle + reach) / (runs + square))
    }

    /// The moves or the score that at least so many per cent of the wins reached.
    fn marks(&self, kind: StarKind, rates: PerStar) -> Option<Marks> {
        let mut best_first: Vec<i32>;
        if kind == StarKind::Score {
            best_first = self.wins.scores.clone();
            best_first.sort_unstable_by(|a, b| b.cmp(a));
        } else {
            best_first = self.wins.moves.iter().map(|&moves| moves as i32).collect();
            best_first.sort_unstable();
        }
        let reached = |rate: u32| best_first.get(((rate * self.wins.count()).div_ceil(100) as usize).checked_sub(1)?);
        let reached = [*reached(rates.two)?, *reached(rates.three)?];
        Some(Marks { rates: [rates.two, rates.three], reached, worst: *best_first.last()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(runs: u32, scores: impl IntoIterator<Item = i32>) -> Sample {
        let mut wins = Wins::default();
        for score in scores {
            wins.add(Wins::of(vec!["a".to_owned(); score as usize], score));
        }
        Sample { runs, wins }
    }

    #[test]
    fn the_interval_is_wilsons() {
        for (runs, wins, wanted) in [(100, 50, (404, 596)), (25, 0, (0, 133)), (400, 360, (867, 926))] {
            let (low, high) = sample(runs, 1..=wins).interval(REPORTED);
            assert_eq!(((10.0 * low).round() as u32, (10.0 * high).round() as u32), wanted);
        }
    }

    #[test]
    fn marks_are_reached_by_their_share_of_the_wins() {
        let (rates, twenty) = (PerStar { three: 25, two: 60 }, sample(100, 1..=20));
        assert_eq!(twenty.marks(StarKind::Score, rates).unwrap().reached, [9, 16]);
        assert_eq!(twenty.marks(StarKind::Par, rates).unwrap().reached, [12, 5]);
        assert_eq!(sample(100, []).marks(StarKind::Par, rates), None);
    }
}
