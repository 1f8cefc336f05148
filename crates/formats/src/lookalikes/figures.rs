//! What each drawing is in the grid's own terms: a line through cells, a disc in a cell, a word on an edge.

use levelwright_grid::{Cell, Colour, Document, Drawing, Point, Shape};

/// How far from a cell's centre a line may start or turn. The outline of a cage lies further out.
const LINE_REACH: f32 = 0.47;
/// How far a mark may be from the centre, edge or corner that it stands on.
const MARK_REACH: f32 = 0.13;

/// A line through the centres of cells.
pub(super) struct Stroke {
    pub(super) drawing: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) colour: Colour,
    pub(super) has_head: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    /// White, or none.
    Hollow,
    Black,
    Tinted,
}

/// A circle, a pill or a square.
pub(super) struct Blob {
    pub(super) drawing: usize,
    /// One cell for a centre, two for an edge and four for a corner. For a pill, those that it covers.
    pub(super) cells: Vec<Cell>,
    /// Whether it lies in its cells, rather than between them.
    pub(super) is_inside: bool,
    pub(super) is_round: bool,
    pub(super) fill: Fill,
}

pub(super) struct Word {
    pub(super) drawing: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Figures {
    pub(super) strokes: Vec<Stroke>,
    pub(super) blobs: Vec<Blob>,
    pub(super) words: Vec<Word>,
}

impl Figures {
    pub(super) fn of(puzzle: &Document) -> Self {
        let (mut figures, size) = (Self::default(), puzzle.size);
        for (at, drawing) in puzzle.drawings.iter().enumerate() {
            let (centre, width, height, is_round) = match drawing.shape {
                Shape::Line { ref points, head } => {
                    if let (Some(cells), Some(colour)) = (cells_along(points, size), drawing.stroke) {
                        figures.strokes.push(Stroke { drawing: at, cells, colour, has_head: head > 0.0 });
                    }
                    continue;
                }
                Shape::Text { centre, ref text, .. } => {
                    if let Some(cells) = cells_around(centre, size) {
                        figures.words.push(Word { drawing: at, cells, text: text.trim().to_owned() });
                    }
                    continue;
                }
                Shape::Circle { centre, radius } => (centre, 2.0 * radius, 2.0 * radius, true),
                Shape::Ellipse { centre, width, height, .. } => (centre, width, height, true),
                Shape::Rectangle { centre, width, height, rounding, .. } => {
                    (centre, width, height, rounding > 0.4 * width.min(height))
                }
                _ => continue,
            };
            let is_inside = width.min(height) > 0.62 || cells_around(centre, size).is_some_and(|it| it.len() == 1);
            let cells = if is_inside { cells_under(centre, width, height, size) } else { cells_around(centre, size) };
            if let Some(cells) = cells {
                figures.blobs.push(Blob { drawing: at, cells, is_inside, is_round, fill: fill_of(drawing) });
            }
        }
        figures
    }
}

fn fill_of(drawing: &Drawing) -> Fill {
    let Some([red, green, blue, opacity]) = drawing.fill.map(Colour::rgba) else { return Fill::Hollow };
    if opacity < 16 || red.min(green).min(blue) > 0xf0 {
        Fill::Hollow
    } else if red.max(green).max(blue) < 0x40 && opacity > 0xc0 {
        Fill::Black
    } else {
        Fill::Tinted
    }
}

fn cell_at([x, y]: Point, size: u8) -> Option<Cell> {
    let inside = 0.0..f32::from(size);
    if inside.contains(&x) && inside.contains(&y) { Some(Cell::new(y as u8, x as u8)) } else { None }
}

/// The cells of a line that runs straight or diagonally from centre to centre.
fn cells_along(points: &[Point], size: u8) -> Option<Vec<Cell>> {
    let mut cells: Vec<Cell> = Vec::new();
    for &[x, y] in points {
        let (next, off) = (cell_at([x, y], size)?, [x.fract() - 0.5, y.fract() - 0.5]);
        if off[0] * off[0] + off[1] * off[1] > LINE_REACH * LINE_REACH {
            return None;
        }
        let Some(&from) = cells.last() else {
            cells.push(next);
            continue;
        };
        let (down, right) = (next.row as i8 - from.row as i8, next.col as i8 - from.col as i8);
        if down != 0 && right != 0 && down.abs() != right.abs() {
            return None;
        }
        for step in 1..=down.abs().max(right.abs()) {
            cells.push(from.offset(down.signum() * step, right.signum() * step, size)?);
        }
    }
    if cells.len() > 1 { Some(cells) } else { None }
}

/// The cells that meet at a centre, the middle of an edge or a corner, in reading order.
fn cells_around(point: Point, size: u8) -> Option<Vec<Cell>> {
    let [x, y] = point.map(|it| (it * 2.0).round() / 2.0);
    if (x - point[0]).abs().max((y - point[1]).abs()) > MARK_REACH {
        return None;
    }
    let near = [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]];
    let mut cells = near.iter().map(|by| cell_at([x + by[0], y + by[1]], size)).collect::<Option<Vec<Cell>>>()?;
    cells.sort();
    cells.dedup();
    Some(cells)
}

/// The one to three cells of a disc or a pill. A speck, or a tint of the whole cell, is neither.
fn cells_under([x, y]: Point, width: f32, height: f32, size: u8) -> Option<Vec<Cell>> {
    let (count, thickness) = (width.max(height).ceil(), width.min(height));
    if !(0.45..0.97).contains(&thickness) || count > 3.0 {
        return None;
    }
    let mut cells = Vec::new();
    for at in 0..count as u8 {
        let along = f32::from(at) - (count - 1.0) / 2.0;
        let centre = if width > height { [x + along, y] } else { [x, y + along] };
        let [cell] = cells_around(centre, size)?[..] else { return None };
        cells.push(cell);
    }
    Some(cells)
}
