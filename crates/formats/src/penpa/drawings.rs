//! The parts of a Penpa+ puzzle that are only drawn.

use levelwright_grid::{Colour, Drawing, Layer, Point, Shape};
use serde_json::Value;

use super::points::Points;
use crate::json::{items, members, quoted, text};
use crate::reading::Reading;
use crate::sketch::{BLACK, filled, stroked};

/// Penpa+ measures strokes in pixels, with this many to a cell at its usual size.
const PIXELS: f32 = 38.0;
/// The colours of surfaces 1 to 12.
const SURFACES: [u32; 12] = [
    0x444444, 0xb3ffb3, 0xcccccc, 0x000000, 0xc0e0ff, 0xffa3a3, 0xffffa3, 0x999999, 0xffb3ff, 0xffcc80, 0xcc99ff,
    0xeecab1,
];
/// The parts that can be drawn, in the order to paint them.
#[rustfmt::skip]
const PARTS: [&str; 11] = [
    "surface", "nobulbthermo", "direction", "line", "lineE", "freeline", "freelineE", "cage", "symbol", "number",
    "numberS",
];

fn rgb(hex: u32) -> Colour {
    Colour::from_rgba((hex << 8 | 0xff).to_be_bytes())
}

/// The parts of a layer that hold something, its history aside.
pub(super) fn parts(layer: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let is_used = |part: &Value| members(part).next().is_some() || items(part).iter().any(|it| !items(it).is_empty());
    members(layer).filter(move |(key, part)| !key.starts_with("command_") && is_used(part))
}

pub(super) fn read(layer: &Value, points: &Points, reading: &mut Reading) {
    for (key, _) in parts(layer).filter(|(key, _)| !PARTS.contains(key)) {
        reading.warn(format!("the {} drawings cannot be represented, and were left out", quoted(key)));
    }
    for name in PARTS {
        for (key, entry) in members(&layer[name]) {
            let drawing = match name {
                "surface" => points.named(key).and_then(|centre| surface(centre, entry)),
                "symbol" => points.named(key).and_then(|centre| symbol(centre, entry)),
                "number" | "numberS" if crate::json::is_absent(&entry[0]) => continue,
                "number" | "numberS" => points.named(key).and_then(|centre| number(centre, entry, name)),
                _ => points.ends(key).map(|ends| stroke(ends, entry)),
            };
            reading.draw(name, drawing.map(|drawing| vec![drawing]));
        }
        for line in items(&layer[name]).iter().filter(|line| items(line).len() > 1) {
            let (head, thickness) = if name == "direction" { (0.25, 0.08) } else { (0.0, 0.3) };
            let line: Result<_, _> = items(line).iter().map(|index| points.named(&text(index))).collect();
            let drawn =
                |points| vec![stroked(Shape::Line { points, head }, Layer::Under, Some(rgb(0xcccccc)), thickness)];
            reading.warn(format!("a \"{name}\" line has no bulb, so it is only drawn"));
            reading.draw(name, line.map(drawn));
        }
    }
}

fn square(centre: Point, side: f32) -> Shape {
    Shape::Rectangle { centre, width: side, height: side, rounding: 0.0, angle: 0.0 }
}

fn surface(centre: Point, style: &Value) -> Result<Drawing, String> {
    let colour = style.as_u64().and_then(|style| SURFACES.get((style as usize).checked_sub(1)?));
    Ok(filled(square(centre, 1.0), Layer::Under, rgb(*colour.ok_or("it is not one plain colour")?)))
}

fn stroke(ends: [Point; 2], style: &Value) -> Drawing {
    let (colour, width) = match style.as_u64().unwrap_or_default() {
        2 => (0x000000, 3.0),
        21 => (0x000000, 5.0),
        3 | 30 => (0x208020, 3.0),
        4 => (0x000000, 2.0),
        5 | 40 => (0x999999, 3.0),
        6 => (0x999999, 12.0),
        7 | 12 | 14 | 15 => (0x777777, 1.0),
        8 => (0xff0000, 3.0),
        9 => (0x187bcd, 3.0),
        _ => (0x000000, 1.0),
    };
    stroked(Shape::Line { points: ends.to_vec(), head: 0.0 }, Layer::Over, Some(rgb(colour)), width / PIXELS)
}

fn symbol(centre: Point, entry: &Value) -> Result<Drawing, String> {
    let name = text(&entry[1]);
    let unknown =
        || format!("the symbol {} in style {:.20} cannot be represented", quoted(&name), entry[0].to_string());
    let (kind, size) = name.split_once('_').ok_or_else(unknown)?;
    let sizes = [("LL", 0.5), ("L", 0.42), ("M", 0.35), ("S", 0.22), ("SS", 0.13)];
    let &(_, radius) = sizes.iter().find(|(known, _)| *known == size).ok_or_else(unknown)?;
    let shape = match kind {
        "circle" => Shape::Circle { centre, radius },
        "square" => square(centre, radius * 2.0),
        _ => return Err(unknown()),
    };
    let (fill, outline) = match entry[0].as_u64() {
        Some(1 | 8) => (0xffffff, Some(BLACK)),
        Some(2) => (0x000000, Some(BLACK)),
        Some(3) => (0xcccccc, None),
        Some(5) => (0xcccccc, Some(BLACK)),
        _ => return Err(unknown()),
    };
    let mut drawing = stroked(shape, if entry[2] == 1 { Layer::Under } else { Layer::Over }, outline, 1.0 / PIXELS);
    drawing.fill = Some(rgb(fill));
    Ok(drawing)
}

fn number(centre: Point, entry: &Value, part: &str) -> Result<Drawing, String> {
    let size = match &text(&entry[2])[..] {
        _ if part == "numberS" => 0.3,
        "1" | "10" => 0.66,
        "6" | "8" => 0.4,
        "5" => 0.25,
        kind => return Err(format!("a number of kind {} cannot be represented", quoted(kind))),
    };
    let colour = match entry[1].as_u64().unwrap_or_default() {
        2 => 0x4c9900,
        3 => 0x999999,
        4 | 7 | 11 => 0xffffff,
        8 | 9 => 0x187bcd,
        10 => 0xff0000,
        _ => 0x000000,
    };
    Ok(filled(
        Shape::Text { centre, text: text(&entry[0]).trim().to_owned(), size, angle: 0.0 },
        Layer::Over,
        rgb(colour),
    ))
}
