//! Keeps score between search with the guide and search without it, on the same levels.

/// Older results count for less: both tallies are halved when they reach this sum.
const MEMORY: u32 = 24;

#[derive(Default)]
pub(super) struct Race {
    guide_wins: u32,
    plain_wins: u32,
}

impl Race {
    /// Each side's nodes to its first win, if it found one. A near tie counts for neither.
    pub(super) fn record(&mut self, guided: Option<u32>, plain: Option<u32>) {
        let [guided, plain] = [guided, plain].map(|nodes| u64::from(nodes.unwrap_or(u32::MAX)));
        self.guide_wins += u32::from(3 * guided < 2 * plain);
        self.plain_wins += u32::from(3 * plain < 2 * guided);
        if self.guide_wins + self.plain_wins >= MEMORY {
            (self.guide_wins, self.plain_wins) = (self.guide_wins / 2, self.plain_wins.div_ceil(2));
        }
    }

    /// Whether the guide is clearly the better, or has yet to lose: on hard levels neither may win a short race.
    pub(super) fn guide_leads(&self) -> bool {
        self.plain_wins == 0 || self.guide_wins > 2 * self.plain_wins + 1
    }

    /// Whether that is beyond doubt, so that few more races are needed.
    pub(super) fn is_won(&self) -> bool {
        self.guide_wins >= 6 + 3 * self.plain_wins
    }
}
