//! A grid's clues in words. They are read from a clue's JSON keys, so a new kind of rule is spoken as a line unless it
//! has the keys of another shape.

use levelwright_grid::rules::{Clue, Rule};
use levelwright_grid::{Cell, Puzzle};
use serde_json::Value;

/// One clue, such as `cage of 7 on r1c1 r1c2`.
pub fn clue(clue: &Clue) -> String {
    Words::of(clue).whole()
}

/// For each cell, its region and its part in each clue, such as `cage of 7 with r1c2`.
pub fn marks(puzzle: &Puzzle) -> Vec<Vec<String>> {
    let region = |cell| puzzle.region_of(cell).map(|region| format!("region {}", region + 1));
    let mut marks: Vec<Vec<String>> = Cell::all(puzzle.size).map(|cell| Vec::from_iter(region(cell))).collect();
    for clue in &puzzle.rules {
        let (words, cells) = (Words::of(clue), clue.rule.cells(puzzle));
        for (at, cell) in cells.iter().enumerate() {
            marks[cell.index(puzzle.size)].extend(words.part(&cells, at));
        }
    }
    marks
}

enum Shape {
    Grid,
    Diagonal,
    Cell,
    Area,
    Clone,
    Line,
    Arrow,
    Edge,
    Inequality,
    Outside,
    Slant,
}

struct Words {
    keys: Value,
    shape: Shape,
    /// The clue's name and number.
    title: String,
}

impl Words {
    fn of(clue: &Clue) -> Self {
        let keys = serde_json::to_value(clue).unwrap_or_default();
        let has = |key: &str| !keys[key].is_null();
        let shape = match clue.rule {
            Rule::Killer(_) | Rule::ExtraRegion(_) | Rule::Quadruple(_) => Shape::Area,
            Rule::WhiteDot(_) | Rule::BlackDot(_) | Rule::Xv(_) => Shape::Edge,
            Rule::Inequality(_) => Shape::Inequality,
            _ if has("slope") => Shape::Diagonal,
            _ if has("cell") => Shape::Cell,
            _ if has("side") => Shape::Outside,
            _ if has("start") => Shape::Slant,
            _ if has("bulb") => Shape::Arrow,
            _ if has("copy") => Shape::Clone,
            _ if has("cells") => Shape::Line,
            _ => Shape::Grid,
        };
        let name = clue.rule.kind().name;
        let number = ["sum", "count", "digits", "gap", "difference", "ratio"].into_iter().find(|key| has(key));
        let title = match (number.unwrap_or(""), &*plain(&keys[number.unwrap_or("")])) {
            (_, sum) if matches!(clue.rule, Rule::Xv(_)) => (if sum == "5" { "V" } else { "X" }).to_owned(),
            ("", _) | ("difference", "1") | ("ratio", "2") => name.to_owned(),
            ("sum" | "count" | "digits", number) => format!("{name} of {number}"),
            (key, number) => format!("{name} of {key} {number}"),
        };
        Self { keys, shape, title: if clue.negated { format!("false {title}") } else { title } }
    }

    fn whole(&self) -> String {
        let (title, key) = (&self.title, |key: &str| plain(&self.keys[key]));
        let end = |at: usize| plain(&self.keys["cells"][at]);
        match self.shape {
            Shape::Grid => title.clone(),
            Shape::Diagonal => format!("{} {title}", key("slope")),
            Shape::Cell => format!("{title} at {}", key("cell")),
            Shape::Area => format!("{title} on {}", key("cells")),
            Shape::Clone => format!("{title} of {} at {}", key("cells"), key("copy")),
            Shape::Line => format!("{title} along {}", key("cells")),
            Shape::Arrow => format!("{title} from {} along {}", key("bulb"), key("cells")),
            Shape::Edge => format!("{title} between {} and {}", end(0), end(1)),
            Shape::Inequality => format!("{title}: {} less than {}", end(0), end(1)),
            Shape::Slant => format!("{title} going {} from {}", key("direction"), key("start")),
            Shape::Outside => {
                let place = match &*key("side") {
                    "top" => "above column",
                    "bottom" => "below column",
                    "left" => "left of row",
                    _ => "right of row",
                };
                format!("{title} {place} {}", key("line"))
            }
        }
    }

    /// What `cells[at]` says of the clue. A rule of the whole grid is told once, with the rules; an outside clue, by
    /// the cell next to it.
    fn part(&self, cells: &[Cell], at: usize) -> Option<String> {
        let (title, cell) = (&self.title, cells[at]);
        let others = || Vec::from_iter(cells.iter().filter(|it| **it != cell).map(Cell::to_string)).join(" ");
        Some(match self.shape {
            Shape::Cell if self.keys["cell"] == *cell.to_string() => title.clone(),
            Shape::Outside if at == 0 => self.whole(),
            Shape::Grid | Shape::Cell | Shape::Outside => return None,
            Shape::Area if cells.len() == 1 => title.clone(),
            Shape::Area => format!("{title} with {}", others()),
            Shape::Edge => format!("{title} to {}", others()),
            Shape::Line => {
                let from = at.checked_sub(1).map(|before| format!(" from {}", cells[before])).unwrap_or_default();
                let to = cells.get(at + 1).map(|next| format!(" to {next}")).unwrap_or_default();
                format!("{title} (cell {} of {}){from}{to}", at + 1, cells.len())
            }
            _ => self.whole(),
        })
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_shape_of_clue_is_told_whole_and_by_its_cells() {
        let cases = [
            (
                json!({"type": "killer", "cells": ["r1c1", "r1c2"], "sum": 7, "false": true}),
                "false cage of 7 on r1c1 r1c2",
                "false cage of 7 with r1c1",
            ),
            (
                json!({"type": "thermometer", "cells": ["r1c1", "r1c2", "r2c2"]}),
                "thermometer along r1c1 r1c2 r2c2",
                "thermometer (cell 2 of 3) from r1c1 to r2c2",
            ),
            (json!({"type": "xv", "cells": ["r1c1", "r1c2"], "sum": 5}), "V between r1c1 and r1c2", "V to r1c1"),
            (
                json!({"type": "white-dot", "cells": ["r1c1", "r1c2"]}),
                "white dot between r1c1 and r1c2",
                "white dot to r1c1",
            ),
            (
                json!({"type": "black-dot", "cells": ["r1c1", "r1c2"], "ratio": 3}),
                "black dot of ratio 3 between r1c1 and r1c2",
                "black dot of ratio 3 to r1c1",
            ),
            (json!({"type": "odd", "cell": "r1c2"}), "odd mark at r1c2", "odd mark"),
            (json!({"type": "minimum", "cell": "r1c1"}), "minimum at r1c1", ""),
            (
                json!({"type": "sandwich", "side": "top", "line": 2, "sum": 5}),
                "sandwich of 5 above column 2",
                "sandwich of 5 above column 2",
            ),
            (json!({"type": "x-sum", "side": "left", "line": 1, "sum": 5}), "X-sum of 5 left of row 1", ""),
            (json!({"type": "anti-king"}), "anti-king rule", ""),
        ];
        for (rule, whole, at_r1c2) in cases {
            let puzzle = crate::parse(&json!({"size": 4, "regions": "none", "rules": [rule]}).to_string()).unwrap();
            assert_eq!(super::clue(&puzzle.rules[0]), whole);
            assert_eq!(super::marks(&puzzle)[1].join(", "), at_r1c2);
        }
    }
}
