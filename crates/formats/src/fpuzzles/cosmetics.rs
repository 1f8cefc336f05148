//! f-puzzles cosmetics, as inert drawings and back.

use levelwright_grid::{Cell, Colour, Drawing, Layer, Point, Shape};
use serde_json::{Value, json};

use super::fields::{self, Position, is_absent, items, position, position_name, text};
use super::read::Reading;

pub(super) const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

const BLACK: Colour = Colour::from_rgba([0, 0, 0, 255]);
const OUTLINE: f32 = 1.0 / 64.0;
/// How far inside its cells a cosmetic cage is drawn.
const CAGE_INSET: f32 = 0.08;

/// The colours that stand for a player's eight.
pub(super) const HIGHLIGHTS: [&str; 8] =
    ["#A8A8A8", "#FFA0A0", "#FFE060", "#FFFFB0", "#B0FFB0", "#D0D0FF", "#8080F0", "#FF80FF"];

/// The `fromConstraint` tags of rules that are modelled. Their cosmetics only repeat the rule.
const MODELLED: [&str; 15] = [
    "renban",
    "germanwhispers",
    "dutchwhispers",
    "whispers",
    "regionsumline",
    "entropicline",
    "modularline",
    "zipperline",
    "doublearrow",
    "rowindexer",
    "columnindexer",
    "boxindexer",
    "xsum",
    "skyscraper",
    "regionsum",
];

fn centre((row, col): Position) -> Point {
    [f32::from(col) - 0.5, f32::from(row) - 0.5]
}

fn centres(cells: &Value) -> Result<Vec<Point>, String> {
    items(cells).iter().map(|cell| position(cell).map(centre)).collect()
}

fn length(value: &Value, usual: f32) -> f32 {
    text(value).trim().parse().unwrap_or(usual)
}

fn colour(value: &Value) -> Result<Option<Colour>, String> {
    let clear = is_absent(value) || matches!(value.as_str(), Some("transparent" | "none"));
    if clear { Ok(None) } else { text(value).parse().map(Some) }
}

fn repeats_a_rule(entry: &Value, puzzle: &Value) -> bool {
    let tag: String = text(&entry["fromConstraint"]).to_lowercase().replace([' ', '-'], "");
    let traces = |rule: &Value| !is_absent(&entry["lines"]) && rule["lines"] == entry["lines"];
    MODELLED.contains(&tag.as_str())
        || entry["isNewConstraint"] == true
            && MODELLED.iter().any(|key| items(&puzzle[key]).iter().take(256).any(traces))
}

pub(super) fn read(puzzle: &Value, reading: &mut Reading) {
    for key in KEYS {
        for entry in items(&puzzle[key]).iter().filter(|entry| !repeats_a_rule(entry, puzzle)) {
            let label = text(&entry["value"]);
            if let Some(radius) =
                ["foglight", "fow"].iter().position(|fog| key == "cage" && label.eq_ignore_ascii_case(fog))
                && let Ok(cells) = fields::cells(&entry["cells"], reading.document.size)
            {
                reading.add_fog(&cells, radius as i8);
                continue;
            }
            let drawings = drawings(key, entry, label);
            match drawings.and_then(|drawings| drawings.iter().try_for_each(Drawing::validate).map(|()| drawings)) {
                Ok(drawings) => reading.document.drawings.extend(drawings),
                Err(why) => reading.warn(format!("a \"{key}\" drawing was left out: {why}")),
            }
        }
    }
}

fn stroked(shape: Shape, layer: Layer, stroke: Option<Colour>, thickness: f32) -> Drawing {
    let mut drawing = Drawing::new(shape, layer);
    (drawing.stroke, drawing.thickness) = (stroke, if stroke.is_some() { thickness } else { 0.0 });
    drawing
}

fn drawings(key: &str, entry: &Value, label: String) -> Result<Vec<Drawing>, String> {
    let outline = colour(&entry["outlineC"])?;
    if key == "line" {
        let thickness = length(&entry["width"], 0.25) / 2.0;
        let line =
            |points| stroked(Shape::Line { points, head: 0.0 }, Layer::Under, outline.or(Some(BLACK)), thickness);
        return items(&entry["lines"])
            .iter()
            .filter(|it| items(it).len() > 1)
            .map(|it| centres(it).map(line))
            .collect();
    }
    let points = centres(&entry["cells"])?;
    if !(1..=324).contains(&points.len()) {
        return Err(format!("it has {} cells", points.len()));
    }
    let mut centre = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
    let [width, height] = ["width", "height"].map(|key| length(&entry[key], 0.5));
    let angle = length(&entry["angle"], 0.0) % 360.0;
    let mut size = height / 2.0;
    let mut drawings = Vec::new();
    match key {
        "text" => size = length(&entry["size"], 1.0) / 2.0,
        "cage" => {
            let side =
                |points| stroked(Shape::Line { points, head: 0.0 }, Layer::Over, outline.or(Some(BLACK)), OUTLINE);
            drawings.extend(cage_sides(&points).map(side));
            let first = points.iter().fold(points[0], |a, &b| if (b[1], b[0]) < (a[1], a[0]) { b } else { a });
            (centre, size) = (first.map(|coordinate| coordinate - 0.28), 0.22);
        }
        _ => {
            let shape = match key {
                "rectangle" => Shape::Rectangle { centre, width, height, rounding: 0.0, angle },
                _ if width == height => Shape::Circle { centre, radius: width / 2.0 },
                _ => Shape::Ellipse { centre, width, height, angle },
            };
            let mut drawing = stroked(shape, Layer::Over, outline, OUTLINE);
            drawing.fill = colour(&entry["baseC"])?;
            drawings.push(drawing);
        }
    }
    if !label.trim().is_empty() {
        let mut drawing = Drawing::new(Shape::Text { centre, text: label, size, angle }, Layer::Over);
        drawing.fill = colour(&entry["fontC"])?.or(Some(BLACK));
        drawings.push(drawing);
    }
    Ok(drawings)
}

/// The outline of a set of cells, a little inside them: a stroke for each side that faces out.
fn cage_sides(cells: &[Point]) -> impl Iterator<Item = Vec<Point>> {
    let sides =
        cells.iter().flat_map(|&cell| [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]].map(|out| (cell, out)));
    sides.filter_map(|([x, y], [out_x, out_y]): (Point, Point)| {
        let has = |right: f32, down: f32| cells.contains(&[x + right, y + down]);
        let end = |turn: f32| {
            let (along_x, along_y, depth) = (-out_y * turn, out_x * turn, 0.5 - CAGE_INSET);
            let reach = match (has(along_x, along_y), has(along_x + out_x, along_y + out_y)) {
                (false, _) => depth,
                (true, false) => 0.5,
                (true, true) => 0.5 + CAGE_INSET,
            };
            [x + out_x * depth + along_x * reach, y + out_y * depth + along_y * reach]
        };
        (!has(out_x, out_y)).then(|| vec![end(-1.0), end(1.0)])
    })
}

/// The setter's colours become stripes under the cell; the player's becomes progress.
pub(super) fn read_cell_colours(cell: Cell, json: &Value, reading: &mut Reading) {
    let shades = if is_absent(&json["cArray"]) { std::slice::from_ref(&json["c"]) } else { items(&json["cArray"]) };
    for (index, shade) in shades.iter().enumerate().take(16).filter(|(_, shade)| **shade != 0) {
        let width = 1.0 / shades.len() as f32;
        let centre = [f32::from(cell.col) + width * (index as f32 + 0.5), f32::from(cell.row) + 0.5];
        let mut stripe =
            Drawing::new(Shape::Rectangle { centre, width, height: 1.0, rounding: 0.0, angle: 0.0 }, Layer::Under);
        match colour(shade) {
            Ok(None) => {}
            Ok(fill) => {
                stripe.fill = fill;
                reading.document.drawings.push(stripe);
            }
            Err(why) => reading.warn(format!("a cell colour was left out: {why}")),
        }
    }
    if let Ok(Some(highlight)) = colour(&json["highlight"]) {
        let distance = |known: &str| {
            let known = known.parse().unwrap_or(BLACK).rgba();
            known.iter().zip(highlight.rgba()).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
        };
        let nearest = (1..).zip(HIGHLIGHTS).min_by_key(|(_, known)| distance(known)).map(|(number, _)| number);
        reading.document.progress.colours.insert(cell, nearest.into_iter().collect());
    }
}

/// The cells whose mean is this point: a centre, the middle of an edge, or a corner.
fn anchor([x, y]: Point) -> Option<Vec<String>> {
    let around = |coordinate: f32| {
        let halves = coordinate * 2.0;
        let first = coordinate.ceil() as i16;
        (halves.fract() == 0.0).then(|| first..=first + i16::from(coordinate.fract() == 0.0))
    };
    let (rows, cols) = (around(y)?, around(x)?);
    Some(rows.flat_map(|row| cols.clone().map(move |col| position_name((row, col)))).collect())
}

/// The cell that a drawing simply shades, and the colour.
pub(super) fn shaded_cell(drawing: &Drawing, size: u8) -> Option<(Cell, Colour)> {
    let Shape::Rectangle { centre, width: 1.0, height: 1.0, rounding: 0.0, angle: 0.0 } = drawing.shape else {
        return None;
    };
    let [cell] = &anchor(centre)?[..] else { return None };
    let cell = fields::inside(position(&json!(cell)).ok()?, size).ok()?;
    drawing.fill.filter(|_| drawing.layer == Layer::Under && drawing.stroke.is_none()).map(|fill| (cell, fill))
}

/// A drawing's key and entry, unless f-puzzles has no way to place it.
pub(super) fn write(drawing: &Drawing) -> Option<(&'static str, Value)> {
    let hex = |colour: Option<Colour>| colour.map_or("#00000000".to_owned(), |it| it.to_string().to_uppercase());
    let (fill, stroke) = (hex(drawing.fill), hex(drawing.stroke));
    let shape = |key, centre, width: f32, height: f32, angle: f32| {
        let cells = anchor(centre).filter(|_| drawing.layer == Layer::Over)?;
        let entry = json!({ "cells": cells, "baseC": fill, "outlineC": stroke, "fontC": "#000000",
            "width": width, "height": height, "angle": angle });
        Some((key, entry))
    };
    match &drawing.shape {
        Shape::Line { points, head: 0.0 } if drawing.fill.is_none() => {
            let cell = |&point: &Point| anchor(point).filter(|cells| cells.len() == 1)?.pop();
            let line: Vec<String> = points.iter().map(cell).collect::<Option<_>>()?;
            Some(("line", json!({ "lines": [line], "outlineC": stroke, "width": drawing.thickness * 2.0 })))
        }
        &Shape::Rectangle { centre, width, height, rounding: 0.0, angle } => {
            shape("rectangle", centre, width, height, angle)
        }
        &Shape::Ellipse { centre, width, height, angle } => shape("circle", centre, width, height, angle),
        &Shape::Circle { centre, radius } => shape("circle", centre, radius * 2.0, radius * 2.0, 0.0),
        Shape::Text { centre, text, size, angle } => {
            let cells = anchor(*centre)?;
            Some(("text", json!({ "cells": cells, "value": text, "fontC": fill, "size": size * 2.0, "angle": angle })))
        }
        _ => None,
    }
}
