//! The shape of every file in a project.

pub(crate) mod contract;
pub(crate) mod facts;
pub(crate) mod lock;
pub(crate) mod plan;
pub(crate) mod schemas;
pub(crate) mod searches;
pub(crate) mod shape;
pub(crate) mod shipped;
pub(crate) mod tiles;
pub(crate) mod tuned;

use serde::Serialize;
use serde_json::Value;

/// The version that every stored file is written in.
pub(crate) const FORMAT: u32 = 1;

pub(crate) fn first_format() -> u32 {
    1
}

pub(crate) fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("stored types have string keys")
}

/// Compact JSON, but with a line for each item of the lists and maps that `spread` names, so that diffs are by level.
pub(crate) fn one_to_a_line(value: &impl Serialize, spread: &[&str]) -> String {
    let mut text = String::new();
    write(&to_value(value), spread, false, &mut text);
    text + "\n"
}

fn write(value: &Value, spread: &[&str], is_spread: bool, text: &mut String) {
    let (members, brackets): (Vec<(Option<&String>, &Value)>, _) = match value {
        Value::Array(items) => (items.iter().map(|item| (None, item)).collect(), ['[', ']']),
        Value::Object(object) => (object.iter().map(|(key, item)| (Some(key), item)).collect(), ['{', '}']),
        scalar => return text.push_str(&scalar.to_string()),
    };
    let line_break = if is_spread && !members.is_empty() { "\n" } else { "" };
    text.push(brackets[0]);
    for (index, (key, member)) in members.into_iter().enumerate() {
        text.push_str(if index > 0 { "," } else { "" });
        text.push_str(line_break);
        text.push_str(&key.map_or(String::new(), |key| compact(key) + ":"));
        // A board's own keys are the game's business, whatever they are called.
        if key.is_some_and(|key| key == "board" || key == "tuning") {
            text.push_str(&member.to_string());
        } else {
            write(member, spread, key.is_some_and(|key| spread.contains(&key.as_str())), text);
        }
    }
    text.push_str(line_break);
    text.push(brackets[1]);
}
