//! So many of so many, and how hard that is to put down to chance.

/// Of each kind of advice, at most about this share of sound games gets any by chance.
const FALSE_ALARMS: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub(super) count: u64,
    pub(super) of: u64,
}

impl Share {
    pub(super) fn rate(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    pub(super) fn per_cent(self) -> f64 {
        100.0 * self.rate()
    }

    /// With a half added to each side, so that they are never 0 or infinite.
    pub(super) fn odds(self) -> f64 {
        (self.count as f64 + 0.5) / ((self.of - self.count) as f64 + 0.5)
    }

    /// The log likelihood ratio against a true rate of `rate`. By Chernoff's bound, chance gives a share so far to one
    /// side with a probability of at most `exp(-surprise)`.
    pub(super) fn surprise(self, rate: f64) -> f64 {
        let term = |count: u64, rate: f64| {
            if count == 0 { 0.0 } else { count as f64 * (count as f64 / (self.of as f64 * rate)).ln() }
        };
        term(self.count, rate) + term(self.of - self.count, 1.0 - rate)
    }

    /// The same, against the two having one true rate.
    pub(super) fn surprise_beside(self, other: Self) -> f64 {
        let pooled = [self, other].into_iter().sum::<Self>().rate();
        self.surprise(pooled) + other.surprise(pooled)
    }
}

impl std::iter::Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        shares.fold(Self::default(), |sum, share| Self { count: sum.count + share.count, of: sum.of + share.of })
    }
}

/// The surprise that counts as evidence when so many places are looked at.
pub(super) fn enough_surprise(places: usize) -> f64 {
    (places.max(1) as f64 / FALSE_ALARMS).ln()
}
