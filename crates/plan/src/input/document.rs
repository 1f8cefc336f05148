//! A file that a user wrote, read into a type with every mistake pointed at.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::conflict;
use super::mend::{Mend, mend};
use super::spans::Spans;
use super::syntax::syntax_fix;
use super::{Files, MAX_MISTAKES, MAX_VALUES, MAX_WRITTEN_BYTES, check_count, check_format, line_at, read_text};
use crate::finding::BareFinding;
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
        check_count(&text, MAX_VALUES, rule).map_err(|finding| finding.in_file(path))?;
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
            let way_out = "finish the merge: keep what each side meant, and delete the marker lines";
            if let Some(finding) = conflict(&document.text, path, rule, way_out) {
                return finding;
            }
            let fix = span.as_ref().and_then(|span| syntax_fix(&document.text, span.start, &cause)).unwrap_or(fix);
            document.at_span(BareFinding::new(rule, format!("the file is not valid {language}: {cause}"), fix), span)
        })?;
        Ok(Some(document))
    }

    /// A finding at the key or item that `pointer` names.
    pub(crate) fn at(&self, pointer: &str, finding: BareFinding) -> Finding {
        self.at_span(finding, self.spans.find(pointer))
    }

    fn at_span(&self, finding: BareFinding, span: Option<Range<usize>>) -> Finding {
        let line = span.as_ref().map(|span| line_at(self.text.as_bytes(), span.start));
        Finding { span, ..finding.in_file(&self.path).on_line(line) }
    }

    /// The whole file as a `T`.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Finding>> {
        self.read_past_slips().and_then(|(read, slips)| if slips.is_empty() { Ok(read) } else { Err(slips) })
    }

    /// The whole file as it was most likely meant, with the misspelt keys that stood in the way.
    pub(crate) fn read_past_slips<T: DeserializeOwned>(&self) -> Result<(T, Vec<Finding>), Vec<Finding>> {
        check_format(self.value.get("format"), self.rule).map_err(|finding| vec![self.at("/format", finding)])?;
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
                mistakes.push(self.at(&pointer, BareFinding::new(self.rule, message, fix)));
            }
            if !goes_on {
                break;
            }
        }
        Err(mistakes)
    }

    /// A better message and fix for a plan whose tables are not what its writer took them for.
    fn misplaced(&self, pointer: &str, message: &str) -> Option<(String, String)> {
        if !self.path.ends_with(".toml") {
            return None;
        }
        let (table, key) = pointer.rsplit_once('/')?;
        if pointer.strip_prefix("/daily/").is_some_and(|step| step.parse::<usize>().is_ok()) {
            return Some(("a plan has only one calendar".to_owned(), "write `[daily]`, in single brackets".to_owned()));
        }
        let is_stray = !table.is_empty() && message.starts_with("unknown key") && PLAN_SETTINGS.contains(&key);
        if !is_stray {
            return None;
        }
        Some((message.to_owned(), "it applies to the whole plan, so move it above the first table".to_owned()))
    }
}

/// A plan's own keys. Added at the end of the file, one falls into the last table.
const PLAN_SETTINGS: [&str; 10] = [
    "engine",
    "command",
    "timeout",
    "max_copies",
    "max_request_bytes",
    "generator",
    "duplicates",
    "max_tries",
    "max_nodes",
    "max_states",
];
