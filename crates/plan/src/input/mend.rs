//! Turns serde's errors into plain words, and corrects a value where its meaning is plain.

use serde_json::Value;

use super::syntax::DATE_FIX;
use super::{nearest, number_in, same_word};

pub(super) struct Mend {
    /// The message and the fix; `None` when the meaning was plain.
    pub(super) mistake: Option<(String, String)>,
    /// Whether the value was changed so that reading can get further.
    pub(super) goes_on: bool,
}

pub(super) fn mend(value: &mut Value, pointer: &mut String, message: &str) -> Mend {
    let quoted = |from: &str| -> Option<(String, Vec<&str>)> {
        let after = message.split_once(from)?.1;
        let (word, rest) = after.split_once("`, expected").or(after.split_once("`, there are no"))?;
        Some((word.to_owned(), rest.split('`').skip(1).step_by(2).collect()))
    };
    if let Some((key, known)) = quoted("unknown field `") {
        return mend_key(value, pointer, &key, &known);
    }
    if let Some((word, known)) = quoted("unknown variant `") {
        let meant = known.iter().find(|known| same_word(known, &word));
        let holder = match value.pointer_mut(pointer) {
            Some(Value::Object(tagged)) => tagged.values_mut().find(|tag| **tag == word),
            other => other.filter(|holder| **holder == word),
        };
        if let (Some(meant), Some(holder)) = (meant, holder) {
            *holder = (*meant).into();
            return Mend { mistake: None, goes_on: true };
        }
        return Mend { mistake: Some((format!("unknown value `{word}`"), suggest(&word, &known))), goes_on: false };
    }
    let wants_integer = ["expected u", "expected i"].iter().any(|words| message.contains(words));
    if wants_integer && value.pointer_mut(pointer).is_some_and(mend_integers) {
        return Mend { mistake: None, goes_on: true };
    }
    let is_date =
        ["failed to parse", "parsed date", "jiff::", "expected a date"].iter().any(|words| message.contains(words));
    let mistake = match message.strip_prefix("missing field ") {
        None if is_date && let Some(found) = value.pointer(pointer).filter(|found| !found.is_object()) => {
            (format!("{found} is not a date"), DATE_FIX.to_owned())
        }
        Some(key) => (format!("the key {key} is missing"), format!("add {key}")),
        None => {
            let key = pointer.rsplit('/').find(|step| step.parse::<usize>().is_err()).unwrap_or_default();
            let subject = if key.is_empty() || message.starts_with('`') { String::new() } else { format!("`{key}`: ") };
            (format!("{subject}{}", in_plain_words(message)), "correct the value".to_owned())
        }
    };
    Mend { mistake: Some(mistake), goes_on: false }
}

/// Turns `5.0` and `"5"` into `5`. Says whether there was one.
fn mend_integers(value: &mut Value) -> bool {
    let inner: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ if value.is_i64() || value.is_u64() => return false,
        _ => {
            let Some(whole) = number_in(value) else { return false };
            *value = (whole as i64).into();
            return true;
        }
    };
    let mut has_mended = false;
    for value in inner {
        has_mended |= mend_integers(value);
    }
    has_mended
}

fn mend_key(value: &mut Value, pointer: &mut String, key: &str, known: &[&str]) -> Mend {
    if value.pointer(pointer).and_then(|holder| holder.get(key)).is_none() {
        pointer.truncate(pointer.strip_suffix(key).and_then(|rest| rest.strip_suffix('/')).unwrap_or(pointer).len());
    }
    let object = value.pointer_mut(pointer).and_then(Value::as_object_mut);
    *pointer = format!("{pointer}/{key}");
    let mistake = Some((format!("unknown key `{key}`"), suggest(key, known)));
    let Some(object) = object else { return Mend { mistake, goes_on: false } };
    let Some(moved) = object.shift_remove(key) else { return Mend { mistake, goes_on: false } };
    match nearest(key, known.iter().copied()).filter(|meant| !object.contains_key(*meant)) {
        Some(meant) => {
            object.insert(meant.to_owned(), moved);
            Mend { mistake: if same_word(meant, key) { None } else { mistake }, goes_on: true }
        }
        None => Mend { mistake, goes_on: true },
    }
}

fn suggest(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None => format!("use one of `{}`", known.join("`, `")),
    }
}

/// Serde names Rust types, which mean nothing to someone who writes a plan.
fn in_plain_words(message: &str) -> String {
    let message = message.replace("invalid type: ", "found ").replace("invalid value: ", "found ");
    let Some((found, expected)) = message.rsplit_once("expected ") else { return message };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "a sequence" => "a list (in a plan, a table written `[[name]]`, or values in brackets)",
        other if other.starts_with("struct ") || other == "a map" => "a table of keys",
        other => other,
    };
    format!("{found}expected {expected}")
}
