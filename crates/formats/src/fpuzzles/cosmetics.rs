//! f-puzzles cosmetics, as inert drawings.

use levelwright_grid::{Cell, Colour, Drawing, Layer, Point, Shape};
use serde_json::Value;

use super::copies::{Standing, Traces};
use super::fields::{self, Position, position};
use crate::json::{is_absent, items, quoted, text};
use crate::reading::{MAX_CLUE_CELLS, Reading};
use crate::scl::metadata::{RESERVED, read_entry};
use crate::sketch::{self, BLACK, HAIRLINE, colour, filled, stroked};

pub(super) const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// The most colours in one cell.
pub(super) const MAX_STRIPES: usize = 16;

/// The colours that stand for a player's eight.
pub(super) const HIGHLIGHTS: [&str; 8] =
    ["#A8A8A8", "#FFA0A0", "#FFE060", "#FFFFB0", "#B0FFB0", "#D0D0FF", "#8080F0", "#FF80FF"];

/// The colours that a cell may give by number.
const PALETTE: [&str; 11] = [
    "#A8A8A8A8",
    "#000000",
    "#FFA0A0",
    "#FFDF61",
    "#FEFFAF",
    "#B0FFB0",
    "#61D060",
    "#D0D0FF",
    "#8180F0",
    "#FF08FF",
    "#FFD0D0",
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

pub(super) fn read(puzzle: &Value, reading: &mut Reading) -> Result<(), String> {
    let rules = Traces::of(puzzle);
    for key in KEYS {
        for entry in items(&puzzle[key]) {
            match rules.standing_of(entry) {
                Standing::Copy => continue,
                Standing::Orphan => {
                    let tag = quoted(&text(&entry["fromConstraint"]));
                    reading.warn(format!("a {tag} clue is only drawn: the link has its drawing and not its rule"));
                }
                Standing::Own => {}
            }
            let label = text(&entry["value"]);
            if key != "cage" || !read_special_cage(entry, &label, reading)? {
                reading.draw(key, drawings(key, entry, label));
            }
        }
    }
    Ok(())
}

/// Reads a cage that holds lights or metadata, and says whether it was one.
fn read_special_cage(cage: &Value, label: &str, reading: &mut Reading) -> Result<bool, String> {
    if let Some(radius) = ["foglight", "fow"].iter().position(|fog| label.eq_ignore_ascii_case(fog))
        && let Ok(cells) = fields::cells(&cage["cells"], reading.document.size)
    {
        reading.add_fog(&cells, radius as i8);
        return Ok(true);
    }
    let Some((name, words)) = sketch::labelled(label) else { return Ok(false) };
    let is_unseen = items(&cage["cells"]).is_empty() || colour(&cage["outlineC"]) == Ok(None);
    if !is_unseen && !RESERVED.contains(&name.as_str()) {
        return Ok(false);
    }
    read_entry(&name, &words.into(), reading).map(|()| true)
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
    if !(1..=MAX_CLUE_CELLS).contains(&points.len()) {
        return Err(format!("it has {} cells", points.len()));
    }
    let centre = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
    let [width, height] = ["width", "height"].map(|key| length(&entry[key], 0.5));
    let angle = length(&entry["angle"], 0.0) % 360.0;
    let mut size = height / 2.0;
    let mut drawings = Vec::new();
    match key {
        "text" => size = length(&entry["size"], 1.0) / 2.0,
        "cage" => {
            let ink = colour(&entry["fontC"])?.unwrap_or(BLACK);
            return Ok(sketch::cage(&points, outline.unwrap_or(BLACK), &label, ink));
        }
        _ => {
            let shape = match key {
                "rectangle" => Shape::Rectangle { centre, width, height, rounding: 0.0, angle },
                _ if width == height => Shape::Circle { centre, radius: width / 2.0 },
                _ => Shape::Ellipse { centre, width, height, angle },
            };
            let mut drawing = stroked(shape, Layer::Over, outline, HAIRLINE);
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

/// One of the `count` colours that share a cell.
pub(super) fn stripe(cell: Cell, index: usize, count: usize, fill: Colour) -> Drawing {
    let width = 1.0 / count as f32;
    let centre = [f32::from(cell.col) + width * (index as f32 + 0.5), f32::from(cell.row) + 0.5];
    filled(Shape::Rectangle { centre, width, height: 1.0, rounding: 0.0, angle: 0.0 }, Layer::Under, fill)
}

fn cell_colour(shade: &Value) -> Result<Option<Colour>, String> {
    match text(shade).trim().parse().ok().and_then(|number: usize| PALETTE.get(number)) {
        Some(&hex) => colour(&hex.into()),
        None => colour(shade),
    }
}

/// The setter's colours become stripes under the cell; the player's become progress.
pub(super) fn read_cell_colours(cell: Cell, json: &Value, reading: &mut Reading) {
    let listed = |one: &str, many: &str| {
        let shades = if is_absent(&json[many]) { std::slice::from_ref(&json[one]) } else { items(&json[many]) };
        let shades = shades.iter().take(MAX_STRIPES).filter(|shade| **shade != 0);
        shades.filter_map(|shade| cell_colour(shade).transpose()).collect::<Result<Vec<Colour>, String>>()
    };
    let stripes = listed("c", "cArray").map(|fills| {
        fills.iter().enumerate().map(|(index, &fill)| stripe(cell, index, fills.len(), fill)).collect::<Vec<_>>()
    });
    if !stripes.as_ref().is_ok_and(Vec::is_empty) {
        reading.draw("cell colours", stripes);
    }
    let nearest = |highlight: Colour| {
        let distance = |known: &str| {
            let known = known.parse().unwrap_or(BLACK).rgba();
            known.iter().zip(highlight.rgba()).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
        };
        (1..).zip(HIGHLIGHTS).min_by_key(|(_, known)| distance(known)).map(|(number, _)| number)
    };
    match listed("highlight", "highlights") {
        Ok(colours) => {
            drop(reading.document.progress.colours.insert(cell, colours.into_iter().filter_map(nearest).collect()))
        }
        Err(why) => reading.warn(format!("a highlight was left out: {why}")),
    }
}
