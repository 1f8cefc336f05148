//! JSON as other programs write it: bounded on the way in, and loose about types.

use serde_json::Value;

use crate::Error;

/// The most values in one document. The largest puzzles in circulation hold about a quarter of this.
const MAX_VALUES: usize = 300_000;

/// Refuses a text with too many values before any is built: an empty one takes a byte to write and many to hold.
pub(crate) fn check_count(text: &str) -> Result<(), Error> {
    if text.len() > MAX_VALUES && text.bytes().filter(|byte| matches!(byte, b',' | b'[')).count() > MAX_VALUES {
        return Err(Error::new(format!(
            "the puzzle is over the limit of {MAX_VALUES} values; check that this is a puzzle"
        )));
    }
    Ok(())
}

pub(crate) fn is_absent(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object that say something.
pub(crate) fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().filter(|(_, value)| !is_absent(value)).map(|(key, value)| (&key[..], value))
}

/// The member that says something under the first of these names, in any letter case.
pub(crate) fn member<'a>(value: &'a Value, names: &[&str]) -> Option<&'a Value> {
    let named = |name: &&str| members(value).find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
    names.iter().find_map(named).map(|(_, member)| member)
}

/// A string, number or flag as text; anything else is empty.
pub(crate) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(true) => value.to_string(),
        _ => String::new(),
    }
}

/// A number, written as one or as a string.
pub(crate) fn number<T: std::str::FromStr>(value: &Value) -> Result<Option<T>, String> {
    if is_absent(value) {
        return Ok(None);
    }
    text(value).trim().parse().map(Some).map_err(|_| format!("{:.20} is not a number that fits", value.to_string()))
}

pub(crate) fn append(json: &mut Value, key: &str, entry: Value) {
    match &mut json[key] {
        Value::Array(entries) => entries.push(entry),
        absent => *absent = Value::Array(vec![entry]),
    }
}

/// Someone else's word, short and safe to print.
pub(crate) fn quoted(word: &str) -> String {
    format!("{:?}", format!("{word:.60}"))
}
