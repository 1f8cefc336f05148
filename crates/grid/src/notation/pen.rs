//! Short ways to add a drawing, and the colours of clues.

use crate::{Cell, Colour, Drawing, Layer, Point, Shape};

pub(super) const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour::from_rgba([red, green, blue, u8::MAX])
}

pub(super) const INK: Colour = rgb(0x1b1b1f);
pub(super) const WHITE: Colour = rgb(0xffffff);
pub(super) const GREY: Colour = rgb(0xcfcfcf);
pub(super) const DARK_GREY: Colour = rgb(0x8c8c8c);

pub(super) fn centre(cell: Cell) -> Point {
    [f32::from(cell.col) + 0.5, f32::from(cell.row) + 0.5]
}

pub(super) fn mean(cells: &[Cell]) -> Point {
    [0, 1].map(|axis| cells.iter().map(|&cell| centre(cell)[axis]).sum::<f32>() / cells.len() as f32)
}

/// The unit step from one point towards another.
pub(super) fn heading(from: Point, to: Point) -> Point {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let length = (x * x + y * y).sqrt().max(f32::EPSILON);
    [x / length, y / length]
}

pub(super) fn moved(point: Point, step: Point, times: f32) -> Point {
    [point[0] + step[0] * times, point[1] + step[1] * times]
}

pub(super) struct Pen {
    pub(super) drawings: Vec<Drawing>,
    pub(super) layer: Layer,
}

impl Pen {
    pub(super) fn over(&mut self) -> &mut Self {
        self.layer = Layer::Over;
        self
    }

    pub(super) fn shape(&mut self, shape: Shape, fill: Option<Colour>, stroke: Option<(Colour, f32)>) {
        let mut drawing = Drawing::new(shape, self.layer);
        drawing.fill = fill;
        (drawing.stroke, drawing.thickness) = stroke.map_or((None, 0.0), |(colour, width)| (Some(colour), width));
        self.drawings.push(drawing);
    }

    pub(super) fn line(&mut self, points: Vec<Point>, colour: Colour, thickness: f32) {
        self.shape(Shape::Line { points, head: 0.0 }, None, Some((colour, thickness)));
    }

    pub(super) fn path(&mut self, cells: &[Cell], colour: Colour, thickness: f32) {
        self.line(cells.iter().copied().map(centre).collect(), colour, thickness);
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f32, fill: Colour, stroke: Option<(Colour, f32)>) {
        self.shape(Shape::Circle { centre, radius }, Some(fill), stroke);
    }

    pub(super) fn block(&mut self, centre: Point, width: f32, height: f32, fill: Colour) {
        self.shape(Shape::Rectangle { centre, width, height, rounding: 0.0, angle: 0.0 }, Some(fill), None);
    }

    pub(super) fn shade(&mut self, cells: &[Cell], colour: Colour) {
        let [red, green, blue, _] = colour.rgba();
        // See-through, so that overlapping regions both show.
        for &cell in cells {
            self.block(centre(cell), 1.0, 1.0, Colour::from_rgba([red, green, blue, 0x66]));
        }
    }

    pub(super) fn text(&mut self, centre: Point, text: impl ToString, size: f32, colour: Colour) {
        self.shape(Shape::Text { centre, text: text.to_string(), size, angle: 0.0 }, Some(colour), None);
    }

    /// A `>` with its point at `tip`.
    pub(super) fn chevron(&mut self, tip: Point, [x, y]: Point, depth: f32, spread: f32, thickness: f32) {
        let wing = |side: f32| moved(moved(tip, [x, y], -depth), [-y, x], spread * side);
        self.line(vec![wing(-1.0), tip, wing(1.0)], INK, thickness);
    }
}
