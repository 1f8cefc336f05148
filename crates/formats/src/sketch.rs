//! Drawings that every importer needs.

use levelwright_grid::notation::outline;
use levelwright_grid::rules::Killer;
use levelwright_grid::{Cell, Colour, Drawing, Layer, Point, Shape};
use serde_json::Value;

use crate::json::{is_absent, text};

pub(crate) const BLACK: Colour = Colour::from_rgba([0, 0, 0, 255]);
pub(crate) const HAIRLINE: f32 = 1.0 / 64.0;
/// How far inside its cells a cage is drawn.
const CAGE_INSET: f32 = 0.125;
/// Cages may lie in the margin, up to this many cells out.
const MARGIN: f32 = 8.0;

/// A hex colour or one of the commonest names. Any other syntax could fetch or run something, and is an error.
pub(crate) fn colour(value: &Value) -> Result<Option<Colour>, String> {
    let hex = match &text(value).trim().to_lowercase()[..] {
        _ if is_absent(value) => return Ok(None),
        "transparent" | "none" => return Ok(None),
        "black" => "#000".to_owned(),
        "white" => "#fff".to_owned(),
        "gray" | "grey" => "#808080".to_owned(),
        "red" => "#f00".to_owned(),
        "green" => "#008000".to_owned(),
        "blue" => "#00f".to_owned(),
        _ => text(value),
    };
    hex.parse().map(|colour: Colour| Some(colour).filter(|colour| colour.rgba()[3] != 0))
}

pub(crate) fn stroked(shape: Shape, layer: Layer, stroke: Option<Colour>, thickness: f32) -> Drawing {
    let mut drawing = Drawing::new(shape, layer);
    (drawing.stroke, drawing.thickness) = (stroke, if stroke.is_some() { thickness } else { 0.0 });
    drawing
}

pub(crate) fn filled(shape: Shape, layer: Layer, fill: Colour) -> Drawing {
    let mut drawing = Drawing::new(shape, layer);
    drawing.fill = Some(fill);
    drawing
}

pub(crate) fn centre(cell: Cell) -> Point {
    [f32::from(cell.col) + 0.5, f32::from(cell.row) + 0.5]
}

/// A cage that is no rule, round the cells with these centres: its loops, then its label.
pub(crate) fn cage(centres: &[Point], line: Colour, label: &str, ink: Colour) -> Vec<Drawing> {
    let cells: Vec<Cell> = centres.iter().map(|[x, y]| Cell::new((y + MARGIN) as u8, (x + MARGIN) as u8)).collect();
    let back = |points: Vec<Point>| points.into_iter().map(|point| point.map(|it| it - MARGIN)).collect();
    let side = |points| stroked(Shape::Line { points: back(points), head: 0.0 }, Layer::Over, Some(line), HAIRLINE);
    let mut drawings: Vec<Drawing> = outline(&cells, CAGE_INSET).into_iter().map(side).collect();
    if let Some(&first) = cells.iter().min().filter(|_| !label.trim().is_empty()) {
        let [x, y] = centre(first).map(|it| it - MARGIN);
        let centre = [x - 0.34 + 0.065 * label.chars().count() as f32, y - 0.24];
        drawings.push(filled(Shape::Text { centre, text: label.to_owned(), size: 0.22, angle: 0.0 }, Layer::Over, ink));
    }
    drawings
}

/// How a Killer cage looks.
pub(crate) fn killer_cage(cage: &Killer) -> Vec<Drawing> {
    let centres: Vec<Point> = cage.cells.iter().copied().map(centre).collect();
    self::cage(&centres, BLACK, &cage.sum.map_or(String::new(), |sum| sum.to_string()), BLACK)
}

/// The name and the words of a cage label such as `title: Snakes`, which is how metadata used to be stored.
pub(crate) fn labelled(label: &str) -> Option<(String, &str)> {
    let (name, words) = label.split_once(':')?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .then(|| (name.to_lowercase(), words.trim_start()))
}
