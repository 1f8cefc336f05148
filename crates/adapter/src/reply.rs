//! Tells a reply from whatever else a game prints.

use std::ops::Range;

use levelwright_engine::{make_whole, sorted_json};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// What one line of a game's output is.
pub(crate) enum Line {
    /// A banner, a log, a notification, or another copy of a reply that has been read.
    Noise,
    /// The result of the request that is waited for, as bytes of the line.
    Result(Range<usize>),
    /// An error, with its message.
    Error(String),
    /// It is meant as a reply, and is not JSON.
    Invalid,
    /// It answers no request that was made.
    Unasked,
}

#[derive(Deserialize)]
struct Message<'a> {
    id: Option<Value>,
    method: Option<Value>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    error: Option<Value>,
}

/// Reads `line`, while the reply to request `id` is waited for.
pub(crate) fn read(line: &str, id: u64) -> Line {
    let Some(marker) = line.find("\"jsonrpc\"") else { return Line::Noise };
    // Noise with no line break of its own runs into the reply.
    let starts = [line.find('{'), line[..marker].rfind('{')];
    let message = starts.into_iter().flatten().find_map(|start| serde_json::from_str::<Message>(&line[start..]).ok());
    let Some(message) = message else {
        return if line.trim_start().starts_with('{') { Line::Invalid } else { Line::Noise };
    };
    let answered = message.id.as_ref().and_then(number);
    if message.method.is_some_and(|method| !is_blank(&method)) || answered.is_some_and(|it| (1..id).contains(&it)) {
        return Line::Noise;
    }
    if let Some(error) = message.error
        && !(is_blank(&error) && message.result.is_some())
    {
        return Line::Error(error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned));
    }
    if answered != Some(id) {
        return Line::Unasked;
    }
    Line::Result(message.result.map_or(0..0, |result| {
        let start = result.get().as_ptr().addr() - line.as_ptr().addr();
        start..start + result.get().len()
    }))
}

/// An id, which some engines write back as `2.0` or `"2"`.
fn number(id: &Value) -> Option<u64> {
    let number = id.as_f64().or_else(|| id.as_str()?.parse().ok())?;
    if number.fract() == 0.0 { Some(number as u64) } else { None }
}

/// Whether a member is only there because the game's JSON writer cannot leave one out.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::Object(members) => members.values().all(is_blank),
        Value::Bool(true) | Value::Array(_) => false,
    }
}

/// JSON less what is only a way of writing it: spacing, the order of members, and `5.0` for `5`.
pub(crate) fn plainly_written(json: &str) -> String {
    let Ok(mut value) = serde_json::from_str(json) else { return json.to_owned() };
    make_whole(&mut value);
    sorted_json(&value)
}

pub(crate) fn excerpt(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(300)];
    if shown.len() < text.len() { format!("{shown}…") } else { shown.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(line: &str) -> String {
        match read(line, 2) {
            Line::Result(range) => line[range].to_owned(),
            Line::Error(message) => format!("error {message}"),
            Line::Noise => "noise".to_owned(),
            Line::Invalid => "invalid".to_owned(),
            Line::Unasked => "unasked".to_owned(),
        }
    }

    #[test]
    fn replies_are_read_as_engines_write_them() {
        for (members, expected) in [
            (r#""id":2,"result":[7]"#, "[7]"),
            (r#""id":2.0,"result":[7]"#, "[7]"),
            (r#""id":"2","result":[7]"#, "[7]"),
            (r#""id":2,"result":[7],"error":null"#, "[7]"),
            (r#""id":2,"method":"","result":[7],"error":{"code":0,"message":"","data":""}"#, "[7]"),
            (r#""id":2,"result":[],"error":{"code":0,"message":"bad"}"#, "error bad"),
            (r#""id":null,"error":{"code":-32700,"message":"parse"}"#, "error parse"),
            (r#""id":1,"result":[7]"#, "noise"),
            (r#""id":1,"error":{"code":1,"message":"logged again"}"#, "noise"),
            (r#""id":2,"method":"start","params":{}"#, "noise"),
            (r#""id":3,"result":[7]"#, "unasked"),
            (r#""id":0,"result":[7]"#, "unasked"),
            (r#""result":[7]"#, "unasked"),
            (r#""id":"#, "invalid"),
        ] {
            assert_eq!(told(&format!(r#"{{"jsonrpc":"2.0",{members}}}"#)), expected, "{members}");
        }
    }
}
