//! A file that a user wrote, read into a type with every mistake pointed at.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::spans::Spans;
use super::{
    Files, MAX_MISTAKES, MAX_VALUES, MAX_WRITTEN_BYTES, check_count, check_format, line_at, nearest, number_in,
    read_text, same_word,
};
use crate::finding::Flaw;
use crate::{Finding, Rule};

pub(crate) struct Document {
    pub(crate) path: String,
    pub(crate) value: Value,
    text: String,
    spans: Spans,
    /// The rule that the file's mistakes fall under.
    rule: Rule,
}

impl Document {
    /// Reads TOML or JSON, by the file's extension.
    pub(crate) fn open(files: &dyn Files, path: &str, rule: Rule) -> Result<Option<Self>, Box<Finding>> {
        let Some(text) = read_text(files, path, MAX_WRITTEN_BYTES, rule)? else { return Ok(None) };
        check_count(&text, MAX_VALUES, rule).map_err(|flaw| flaw.in_file(path))?;
        if text.trim().is_empty() {
            return Err(
                Finding::new(rule, path, "the file is empty", "write it, or restore it from version control").into()
            );
        }
        let (parsed, language, fix) = if path.ends_with(".toml") {
            (Spans::parse_toml(&text), "TOML", "write `key = value`, with text in quotes and `#` before a comment")
        } else {
            (Spans::parse_json(&text), "JSON", "correct the syntax; JSON has no comments or trailing commas")
        };
        let mut document = Self { path: path.to_owned(), value: Value::Null, text, spans: Spans::default(), rule };
        (document.value, document.spans) = parsed.map_err(|(cause, span)| {
            let fix = span.as_ref().and_then(|span| syntax_fix(&document.text, span.start, &cause)).unwrap_or(fix);
            document.at_span(Flaw::new(rule, format!("the file is not valid {language}: {cause}"), fix), span)
        })?;
        Ok(Some(document))
    }

    /// A finding at the key or item that `pointer` names.
    pub(crate) fn at(&self, pointer: &str, flaw: Flaw) -> Finding {
        self.at_span(flaw, self.spans.find(pointer))
    }

    fn at_span(&self, flaw: Flaw, span: Option<Range<usize>>) -> Finding {
        let line = span.as_ref().map(|span| line_at(self.text.as_bytes(), span.start));
        Finding { span, ..flaw.in_file(&self.path).on_line(line) }
    }

    /// The whole file as a `T`.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Finding>> {
        self.read_past_slips().and_then(|(read, slips)| if slips.is_empty() { Ok(read) } else { Err(slips) })
    }

    /// The whole file as it was most likely meant, with the misspelt keys that stood in the way.
    pub(crate) fn read_past_slips<T: DeserializeOwned>(&self) -> Result<(T, Vec<Finding>), Vec<Finding>> {
        check_format(self.value.get("format"), self.rule).map_err(|flaw| vec![self.at("/format", flaw)])?;
        self.read_with("", &mut self.value.clone(), |value| {
            serde_path_to_error::deserialize(value).map_err(|error| {
                let step = |segment: &serde_path_to_error::Segment| match segment {
                    serde_path_to_error::Segment::Seq { index } => format!("/{index}"),
                    other => format!("/{other}"),
                };
                (error.path().iter().map(step).collect(), error.inner().to_string())
            })
        })
    }

    /// Reads `value`, which stands at `base`, through `read`, whose errors are a pointer and a message in serde's words.
    /// Keys and choices in another letter case, and numbers in another form, are corrected in `value`. So are slips,
    /// to find the mistakes after them.
    pub(crate) fn read_with<T>(
        &self,
        base: &str,
        value: &mut Value,
        read: impl Fn(&Value) -> Result<T, (String, String)>,
    ) -> Result<(T, Vec<Finding>), Vec<Finding>> {
        let mut mistakes = Vec::new();
        while mistakes.len() < MAX_MISTAKES {
            let (mut pointer, message) = match read(value) {
                Ok(read) => return Ok((read, mistakes)),
                Err(error) => error,
            };
            let Mend { mistake, goes_on } = mend(value, &mut pointer, &message);
            if let Some((message, fix)) = mistake {
                let pointer = format!("{base}{pointer}");
                let (message, fix) = self.misplaced(&pointer, &message).unwrap_or((message, fix));
                mistakes.push(self.at(&pointer, Flaw::new(self.rule, message, fix)));
            }
            if !goes_on {
                break;
            }
        }
        Err(mistakes)
    }

    /// A better message and fix for a plan whose tables are not what its writer took them for.
    fn misplaced(&self, pointer: &str, message: &str) -> Option<(String, String)> {
        let (table, key) = pointer.rsplit_once('/').filter(|_| self.path.ends_with(".toml"))?;
        if table == "/daily" && key.parse::<usize>().is_ok() {
            return Some(("a plan has only one calendar".to_owned(), "write `[daily]`, in single brackets".to_owned()));
        }
        let is_stray = !table.is_empty() && message.starts_with("unknown key") && PLAN_SETTINGS.contains(&key);
        is_stray
            .then(|| (message.to_owned(), "it applies to the whole plan, so move it above the first table".to_owned()))
    }
}

/// A plan's own keys. Added at the end of the file, one falls into the last table.
const PLAN_SETTINGS: [&str; 8] =
    ["engine", "command", "timeout", "generator", "duplicates", "max_tries", "max_nodes", "max_states"];

/// The fix for a syntax error at `offset`, where its line shows a common cause.
fn syntax_fix(text: &str, offset: usize, cause: &str) -> Option<&'static str> {
    let line = text.lines().nth(line_at(text.as_bytes(), offset) as usize - 1)?.trim_ascii_start();
    let is_date = |value: &str| value.starts_with(char::is_numeric) && value.matches(['-', '/', '.']).count() == 2;
    let has_commas = |value: &str| value.contains(',') && value.split(',').all(|part| part.parse::<u32>().is_ok());
    let value = line.split_once('=').and_then(|(_, value)| value.split_whitespace().next());
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark)) {
        Some("the line marks a merge conflict; finish the merge")
    } else if cause.starts_with("duplicate key") && line.starts_with('[') {
        Some("write `[[pack]]` and other tables that repeat in double brackets, and `[daily]` once")
    } else if cause.starts_with("duplicate key") {
        Some("keep only one of them")
    } else if value.is_some_and(has_commas) {
        Some("write the number without commas")
    } else if value.is_some_and(is_date) {
        pasted_sign(line).or(Some(DATE_FIX))
    } else {
        pasted_sign(line)
    }
}

const DATE_FIX: &str = "write the year, month and day, as in 2027-01-31";

/// The fix for a character that looks right and is not, as in text from a web page.
fn pasted_sign(line: &str) -> Option<&'static str> {
    line.chars().find_map(|sign| match sign {
        '\u{a0}' | '\u{202f}' | '\u{200b}' => Some("the line has a no-break or invisible space; type a plain one"),
        '“' | '”' => Some("the line has curly quotes; type straight ones"),
        _ => None,
    })
}

struct Mend {
    /// The message and the fix; `None` when the meaning was plain.
    mistake: Option<(String, String)>,
    /// Whether the value was changed so that reading can get further.
    goes_on: bool,
}

fn mend(value: &mut Value, pointer: &mut String, message: &str) -> Mend {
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
    match value {
        Value::Array(items) => items.iter_mut().fold(false, |any, item| mend_integers(item) | any),
        Value::Object(members) => members.values_mut().fold(false, |any, member| mend_integers(member) | any),
        _ if value.is_i64() || value.is_u64() => false,
        _ => number_in(value).inspect(|&whole| *value = (whole as i64).into()).is_some(),
    }
}

fn mend_key(value: &mut Value, pointer: &mut String, key: &str, known: &[&str]) -> Mend {
    if value.pointer(pointer).and_then(|holder| holder.get(key)).is_none() {
        pointer.truncate(pointer.strip_suffix(key).and_then(|rest| rest.strip_suffix('/')).unwrap_or(pointer).len());
    }
    let object = value.pointer_mut(pointer).and_then(Value::as_object_mut);
    *pointer = format!("{pointer}/{key}");
    let mistake = Some((format!("unknown key `{key}`"), suggest(key, known)));
    let Some((moved, object)) = object.and_then(|object| Some((object.shift_remove(key)?, object))) else {
        return Mend { mistake, goes_on: false };
    };
    match nearest(key, known.iter().copied()).filter(|meant| !object.contains_key(*meant)) {
        Some(meant) => {
            object.insert(meant.to_owned(), moved);
            Mend { mistake: mistake.filter(|_| !same_word(meant, key)), goes_on: true }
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
