//! The grid and the top-level keys of an f-puzzles document.

use std::collections::BTreeSet;

use levelwright_grid::{Cell, Document, MAX_SIZE, MIN_SIZE, Puzzle, Regions};
use serde_json::Value;

use super::{cosmetics, fields, read_rules};
use crate::json::{is_absent, items, members, number, text};
use crate::reading::{Reading, not_modelled};
use crate::scl::metadata::read_entry;
use crate::{Error, Format, Import};

/// Keys that are read elsewhere, or are an editor's settings and say nothing about the puzzle.
const PASSED_OVER: [&str; 7] =
    ["size", "grid", "solution", "metadata", "disabledlogic", "truecandidatesoptions", "highlightConflicts"];
const CELL_KEYS: [&str; 9] =
    ["value", "given", "region", "centerPencilMarks", "cornerPencilMarks", "c", "cArray", "highlight", "highlights"];

pub(crate) fn read(json: &Value) -> Result<Import, Error> {
    let size = read_size(json).map_err(|why| Error::new(format!("f-puzzles: {why}")))?;
    let mut reading = Reading::new(size, Regions::Boxes);
    read_grid(&json["grid"], &mut reading)?;
    reading.set_solution(&json["solution"]);
    let filled = take_full_progress(&mut reading.document);
    reading.document.solution = reading.document.solution.take().or(filled);
    let refusal = |why: String| Error::new(format!("f-puzzles: {why}"));
    for (name, entry) in members(&json["metadata"]) {
        read_entry(name, entry, &mut reading).map_err(refusal)?;
    }
    for (key, value) in members(json) {
        read_key(key, value, &mut reading);
    }
    cosmetics::read(json, &mut reading).map_err(refusal)?;
    let import = reading.finish(Format::Fpuzzles)?;
    if has_standard_rules_text(&import.puzzle) {
        return import.edited(|document| document.metadata.rules.clear());
    }
    Ok(import)
}

/// An export's own sentences are no words of the setter's, and would go stale with the next change to a rule.
fn has_standard_rules_text(puzzle: &Puzzle) -> bool {
    let sentences = |text: &str| text.lines().map(str::to_owned).collect::<BTreeSet<_>>();
    super::write::rules_text(puzzle).is_ok_and(|ours| sentences(&ours) == sentences(&puzzle.metadata.rules))
}

fn read_size(json: &Value) -> Result<u8, String> {
    let rows = items(&json["grid"]);
    let size = u8::try_from(rows.len()).ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    let size = size.ok_or_else(|| format!("\"grid\" has {} rows; use {MIN_SIZE} to {MAX_SIZE}", rows.len()))?;
    if let Some(row) = rows.iter().position(|row| items(row).len() != rows.len()) {
        return Err(format!("row {} of \"grid\" has {} cells, but needs {size}", row + 1, items(&rows[row]).len()));
    }
    match number::<u8>(&json["size"]).map_err(|why| format!("\"size\": {why}"))? {
        Some(stated) if stated != size => Err(format!("\"size\" is {stated}, but \"grid\" has {size} rows")),
        _ => Ok(size),
    }
}

fn read_grid(grid: &Value, reading: &mut Reading) -> Result<(), Error> {
    let size = reading.document.size;
    let mut regions = Vec::new();
    for (cell, json) in Cell::all(size).zip(items(grid).iter().flat_map(items)) {
        let fault = |why: String| Error::new(format!("f-puzzles: in {cell}, {why}"));
        regions.push(match json.get("region") {
            Some(region) => number(region).map_err(fault)?,
            None => reading.document.region_of(cell),
        });
        read_cell(cell, json, reading).map_err(fault)?;
    }
    // An oversized region is the painted border of a smaller puzzle.
    for label in regions.clone().into_iter().flatten() {
        let count = regions.iter().filter(|&&other| other == Some(label)).count();
        if count > size.into() {
            return Err(Error::new(format!(
                "f-puzzles: region {} has {count} cells in a grid of size {size}; a puzzle drawn on a larger canvas \
                 cannot be read",
                u32::from(label) + 1
            )));
        }
    }
    reading.document.regions = Regions::Irregular(regions);
    Ok(())
}

fn read_cell(cell: Cell, json: &Value, reading: &mut Reading) -> Result<(), String> {
    if !json.is_object() && !json.is_null() {
        return Err("the cell is not an object such as {\"value\":5,\"given\":true}".to_owned());
    }
    let (centre, corner) = (reading.notes(&json["centerPencilMarks"]), reading.notes(&json["cornerPencilMarks"]));
    let Document { size, givens, progress, .. } = &mut reading.document;
    let grid = if is_absent(&json["given"]) { &mut progress.values } else { givens };
    grid[cell.index(*size)] = number(&json["value"])?.unwrap_or(0);
    progress.centre.insert(cell, centre);
    progress.corner.insert(cell, corner);
    cosmetics::read_cell_colours(cell, json, reading);
    for (key, _) in members(json) {
        if !CELL_KEYS.contains(&key) {
            reading.warn(not_modelled(key));
        }
    }
    Ok(())
}

/// Setters store the answer by leaving the grid filled in.
fn take_full_progress(document: &mut Document) -> Option<Vec<u8>> {
    let filled: Vec<u8> =
        document.givens.iter().zip(&document.progress.values).map(|(given, entry)| given | entry).collect();
    (!filled.contains(&0) && filled != document.givens).then(|| {
        document.progress.values.clear();
        filled
    })
}

fn read_key(key: &str, value: &Value, reading: &mut Reading) {
    match key {
        "title" | "author" | "successMessage" => reading.describe(key, text(value)),
        "ruleset" => reading.describe("rules", text(value)),
        "fogofwar" | "foglight" => match fields::cells(value, reading.document.size) {
            Ok(cells) => reading.add_fog(&cells, (key == "fogofwar").into()),
            Err(why) => reading.warn(format!("\"{key}\" was left out: {why}")),
        },
        _ if PASSED_OVER.contains(&key) || cosmetics::KEYS.contains(&key) => {}
        _ => read_rules::read(key, value, reading),
    }
}
