//! A grid puzzle in plain text.

use levelwright_grid::rules::{Clue, Rule, Side};
use levelwright_grid::{Cell, Puzzle, Regions, box_shape, digit_char};
use serde_json::Value;

/// The grid with its skyscraper clues around it, then any irregular regions, the other rules, and those broken.
pub(super) fn draw(puzzle: &Puzzle, digits: &[u8]) -> String {
    let size = puzzle.size;
    let (height, width) = if puzzle.regions == Regions::Boxes { box_shape(size) } else { (size, size) };
    let row_of = |bar: char, mark: &dyn Fn(u8) -> char| {
        let cell = |col: u8| {
            format!(" {}{}", mark(col), if (col + 1).is_multiple_of(width) { format!(" {bar}") } else { String::new() })
        };
        format!("{bar}{}", (0..size).map(cell).collect::<String>())
    };
    let rule = row_of('+', &|_| '-').replace(' ', "-");
    let framed = puzzle.rules.iter().any(|clue| tower(clue).is_some());
    let clue = |side: Side, line: u8| {
        let found = puzzle.rules.iter().filter_map(tower).find(|it| (it.0, it.1) == (side, line + 1));
        found.map_or(' ', |it| digit_char(it.2))
    };
    let flanked =
        |left: char, text: &str, right: char| if framed { format!("{left} {text} {right}") } else { text.to_owned() };
    let edge = |side: Side| framed.then(|| flanked(' ', &row_of(' ', &|col| clue(side, col)), ' '));

    let mut lines: Vec<String> = edge(Side::Top).into_iter().chain([flanked(' ', &rule, ' ')]).collect();
    for row in 0..size {
        let mut line = flanked(
            clue(Side::Left, row),
            &row_of('|', &|col| digit_char(digits[Cell::new(row, col).index(size)])),
            clue(Side::Right, row),
        );
        if matches!(puzzle.regions, Regions::Irregular(_)) {
            let letter = |col| puzzle.region_of(Cell::new(row, col)).map_or('.', |it| char::from(b'a' + it % 26));
            line += &format!("  {}", row_of(' ', &letter));
        }
        lines.push(line);
        if (row + 1).is_multiple_of(height) {
            lines.push(flanked(' ', &rule, ' '));
        }
    }
    lines.extend(edge(Side::Bottom));
    lines.extend(puzzle.rules.iter().filter(|clue| tower(clue).is_none()).map(spell));
    lines.extend(puzzle.check(digits).iter().map(|violation| format!("broken: {}", violation.message)));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn tower(clue: &Clue) -> Option<(Side, u8, u8)> {
    match &clue.rule {
        Rule::Skyscraper(it) if !clue.negated => Some((it.side, it.line, it.count)),
        _ => None,
    }
}

/// `cage: r1c1 r1c2, sum 9`.
fn spell(clue: &Clue) -> String {
    fn plain(value: &Value) -> String {
        match value {
            Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
    let fields = serde_json::to_value(&clue.rule).unwrap_or_default();
    let field = |(key, value): (&String, &Value)| match key.as_str() {
        "type" => None,
        "cell" | "cells" => Some(plain(value)),
        _ => Some(format!("{key} {}", plain(value))),
    };
    let fields: Vec<String> = fields.as_object().into_iter().flatten().filter_map(field).collect();
    let name = format!("{}{}", if clue.negated { "false " } else { "" }, clue.rule.kind().name);
    if fields.is_empty() { name } else { format!("{name}: {}", fields.join(", ")) }
}
