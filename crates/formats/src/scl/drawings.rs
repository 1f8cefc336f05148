//! SudokuPad's lines, arrows, underlays and overlays, as inert drawings and back.

use levelwright_grid::{Colour, Drawing, Layer, Point, Shape};
use serde_json::{Value, json};

use super::{PIXELS, entries};
use crate::json::{is_absent, members, number, quoted, text};
use crate::reading::Reading;
use crate::sketch::{BLACK, colour, filled, stroked};

/// Fields that are read, or that change nothing that matters.
#[rustfmt::skip]
const FIELDS: [&str; 27] = [
    "wayPoints", "color", "thickness", "headLength", "fill", "target", "center", "width", "height", "rounded",
    "backgroundColor", "borderColor", "borderSize", "text", "fontSize", "textColor", "stroke", "angle", "opacity",
    "stroke-width", "stroke-linecap", "stroke-linejoin", "textStroke", "class", "className", "feature", "d",
];

pub(super) fn read(json: &Value, reading: &mut Reading) {
    for name in ["underlays", "lines", "arrows", "overlays"] {
        for entry in entries(&json[name]) {
            let layer = match entry["target"].as_str() {
                Some("underlay" | "background" | "arrows" | "cell-colors") => Layer::Under,
                None if name != "overlays" => Layer::Under,
                _ => Layer::Over,
            };
            for (field, _) in members(entry).filter(|(field, _)| !FIELDS.contains(field)) {
                reading.warn(format!("the field {} in \"{name}\" was left out", quoted(field)));
            }
            let drawings = if name.ends_with("lays") { shape(entry, layer) } else { line(entry, layer, name) };
            if drawings.is_ok() && !is_absent(&entry["d"]) {
                reading.warn(format!("a raw SVG path (\"d\") in \"{name}\" was left out; its way points are drawn"));
            }
            reading.draw(name, drawings);
        }
    }
}

/// The first of these fields that is there.
fn field<'a>(entry: &'a Value, names: &[&str]) -> &'a Value {
    names.iter().map(|&name| &entry[name]).find(|value| !is_absent(value)).unwrap_or(&Value::Null)
}

fn length(entry: &Value, names: &[&str], usual: f32) -> Result<f32, String> {
    Ok(number(field(entry, names))?.unwrap_or(usual))
}

fn paint(entry: &Value, names: &[&str], usual: Option<Colour>) -> Result<Option<Colour>, String> {
    let (value, opacity) = (field(entry, names), length(entry, &["opacity"], 1.0)?.clamp(0.0, 1.0));
    let fade = |[red, green, blue, alpha]: [u8; 4]| [red, green, blue, (f32::from(alpha) * opacity).round() as u8];
    Ok(if value.is_null() { usual } else { colour(value)? }.map(|colour| Colour::from_rgba(fade(colour.rgba()))))
}

fn point(pair: &Value) -> Result<Point, String> {
    let (down, right) = (number(&pair[0])?, number(&pair[1])?);
    right.zip(down).map(Point::from).ok_or_else(|| format!("{:.20} is not a point", pair.to_string()))
}

fn line(entry: &Value, layer: Layer, name: &str) -> Result<Vec<Drawing>, String> {
    let points: Vec<Point> = entries(&entry["wayPoints"]).map(point).collect::<Result<_, _>>()?;
    if points.len() < 2 {
        return if is_absent(&entry["d"]) { Ok(Vec::new()) } else { Err("it is a raw SVG path (\"d\")".to_owned()) };
    }
    let head = if name == "arrows" { length(entry, &["headLength"], 0.3)? } else { 0.0 };
    let thickness = length(entry, &["thickness", "stroke-width"], 1.0)? / PIXELS;
    let mut drawing =
        stroked(Shape::Line { points, head }, layer, paint(entry, &["color", "stroke"], Some(BLACK))?, thickness);
    drawing.fill = paint(entry, &["fill"], None)?;
    Ok(vec![drawing])
}

fn shape(entry: &Value, layer: Layer) -> Result<Vec<Drawing>, String> {
    let (centre, angle) = (point(&entry["center"])?, length(entry, &["angle"], 0.0)? % 360.0);
    let (width, height) = (length(entry, &["width"], 0.0)?, length(entry, &["height"], 0.0)?);
    let shape = match is_absent(&entry["rounded"]) {
        false if width == height => Shape::Circle { centre, radius: width / 2.0 },
        square => Shape::Rectangle {
            centre,
            width,
            height,
            rounding: if square { 0.0 } else { width.min(height) / 2.0 },
            angle,
        },
    };
    let thickness = length(entry, &["borderSize", "thickness", "stroke-width"], 2.0)? / PIXELS;
    let mut body = stroked(shape, layer, paint(entry, &["borderColor"], None)?, thickness);
    body.fill = paint(entry, &["backgroundColor", "fill"], None)?;
    let mut drawings = Vec::from_iter(body.fill.or(body.stroke).map(|_| body));
    let text = text(&entry["text"]);
    if let Some(ink) = paint(entry, &["textColor", "color"], Some(BLACK))?.filter(|_| !text.trim().is_empty()) {
        let size = length(entry, &["fontSize"], 24.0)? / PIXELS;
        drawings.push(filled(Shape::Text { centre, text, size, angle }, layer, ink));
    }
    Ok(drawings)
}

fn short(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0 + 0.0
}

/// A drawing's list and entry.
pub(super) fn write(drawing: &Drawing) -> Option<(&'static str, Value)> {
    let hex = |colour: Option<Colour>| colour.map_or("#00000000".to_owned(), |it| it.to_string());
    let (fill, stroke, thickness) = (hex(drawing.fill), hex(drawing.stroke), short(drawing.thickness * PIXELS));
    let at = |[x, y]: Point| [short(y), short(x)];
    let list = if drawing.layer == Layer::Under { "underlays" } else { "overlays" };
    let boxed = |centre, width, height, rounded: bool, angle| {
        let entry = json!({ "center": at(centre), "width": short(width), "height": short(height), "rounded": rounded,
            "angle": short(angle), "backgroundColor": fill, "borderColor": stroke, "thickness": thickness, "borderSize": thickness });
        (list, entry)
    };
    let traced = |points: &[Point], head: f32| {
        let points: Vec<_> = points.iter().copied().map(at).collect();
        let mut entry = json!({ "wayPoints": points, "color": stroke, "thickness": thickness });
        let extras = [
            ("fill", drawing.fill.map(|_| json!(fill))),
            ("target", (drawing.layer == Layer::Over).then(|| json!("overlay"))),
            ("headLength", (head > 0.0).then(|| json!(short(head)))),
        ];
        extras.into_iter().filter_map(|(key, value)| Some((key, value?))).for_each(|(key, value)| entry[key] = value);
        (if head > 0.0 { "arrows" } else { "lines" }, entry)
    };
    Some(match drawing.shape {
        Shape::Line { ref points, head } => traced(points, head),
        Shape::Circle { centre, radius } => boxed(centre, radius * 2.0, radius * 2.0, true, 0.0),
        Shape::Rectangle { centre, width, height, rounding, angle } => {
            if rounding == 0.0 || rounding > width.min(height) / 2.0 - 1e-3 {
                boxed(centre, width, height, rounding > 0.0, angle)
            } else {
                traced(&rounded_outline(centre, [width, height], [rounding; 2], angle), 0.0)
            }
        }
        Shape::Ellipse { centre, width, height, angle } => {
            traced(&rounded_outline(centre, [width, height], [width / 2.0, height / 2.0], angle), 0.0)
        }
        Shape::Text { centre, ref text, size, angle } => {
            let ink = hex(drawing.fill.or(Some(BLACK)));
            let entry = json!({ "center": at(centre), "width": 0, "height": 0, "angle": short(angle), "text": text,
                "fontSize": short(size * PIXELS), "color": ink, "textColor": ink, "stroke": "none" });
            (list, entry)
        }
        _ => return None,
    })
}

/// SudokuPad rounds a shape fully or not at all, so other curves are traced.
fn rounded_outline([x, y]: Point, [width, height]: [f32; 2], [across, down]: [f32; 2], angle: f32) -> Vec<Point> {
    const STEPS: u8 = 12;
    let (sin, cos) = angle.to_radians().sin_cos();
    let mut points = Vec::new();
    for (quarter, [right, low]) in (0u8..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        for step in 0..=STEPS {
            let (v, u) = ((f32::from(quarter) + f32::from(step) / f32::from(STEPS)) * 90.0).to_radians().sin_cos();
            let (u, v) = (right * (width / 2.0 - across) + u * across, low * (height / 2.0 - down) + v * down);
            points.push([x + u * cos - v * sin, y + u * sin + v * cos]);
        }
    }
    points.push(points[0]);
    points
}
