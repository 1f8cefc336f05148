//! Where a clue outside the grid stands.

use super::prelude::*;

rule_data! {
    /// A side of the grid.
    #[derive(Copy, Hash, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Side {
        /// Above a column.
        Top,
        /// Below a column.
        Bottom,
        /// Left of a row.
        Left,
        /// Right of a row.
        Right,
    }
}

impl Side {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// The cells of a row or column, nearest this side first. Lines count from 1.
    pub fn cells(self, line: u8, size: u8) -> Vec<Cell> {
        let across = line.wrapping_sub(1);
        let cell = |step| match self {
            Self::Top => Cell::new(step, across),
            Self::Bottom => Cell::new(size - 1 - step, across),
            Self::Left => Cell::new(across, step),
            Self::Right => Cell::new(across, size - 1 - step),
        };
        (0..size).map(cell).collect()
    }

    /// `top`, `bottom`, `left` or `right`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// What a clue on this side looks along: `column` or `row`.
    #[doc(hidden)]
    pub fn line_name(self) -> &'static str {
        if matches!(self, Self::Top | Self::Bottom) { "column" } else { "row" }
    }
}
