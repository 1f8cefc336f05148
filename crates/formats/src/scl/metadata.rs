//! Metadata, some of which SudokuPad acts on. It does so in an f-puzzles document too.

use levelwright_grid::Shape;
use levelwright_grid::rules::*;
use serde_json::Value;

use super::cells;
use crate::json::{items, quoted, text};
use crate::reading::{Reading, not_modelled};

/// Names that have a meaning, so that an export never gives one to a setter's own entry.
pub(crate) const RESERVED: [&str; 9] =
    ["title", "author", "rules", "solution", "antiknight", "antiking", "norowcol", "foglight", "bgimage"];

pub(crate) fn read_entry(name: &str, value: &Value, reading: &mut Reading) -> Result<(), String> {
    let is_on = !matches!(&text(value).trim().to_lowercase()[..], "" | "false" | "0");
    match name {
        "norowcol" if is_on => {
            return Err("\"norowcol\" lets digits repeat in rows and columns, which cannot be modelled".to_owned());
        }
        "antiknight" | "antiking" if is_on => read_global(name, reading),
        "norowcol" | "antiknight" | "antiking" => {}
        "nonconsecutive" | "disjoint" | "antiratio" | "antixv" if is_on => {
            reading.warn(format!("the metadata {} is not enforced; as a rule it belongs in \"global\"", quoted(name)));
            reading.describe(name, text(value));
        }
        "solution" => reading.set_solution(value),
        "foglight" => read_lights(value, reading),
        "bgimage" => reading.warn("the background image \"bgimage\" was left out, and is never fetched".to_owned()),
        "rules" if value.is_array() => items(value).iter().for_each(|line| reading.describe(name, text(line))),
        _ if value.is_array() || value.is_object() => {
            reading.warn(format!("the metadata {} is not plain text, and was left out", quoted(name)));
        }
        _ => reading.describe(name, text(value)),
    }
    Ok(())
}

pub(super) fn read_lights(lights: &Value, reading: &mut Reading) {
    match cells(lights, reading.document.size) {
        Ok(cells) => reading.add_fog(&cells, 0),
        Err(why) => reading.warn(format!("\"foglight\" was left out: {why}")),
    }
}

pub(super) fn read_global(name: &str, reading: &mut Reading) {
    let on_edge = |[x, y]: [f32; 2]| [x, y].iter().any(|it| (it - it.round()).abs() < 0.15);
    let has_edge_marks = || {
        reading.document.drawings.iter().any(|drawing| match drawing.shape {
            Shape::Circle { centre, .. } | Shape::Text { centre, .. } | Shape::Rectangle { centre, .. } => {
                on_edge(centre)
            }
            _ => false,
        })
    };
    match name {
        "antiknight" => reading.add_once(name, AntiKnight {}),
        "antiking" => reading.add_once(name, AntiKing {}),
        "disjoint" => reading.add_once(name, DisjointGroups {}),
        // Enforced on every edge, the rule would forbid what those marks demand.
        "nonconsecutive" | "antiratio" | "antixv" if has_edge_marks() => {
            reading.warn(format!("\"{name}\" is not enforced: the marks that exempt edges from it are only drawn"));
        }
        "nonconsecutive" => reading.add_once(name, NonConsecutive {}),
        "antiratio" => reading.add_once(name, NegativeRatio {}),
        "antixv" => reading.add_once(name, NegativeXv {}),
        _ => reading.warn(not_modelled(name)),
    }
}
