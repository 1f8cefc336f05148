//! SudokuPad's shortened notation: JSON with short keys, bare words, either quote, and nothing for an empty object.

use serde_json::{Map, Value};

const MAX_DEPTH: usize = 32;

#[rustfmt::skip]
const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"), ("c", "color"), ("c1", "borderColor"), ("c2", "backgroundColor"), ("ca", "cages"),
    ("ce", "cells"), ("cs", "cellSize"), ("ct", "center"), ("d", "duration"), ("d2", "d"),
    ("fs", "fontSize"), ("h", "height"), ("hl", "headLength"), ("l", "lines"), ("o", "overlays"),
    ("r", "rounded"), ("re", "regions"), ("t", "title"), ("te", "text"), ("th", "thickness"),
    ("u", "underlays"), ("v", "value"), ("vd", "videos"), ("w", "width"), ("wp", "wayPoints"),
];

/// How many bytes were well formed, and what should have come next.
pub(crate) type Fault = (usize, &'static str);

/// Whether a text opens as only this notation does.
pub(crate) fn begins(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_alphabetic() || it == '\''))
}

pub(crate) fn parse(text: &str) -> Result<Value, Fault> {
    let mut parser = Parser { rest: text };
    let value = parser.value(0, false).and_then(|value| parser.peek().map_or(Ok(value), |_| Err("the end")));
    value.map_err(|expected| (text.len() - parser.rest.len(), expected))
}

struct Parser<'a> {
    rest: &'a str,
}

type Parsed<T> = Result<T, &'static str>;

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.find([',', ':', ']', '}']).unwrap_or(self.rest.len()));
        self.rest = rest;
        word.trim()
    }

    fn value(&mut self, depth: usize, is_member: bool) -> Parsed<Value> {
        match self.peek() {
            _ if depth > MAX_DEPTH => Err("less nesting than the limit of 32 levels"),
            Some(quote @ ('\'' | '"')) => self.string(quote).map(Value::String),
            _ if self.take('[') => self.array(depth),
            _ if self.take('{') => self.object(depth),
            _ => {
                let before = self.rest;
                bare(self.word(), is_member).inspect_err(|_| self.rest = before)
            }
        }
    }

    fn array(&mut self, depth: usize) -> Parsed<Value> {
        let mut items = vec![self.value(depth + 1, false)?];
        while self.take(',') {
            items.push(self.value(depth + 1, false)?);
        }
        if self.take(']') { Ok(Value::Array(items)) } else { Err("a comma or ]") }
    }

    fn object(&mut self, depth: usize) -> Parsed<Value> {
        let mut members = Map::new();
        while !self.take('}') {
            if !members.is_empty() && !self.take(',') {
                return Err("a comma or }");
            }
            let key = match self.peek() {
                Some(quote @ ('\'' | '"')) => self.string(quote)?,
                _ => self.word().to_owned(),
            };
            if !self.take(':') {
                return Err("a colon");
            }
            let key = KEYS.iter().find(|(short, _)| *short == key).map_or(key, |(_, long)| (*long).to_owned());
            members.insert(key, self.value(depth + 1, true)?);
        }
        Ok(Value::Object(members))
    }

    /// Respells the string as JSON, whose escapes it shares.
    fn string(&mut self, quote: char) -> Parsed<String> {
        let (mut json, mut characters) = (String::from('"'), self.rest[1..].chars());
        loop {
            match characters.next().ok_or("a closing quote")? {
                end if end == quote => break,
                '"' => json.push_str("\\\""),
                '\n' => json.push_str("\\n"),
                '\\' => match characters.next().ok_or("a closing quote")? {
                    '\'' => json.push('\''),
                    other => json.extend(['\\', other]),
                },
                other => json.push(other),
            }
        }
        let string = serde_json::from_str(&(json + "\"")).map_err(|_| "a string with valid escapes")?;
        self.rest = characters.as_str();
        Ok(string)
    }
}

fn bare(word: &str, is_member: bool) -> Parsed<Value> {
    match (word, is_member) {
        ("", false) => Ok(Value::Object(Map::new())),
        ("t", true) => Ok(true.into()),
        ("f", true) => Ok(false.into()),
        ("#0", true) => Ok("#000000".into()),
        ("#F", true) => Ok("#FFFFFF".into()),
        // Before numbers, since `123456` and `1e5000` are colours.
        (_, true) if word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            Ok(format!("#{word}").into())
        }
        _ => serde_json::from_str(word).map_err(|_| "a value"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn reads_every_shortening() {
        let text =
            r#"{ce:[,,{v:3},],c:123456,c1:1e5000,c2:#F,r:t,d2:'M0',te:'it\'s {a:b}, \u00e9','stroke-width':1.5}"#;
        let long = json!({ "cells": [{}, {}, { "value": 3 }, {}], "color": "#123456", "borderColor": "#1e5000",
            "backgroundColor": "#FFFFFF", "rounded": true, "d": "M0", "text": "it's {a:b}, é", "stroke-width": 1.5 });
        assert_eq!(parse(text), Ok(long));
        assert_eq!(parse("{v:1 2}"), Err((3, "a value")));
        assert!(parse(&"[".repeat(100_000)).unwrap_err().1.contains("limit"));
    }
}
