//! A rectangle of lights, one word to a row.

use serde::{Deserialize, Serialize};

pub(super) const MAX_SIDE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "Vec<String>")]
pub(super) struct Lights {
    height: u8,
    width: u8,
    rows: [u32; MAX_SIDE],
}

impl Lights {
    pub(super) fn dark(height: usize, width: usize) -> Self {
        Self { height: height as u8, width: width as u8, rows: [0; MAX_SIDE] }
    }

    pub(super) fn height(&self) -> usize {
        self.height.into()
    }

    pub(super) fn width(&self) -> usize {
        self.width.into()
    }

    pub(super) fn row(&self, row: usize) -> u32 {
        self.rows[row]
    }

    pub(super) fn is_lit(&self, row: usize, column: usize) -> bool {
        self.rows[row] >> column & 1 == 1
    }

    pub(super) fn lit(&self) -> u32 {
        self.rows[..self.height()].iter().map(|row| row.count_ones()).sum()
    }

    /// Every row and column, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    pub(super) fn press(&mut self, row: usize, column: usize) {
        self.press_row(row, 1 << column);
    }

    /// Presses every cell of `row` whose bit is set in `columns`.
    pub(super) fn press_row(&mut self, row: usize, columns: u32) {
        self.rows[row] ^= (columns ^ columns << 1 ^ columns >> 1) & (u32::MAX >> (32 - self.width));
        if row > 0 {
            self.rows[row - 1] ^= columns;
        }
        if row + 1 < self.height() {
            self.rows[row + 1] ^= columns;
        }
    }

    /// Flips, with no neighbours, the cells of `row` whose bit is set in `columns`.
    pub(super) fn flip_row(&mut self, row: usize, columns: u32) {
        self.rows[row] ^= columns;
    }

    /// The eight turns and mirrors, this one among them.
    pub(super) fn turned_and_mirrored(self) -> impl Iterator<Item = Self> {
        let mut transposed = Self::dark(self.width(), self.height());
        for (row, column) in self.cells() {
            transposed.rows[column] |= u32::from(self.is_lit(row, column)) << row;
        }
        [self, transposed].into_iter().flat_map(|lights| {
            let upside_down = lights.upside_down();
            [lights, upside_down, lights.mirrored(), upside_down.mirrored()]
        })
    }

    // Not a closure that takes `mut Self`: at opt-level 3, Rust 1.95 lets two calls of one share their argument, so the
    // second undoes the first and the half turn is lost.
    fn upside_down(&self) -> Self {
        let mut turned = *self;
        turned.rows[..self.height()].reverse();
        turned
    }

    fn mirrored(&self) -> Self {
        Self { rows: self.rows.map(|row| row.reverse_bits() >> (32 - self.width)), ..*self }
    }
}

impl TryFrom<Vec<String>> for Lights {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        if !(1..=MAX_SIDE).contains(&rows.len()) || !(1..=MAX_SIDE).contains(&width) {
            return Err(format!("`rows` is {} by {width}, and each side must be from 1 to {MAX_SIDE}", rows.len()));
        }
        let mut lights = Self::dark(rows.len(), width);
        for (index, row) in rows.iter().enumerate() {
            if row.chars().count() != width {
                return Err(format!("row {} has {} cells, and row 1 has {width}", index + 1, row.chars().count()));
            }
            for (column, cell) in row.chars().enumerate() {
                match cell {
                    '#' | 'x' | 'X' | '1' => lights.rows[index] |= 1 << column,
                    '.' | '-' | '0' => {}
                    _ => return Err(format!("row {} holds `{cell}`; write `#` for lit and `.` for dark", index + 1)),
                }
            }
        }
        Ok(lights)
    }
}

impl From<Lights> for Vec<String> {
    fn from(lights: Lights) -> Self {
        let cell = |row, column| if lights.is_lit(row, column) { '#' } else { '.' };
        (0..lights.height()).map(|row| (0..lights.width()).map(|column| cell(row, column)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_lopsided_board_has_eight_forms_and_each_has_the_same_eight() {
        let lights = Lights::try_from(["##.", "...", "..."].map(String::from).to_vec()).unwrap();
        let forms: BTreeSet<_> = lights.turned_and_mirrored().collect();
        assert_eq!(forms.len(), 8);
        assert!(forms.iter().all(|form| form.turned_and_mirrored().collect::<BTreeSet<_>>() == forms));
    }
}
