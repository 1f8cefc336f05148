//! Levels in JSON and JSON Lines.

use serde_json::Value;
use serde_json::value::RawValue;

use super::fields::{Field, Usage};
use super::list::{Item, left_out, steps};
use super::{FileLevel, Layout, LevelFile, LevelReader, MAX_FILE_VALUES, MAX_LEVELS};
use crate::input::{LineCounter, MAX_VALUES, check_count, json_cause, same_word};
use crate::{Finding, Rule, nearest};

/// Why a text is not JSON.
pub(super) struct SyntaxError {
    pub(super) line: u32,
    pub(super) cause: String,
    pub(super) fix: String,
}

/// Blanks the lines of words above the data, and comment lines, so that line numbers hold.
pub(super) fn without_words(text: &str) -> String {
    let (mut data, mut has_begun) = (String::with_capacity(text.len()), false);
    for line in text.trim_end().split_inclusive('\n') {
        let start = line.trim_start();
        let is_damaged_level = start.contains("\":") && start.trim_end().ends_with('}');
        let is_comment = ["#", "//", "```"].iter().any(|mark| start.starts_with(mark));
        has_begun |= start.starts_with(['{', '[']) || is_damaged_level && !is_comment;
        data.push_str(if has_begun && !is_comment { line } else { "\n" });
    }
    data
}

/// The text of each value at the top. Where most lines are whole values, so is every line, sound or not.
pub(super) fn values(data: &str) -> Result<Vec<&str>, SyntaxError> {
    let stream = serde_json::Deserializer::from_str(data).into_iter::<&RawValue>();
    let error = match stream.take(MAX_LEVELS + 1).map(|value| value.map(RawValue::get)).collect() {
        Ok(values) => return Ok(values),
        Err(error) => error,
    };
    let lines: Vec<&str> = data.lines().map(str::trim).filter(|it| !it.is_empty()).take(MAX_LEVELS + 1).collect();
    let is_whole = |line: &&&str| line.starts_with(['{', '[']) && serde_json::from_str::<&RawValue>(line).is_ok();
    if 2 * lines.iter().filter(is_whole).count() >= lines.len() && !lines[0].ends_with(['[', '{']) {
        return Ok(lines);
    }
    Err(SyntaxError {
        line: error.line() as u32,
        cause: format!("the file is not valid JSON: {}", json_cause(&error)),
        fix: format!("correct the syntax at column {}", error.column()),
    })
}

/// Builds one level's JSON, or a cell's, within the limits on its size and depth.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    check_count(text, MAX_VALUES, Rule::LevelsConfig).map_err(|finding| finding.message)?;
    serde_json::from_str(text).map_err(|error| format!("it is not valid JSON: {}", json_cause(&error)))
}

/// The key of the item under which `name` is found, and its value. A name such as `meta.par` leads further in.
fn find<'a>(item: &'a Value, name: &str) -> Option<(&'a str, &'a Value)> {
    let member = |object: &'a Value, name: &str| {
        object.as_object()?.iter().find(|(key, _)| same_word(key, name)).map(|(key, value)| (key.as_str(), value))
    };
    let mut found = member(item, name);
    if found.is_none() && name.contains(['/', '.']) {
        let path = steps(name);
        let (key, first) = member(item, path.first()?)?;
        found = Some((key, path[1..].iter().try_fold(first, |value, step| Some(member(value, step)?.1))?));
    }
    found.filter(|(_, value)| !value.is_null())
}

impl LevelReader<'_> {
    pub(super) fn read_json(&self, data: &str, values: Vec<&str>) -> Result<LevelFile, Box<Finding>> {
        check_count(data, MAX_FILE_VALUES, Rule::LevelsConfig).map_err(|finding| finding.in_file(self.path))?;
        let items = self.items(values.clone())?;
        self.check_limit(items.len(), MAX_LEVELS, "levels")?;
        let mut beside = Vec::new();
        for value in values {
            left_out(value, &items, &mut Vec::new(), &mut beside);
        }
        let keys = Field::ALL.map(|field| (field, self.keys(field)));
        let board_keys = self.keys(Field::Board);
        let has_board =
            |item: &Item| parse(item.text).is_ok_and(|item| board_keys.iter().any(|key| find(&item, key).is_some()));
        let is_keyed = self.choices.board.is_some() || items.iter().any(has_board);
        let layout = if is_keyed { Layout::Keyed } else { Layout::Bare };
        let (mut lines, mut usage, mut levels) = (LineCounter::new(data), Usage::default(), Vec::new());
        for item in items {
            let line = lines.line_of(item.text);
            let mut level = match parse(item.text) {
                Ok(value) => read_level(value, line, layout, &keys, &mut usage),
                Err(cause) => FileLevel::new(line, Err(cause)),
            };
            level.name = level.name.or(item.key);
            levels.push(level);
        }
        usage.check_choices(self)?;
        for pointer in &beside {
            usage.note_unused(pointer);
        }
        Ok(LevelFile { levels, unused: usage.unused, layout })
    }
}

fn read_level(mut item: Value, line: u32, layout: Layout, keys: &[(Field, Vec<&str>)], usage: &mut Usage) -> FileLevel {
    let is_bare = layout == Layout::Bare;
    let mut level = FileLevel::new(line, if is_bare { Ok(Value::Null) } else { Err(lack(&item, &keys[0].1)) });
    let mut used = Vec::new();
    for (field, names) in keys {
        let id = if is_bare && *field == Field::Name { find(&item, "id") } else { None };
        let Some((key, value)) = names.iter().find_map(|name| find(&item, name)).or(id) else { continue };
        // In a bare board, a number of moves is the game's own limit.
        if is_bare && *field == Field::Moves && value.is_number() {
            continue;
        }
        level.set(*field, key, value);
        usage.note_found(*field);
        used.push(key.to_owned());
    }
    if let Some(members) = item.as_object_mut() {
        let is_field = |key: &str| keys.iter().flat_map(|(_, names)| names).any(|name| same_word(name, key));
        members.retain(|key, value| !(used.contains(key) || value.is_null() && is_field(key)));
    }
    if is_bare {
        level.board = level.board.map(|_| item);
    } else if let Some(members) = item.as_object() {
        members.iter().filter(|(_, value)| !value.is_null()).for_each(|(key, _)| usage.note_unused(key));
    }
    level
}

/// Says that an item has no board.
fn lack(item: &Value, board_keys: &[&str]) -> String {
    let wanted = board_keys.first().copied().unwrap_or("board");
    let Some(members) = item.as_object() else { return format!("it is not an object with a `{wanted}`") };
    match nearest(wanted, members.keys().map(String::as_str)) {
        Some(key) if !same_word(key, wanted) => format!("it has no `{wanted}`; is `{key}` meant to be that?"),
        _ => format!("it has no `{wanted}`"),
    }
}
