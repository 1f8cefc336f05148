//! Where to guess. A cell scores for its part in past conflicts, for how much guessing it has settled, for how tightly
//! the rules bind it, and for having few candidates.

use super::{Grid, Spot, houses, mask};

/// Weights and bits of freedom are counted in sixteenths.
const ONE: u32 = 16;

/// What a guess that fails at once is taken to settle, and the most that any is credited with.
const MAX_IMPACT: u32 = 45 * ONE;

/// The logarithm to base 2 of each count of candidates.
const BITS: [u32; 17] = [0, 0, 16, 25, 32, 37, 41, 45, 48, 51, 53, 55, 57, 59, 61, 63, 64];

/// Falls with the count of candidates to the power 1.5. Fixed cells score nothing.
const SHARES: [u64; 17] = {
    let mut shares = [0; 17];
    let mut count = 2_u64;
    while count <= 16 {
        shares[count as usize] = ((1 << 20) / count.pow(3)).isqrt();
        count += 1;
    }
    shares
};

/// The logarithm of the number of ways to pick a candidate for every cell.
pub(super) fn freedom(grid: &Grid) -> u32 {
    grid.cells().iter().map(|&it| BITS[mask::count(it)]).sum()
}

#[derive(Clone, Copy)]
struct Record {
    /// Conflicts, halved at each fade.
    recent: u32,
    /// The mean of `recent` over the whole search. It speaks for the top of the tree, which `recent` forgets.
    lasting: u32,
    /// A running mean of the freedom that a guess here takes away.
    impact: u32,
    tightness: u32,
    favour: u32,
}

impl Record {
    fn new(tightness: u32) -> Self {
        let tightness = (8 + tightness).min(255);
        Self { recent: 8 * ONE, lasting: 0, impact: MAX_IMPACT / 2, tightness, favour: ONE }
    }

    #[inline]
    fn weight(&self) -> u64 {
        u64::from(self.recent + 2 * self.lasting) * u64::from(self.impact * self.tightness * self.favour)
    }
}

#[derive(Default)]
pub(super) struct Guide {
    records: Vec<Record>,
}

impl Guide {
    pub(super) fn begin(&mut self, tightness: &[u32]) {
        self.records.clear();
        self.records.extend(tightness.iter().map(|&it| Record::new(it)));
    }

    /// Prefers the cells of sums that have little slack.
    pub(super) fn favour(&mut self, slacks: &[u32]) {
        for (record, slack) in self.records.iter_mut().zip(slacks) {
            record.favour = ONE + 10 * ONE / slack.saturating_add(2);
        }
    }

    pub(super) fn note_impact(&mut self, cell: Spot, settled: u32) {
        let impact = &mut self.records[usize::from(cell)].impact;
        *impact = (15 * *impact + settled.min(MAX_IMPACT)).div_ceil(16);
    }

    pub(super) fn blame(&mut self, guessed: Spot, culprits: &[Spot]) {
        self.records[usize::from(guessed)].recent += ONE;
        let share = (4 * ONE).div_ceil(culprits.len().max(1) as u32);
        culprits.iter().for_each(|&cell| self.records[usize::from(cell)].recent += share);
    }

    /// `round` counts these calls, from 1.
    pub(super) fn fade(&mut self, round: u64) {
        let round = round.min(64);
        for Record { recent, lasting, .. } in &mut self.records {
            *lasting = ((u64::from(*lasting) * (round - 1) + u64::from(*recent) + round / 2) / round) as u32;
            *recent = (*recent + ONE) / 2;
        }
    }

    /// The next guess, or none when every cell is fixed.
    pub(super) fn choose(&self, grid: &Grid, houses: &[Vec<Spot>], reversed: bool) -> Option<(Spot, u16)> {
        let scores = self.records.iter().zip(grid.cells()).map(|(it, &open)| it.weight() * SHARES[mask::count(open)]);
        let best = scores.zip((0..256).rev()).map(|(score, tie)| score << 8 | tie).max().filter(|it| it >> 8 != 0)?;
        let cell = !(best as Spot);
        let two_places =
            if mask::count(grid[cell]) > 2 { self.digit_with_two_places(grid, houses, best >> 8) } else { None };
        let (cell, digits) = two_places.unwrap_or((cell, grid[cell]));
        Some((cell, if reversed { mask::of(mask::highest(digits) as u32) } else { mask::lowest_bit(digits) }))
    }

    /// The heaviest cell that is one of a digit's two places in a house, if it beats this score, and such digits.
    fn digit_with_two_places(&self, grid: &Grid, houses: &[Vec<Spot>], mut best: u64) -> Option<(Spot, u16)> {
        let mut guess = None;
        for house in houses {
            let [_, two, three, _] = houses::places(house, grid);
            for &cell in house.iter().take_while(|_| two != three) {
                let digits = grid[cell] & two & !three;
                let score = if digits == 0 { 0 } else { self.records[usize::from(cell)].weight() * SHARES[2] };
                if score > best {
                    (best, guess) = (score, Some((cell, digits)));
                }
            }
        }
        guess
    }
}
