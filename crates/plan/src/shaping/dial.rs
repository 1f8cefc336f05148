//! Turns a board's dial until the bot wins as often as its slot asks.

use levelwright_engine::{EngineError, Fault};
use serde_json::Value;

use super::bands::fits_win_rate;
use super::bot::{Player, Sample};
use super::gauge::{Gauge, no_bot};
use crate::formats::shape::Dial;
use crate::game::{Slot, WantedRate};
use crate::rejection::{Seen, Stop, Unfit};
use crate::search::Searches;
use crate::{PlannedGame, Rejection};

/// The turning ends once a rate is within so many points of its target.
const CLOSE_ENOUGH: u32 = 2;

struct Probe {
    setting: i32,
    sample: Sample,
}

struct Turner<'a> {
    player: Player<'a>,
    dial: &'a Dial,
    board: &'a Value,
    wanted: WantedRate,
}

/// The board with its dial set, and the runs that were played on it. A committed setting stays while it fits.
pub(crate) fn turn(
    game: &PlannedGame,
    searches: &Searches,
    slot: &Slot,
    board: Value,
) -> Result<(Value, Sample), Stop> {
    let (Some(dial), Some(settings), Some(wanted)) = (&slot.shape.dial, slot.shape.bot, slot.wanted_rate()) else {
        return Ok((board, Sample::default()));
    };
    if dial.read(&board).is_none() {
        return Err(Rejection::Lacks(format!("with no whole number at `{}` for the dial", dial.at)).into());
    }
    if let Some(committed) = searches.as_committed(slot, &board) {
        let played = Gauge::new(game, searches, slot, &committed).play(Sample::default(), &wanted.accepted)?;
        if fits_win_rate(slot, played.record.as_ref()).is_ok() {
            return Ok((committed, played.sample));
        }
    }
    let player = Player { game, shape: slot.shape, settings };
    let Probe { setting, sample } = Turner { player, dial, board: &board, wanted }.find()?;
    Ok((dial.set(&board, setting), sample))
}

impl Turner<'_> {
    /// Narrows the two ends down. The rate may rise or fall with the dial, but must not do both.
    fn find(&self) -> Result<Probe, Stop> {
        let target = self.wanted.target;
        let (mut low, mut high) = (self.probe(self.dial.min)?, self.probe(self.dial.max)?);
        let ends = [low.sample.rate(), high.sample.rate()];
        let is_in_reach = (ends[0] < target) != (ends[1] < target);
        while is_in_reach && low.setting + 1 < high.setting && !self.is_close(&low) && !self.is_close(&high) {
            let between = self.probe(next_setting(&low, &high, target))?;
            if (between.sample.rate() < target) == (low.sample.rate() < target) {
                low = between;
            } else {
                high = between;
            }
        }
        let rates = [low.sample.rate(), high.sample.rate()];
        let nearer = if rates[0].abs_diff(target) <= rates[1].abs_diff(target) { low } else { high };
        let sample = self.play(nearer.setting, nearer.sample, &self.wanted.accepted)?;
        if self.wanted.accepted.contains(&sample.rate()) {
            return Ok(Probe { setting: nearer.setting, sample });
        }
        let (reason, what) = if is_in_reach {
            (Rejection::DialTooCoarse, "the settings on either side gave the bot a win rate of")
        } else {
            (Rejection::BeyondTheDial, "from one end of the dial to the other, the bot's win rate was")
        };
        let seen = Seen::of("win_rate", what, rates[0].min(rates[1]).into(), rates[0].max(rates[1]).into());
        Err(Unfit::seen(reason, seen).into())
    }

    fn is_close(&self, probe: &Probe) -> bool {
        probe.sample.runs == self.player.settings.runs
            && probe.sample.rate().abs_diff(self.wanted.target) <= CLOSE_ENOUGH
    }

    fn probe(&self, setting: i32) -> Result<Probe, Stop> {
        let target = self.wanted.target;
        Ok(Probe { setting, sample: self.play(setting, Sample::default(), &(target..=target))? })
    }

    fn play(&self, setting: i32, sample: Sample, wanted: &std::ops::RangeInclusive<u32>) -> Result<Sample, Stop> {
        match self.player.play(&self.dial.set(self.board, setting), sample, wanted) {
            Ok(sample) => sample.ok_or_else(|| no_bot().into()),
            Err(error) if error.fault == Fault::Input => {
                Err(EngineError::new(Fault::Input, format!("with the dial at {setting}, {error}")).into())
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// Where a straight line between the two meets the target. A rate of 0 or 100 says nothing of how far off it is.
fn next_setting(low: &Probe, high: &Probe, target: u32) -> i32 {
    let (from, to) = (i64::from(low.sample.rate()), i64::from(high.sample.rate()));
    let (start, width) = (i64::from(low.setting), i64::from(high.setting) - i64::from(low.setting));
    let step =
        if from % 100 == 0 || to % 100 == 0 { width / 2 } else { width * (i64::from(target) - from) / (to - from) };
    let margin = (width / 8).max(1);
    (start + step.clamp(margin, width - margin)) as i32
}
