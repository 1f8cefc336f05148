//! Drawings as f-puzzles cosmetics, which can only sit on cells, edges and corners.

use levelwright_grid::{Cell, Colour, Drawing, Layer, Point, Shape};
use serde_json::{Value, json};

use super::cosmetics::{MAX_STRIPES, stripe};
use super::fields::position_name;
use crate::json::append;
use crate::sketch::{self, BLACK};

/// The most loops in one cage: its outline, its holes and its separate parts.
const MAX_LOOPS: usize = 16;

/// Adds the drawings to the document, and names those that cannot be placed.
pub(super) fn write(mut drawings: &[Drawing], size: u8, json: &mut Value) -> Vec<String> {
    let mut losses = Vec::new();
    while let [drawing, ..] = drawings {
        let mut used = 1;
        if let Some((cell, colours)) = shading(drawings, size) {
            let cell = &mut json["grid"][usize::from(cell.row)][usize::from(cell.col)];
            used = colours.len();
            cell["c"] = json!(colours[0]);
            if used > 1 {
                cell["cArray"] = json!(colours);
            }
        } else if let Some((count, entry)) = cage(drawings, size) {
            used = count;
            append(json, "cage", entry);
        } else {
            match cosmetic(drawing) {
                Ok((key, entry)) => append(json, key, entry),
                Err(what) => losses.push(format!("{what} among the drawings")),
            }
        }
        drawings = &drawings[used..];
    }
    losses
}

fn hex(colour: Option<Colour>) -> String {
    colour.map_or("#00000000".to_owned(), |it| it.to_string().to_uppercase())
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

/// The cell that the first few drawings simply fill, side by side, and their colours.
fn shading(drawings: &[Drawing], size: u8) -> Option<(Cell, Vec<String>)> {
    let Shape::Rectangle { centre: [x, y], width, .. } = drawings[0].shape else { return None };
    let (cell, count) = (Cell::new(y as u8, x as u8), ((1.0 / width).round() as usize).clamp(1, MAX_STRIPES));
    let colour = |(index, drawing): (usize, &Drawing)| {
        drawing.fill.filter(|&fill| *drawing == stripe(cell, index, count, fill)).map(|fill| hex(Some(fill)))
    };
    let colours = drawings.get(..count)?.iter().enumerate().map(colour).collect::<Option<_>>()?;
    (cell.row < size && cell.col < size).then_some((cell, colours))
}

/// The cage that the first few drawings outline and label, and how many they are.
fn cage(drawings: &[Drawing], size: u8) -> Option<(usize, Value)> {
    let line = drawings[0].stroke?;
    let span = || (-1..=i16::from(size)).map(|index| f32::from(index) + 0.5);
    let mut cells: Vec<(Point, bool)> = span().flat_map(|y| span().map(move |x| ([x, y], false))).collect();
    let mut longest = None;
    for (count, drawing) in (1..=MAX_LOOPS).zip(drawings) {
        let Shape::Line { points, .. } = &drawing.shape else { break };
        if points.first() != points.last() {
            break;
        }
        for ([x, y], inside) in &mut cells {
            let crosses = |side: &&[Point]| side[0][0] < *x && (side[0][1] < *y) != (side[1][1] < *y);
            *inside ^= points.windows(2).filter(crosses).count() % 2 == 1;
        }
        let centres: Vec<Point> = cells.iter().filter(|(_, inside)| *inside).map(|&(centre, _)| centre).collect();
        let next = drawings.get(count);
        let ink = next.and_then(|drawing| drawing.fill).unwrap_or(BLACK);
        let label = if let Some(Shape::Text { text, .. }) = next.map(|it| &it.shape) { &text[..] } else { "" };
        for label in ["", label] {
            let expected = sketch::cage(&centres, line, label, ink);
            if expected.len() >= count && drawings.starts_with(&expected) {
                let cells: Vec<String> = centres.iter().filter_map(|&centre| anchor(centre)?.pop()).collect();
                let entry =
                    json!({ "cells": cells, "value": label, "outlineC": hex(Some(line)), "fontC": hex(Some(ink)) });
                longest = Some((expected.len(), entry));
            }
        }
    }
    longest
}

/// A drawing's key and entry, or what about it f-puzzles cannot hold.
fn cosmetic(drawing: &Drawing) -> Result<(&'static str, Value), &'static str> {
    let (fill, stroke) = (hex(drawing.fill), hex(drawing.stroke));
    let place = |centre| anchor(centre).ok_or("a shape or text off the cells' centres, edges and corners");
    let shape = |key, centre, width: f32, height: f32, angle: f32| {
        let entry = json!({ "cells": place(centre)?, "baseC": fill, "outlineC": stroke, "fontC": "#000000",
            "width": width, "height": height, "angle": angle });
        if drawing.layer == Layer::Over { Ok((key, entry)) } else { Err("an underlay") }
    };
    match &drawing.shape {
        Shape::Line { .. } if drawing.fill.is_some() => Err("a filled line"),
        Shape::Line { points, head: 0.0 } => {
            let cell = |&point: &Point| anchor(point).filter(|cells| cells.len() == 1)?.pop();
            let line: Vec<String> =
                points.iter().map(cell).collect::<Option<_>>().ok_or("a line off the cells' centres")?;
            Ok(("line", json!({ "lines": [line], "outlineC": stroke, "width": drawing.thickness * 2.0 })))
        }
        Shape::Line { .. } => Err("an arrowhead"),
        &Shape::Rectangle { centre, width, height, rounding: 0.0, angle } => {
            shape("rectangle", centre, width, height, angle)
        }
        &Shape::Ellipse { centre, width, height, angle } => shape("circle", centre, width, height, angle),
        &Shape::Circle { centre, radius } => shape("circle", centre, radius * 2.0, radius * 2.0, 0.0),
        Shape::Text { centre, text, size, angle } => {
            let ink = hex(drawing.fill.or(Some(BLACK)));
            Ok((
                "text",
                json!({ "cells": place(*centre)?, "value": text, "fontC": ink, "size": size * 2.0, "angle": angle }),
            ))
        }
        _ => Err("a rounded rectangle"),
    }
}
