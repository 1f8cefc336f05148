//! The grid and the top-level keys of a SudokuPad document.

use levelwright_grid::rules::*;
use levelwright_grid::{Cell, Layer, Regions, Shape, digit_of_char};
use serde_json::Value;

use super::metadata::{read_entry, read_global, read_lights};
use super::{cages, cells, drawings, entries, record};
use crate::json::{is_absent, items, members, quoted, text};
use crate::reading::{Reading, square};
use crate::sketch::{self, BLACK};
use crate::{Error, Format, Import};

/// Keys that are read elsewhere, or say nothing about the puzzle.
#[rustfmt::skip]
const PASSED_OVER: [&str; 15] = [
    "cells", "regions", "cages", "lines", "arrows", "underlays", "overlays", "global", "foglight", "cellSize",
    "videos", "settings", "disabledlogic", "id", record::KEY,
];

pub(crate) fn read(json: &Value, format: Format) -> Result<Import, Error> {
    let stale = match json.get(record::KEY).map(|_| record::restore(json)) {
        Some(Ok(puzzle)) => return Ok(Import::exact(puzzle, format)),
        other => other.and_then(Result::err),
    };
    let mut reading = read_parts(json).map_err(|why| Error::new(format!("SudokuPad: {why}")))?;
    if let Some(why) = stale {
        reading.warn(format!("Levelwright's own record of the rules was not used: {why}"));
    }
    reading.finish(format)
}

fn read_parts(json: &Value) -> Result<Reading, String> {
    let rows = items(&json["cells"]);
    let odd_width = rows.iter().map(|row| items(row).len()).find(|&width| width != rows.len());
    let size = square(rows.len(), odd_width.unwrap_or(rows.len()))?;
    let mut reading = Reading::new(size, Regions::None);
    read_regions(&json["regions"], &mut reading)?;
    for (cell, json) in Cell::all(size).zip(rows.iter().flat_map(items)) {
        read_cell(cell, json, &mut reading);
    }
    drawings::read(json, &mut reading);
    for (name, words) in cages::read(&json["cages"], &mut reading) {
        read_entry(&name, &words.into(), &mut reading)?;
    }
    for (key, value) in members(json).filter(|(key, _)| !PASSED_OVER.contains(key)) {
        match key {
            "metadata" | "metaData" => members(value).try_for_each(|(name, it)| read_entry(name, it, &mut reading))?,
            "title" | "author" | "rules" | "solution" => read_entry(key, value, &mut reading)?,
            "triggereffect" => {
                reading.warn("\"triggereffect\" is not modelled, so fog clears in the usual way".to_owned())
            }
            _ => reading.warn(format!("the key {} is not known, and was left out", quoted(key))),
        }
    }
    entries(&json["global"]).for_each(|name| read_global(&text(name), &mut reading));
    if let Some(lights) = json.get("foglight").filter(|lights| !lights.is_null()) {
        read_lights(lights, &mut reading);
    }
    Ok(reading)
}

fn read_regions(list: &Value, reading: &mut Reading) -> Result<(), String> {
    let size = reading.document.size;
    let mut labels = vec![None; reading.document.givens.len()];
    for (label, region) in (0..=u8::MAX).zip(entries(list)) {
        let region = cells(region, size).map_err(|why| format!("in \"regions\", {why}"))?;
        if region.len() > size.into() {
            return Err(format!(
                "a region has {} cells in a grid of size {size}; a puzzle drawn on a larger canvas cannot be read",
                region.len()
            ));
        } else if region.iter().any(|cell| labels[cell.index(size)].is_some()) {
            reading.add("regions", ExtraRegion { cells: region });
        } else {
            region.iter().for_each(|cell| labels[cell.index(size)] = Some(label));
        }
    }
    match labels.iter().filter(|label| label.is_none()).count() {
        0 => {}
        free if free == labels.len() => {
            reading.warn("the puzzle lists no regions, so no boxes are enforced".to_owned())
        }
        free => reading.warn(format!(
            "{free} cells are in no region; if they are a painted border, answers here are for the wrong grid"
        )),
    }
    reading.document.regions = Regions::Irregular(labels);
    Ok(())
}

fn read_cell(cell: Cell, json: &Value, reading: &mut Reading) {
    let (size, value) = (reading.document.size, text(&json["value"]));
    let digit = value.trim().parse().ok().or_else(|| digit_of_char(value.trim().parse().ok()?));
    match digit.filter(|digit| (1..=size).contains(digit)) {
        Some(digit) if json["given"] == false => reading.document.progress.values[cell.index(size)] = digit,
        Some(digit) => reading.document.givens[cell.index(size)] = digit,
        None if is_absent(&json["value"]) => {}
        None => {
            reading.warn(format!("the given {} is not a digit from 1 to {size}, so it is only drawn", quoted(&value)));
            let shape = Shape::Text { centre: sketch::centre(cell), text: value, size: 0.66, angle: 0.0 };
            reading.draw("cells", Ok(vec![sketch::filled(shape, Layer::Over, BLACK)]));
        }
    }
    let (centre, corner) = (reading.notes(&json["centremarks"]), reading.notes(&json["pencilMarks"]));
    reading.document.progress.centre.insert(cell, centre);
    reading.document.progress.corner.insert(cell, corner);
    for (key, _) in members(json).filter(|(key, _)| !["value", "given", "centremarks", "pencilMarks"].contains(key)) {
        reading.warn(format!("the cell key {} is not known, and was left out", quoted(key)));
    }
}
