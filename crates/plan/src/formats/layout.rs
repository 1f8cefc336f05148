//! How stored JSON is laid out in lines.

use serde::Serialize;

use super::compact;

/// A list or map that has begun and not ended.
struct Container {
    is_spread: bool,
    /// A board's own keys are the game's business, whatever they are called.
    is_the_games: bool,
}

/// Compact JSON, but with a line for each item of the lists and maps that `spread` names, so that diffs are by level.
pub(crate) fn one_to_a_line(value: &impl Serialize, spread: &[&str]) -> String {
    // Breaking the text into lines takes a small part of the memory that a tree of values would.
    let json = compact(value);
    let (bytes, mut text, mut copied) = (json.as_bytes(), String::with_capacity(json.len() + json.len() / 32), 0);
    let mut break_at = |at: usize| {
        text.extend([&json[copied..at], "\n"]);
        copied = at;
    };
    let (mut open, mut last_string, mut at): (Vec<Container>, _, _) = (Vec::new(), "", 0);
    while at < bytes.len() {
        match bytes[at] {
            b'"' => {
                let end = end_of_string(bytes, at);
                (last_string, at) = (&json[at + 1..end], end);
            }
            b'[' | b'{' => {
                let key = if json[..at].ends_with(':') { last_string } else { "" };
                let is_the_games = matches!(key, "board" | "tuning") || open.last().is_some_and(|it| it.is_the_games);
                let is_spread = !is_the_games && spread.contains(&key) && !matches!(bytes[at + 1], b']' | b'}');
                open.push(Container { is_spread, is_the_games });
                if is_spread {
                    break_at(at + 1);
                }
            }
            b',' if open.last().is_some_and(|it| it.is_spread) => break_at(at + 1),
            b']' | b'}' if open.pop().is_some_and(|it| it.is_spread) => break_at(at),
            _ => {}
        }
        at += 1;
    }
    break_at(json.len());
    text
}

/// Where the string that opens at `start` has its closing quote.
fn end_of_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at
}

#[test]
fn only_named_containers_outside_boards_are_spread() {
    let file =
        serde_json::json!({ "days": [], "levels": [{ "board": { "a": { "levels": [1, 2] } } }, [3, "\"],"]], "b": {} });
    let expected = "{\"days\":[],\"levels\":[\n{\"board\":{\"a\":{\"levels\":[1,2]}}},\n[3,\"\\\"],\"]\n],\"b\":{}}\n";
    assert_eq!(one_to_a_line(&file, &["levels", "days"]), expected);
}
