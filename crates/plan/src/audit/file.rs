//! The file of levels to audit: a JSON array, JSON Lines, or an object with a list of `levels`.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::input::{LineCounter, MAX_VALUES, check_count, json_cause, number_in, refuse_newer, same_word};
use crate::{Finding, Rule, nearest};

pub(super) const MAX_AUDIT_VALUES: usize = 3_000_000;

const SHAPE: &str = r#"write each level as {"board": …}, with optional "name", "par" and "moves""#;

/// A level that was made elsewhere.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AuditLevel {
    /// The board, in the game's own shape.
    pub board: Value,
    /// Its line in the file.
    pub line: u32,
    /// What its makers call it.
    pub name: Option<String>,
    /// The par that it claims.
    pub par: Option<u32>,
    /// A line that is meant to win.
    pub moves: Option<Vec<String>>,
}

impl AuditLevel {
    /// A board that claims nothing.
    pub fn new(board: Value, line: u32) -> Self {
        Self { board, line, name: None, par: None, moves: None }
    }
}

/// The `format` and `levels` of an object that is no level itself. A pack or a calendar has this form too.
fn unwrapped(item: &RawValue) -> Option<(Option<Value>, Option<Vec<&RawValue>>)> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(item.get()).ok()?;
    let member = |name: &str| members.iter().find(|(key, _)| same_word(key, name)).map(|(_, &value)| value.get());
    if member("board").is_some_and(|board| board != "null") {
        return None;
    }
    let format = member("format").and_then(|format| serde_json::from_str(format).ok());
    Some((format, member("levels").or(member("days")).and_then(|levels| serde_json::from_str(levels).ok())))
}

/// Reads the levels in `text`. Lines of words above them, blank lines and comment lines are skipped.
pub fn read_audit_file(path: &str, text: &str) -> Result<Vec<AuditLevel>, Box<Finding>> {
    let mistake =
        |line: u32, cause: String| Box::new(Finding::new(Rule::LevelsConfig, path, cause, SHAPE).on_line(Some(line)));
    check_count(text, MAX_AUDIT_VALUES, Rule::LevelsConfig).map_err(|flaw| flaw.in_file(path))?;
    let data = without_words(text);
    let syntax = |error: serde_json::Error| {
        let message = format!("the file is not valid JSON: {}", json_cause(&error));
        let fix = format!("correct the syntax at column {}", error.column());
        Box::new(Finding::new(Rule::LevelsConfig, path, message, fix).on_line(Some(error.line() as u32)))
    };
    let mut items: Vec<&RawValue> = if data.trim_start().starts_with('[') {
        serde_json::from_str(&data).map_err(syntax)?
    } else {
        serde_json::Deserializer::from_str(&data).into_iter().collect::<Result<_, _>>().map_err(syntax)?
    };
    if let [only] = items[..]
        && let Some((format, levels)) = unwrapped(only)
    {
        refuse_newer(format.as_ref(), Rule::LevelsConfig).map_err(|flaw| flaw.in_file(path))?;
        items = levels.unwrap_or(items);
    }
    if items.is_empty() {
        return Err(mistake(1, "the file holds no levels".to_owned()));
    }
    let mut lines = LineCounter::new(&data);
    let read = |(position, item): (usize, &RawValue)| {
        let line = lines.line_of(item.get());
        let level = check_count(item.get(), MAX_VALUES, Rule::LevelsConfig)
            .map_err(|flaw| flaw.message)
            .and_then(|()| serde_json::from_str(item.get()).map_err(|error| json_cause(&error)))
            .and_then(|item| read_level(&item, line));
        level.map_err(|cause| mistake(line, format!("level {}: {cause}", position + 1)))
    };
    items.into_iter().enumerate().map(read).collect()
}

/// Skipped lines are blanked rather than dropped, so that line numbers hold.
fn without_words(text: &str) -> String {
    let (mut data, mut has_begun) = (String::with_capacity(text.len()), false);
    for line in text.trim_end().split_inclusive('\n') {
        let start = line.trim_start();
        has_begun |= start.starts_with(['{', '[']);
        let is_comment = ["#", "//", "```"].iter().any(|mark| start.starts_with(mark));
        data.push_str(if has_begun && !is_comment { line } else { "\n" });
    }
    data
}

/// Other keys are the makers' own, and are left alone.
fn read_level(item: &Value, line: u32) -> Result<AuditLevel, String> {
    let object = item.as_object().ok_or("it is not an object")?;
    let field = |name: &str| {
        object.iter().find(|(key, _)| same_word(key, name)).map(|(_, value)| value).filter(|it| !it.is_null())
    };
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let board = field("board").ok_or_else(|| match nearest("board", object.keys().map(String::as_str)) {
        Some(key) if key != "board" => format!("it has no `board`; is `{key}` meant to be that?"),
        _ => "it has no `board`".to_owned(),
    })?;
    let whole_number = |par: &Value| {
        let number = number_in(par).filter(|par| (1.0..1e9).contains(par));
        number.map(|par| par as u32).ok_or_else(|| format!("`par` is {par}, and must be a whole number from 1"))
    };
    let moves = |moves: &Value| match moves {
        Value::Array(moves) => Ok(moves.iter().map(text).collect()),
        Value::String(moves) => Ok(moves.split([' ', ',']).filter(|mv| !mv.is_empty()).map(str::to_owned).collect()),
        other => Err(format!("`moves` is {other}, and must be a list of moves")),
    };
    Ok(AuditLevel {
        name: field("name").map(text),
        par: field("par").filter(|par| *par != "").map(whole_number).transpose()?,
        moves: field("moves").map(moves).transpose()?.filter(|moves: &Vec<String>| !moves.is_empty()),
        ..AuditLevel::new(board.clone(), line)
    })
}
