//! A puzzle as an f-puzzles document.

use levelwright_grid::rules::{Rule, Thermometer};
use levelwright_grid::{Cell, Document, Puzzle, Regions};
use serde_json::{Value, json};

use super::fields::names;
use super::{cosmetics, write_drawings, write_rules};
use crate::error::clue_name;
use crate::json::append;
use crate::scl::metadata::RESERVED;
use crate::scl::standard_rules_text;
use crate::{Error, Format};

pub(crate) fn write(puzzle: &Puzzle) -> Result<Value, Error> {
    let mut json = json!({ "size": puzzle.size, "grid": grid(puzzle) });
    let mut losses = Vec::new();
    let metadata = &puzzle.metadata;
    let rules = if metadata.rules.is_empty() { rules_text(puzzle)? } else { metadata.rules.clone() };
    for (key, text) in [("title", &metadata.title), ("author", &metadata.author), ("ruleset", &rules)] {
        if !text.is_empty() {
            json[key] = json!(text);
        }
    }
    let source = Some(("source", &metadata.source)).filter(|(_, source)| !source.is_empty());
    let other = metadata.other.iter().map(|(key, text)| (key.as_str(), text));
    for (key, text) in other.filter(|(key, _)| !RESERVED.contains(key)).chain(source) {
        *(if key == "successMessage" { &mut json[key] } else { &mut json["metadata"][key] }) = json!(text);
    }
    for clue in &puzzle.rules {
        if let Rule::Whispers(line) = &clue.rule
            && write_rules::whispers_tag(line.gap, puzzle.size).is_none()
        {
            losses.push(format!("whispers with a gap of {} (that site has only German and Dutch ones)", line.gap));
        }
        if clue.negated || !write_rules::write(&clue.rule, puzzle, &mut json) {
            losses.push(clue_name(clue));
        }
    }
    losses.extend(write_drawings::write(&puzzle.drawings, puzzle.size, &mut json));
    match &puzzle.fog {
        Some(fog) if fog.radius == 0 => losses.push("fog of radius 0".to_owned()),
        Some(fog) if fog.lights.is_empty() => append(&mut json, "negative", json!("foglight")),
        Some(fog) => json["foglight"] = json!(names(&fog.lights)),
        None => {}
    }
    if let Some(solution) = &puzzle.solution {
        json["solution"] = solution.iter().map(|&digit| if digit == 0 { json!("?") } else { json!(digit) }).collect();
    }
    Error::refuse(Format::Fpuzzles, losses).map(|()| json)
}

/// The rules in our words, for the clues as f-puzzles shows them: an inequality is a thermometer there, and Dutch
/// whispers are orange.
pub(super) fn rules_text(puzzle: &Puzzle) -> Result<String, Error> {
    let mut document = puzzle.clone().into_document();
    let dutch_gap = puzzle.size.div_ceil(2) - 1;
    document.rules.retain(|clue| !matches!(&clue.rule, Rule::Whispers(line) if line.gap == dutch_gap));
    let has_dutch = document.rules.len() < puzzle.rules.len();
    for clue in &mut document.rules {
        if let Rule::Inequality(it) = &clue.rule {
            clue.rule = Thermometer { cells: it.cells.into() }.into();
        }
    }
    let text = standard_rules_text(&Puzzle::new(document)?);
    Ok(if has_dutch { format!("{text}\nNeighbours on an orange line differ by at least {dutch_gap}.") } else { text })
}

fn grid(puzzle: &Puzzle) -> Vec<Vec<Value>> {
    let boxes = Document::new(puzzle.size, Regions::Boxes);
    let progress = &puzzle.progress;
    let write_cell = |cell: Cell| {
        let index = cell.index(puzzle.size);
        let mut json = match (puzzle.givens[index], progress.values.get(index)) {
            (0, None | Some(0)) => json!({}),
            (0, Some(entry)) => json!({ "value": entry }),
            (given, _) => json!({ "value": given, "given": true }),
        };
        if puzzle.region_of(cell) != boxes.region_of(cell) {
            json["region"] = json!(puzzle.region_of(cell));
        }
        for (key, notes) in [("centerPencilMarks", &progress.centre), ("cornerPencilMarks", &progress.corner)] {
            if let Some(digits) = notes.get(&cell) {
                json[key] = json!(digits);
            }
        }
        if let Some(colours) = progress.colours.get(&cell) {
            let colours: Vec<&str> = colours.iter().map(|&it| cosmetics::HIGHLIGHTS[usize::from(it) - 1]).collect();
            json["highlight"] = json!(colours[0]);
            // f-puzzles shows one colour, and passes over a key that it does not know.
            if colours.len() > 1 {
                json["highlights"] = json!(colours);
            }
        }
        json
    };
    (0..puzzle.size).map(|row| (0..puzzle.size).map(|col| write_cell(Cell::new(row, col))).collect()).collect()
}
