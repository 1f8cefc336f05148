//! Rules as f-puzzles constraints. The userscript's keys get a tagged cosmetic too, since most viewers show only that.

use levelwright_grid::rules::{Rule, Side, Slope};
use levelwright_grid::{Cell, Puzzle};
use serde_json::{Value, json};

use super::fields::{DIRECTIONS, name, names, outside, position_name};
use crate::json::{append, items};

/// Adds a rule to the document, or returns false if f-puzzles has no key for it.
pub(super) fn write(rule: &Rule, puzzle: &Puzzle, json: &mut Value) -> bool {
    if let Some(key) = flag(rule) {
        json[key] = json!(true);
        return true;
    }
    let Some((key, entry)) = constraint(rule, puzzle) else { return false };
    let look = match rule {
        Rule::Whispers(line) => whispers_tag(line.gap, puzzle.size).unwrap_or(key),
        _ => key,
    };
    add_cosmetics(look, &entry, json);
    append(json, key, entry);
    true
}

/// The userscript's name for whispers with this gap. It drops a line with any other.
pub(super) fn whispers_tag(gap: u8, size: u8) -> Option<&'static str> {
    match size.div_ceil(2).checked_sub(gap) {
        Some(0) => Some("germanwhispers"),
        Some(1) => Some("dutchwhispers"),
        _ => None,
    }
}

fn flag(rule: &Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::Diagonal(it) if it.slope == Slope::Rising => "diagonal+",
        Rule::Diagonal(_) => "diagonal-",
        Rule::AntiKnight(_) => "antiknight",
        Rule::AntiKing(_) => "antiking",
        Rule::DisjointGroups(_) => "disjointgroups",
        Rule::NonConsecutive(_) => "nonconsecutive",
        _ => return None,
    })
}

fn constraint(rule: &Rule, puzzle: &Puzzle) -> Option<(&'static str, Value)> {
    let line = |cells: &[Cell]| json!({ "lines": [names(cells)] });
    let group = |cells: &[Cell], value: Option<String>| match value {
        Some(value) => json!({ "cells": names(cells), "value": value }),
        None => json!({ "cells": names(cells) }),
    };
    let unless = |value: u8, usual: u8| (value != usual).then(|| value.to_string());
    let mark = |cell: Cell| json!({ "cell": name(cell) });
    let beside = |side: Side, line: u8, value: u16| json!({ "cell": position_name(outside(side, line, puzzle.size)), "value": value.to_string() });
    Some(match rule {
        Rule::NegativeRatio(_) => ("negative", json!("ratio")),
        Rule::NegativeXv(_) => ("negative", json!("xv")),
        Rule::ExtraRegion(it) => ("extraregion", group(&it.cells, None)),
        Rule::Killer(it) => ("killercage", group(&it.cells, it.sum.map(|sum| sum.to_string()))),
        Rule::Clones(it) => ("clone", json!({ "cells": names(&it.cells), "cloneCells": names(&it.copy) })),
        Rule::Quadruple(it) => ("quadruple", json!({ "cells": names(&it.cells), "values": it.digits })),
        Rule::Minimum(it) => ("minimum", mark(it.cell)),
        Rule::Maximum(it) => ("maximum", mark(it.cell)),
        Rule::Odd(it) => ("odd", mark(it.cell)),
        Rule::Even(it) => ("even", mark(it.cell)),
        Rule::Thermometer(it) => ("thermometer", line(&it.cells)),
        Rule::Inequality(it) => ("thermometer", line(&it.cells)),
        Rule::Arrow(it) => {
            let mut bulb = it.bulb.clone();
            bulb.sort();
            let distance = |cell: &&Cell| cell.row.abs_diff(it.cells[0].row) + cell.col.abs_diff(it.cells[0].col);
            let shaft = [&[*bulb.iter().min_by_key(distance)?], &it.cells[..]].concat();
            ("arrow", json!({ "cells": names(&bulb), "lines": [names(&shaft)] }))
        }
        Rule::Renban(it) => ("renban", line(&it.cells)),
        Rule::Palindrome(it) => ("palindrome", line(&it.cells)),
        Rule::Between(it) => ("betweenline", line(&it.cells)),
        Rule::Whispers(it) => ("whispers", json!({ "lines": [names(&it.cells)], "value": it.gap.to_string() })),
        Rule::RegionSum(it) => ("regionsumline", line(&it.cells)),
        Rule::Modular(it) => ("modularline", line(&it.cells)),
        Rule::Entropic(it) => ("entropicline", line(&it.cells)),
        Rule::Zipper(it) => ("zipperline", line(&it.cells)),
        Rule::DoubleArrow(it) => ("doublearrow", line(&it.cells)),
        Rule::WhiteDot(it) => ("difference", group(&it.cells, unless(it.difference, 1))),
        Rule::BlackDot(it) => ("ratio", group(&it.cells, unless(it.ratio, 2))),
        Rule::Xv(it) => ("xv", group(&it.cells, Some(if it.sum == 5 { "V" } else { "X" }.to_owned()))),
        Rule::XSum(it) => ("xsum", beside(it.side, it.line, it.sum)),
        Rule::Skyscraper(it) => ("skyscraper", beside(it.side, it.line, it.count.into())),
        Rule::Sandwich(it) => ("sandwichsum", beside(it.side, it.line, it.sum)),
        Rule::LittleKiller(it) => {
            let (direction, _) = DIRECTIONS.iter().find(|(_, direction)| *direction == it.direction)?;
            let (down, right) = it.direction.step();
            let before = |index: u8, step: i8| i16::from(index) + 1 - i16::from(step);
            let cell = position_name((before(it.start.row, down), before(it.start.col, right)));
            let cells = names(&rule.cells(puzzle));
            (
                "littlekillersum",
                json!({ "cell": cell, "cells": cells, "direction": direction, "value": it.sum.to_string() }),
            )
        }
        Rule::RowIndexer(it) => ("rowindexer", group(&[it.cell], None)),
        Rule::ColumnIndexer(it) => ("columnindexer", group(&[it.cell], None)),
        Rule::BoxIndexer(it) => ("boxindexer", group(&[it.cell], None)),
        _ => return None,
    })
}

fn add_cosmetics(key: &str, entry: &Value, json: &mut Value) {
    let (tag, colour, width) = match key {
        "renban" => ("Renban", "#F067F0", 0.25),
        "germanwhispers" => ("German Whispers", "#67F067", 0.1875),
        "dutchwhispers" => ("Dutch Whispers", "#FF9A00", 0.1875),
        "regionsumline" => ("Region Sum Line", "#2ECBFF", 0.15625),
        "entropicline" => ("Entropic Line", "#FFCCAA", 0.15625),
        "modularline" => ("Modular Line", "#33BBBB", 0.15625),
        "zipperline" => ("Zipper Line", "#CDB1EC", 0.15625),
        "doublearrow" => ("Double Arrow", "#C54B8B", 0.15),
        "rowindexer" => ("Row Indexer", "#7CC77C", 0.0),
        "columnindexer" => ("Column Indexer", "#C77C7C", 0.0),
        "boxindexer" => ("Box Indexer", "#7C7CC7", 0.0),
        "xsum" => ("X Sum", "#000000", 0.0),
        "skyscraper" => ("Skyscraper", "#000000", 0.0),
        _ => return,
    };
    let mut add = |key: &str, mut cosmetic: Value| {
        cosmetic["fromConstraint"] = json!(tag);
        append(json, key, cosmetic);
    };
    match (entry.get("lines"), entry.get("cell")) {
        (Some(lines), _) => add("line", json!({ "lines": lines, "outlineC": colour, "width": width })),
        (_, Some(cell)) => {
            add("text", json!({ "cells": [cell], "value": entry["value"], "fontC": colour, "size": 0.7 }))
        }
        _ => add("cage", json!({ "cells": entry["cells"], "outlineC": colour, "fontC": "#000000" })),
    }
    if let ("doublearrow", [first, .., last]) = (key, items(&entry["lines"][0])) {
        for end in [first, last] {
            let circle = json!({ "cells": [end], "baseC": "#FFFFFF", "outlineC": colour, "fontC": "#000000",
                "width": 0.85, "height": 0.85 });
            add("circle", circle);
        }
    }
}
