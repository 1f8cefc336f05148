//! A rectangle of lights, one word to a row.

use serde::{Deserialize, Serialize};

pub(super) const MAX_SIDE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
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
        let upside_down = |mut lights: Self| {
            lights.rows[..usize::from(lights.height)].reverse();
            lights
        };
        let mirrored =
            |lights: Self| Self { rows: lights.rows.map(|r| r.reverse_bits() >> (32 - lights.width)), ..lights };
        [self, transposed].into_iter().flat_map(move |l| [l, upside_down(l), mirrored(l), mirrored(upside_down(l))])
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
