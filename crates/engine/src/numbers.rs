//! Numbers as other programs write them.

use serde_json::Value;

/// Turns every `5.0` into `5`, since some game engines and spreadsheets write no integers. Says whether there was one.
pub fn make_whole(value: &mut Value) -> bool {
    match value {
        Value::Array(items) => items.iter_mut().fold(false, |any, item| make_whole(item) | any),
        Value::Object(members) => members.values_mut().fold(false, |any, member| make_whole(member) | any),
        _ => {
            let whole = value.as_f64().filter(|number| value.is_f64() && number.fract() == 0.0 && number.abs() < 1e15);
            whole.inspect(|&whole| *value = (whole as i64).into()).is_some()
        }
    }
}
