//! Rules between two cells, as tables.

use super::mask;

/// For each digit of the first cell, the digits that the second may hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relation([u16; 16]);

impl Relation {
    pub(super) fn new(size: usize, holds: impl Fn(u32, u32) -> bool) -> Self {
        let mut rows = [0; 16];
        for (a, row) in (1..).zip(&mut rows[..size]) {
            *row = (1..=size as u32).fold(0, |row, b| row | u16::from(holds(a, b)) << (b - 1));
        }
        Self(rows)
    }

    /// The same rule, seen from the second cell.
    pub(super) fn converse(&self, size: usize) -> Self {
        Self::new(size, |a, b| self.0[b as usize - 1] & mask::of(a) != 0)
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }

    pub(super) fn without_equals(&self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & !(1 << digit)))
    }

    /// The digits that both cells may hold at once.
    pub(super) fn equals(&self) -> u16 {
        (0..16).fold(0, |all, digit| all | self.0[digit] & 1 << digit)
    }

    /// The partners of one digit, given as a mask.
    #[inline]
    pub(super) fn partners(&self, digit: u16) -> u16 {
        self.0[digit.trailing_zeros() as usize % 16]
    }
}

/// A relation laid out to give the partners of a whole mask in four look-ups.
pub(super) struct Support([[u16; 16]; 4]);

impl Support {
    pub(super) fn new(relation: &Relation) -> Self {
        let mut table = [[0; 16]; 4];
        for (quarter, entries) in table.iter_mut().enumerate() {
            for bits in 1..16_usize {
                entries[bits] = entries[bits & (bits - 1)] | relation.0[quarter * 4 + bits.trailing_zeros() as usize];
            }
        }
        Self(table)
    }

    #[inline]
    pub(super) fn of(&self, mask: u16) -> u16 {
        (0..4).fold(0, |all, quarter| all | self.0[quarter][usize::from(mask >> (4 * quarter) & 15)])
    }
}
