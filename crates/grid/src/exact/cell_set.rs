use std::ops::{BitAnd, BitOr, Sub};

use super::Spot;

/// A set of cells, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellSet([u64; 4]);

impl CellSet {
    pub(crate) const ALL: Self = Self([u64::MAX; 4]);

    pub(crate) fn of(cells: &[Spot]) -> Self {
        let mut set = Self::default();
        cells.iter().for_each(|&cell| set.insert(cell));
        set
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Spot) {
        self.insert_if(cell, true);
    }

    #[inline]
    pub(crate) fn insert_if(&mut self, cell: Spot, wanted: bool) {
        self.0[usize::from(cell / 64)] |= u64::from(wanted) << (cell % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: Spot) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Spot) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first cell and the last, of a set that is not empty.
    #[inline]
    pub(crate) fn ends(self) -> [Spot; 2] {
        let [a, b, c, d] = self.0.map(u128::from);
        let (low, high) = (a | b << 64, c | d << 64);
        let first = if low == 0 { 128 + high.trailing_zeros() } else { low.trailing_zeros() };
        let last = if high == 0 { 127 - (low | 1).leading_zeros() } else { 255 - high.leading_zeros() };
        [first as Spot, last as Spot]
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Spot> {
        // In halves, so that a grid of up to 11 rows is one loop with one hard branch.
        let [a, b, c, d] = self.0.map(u128::from);
        let (mut now, mut later, mut base) = (a | b << 64, c | d << 64, 0);
        std::iter::from_fn(move || {
            if now == 0 {
                if later == 0 {
                    return None;
                }
                (now, later, base) = (later, 0, 128);
            }
            let bit = now.trailing_zeros();
            now &= now - 1;
            Some((base + bit) as Spot)
        })
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
