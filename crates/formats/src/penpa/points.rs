//! Penpa+ numbers every centre, vertex, edge and corner of a board that is padded by two cells on each side.

use levelwright_grid::{Cell, Point};
use serde_json::Value;

use crate::json::items;
use crate::reading::square;

pub(super) struct Points {
    width: i64,
    area: i64,
    /// The column and row of r1c1.
    origin: [i64; 2],
    pub(super) size: u8,
}

impl Points {
    /// From the header's columns and rows, and the playable cells: the first index, then differences.
    pub(super) fn new(columns: u8, rows: u8, playable: &Value) -> Result<Self, String> {
        let (width, mut index) = (i64::from(columns) + 4, 0i64);
        let area = width * (i64::from(rows) + 4);
        let mut cells = Vec::new();
        for step in items(playable).iter().filter_map(Value::as_i64) {
            index = index.saturating_add(step);
            if !(0..area).contains(&index) {
                return Err("a playable cell is off the board".to_owned());
            }
            cells.push([index % width, index / width]);
        }
        cells.sort_unstable();
        cells.dedup();
        let origin = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        let span = |axis: usize| cells.iter().map(|cell| cell[axis] - origin[axis] + 1).max().unwrap_or(0) as usize;
        let size = square(span(1), span(0))?;
        if cells.len() != usize::from(size).pow(2) {
            return Err("the grid has holes; only a full square can be read".to_owned());
        }
        Ok(Self { width, area, origin, size })
    }

    /// Where a point lies.
    pub(super) fn place(&self, index: i64) -> Option<Point> {
        const CORNERS: [Point; 4] = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
        const SIDES: [Point; 4] = [[0.5, 0.2], [0.8, 0.5], [0.2, 0.5], [0.5, 0.8]];
        let quarter = |places: [Point; 4]| (index % (4 * self.area) / 4, places[(index % 4) as usize]);
        let (cell, within) = match index.div_euclid(self.area) {
            kind @ 0..4 => (index % self.area, [[0.5, 0.5], [1.0, 1.0], [0.5, 1.0], [1.0, 0.5]][kind as usize]),
            4..8 => quarter(CORNERS),
            8..12 => quarter(SIDES),
            _ => return None,
        };
        let [column, row] = [cell % self.width - self.origin[0], cell / self.width - self.origin[1]];
        Some([column as f32 + within[0], row as f32 + within[1]])
    }

    pub(super) fn named(&self, key: &str) -> Result<Point, String> {
        let point = key.parse().ok().and_then(|index| self.place(index));
        point.ok_or_else(|| format!("{} is not a point of the board", crate::json::quoted(key)))
    }

    /// The two ends of a stroke, from a key such as `186,199`.
    pub(super) fn ends(&self, key: &str) -> Result<[Point; 2], String> {
        let (from, to) = key.split_once(',').ok_or("it is a mark on one point")?;
        Ok([self.named(from)?, self.named(to)?])
    }

    /// The cell that a point is inside.
    pub(super) fn cell_around(&self, [x, y]: Point) -> Option<Cell> {
        let inside = |it: f32| (0.0..f32::from(self.size)).contains(&it) && it.fract() != 0.0;
        (inside(x) && inside(y)).then(|| Cell::new(y as u8, x as u8))
    }

    /// The cell whose centre a point is.
    pub(super) fn cell(&self, index: i64) -> Option<Cell> {
        self.cell_around(self.place(index).filter(|_| index < self.area)?)
    }
}
