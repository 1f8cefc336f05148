//! Fog: which cells it hides, and what is left of a mark once they are taken out.

use levelwright_grid::{Cell, Point, Puzzle};

use crate::{Mark, Shape};

/// Keeps a shape that only touches a cell's border out of that cell.
const SLACK: f32 = 0.01;

/// The cells that fog hides, given the puzzle's progress. Lights are clear, and so are the cells within the fog's radius
/// of a given or a correct entry. No entry is correct in a cell that the stored solution leaves empty.
pub fn fogged(puzzle: &Puzzle) -> Vec<Cell> {
    hidden_cells(puzzle, &puzzle.progress.values)
}

pub(crate) fn hidden_cells(puzzle: &Puzzle, entries: &[u8]) -> Vec<Cell> {
    let (Some(fog), Some(solution)) = (&puzzle.fog, &puzzle.solution) else { return Vec::new() };
    let is_right = |index: usize| {
        puzzle.givens[index] != 0 || solution[index] != 0 && entries.get(index) == Some(&solution[index])
    };
    let lamps: Vec<Cell> = Cell::all(puzzle.size).filter(|cell| is_right(cell.index(puzzle.size))).collect();
    let reaches = |lamp: &Cell, cell: &Cell| lamp.row.abs_diff(cell.row).max(lamp.col.abs_diff(cell.col)) <= fog.radius;
    let is_clear = |cell: &Cell| fog.lights.contains(cell) || lamps.iter().any(|lamp| reaches(lamp, cell));
    Cell::all(puzzle.size).filter(|cell| !is_clear(cell)).collect()
}

pub(crate) struct Cover<'a> {
    pub(crate) size: u8,
    /// In reading order.
    pub(crate) hidden: &'a [Cell],
}

impl Cover<'_> {
    /// A line is cut where it enters the fog. Any other shape is kept if some of it shows.
    pub(crate) fn visible_parts(&self, mark: Mark) -> Vec<Mark> {
        match &mark.shape {
            _ if self.hidden.is_empty() => vec![mark],
            Shape::Line { points } if mark.fill.is_none() => self
                .cut(points)
                .into_iter()
                .map(|points| Mark { shape: Shape::Line { points }, ..mark.clone() })
                .collect(),
            // Text is measured generously, so judge it by a core that it surely covers.
            &Shape::Text { centre: [x, y], .. } if self.hides([x - 0.05, y - 0.05, x + 0.05, y + 0.05]) => Vec::new(),
            _ if self.hides(mark.extent()) => Vec::new(),
            _ => vec![mark],
        }
    }

    fn hides(&self, [left, top, right, bottom]: [f32; 4]) -> bool {
        let span = |low: f32, high: f32| {
            let slack = if high - low > 4.0 * SLACK { SLACK } else { -SLACK / 8.0 };
            (low + slack).floor() as i16..=(high - slack).floor() as i16
        };
        let inside = |line: i16| (0..self.size.into()).contains(&line);
        let is_hidden = |row, col| {
            inside(row) && inside(col) && self.hidden.binary_search(&Cell::new(row as u8, col as u8)).is_ok()
        };
        span(top, bottom).all(|row| span(left, right).all(|col| is_hidden(row, col)))
    }

    fn cut(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut runs: Vec<Vec<Point>> = Vec::new();
        let mut joined = false;
        for pair in points.windows(2) {
            let at = |share: f32| [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share);
            let crossing = |axis: usize| {
                (0..=self.size).map(move |line| (f32::from(line) - pair[0][axis]) / (pair[1][axis] - pair[0][axis]))
            };
            let mut stops: Vec<f32> = crossing(0).chain(crossing(1)).filter(|it| *it > 1e-4 && *it < 0.9999).collect();
            stops.extend([0.0, 1.0]);
            stops.sort_by(f32::total_cmp);
            stops.dedup_by(|a, b| *a - *b < 1e-4);
            for stretch in stops.windows(2) {
                let [x, y] = at(f32::midpoint(stretch[0], stretch[1]));
                let shows = !self.hides([x, y, x, y]);
                match runs.last_mut() {
                    Some(run) if shows && joined => run.push(at(stretch[1])),
                    _ if shows => runs.push(vec![at(stretch[0]), at(stretch[1])]),
                    _ => {}
                }
                joined = shows;
            }
        }
        runs
    }
}
