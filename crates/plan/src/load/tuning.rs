//! Reads a plan's `[[tuning]]` rows.

use levelwright_engine::{ENDLESS, Engine};
use serde_json::{Value, json};

use super::Mistakes;
use super::plan::Draft;
use crate::game::Tuning;
use crate::input::{number_in, same_word};
use crate::{Finding, nearest};

/// Splits each row into its `from` and its knobs, and lets the engine check the knobs.
pub(super) fn read(draft: &Draft, findings: &mut Vec<Finding>) -> Tuning {
    let mut mistakes = Mistakes::new(draft.source);
    let mut rows: Vec<(u8, Value)> = Vec::new();
    for (index, row) in draft.file.tuning.iter().enumerate() {
        if mistakes.is_full() {
            break;
        }
        let pointer = format!("/tuning/{index}");
        let Some((from_key, from)) = row.iter().find(|(key, _)| same_word(key, "from")) else {
            match nearest("from", row.keys().map(String::as_str)) {
                Some(key) => {
                    mistakes.add(&format!("{pointer}/{key}"), format!("unknown key `{key}`"), "did you mean `from`?")
                }
                None => mistakes.add(&pointer, "the row has no `from`", "add the difficulty from which it applies"),
            }
            continue;
        };
        let mut knobs = row.clone();
        knobs.shift_remove(from_key);
        let mut knobs = Value::Object(knobs);
        let (Ok(((), found)) | Err(found)) =
            draft.source.read_with(&pointer, &mut knobs, |knobs| check_knobs(draft.engine, knobs));
        mistakes.found.extend(found);
        let pointer = format!("{pointer}/from");
        match number_in(from).filter(|from| (0.0..=ENDLESS.into()).contains(from)).map(|from| from as u8) {
            None => mistakes.add(&pointer, format!("`from` is {from}"), "give 0 to 99, or 100 for the endless run"),
            Some(from) if rows.last().is_some_and(|(before, _)| *before >= from) => {
                let message = format!("`from` is {from}, so this row hides one before it");
                mistakes.add(&pointer, message, "list the rows by rising `from`");
            }
            Some(from) => rows.push((from, knobs)),
        }
    }
    let has_a_file = draft.file.packs.iter().any(|pack| pack.levels_file.is_some())
        || draft.file.daily.as_ref().is_some_and(|daily| daily.levels_file.is_some());
    let needs_knobs = draft.file.tuning.is_empty() && draft.file.curations.is_empty() && !has_a_file;
    if needs_knobs && let Err(cause) = draft.engine.check_tuning(&json!({})) {
        mistakes.add("/engine", format!("the engine needs tuning: {cause}"), "add a `[[tuning]]` row with `from = 0`");
    }
    findings.extend(mistakes.found);
    Tuning::new(rows)
}

/// An `Err` is the engine's message, after a pointer to the knob that it names in backticks.
fn check_knobs(engine: &dyn Engine, knobs: &Value) -> Result<(), (String, String)> {
    let Err(error) = engine.check_tuning(knobs) else { return Ok(()) };
    let pointer = match error.message.split('`').nth(1).and_then(|path| path.split(['.', '[']).next()) {
        Some(key) if knobs.get(key).is_some() => format!("/{key}"),
        _ => String::new(),
    };
    Err((pointer, error.message))
}
