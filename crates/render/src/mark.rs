//! The plain shapes of a scene.

use levelwright_grid::{self as grid, Colour, Drawing, Point};
use serde::Serialize;

/// A capital or a digit is this tall, in font sizes.
pub(crate) const CAP_HEIGHT: f32 = 0.714;
const LINE_HEIGHT: f32 = 1.15;

/// Where a mark lies, from the bottom up. A player draws its own cell highlights after `under`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layer {
    /// The white of the grid.
    Paper,
    /// Tints, thermometers, lines and arrows.
    Under,
    /// Cell and region borders.
    Grid,
    /// Cages, dots and outside clues.
    Over,
    /// Fog, and the borders that show through it.
    Fog,
    /// Givens, entries and notes.
    Digits,
}

/// The geometry of a mark, in cells from the grid's top-left corner. Angles are degrees clockwise about the centre.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "shape", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of a drawing")]
pub enum Shape {
    /// A polyline with round caps and joins.
    Line { points: Vec<Point> },
    /// A rectangle; `rounding` is the radius of its corners.
    Rectangle { centre: Point, width: f32, height: f32, rounding: f32, angle: f32 },
    /// An ellipse or a circle.
    Ellipse { centre: Point, width: f32, height: f32, angle: f32 },
    /// One line of plain text, centred. Its baseline is 0.357 of `size` below the centre.
    Text { centre: Point, text: String, size: f32, angle: f32 },
}

/// A shape with its colours, and what it stands for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Its geometry.
    #[serde(flatten)]
    pub shape: Shape,
    /// Its layer.
    pub layer: Layer,
    /// A rule's `type`, or one of `paper`, `cell-border`, `region-border`, `drawing`, `fog`, `colour`, `given`,
    /// `entry`, `note` and `caption`.
    pub role: &'static str,
    /// The rule that it shows, as an index into the puzzle's rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clue: Option<usize>,
    /// The colour of the inside, or of letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<Colour>,
    /// The colour of the line or outline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stroke: Option<Colour>,
    /// The width of the line or outline.
    pub thickness: f32,
    /// The length of each dash and of each gap, if the line is dashed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dash: Option<f32>,
}

pub(crate) const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour::from_rgba([red, green, blue, u8::MAX])
}

pub(crate) const INK: Colour = rgb(0x1b1b1f);

/// The sine and cosine of an angle in degrees.
pub(crate) fn turn(angle: f32) -> (f32, f32) {
    angle.to_radians().sin_cos()
}

impl Mark {
    pub(crate) fn filled(shape: Shape, layer: Layer, role: &'static str, colour: Colour) -> Self {
        Self { shape, layer, role, clue: None, fill: Some(colour), stroke: None, thickness: 0.0, dash: None }
    }

    pub(crate) fn line(points: Vec<Point>, layer: Layer, role: &'static str, colour: Colour, thickness: f32) -> Self {
        Self {
            fill: None,
            stroke: Some(colour),
            thickness,
            ..Self::filled(Shape::Line { points }, layer, role, colour)
        }
    }

    pub(crate) fn text(centre: Point, text: String, size: f32, role: &'static str, colour: Colour) -> Self {
        Self::filled(Shape::Text { centre, text, size, angle: 0.0 }, Layer::Digits, role, colour)
    }

    /// A drawing as marks: an arrowhead becomes a line of its own, and so does each line of a text.
    pub(crate) fn of_drawing(drawing: &Drawing, role: &'static str, clue: Option<usize>) -> Vec<Self> {
        let layer = if drawing.layer == grid::Layer::Under { Layer::Under } else { Layer::Over };
        let stroke = drawing.stroke.filter(|_| drawing.thickness > 0.0);
        let (fill, thickness) = (drawing.fill, stroke.map_or(0.0, |_| drawing.thickness));
        let mark = |shape| Self { shape, layer, role, clue, fill, stroke, thickness, dash: None };
        match drawing.shape {
            grid::Shape::Line { ref points, head } => {
                let mut marks = vec![mark(Shape::Line { points: points.clone() })];
                marks.extend(arrowhead(points, head).map(|points| Self { fill: None, ..mark(Shape::Line { points }) }));
                marks
            }
            grid::Shape::Rectangle { centre, width, height, rounding, angle } => {
                let rounding = rounding.min(width.min(height) / 2.0);
                vec![mark(Shape::Rectangle { centre, width, height, rounding, angle })]
            }
            grid::Shape::Ellipse { centre, width, height, angle } => {
                vec![mark(Shape::Ellipse { centre, width, height, angle })]
            }
            grid::Shape::Circle { centre, radius } => {
                vec![mark(Shape::Ellipse { centre, width: radius * 2.0, height: radius * 2.0, angle: 0.0 })]
            }
            grid::Shape::Text { centre: [x, y], ref text, size, angle } => {
                let (middle, (sin, cos)) = ((text.lines().count() as f32 - 1.0) / 2.0, turn(angle));
                let line = |(row, text): (usize, &str)| {
                    let down = (row as f32 - middle) * size * LINE_HEIGHT;
                    let shape =
                        Shape::Text { centre: [x - sin * down, y + cos * down], text: plain(text), size, angle };
                    Self { fill: fill.or(Some(INK)), stroke: None, thickness: 0.0, ..mark(shape) }
                };
                text.lines().enumerate().filter(|(_, text)| !text.trim().is_empty()).map(line).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Left, top, right and bottom, without the width of the stroke. A text's width is an upper estimate.
    pub(crate) fn extent(&self) -> [f32; 4] {
        let ([x, y], width, height, angle) = match self.shape {
            Shape::Line { ref points } => {
                return points.iter().map(|&[x, y]| [x, y, x, y]).reduce(union).unwrap_or_default();
            }
            Shape::Rectangle { centre, width, height, angle, .. } | Shape::Ellipse { centre, width, height, angle } => {
                (centre, width, height, angle)
            }
            Shape::Text { centre, ref text, size, angle } => (centre, size * rough_width(text), size * 1.2, angle),
        };
        let (sin, cos) = turn(angle);
        let across = (width * cos.abs() + height * sin.abs()) / 2.0;
        let down = (width * sin.abs() + height * cos.abs()) / 2.0;
        [x - across, y - down, x + across, y + down]
    }
}

/// Control characters are not allowed in XML, and have no glyph.
pub(crate) fn plain(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
}

pub(crate) fn rough_width(text: &str) -> f32 {
    let width = |character| match character {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'A'..='Z' | '&' | '#' => 0.8,
        ' '..='~' => 0.62,
        _ => 1.1,
    };
    text.chars().map(width).sum()
}

pub(crate) fn union(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

fn arrowhead(points: &[Point], length: f32) -> Option<Vec<Point>> {
    let &tip = points.last().filter(|_| length > 0.0)?;
    let from = points.iter().rfind(|&&point| point != tip)?;
    let [x, y] = [from[0] - tip[0], from[1] - tip[1]];
    let scale = length / (x * x + y * y).sqrt().max(1e-6);
    let wing = |side: f32| [tip[0] + (x * 0.8 - y * side) * scale, tip[1] + (y * 0.8 + x * side) * scale];
    Some(vec![wing(-0.6), tip, wing(0.6)])
}
