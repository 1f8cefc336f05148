//! Our own record inside a SudokuPad export. It restores the rules that SudokuPad can only draw.

use levelwright_grid::Puzzle;
use serde_json::{Value, json};

use super::write::rules_text;
use crate::json::{members, text};
use crate::share;

pub(super) const KEY: &str = "levelwright";
/// The keys that make up the board, and the metadata that acts on it.
const BOARD: [&str; 9] =
    ["cells", "regions", "cages", "lines", "arrows", "underlays", "overlays", "global", "foglight"];
const FLAGS: [&str; 4] = ["solution", "antiknight", "antiking", "norowcol"];

pub(super) fn attach(json: &mut Value, puzzle: &Puzzle) {
    let seal = seal(json);
    json["id"] = json!(format!("levelwright-{seal}"));
    json[KEY] = json!({ "puzzle": share::pack(puzzle), "seal": seal });
}

/// The recorded puzzle, with any new words, unless the board has been edited since.
pub(super) fn restore(json: &Value) -> Result<Puzzle, String> {
    // The record's version comes first, since a later one may be sealed in another way.
    let puzzle = share::unpack(&text(&json[KEY]["puzzle"])).map_err(|error| error.message)?;
    if json[KEY]["seal"] != seal(json) {
        return Err("the puzzle was edited after it was exported".to_owned());
    }
    // Shortening changes quotation marks, which is no edit.
    let unquoted = |words: String| words.replace(['\'', '"', '’'], "");
    let is_reworded = unquoted(text(&json["metadata"]["rules"])) != unquoted(rules_text(&puzzle));
    let mut document = puzzle.into_document();
    let words = &mut document.metadata;
    let rules = is_reworded.then_some(("rules", &mut words.rules));
    for (key, stored) in [("title", &mut words.title), ("author", &mut words.author)].into_iter().chain(rules) {
        json["metadata"].get(key).into_iter().for_each(|shown| *stored = text(shown));
    }
    Puzzle::new(document).map_err(|error| error.to_string())
}

/// A checksum of the board. Stored links depend on it, so it must never change.
fn seal(json: &Value) -> String {
    let flags = members(&json["metadata"]).filter(|(key, _)| FLAGS.contains(key));
    let shown = members(json).filter(|(key, _)| BOARD.contains(key)).chain(flags);
    format!("s{:016x}", shown.fold(0, |sum: u64, (key, value)| sum.wrapping_add(digest(key, value))))
}

/// FNV-1a, blind to all that shortening and reformatting change: the order of keys, empty lists, quotes, and whether a
/// number is written as a string.
fn digest(key: &str, value: &Value) -> u64 {
    let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    let letters = |hash, text: &str| text.chars().filter(|it| !"'\"’".contains(*it)).map(u64::from).fold(hash, mix);
    let start = letters(0xcbf2_9ce4_8422_2325, key);
    match value {
        Value::Array(items) => items.iter().map(|item| digest("", item)).fold(start, mix),
        Value::Object(_) => mix(start, members(value).map(|(key, it)| digest(key, it)).fold(0, u64::wrapping_add)),
        _ => match text(value).parse::<f64>() {
            Ok(number) => mix(start, (number + 0.0).to_bits()),
            Err(_) => letters(start, &text(value)),
        },
    }
}
