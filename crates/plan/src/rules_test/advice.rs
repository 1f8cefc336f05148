//! How fast a game is, and what would help its search most.

use core::time::Duration;

use levelwright_engine::{Certainty, Makeup, counted};
use serde::Serialize;

use super::merges::Merges;
use super::promise::{Breach, Promise, Tested};
use super::sample::Sample;
use super::spread_over;
use crate::{Content, PlannedGame};

const POSITIONS_TIMED: usize = 256;
const LARGE_STATE_BYTES: usize = 1000;
const SLOW_START: Duration = Duration::from_secs(2);
/// A search that uses all its budget should not take longer than this.
const SLOW_SEARCH_SECONDS: f64 = 60.0;

/// How fast one copy of a game expands positions, with no search round it.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Speed {
    /// Positions expanded in a second.
    pub positions_per_second: u64,
    /// The moves that a position has, on average.
    pub moves_per_position: f64,
}

/// What the boards have shown so far.
#[derive(Default)]
pub(super) struct Evidence {
    pub(super) makeup: Option<Makeup>,
    pub(super) start_up: Duration,
    pub(super) distances: Vec<(f32, f32)>,
    pub(super) boards_not_won: usize,
    merges: Merges,
    has_distance: bool,
    has_min_moves: bool,
    timed: Duration,
    positions: usize,
    children: usize,
    state_bytes: usize,
}

impl Evidence {
    pub(super) fn add(&mut self, sample: &Sample, clock: &dyn Fn() -> Duration) -> Tested {
        self.merges.add(sample);
        self.has_distance |= sample.spot(0).distance.is_some();
        self.has_min_moves |= sample.spot(0).min_moves.is_some();
        let timed: Vec<usize> = spread_over(&sample.expanded(), POSITIONS_TIMED).copied().collect();
        let (spots, began) = (sample.spots(&timed), clock());
        self.children +=
            sample.probe.count_children(&spots).map_err(|error| Breach::of(Promise::SameAnswers, error))?;
        self.timed += clock() - began;
        self.positions += spots.len();
        self.state_bytes += spots.iter().filter_map(|spot| spot.json()).map(str::len).sum::<usize>();
        Ok(())
    }

    pub(super) fn speed(&self) -> Option<Speed> {
        if self.positions == 0 || self.timed.is_zero() {
            return None;
        }
        let positions = self.positions as f64;
        Some(Speed {
            positions_per_second: (positions / self.timed.as_secs_f64()).ceil() as u64,
            moves_per_position: (10.0 * self.children as f64 / positions).round() / 10.0,
        })
    }

    /// The most helpful comes first.
    pub(super) fn advice(&self, game: &PlannedGame, committed: Option<&Content>) -> Vec<String> {
        let Some(makeup) = &self.makeup else {
            return vec![
                "Give `start` and `expand`. Without them there is no search, and no par is proved.".to_owned(),
            ];
        };
        if game.engine().about().has_own_prover {
            return Vec::new();
        }
        let mut advice = Vec::from_iter(self.merges.advice());
        if self.boards_not_won > 0 && !self.has_distance {
            let boards = counted(self.boards_not_won, "board");
            advice.push(format!("Give `distance`, or `solve`. A short search met no win on {boards}."));
        }
        let proofs = committed.into_iter().flat_map(Content::all).filter_map(|level| level.proof.as_ref());
        let unproved = proofs.filter(|proof| proof.claims.par == Some(Certainty::BestKnown)).count();
        if unproved > 0 && !self.has_min_moves {
            let (name, levels) = (makeup.min_moves_name, counted(unproved, "level"));
            advice
                .push(format!("Give `{name}`, with which proofs need fewer positions. Par is not proved on {levels}."));
        }
        let state_bytes = self.state_bytes / self.positions.max(1);
        if state_bytes > LARGE_STATE_BYTES {
            advice
                .push(format!("Make states smaller. They have about {state_bytes} bytes, and each crosses the pipe."));
        }
        if let Some(speed) = self.speed() {
            let seconds = f64::from(game.settings.limits.max_nodes) / speed.positions_per_second as f64;
            if seconds > SLOW_SEARCH_SECONDS {
                advice.push(format!("Make moves faster. A search that uses all of `max_nodes` takes {seconds:.0} s."));
            }
        }
        if self.start_up > SLOW_START {
            let seconds = self.start_up.as_secs_f64();
            advice.push(format!(
                "Let `command` start a program that is already built. A copy takes {seconds:.1} s to start."
            ));
        }
        advice
    }
}
