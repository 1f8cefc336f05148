//! A puzzle as a SudokuPad document: native where it can be, drawn elsewhere, with our own record for the way back.

use levelwright_grid::notation::{figures, rules_in_words, undrawn_rules};
use levelwright_grid::rules::Rule;
use levelwright_grid::{Cell, Drawing, Layer, Puzzle, Shape, digit_char};
use serde_json::{Value, json};

use super::metadata::RESERVED;
use super::{PIXELS, drawings, record};
use crate::error::clue_name;
use crate::json::append;
use crate::{Error, Format};

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row, cell.col])).collect()
}

pub(crate) fn write(puzzle: &Puzzle, format: Format) -> Result<Value, Error> {
    let size = puzzle.size;
    let row = |row| (0..size).map(|col| cell(puzzle, Cell::new(row, col))).collect::<Value>();
    let regions: Value = puzzle.region_cells().iter().map(|region| pairs(region)).collect();
    let mut json = json!({ "id": "", "cellSize": PIXELS as u8, "metadata": metadata(puzzle),
        "cells": (0..size).map(row).collect::<Value>(), "regions": regions });
    let mut losses: Vec<String> = puzzle.rules.iter().filter(|clue| clue.negated).map(clue_name).collect();

    let mut clues = Vec::new();
    for (clue, figure) in puzzle.rules.iter().zip(figures(puzzle)) {
        if let Some((key, entry)) = native(&clue.rule, puzzle) {
            append(&mut json, key, entry);
        }
        if !matches!(clue.rule, Rule::Killer(_)) {
            clues.extend(figure.into_iter().map(lifted));
        }
    }
    let own = |layer| puzzle.drawings.iter().filter(move |drawing| drawing.layer == layer);
    for drawing in own(Layer::Under).chain(&clues).chain(own(Layer::Over)) {
        match drawings::write(drawing) {
            Some((key, entry)) => append(&mut json, key, entry),
            None => losses.push("a drawing of an unknown shape".to_owned()),
        }
    }
    match &puzzle.fog {
        Some(fog) if fog.radius == 0 => losses.push("fog of radius 0".to_owned()),
        Some(fog) => json["foglight"] = pairs(&fog.lights),
        None => {}
    }
    Error::refuse(format, losses)?;
    record::attach(&mut json, puzzle);
    Ok(json)
}

/// SudokuPad paints every line over every underlay, so the circle that a line starts from goes above.
fn lifted(mut drawing: Drawing) -> Drawing {
    if drawing.stroke.is_some() && !matches!(drawing.shape, Shape::Line { .. }) {
        drawing.layer = Layer::Over;
    }
    drawing
}

/// SudokuPad takes any value for a given, so an entry goes out as the cell's only centre mark.
fn cell(puzzle: &Puzzle, cell: Cell) -> Value {
    let (index, progress) = (cell.index(puzzle.size), &puzzle.progress);
    let mut json = json!({});
    if puzzle.givens[index] != 0 {
        json["value"] = json!(puzzle.givens[index]);
    }
    let entry = progress.values.get(index).filter(|&&entry| entry != 0).map(|&entry| vec![entry]);
    for (key, notes) in
        [("centremarks", entry.as_ref().or(progress.centre.get(&cell))), ("pencilMarks", progress.corner.get(&cell))]
    {
        if let Some(notes) = notes {
            json[key] = json!(notes);
        }
    }
    json
}

/// The rules in our words, a sentence to a line.
pub(crate) fn standard_rules_text(puzzle: &Puzzle) -> String {
    let mut sentences = rules_in_words(puzzle);
    if !puzzle.drawings.is_empty() {
        sentences.push("Any other drawing may be a clue whose rule was not recorded.".to_owned());
    }
    sentences.join("\n")
}

/// The rules that a player reads: the setter's own, with any that SudokuPad can neither state nor draw; or else ours.
pub(super) fn rules_text(puzzle: &Puzzle) -> String {
    let own = &puzzle.metadata.rules;
    if own.is_empty() {
        return standard_rules_text(puzzle);
    }
    let is_negative =
        |rule: &Rule| matches!(rule, Rule::NonConsecutive(_) | Rule::NegativeRatio(_) | Rule::NegativeXv(_));
    if puzzle.rules.iter().any(|clue| is_negative(&clue.rule) && native(&clue.rule, puzzle).is_none()) {
        return format!("{own}\n{}.", undrawn_rules(puzzle).join(". "));
    }
    own.clone()
}

fn metadata(puzzle: &Puzzle) -> Value {
    let (words, rules) = (&puzzle.metadata, rules_text(puzzle));
    let spell = |&digit: &u8| if digit == 0 { '?' } else { digit_char(digit) };
    let solution: String = puzzle.solution.iter().flatten().map(spell).collect();
    let other = words.other.iter().map(|(key, text)| (&key[..], text)).filter(|(key, _)| !RESERVED.contains(key));
    let known = [("title", &words.title), ("author", &words.author), ("rules", &rules), ("source", &words.source)];
    let entries = other.chain(known).chain([("solution", &solution)]);
    entries.filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key, json!(text))).collect()
}

/// The list and entry of a rule that SudokuPad itself checks.
fn native(rule: &Rule, puzzle: &Puzzle) -> Option<(&'static str, Value)> {
    let lacks = |mark: fn(&Rule) -> bool| !puzzle.rules.iter().any(|clue| mark(&clue.rule));
    let no_dots = || lacks(|rule| matches!(rule, Rule::WhiteDot(_) | Rule::BlackDot(_)));
    let global = match rule {
        Rule::Killer(cage) => {
            let mut entry = json!({ "cells": pairs(&cage.cells), "unique": true });
            if let Some(sum) = cage.sum {
                (entry["value"], entry["sum"]) = (json!(sum.to_string()), json!(sum));
            }
            return Some(("cages", entry));
        }
        Rule::ExtraRegion(_) | Rule::Diagonal(_) => {
            return Some(("cages", json!({ "cells": pairs(&rule.cells(puzzle)), "unique": true, "hidden": true })));
        }
        Rule::AntiKnight(_) => "antiknight",
        Rule::AntiKing(_) => "antiking",
        Rule::DisjointGroups(_) => "disjoint",
        // Where marks exempt some edges, SudokuPad could not tell which.
        Rule::NonConsecutive(_) if no_dots() => "nonconsecutive",
        Rule::NegativeRatio(_) if no_dots() => "antiratio",
        Rule::NegativeXv(_) if lacks(|rule| matches!(rule, Rule::Xv(_))) => "antixv",
        _ => return None,
    };
    Some(("global", json!(global)))
}
