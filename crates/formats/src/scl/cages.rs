//! SudokuPad's cages, which hold Killer cages, hidden groups, lights, metadata and plain outlines.

use levelwright_grid::Cell;
use levelwright_grid::rules::*;
use serde_json::Value;

use super::{cells, entries};
use crate::json::{is_absent, number, quoted, text};
use crate::reading::{Reading, left_out};
use crate::sketch::{self, BLACK, colour};

/// Reads the cages that have cells, and gives back the metadata in the others.
pub(super) fn read(list: &Value, reading: &mut Reading) -> Vec<(String, String)> {
    let mut metadata = Vec::new();
    for cage in entries(list) {
        let label = text(&cage["value"]);
        match cells(&cage["cells"], reading.document.size) {
            Ok(cells) if cells.is_empty() => {
                metadata.extend(sketch::labelled(&label).map(|(name, words)| (name, words.to_owned())));
            }
            Ok(cells) => read_cage(cage, cells, label.trim(), reading),
            Err(why) => reading.warn(left_out("cages", &why)),
        }
    }
    metadata
}

fn read_cage(cage: &Value, cells: Vec<Cell>, label: &str, reading: &mut Reading) {
    if let Some(radius) = ["foglight", "fow"].iter().position(|fog| label.eq_ignore_ascii_case(fog)) {
        return reading.add_fog(&cells, radius as i8);
    }
    let first_of = |keys: [&str; 2]| keys.iter().find_map(|&key| cage.get(key)).map_or(Ok(Some(BLACK)), colour);
    let (line, ink) = (first_of(["outlineC", "borderColor"]), first_of(["fontC", "textColor"]));
    let has_no_outline =
        cage.get("style").is_some_and(is_absent) || cage["type"] == "disjoint" || cage["type"] == "rowcol";
    let is_hidden = cage["hidden"] == true
        || cage["style"] == "hidden"
        || line == Ok(None) && ink == Ok(None)
        || has_no_outline && label.is_empty();
    let sum = label.parse().ok().or_else(|| number(&cage["sum"]).ok()?).filter(|&sum: &u16| sum != 0);
    let is_unique = cage["unique"] == true;
    if cage["style"] == "extraregion" || is_hidden && is_unique && sum.is_none() {
        return read_group(cage, cells, reading);
    }
    let centres: Vec<_> = cells.iter().copied().map(sketch::centre).collect();
    let drawn = line.and_then(|line| Ok(sketch::cage(&centres, line.unwrap_or(BLACK), label, ink?.unwrap_or(BLACK))));
    let why = if is_unique || sum.is_some() && cage["unique"] != false && !is_hidden {
        if sum.is_none() && !label.is_empty() {
            reading.warn(format!("a cage was read with no total: {} is not a number", quoted(label)));
        }
        let looks = if is_hidden { Vec::new() } else { drawn.clone().unwrap_or_default() };
        let Err(why) = reading.try_add_cage(Killer { cells, sum }, looks) else { return };
        why
    } else if sum.is_some() {
        "its digits may repeat".to_owned()
    } else if label.is_empty() {
        "it has no total and is not marked unique".to_owned()
    } else {
        format!("its label {} is not a total", quoted(label))
    };
    if is_hidden {
        return reading.warn(left_out("hidden cage", &why));
    }
    reading.warn(format!("a cage is only drawn: {why}"));
    reading.draw("cages", drawn);
}

/// A group with no repeat that is not drawn as a cage.
fn read_group(cage: &Value, mut cells: Vec<Cell>, reading: &mut Reading) {
    cells.sort();
    let size = reading.document.size;
    let all = |holds: &dyn Fn(&Cell) -> bool| cells.iter().all(holds);
    let fills = |holds: &dyn Fn(&Cell) -> bool| cells.len() == usize::from(size) && all(holds);
    let region = |cell: &Cell| reading.document.region_of(*cell);
    if all(&|cell| cell.row == cells[0].row)
        || all(&|cell| cell.col == cells[0].col)
        || all(&|cell| region(cell).is_some() && region(cell) == region(&cells[0]))
    {
        // The grid says as much already.
    } else if cage["type"] == "disjoint" {
        reading.add_once("disjoint", DisjointGroups {});
    } else if fills(&|cell| cell.row == cell.col) {
        reading.add_once("cages", Diagonal { slope: Slope::Falling });
    } else if fills(&|cell| cell.row + cell.col + 1 == size) {
        reading.add_once("cages", Diagonal { slope: Slope::Rising });
    } else {
        reading.add("cages", ExtraRegion { cells });
    }
}
