//! The one function that rates a result.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a level's stars are earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum StarRule {
    /// Three stars within `par` moves, two within `par` + 2.
    Par {
        /// The length of the best line.
        par: u32,
    },
    /// Stars by score.
    Score {
        /// The scores for a win, two stars and three stars, strictly rising.
        thresholds: [i32; 3],
    },
    /// Three stars with no hint within `seconds`; two with at most one hint within twice that.
    Time {
        /// The target time.
        seconds: u32,
    },
    /// Stars by moves, with room to spare over par. Its [kind](Self::kind) is [`StarKind::Par`].
    Moves {
        /// The most moves for three stars.
        three: u32,
        /// The most moves for two.
        two: u32,
    },
}

/// A [`StarRule`] without its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum StarKind {
    /// By moves.
    #[serde(alias = "moves")]
    Par,
    /// By score.
    Score,
    /// By time and hints.
    Time,
}

/// What a player did. Undone moves do not count. The default is a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Play {
    /// Whether the level was won.
    pub won: bool,
    /// The moves that stand.
    pub moves: u32,
    /// The final score.
    pub score: i32,
    /// Time spent playing.
    pub seconds: u32,
    /// Hints taken.
    pub hints: u32,
}

impl Play {
    /// A win, with every figure at 0.
    pub fn win() -> Self {
        Self { won: true, ..Self::default() }
    }

    /// The same, in so many moves.
    pub fn with_moves(self, moves: u32) -> Self {
        Self { moves, ..self }
    }

    /// The same, with this score.
    pub fn with_score(self, score: i32) -> Self {
        Self { score, ..self }
    }

    /// The same, in so many seconds and with so many hints.
    pub fn with_time(self, seconds: u32, hints: u32) -> Self {
        Self { seconds, hints, ..self }
    }
}

impl StarRule {
    /// 0 for a loss, and 1 to 3 for a win.
    ///
    /// ```
    /// use levelwright_engine::{Play, StarRule};
    /// assert_eq!(StarRule::Par { par: 7 }.stars(&Play::win().with_moves(9)), 2);
    /// ```
    pub fn stars(&self, play: &Play) -> u8 {
        let (three, two) = match *self {
            Self::Par { par } => (play.moves <= par, play.moves <= par.saturating_add(2)),
            Self::Moves { three, two } => (play.moves <= three, play.moves <= two),
            Self::Score { thresholds: [_, two, three] } => (play.score >= three, play.score >= two),
            Self::Time { seconds } => (
                play.hints == 0 && play.seconds <= seconds,
                play.hints <= 1 && play.seconds <= seconds.saturating_mul(2),
            ),
        };
        match (play.won, three, two) {
            (false, ..) => 0,
            (true, true, _) => 3,
            (true, false, true) => 2,
            (true, false, false) => 1,
        }
    }

    /// Thresholds spread evenly from the lowest winning score to the best.
    pub fn spanning(lowest: i32, best: i32) -> Self {
        let win = lowest.min(best.saturating_sub(2));
        Self::Score { thresholds: [win, win.midpoint(best), best] }
    }

    /// The rule's kind.
    pub fn kind(&self) -> StarKind {
        match self {
            Self::Par { .. } | Self::Moves { .. } => StarKind::Par,
            Self::Score { .. } => StarKind::Score,
            Self::Time { .. } => StarKind::Time,
        }
    }

    /// Refuses figures that make no sense.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        match *self {
            Self::Par { par: 0 } => Err("par must be at least 1"),
            Self::Score { thresholds: [win, two, three] } if win >= two || two >= three => {
                Err("score thresholds must rise strictly")
            }
            Self::Moves { three: 0, .. } => Err("three stars must allow at least 1 move"),
            Self::Moves { three, two } if two < three => Err("two stars must allow at least as many moves as three"),
            Self::Time { seconds: 0 } => Err("the target time must be at least 1 second"),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for StarRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Par { par } => write!(f, "par {par}"),
            Self::Moves { three, two } => write!(f, "moves {three} / {two}"),
            Self::Score { thresholds: [win, two, three] } => write!(f, "score {win} / {two} / {three}"),
            Self::Time { seconds } => write!(f, "time {}:{:02}", seconds / 60, seconds % 60),
        }
    }
}

impl fmt::Display for StarKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Par => "par",
            Self::Score => "score",
            Self::Time => "time",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIN: Play = Play { won: true, moves: 0, score: 0, seconds: 0, hints: 0 };

    #[test]
    fn every_boundary_is_inclusive() {
        let par = StarRule::Par { par: 5 };
        assert_eq!([5, 6, 7, 8].map(|moves| par.stars(&Play { moves, ..WIN })), [3, 2, 2, 1]);
        let with_slack = StarRule::Moves { three: 11, two: 20 };
        assert_eq!([11, 12, 20, 21].map(|moves| with_slack.stars(&Play { moves, ..WIN })), [3, 2, 2, 1]);
        let by_score = StarRule::Score { thresholds: [10, 20, 30] };
        assert_eq!([0, 19, 20, 29, 30].map(|score| by_score.stars(&Play { score, ..WIN })), [1, 1, 2, 2, 3]);
        let time = StarRule::Time { seconds: 60 };
        assert_eq!([60, 61, 120, 121].map(|seconds| time.stars(&Play { seconds, ..WIN })), [3, 2, 2, 1]);
        assert_eq!([0, 1, 2].map(|hints| time.stars(&Play { hints, ..WIN })), [3, 2, 1]);
    }

    #[test]
    fn a_loss_earns_nothing() {
        assert_eq!(StarRule::Par { par: 5 }.stars(&Play::default()), 0);
    }

    #[test]
    fn spanning_thresholds_rise_strictly() {
        for (lowest, best) in [(0, 0), (5, 6), (-9, -2), (-1, 1), (10, 100)] {
            assert_eq!(StarRule::spanning(lowest, best).validate(), Ok(()));
        }
        assert!(StarRule::Score { thresholds: [1, 2, 2] }.validate().is_err());
    }
}
