//! TOML and JSON as one kind of value, with the place of every key.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::json_cause;
use super::spelling::folded;

/// A syntax error and where it is.
pub(super) type Syntax = (String, Option<Range<usize>>);

/// Deeper places, such as those inside a board, are not recorded.
const DEEPEST: usize = 4;

/// Byte ranges by pointer, such as `/pack/0/levels`, whatever the letter case of its keys.
#[derive(Default)]
pub(super) struct Spans(BTreeMap<String, Range<usize>>);

impl Spans {
    /// The place of `pointer`, or of the nearest thing around it.
    pub(super) fn find(&self, pointer: &str) -> Option<Range<usize>> {
        let mut pointer = folded(pointer);
        while !self.0.contains_key(&pointer) {
            pointer.truncate(pointer.rfind('/')?);
        }
        self.0.get(&pointer).cloned()
    }

    pub(super) fn parse_toml(text: &str) -> Result<(Value, Self), Syntax> {
        let table = DeTable::parse(text).map_err(|error| (error.message().to_owned(), error.span()))?;
        let mut spans = Self::default();
        let value = spans.convert(&DeValue::Table(table.into_inner()), 0..0, "", 0)?;
        Ok((value, spans))
    }

    pub(super) fn parse_json(text: &str) -> Result<(Value, Self), Syntax> {
        let value = serde_json::from_str(text).map_err(|error| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let start = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            (json_cause(&error), Some(start..text.ceil_char_boundary((start + 1).min(text.len()))))
        })?;
        let mut spans = Self::default();
        spans.record_json(text, text, "", 0)?;
        Ok((value, spans))
    }

    fn record(&mut self, parent: &str, key: impl fmt::Display, span: Range<usize>, depth: usize) -> String {
        if depth >= DEEPEST {
            return String::new();
        }
        let pointer = format!("{parent}/{}", folded(&key.to_string()));
        self.0.insert(pointer.clone(), span);
        pointer
    }

    fn convert(&mut self, value: &DeValue, span: Range<usize>, pointer: &str, depth: usize) -> Result<Value, Syntax> {
        let out_of_range = || ("the number is out of range".to_owned(), Some(span.clone()));
        Ok(match value {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Boolean(flag) => (*flag).into(),
            DeValue::Datetime(date) => date.to_string().into(),
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).map_err(|_| out_of_range())?.into(),
            DeValue::Float(x) => {
                x.as_str().parse().ok().and_then(serde_json::Number::from_f64).ok_or_else(out_of_range)?.into()
            }
            DeValue::Array(items) => {
                let convert = |(index, item): (usize, &toml::Spanned<DeValue>)| {
                    let pointer = self.record(pointer, index, item.span(), depth);
                    self.convert(item.get_ref(), item.span(), &pointer, depth + 1)
                };
                Value::Array(items.iter().enumerate().map(convert).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let mut object = serde_json::Map::new();
                for (key, item) in table.iter() {
                    let pointer = self.record(pointer, key.get_ref(), key.span(), depth);
                    let item = self.convert(item.get_ref(), item.span(), &pointer, depth + 1)?;
                    object.insert(key.get_ref().to_string(), item);
                }
                Value::Object(object)
            }
        })
    }

    /// `part` is a slice of `text`, which is known to parse.
    fn record_json(&mut self, text: &str, part: &str, pointer: &str, depth: usize) -> Result<(), Syntax> {
        if depth >= DEEPEST {
            return Ok(());
        }
        let span_of = |raw: &RawValue| {
            let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
            start..start + raw.get().len()
        };
        if part.trim_start().starts_with('[') {
            for (index, item) in serde_json::from_str::<Vec<&RawValue>>(part).unwrap_or_default().iter().enumerate() {
                let pointer = self.record(pointer, index, span_of(item), depth);
                self.record_json(text, item.get(), &pointer, depth + 1)?;
            }
        } else if part.trim_start().starts_with('{') {
            let mut seen = std::collections::BTreeSet::new();
            for (key, item) in serde_json::Deserializer::from_str(part).deserialize_map(Members).unwrap_or_default() {
                if !seen.insert(key.get()) {
                    return Err((format!("duplicate key {}", key.get()), Some(span_of(key))));
                }
                let pointer = self.record(pointer, key.get().trim_matches('"'), span_of(key), depth);
                self.record_json(text, item.get(), &pointer, depth + 1)?;
            }
        }
        Ok(())
    }
}

/// An object's members as slices of the text, repeated keys included.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
