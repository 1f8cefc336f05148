//! Draws a state that is JSON as a picture.
//!
//! Points, such as `[3, 4]` or `{"x": 3, "y": 4}`, are marked on one map by the key that holds them. Lists and text
//! become rows, and each lone value gets a row with a mark for its key.

use serde_json::Value;

use super::feature::fold;
use super::picture::{Rows, Symbol, hash_text, of_char, of_mark, of_name, of_number};

/// A point that is further out is taken for two numbers.
const MAP_SIDE: u64 = 64;
const UNMARKED: Symbol = b' ' as Symbol;

struct Point {
    column: usize,
    row: usize,
    /// A hash of the key that holds it, and of its other members.
    kind: u64,
}

pub(super) fn draw(text: &str, rows: &mut Rows) {
    let state: Value = serde_json::from_str(text).unwrap_or_default();
    let mut points = Vec::new();
    add(&state, 0, rows, &mut points);
    add_map(&points, rows);
}

/// `key` is a hash of the keys that lead to `value`.
fn add(value: &Value, key: u64, rows: &mut Rows, points: &mut Vec<Point>) {
    if let Some(point) = as_point(value, key) {
        return points.push(point);
    }
    match value {
        Value::Object(members) => {
            for (name, member) in members {
                add(member, fold(key, hash_text(name)), rows, points);
            }
        }
        Value::Array(items) if is_list_of_points(items) => {
            points.extend(items.iter().filter_map(|it| as_point(it, key)))
        }
        Value::Array(items) if items.iter().all(is_cell) => add_row(items, rows),
        Value::Array(items) => {
            let are_rows = items.iter().all(|item| item.as_array().is_some_and(|row| row.iter().all(is_scalar)));
            for (index, item) in items.iter().enumerate() {
                match item {
                    Value::Array(row) if are_rows => add_row(row, rows),
                    Value::String(row) => rows.add_text(row),
                    Value::Object(_) => add(item, key, rows, points),
                    _ => add(item, fold(key, index as u64), rows, points),
                }
            }
        }
        Value::String(text) if !is_cell(value) => rows.add_text(text),
        _ => {
            rows.push(of_mark(key));
            add_row(std::slice::from_ref(value), rows);
        }
    }
}

fn add_row(items: &[Value], rows: &mut Rows) {
    for item in items {
        rows.push(match item {
            Value::String(text) => match text.parse() {
                Ok(character) => of_char(character),
                Err(_) if text.is_empty() => UNMARKED,
                Err(_) => of_name(hash_text(text)),
            },
            Value::Number(number) => of_number(number.as_f64().unwrap_or(0.0) as i64),
            Value::Bool(true) => of_char('#'),
            _ => of_char('.'),
        });
    }
    rows.end_row();
}

fn is_scalar(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

/// Whether a value fills one cell. Text of more than a character is taken for a row, unless it is in a list of lists.
fn is_cell(value: &Value) -> bool {
    match value {
        Value::Array(_) | Value::Object(_) => false,
        Value::String(text) => text.chars().nth(1).is_none(),
        Value::Null | Value::Bool(_) | Value::Number(_) => true,
    }
}

fn is_list_of_points(items: &[Value]) -> bool {
    items.iter().all(|item| as_point(item, 0).is_some()) && !items.is_empty()
}

fn as_point(value: &Value, key: u64) -> Option<Point> {
    let coordinate = |value: &Value| {
        let number = value.as_f64().filter(|number| (0.0..MAP_SIDE as f64).contains(number))?;
        Some(number as usize)
    };
    match value {
        Value::Array(items) => match &items[..] {
            [column, row] => Some(Point { column: coordinate(column)?, row: coordinate(row)?, kind: key }),
            _ => None,
        },
        Value::Object(members) if members.values().all(is_scalar) => {
            let spellings = [["x", "y"], ["c", "r"], ["col", "row"], ["column", "row"]];
            let names = spellings.into_iter().find(|names| names.iter().all(|name| members.contains_key(*name)))?;
            // A whole state that is one point would lose its other numbers among the kinds.
            if key == 0 && members.len() > 2 {
                return None;
            }
            let others = members.iter().filter(|(name, _)| !names.contains(&name.as_str()));
            let kind = others.fold(key, |kind, (_, member)| fold(kind, hash_text(&member.to_string())));
            Some(Point { column: coordinate(&members[names[0]])?, row: coordinate(&members[names[1]])?, kind })
        }
        _ => None,
    }
}

/// Points that share a cell get one mark for all of their kinds together.
fn add_map(points: &[Point], rows: &mut Rows) {
    let Some(width) = points.iter().map(|point| point.column + 1).max() else { return };
    let height = points.iter().map(|point| point.row + 1).max().unwrap_or(0);
    let mut kinds = vec![0u64; width * height];
    for point in points {
        let cell = &mut kinds[point.row * width + point.column];
        *cell = cell.wrapping_add(fold(point.kind, 1) | 1);
    }
    for row in kinds.chunks(width) {
        for &kind in row {
            rows.push(if kind == 0 { UNMARKED } else { of_mark(kind) });
        }
        rows.end_row();
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::View;

    use super::super::picture::{OUTSIDE, Picture};
    use super::*;

    /// The picture, with a letter for each symbol in order of appearance.
    fn drawn(json: &str) -> String {
        let (mut rows, mut picture, mut seen) = (Rows::default(), Picture::default(), vec![UNMARKED]);
        rows.read(&View::Json(json.to_owned()));
        picture.draw(&rows, rows.size());
        let mut lines = Vec::new();
        for row in picture.cells.chunks(picture.stride()).skip(1).take(picture.height) {
            let mut line = String::new();
            for symbol in row.iter().filter(|&&symbol| symbol != OUTSIDE) {
                if !seen.contains(symbol) {
                    seen.push(*symbol);
                }
                line.push(b".abcdefgh"[seen.iter().position(|known| known == symbol).unwrap()].into());
            }
            lines.push(line);
        }
        lines.join("/")
    }

    #[test]
    fn lists_become_rows_and_points_a_map() {
        for (json, picture) in [
            (r#"["xy#","yx"]"#, "abc/ba"),
            (r#"[[7,7,12],[],[12]]"#, "aab//b"),
            (r#"{"tubes":[["red","red"],["blue","red","red"]]}"#, "aa/baa"),
            (r#"{"left":3,"row":[3,4.0,4]}"#, "ab/bcc"),
            (r#"{"me":[0,0],"boxes":[[2,0],[1,1]],"goals":[{"x":1,"y":1},{"x":0,"y":1}]}"#, "a.b/cd."),
            ("null", "ab"),
        ] {
            assert_eq!(drawn(json), picture, "{json}");
        }
    }
}
