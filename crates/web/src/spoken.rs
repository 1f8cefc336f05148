//! A grid's marks in words, for those who cannot see them.

use levelwright_grid::rules::{Clue, Rule};
use levelwright_grid::{Cell, Puzzle};
use serde_json::Value;

use crate::text;

/// For each cell, its region and the clues on it, such as `cage (cells r1c1 r1c2; sum 7)`.
pub(crate) fn marks(puzzle: &Puzzle) -> Result<Vec<Vec<String>>, String> {
    let region = |cell| puzzle.region_of(cell).map(|region| format!("region {}", region + 1));
    let mut marks: Vec<Vec<String>> = Cell::all(puzzle.size).map(|cell| Vec::from_iter(region(cell))).collect();
    for clue in &puzzle.rules {
        let mut cells = clue.rule.cells(puzzle);
        // A rule of the whole grid is told once, with the rules; an outside clue, by the cell next to it.
        match clue.rule {
            _ if cells.len() == marks.len() => continue,
            Rule::Skyscraper(_) | Rule::XSum(_) | Rule::Sandwich(_) => cells.truncate(1),
            _ => {}
        }
        let words = in_words(clue)?;
        cells.iter().for_each(|cell| marks[cell.index(puzzle.size)].push(words.clone()));
    }
    Ok(marks)
}

/// The rule's name and its fields, so that a new kind of rule is spoken with no change here.
fn in_words(clue: &Clue) -> Result<String, String> {
    let fields = serde_json::to_value(clue).map_err(text)?;
    let fields = fields.as_object().into_iter().flatten().filter(|(name, _)| *name != "type");
    let fields: Vec<String> = fields.map(|(name, value)| format!("{name} {}", plain(value))).collect();
    Ok(format!("{} ({})", clue.rule.kind().name, fields.join("; ")))
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
