//! A puzzle in JSON: whose it is, and our own document as people and other programs write it.

use levelwright_grid::{Document, Puzzle, digit_char};
use serde::Deserialize;
use serde_json::Value;

use crate::json::member;
use crate::{Error, Format, Import, arrays, fpuzzles, json, scl};

/// The keys whose values are choices from a list.
const CHOICES: [&str; 7] = ["type", "side", "slope", "direction", "shape", "layer", "regions"];

/// The keys under which games keep a plain grid.
const GRID_KEYS: [&str; 8] = ["puzzle", "board", "grid", "givens", "rows", "cells", "quiz", "clues"];

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    json::check_count(input)?;
    let value = parse(input)?;
    if value.get("grid").is_some_and(|grid| !arrays::is_grid(grid)) {
        return fpuzzles::read(&value);
    }
    if value.get("cells").is_some_and(|cells| !arrays::is_grid(cells)) {
        return scl::read(&value, Format::SclJson);
    }
    let grid = member(&value, &GRID_KEYS).filter(|grid| arrays::is_grid(grid));
    let is_ours = member(&value, &["regions"]).is_some();
    let import = if let Some(sides) = arrays::sides(&value) {
        arrays::read_skyscrapers(sides, grid)?
    } else if let Some(grid) = grid
        && !is_ours
    {
        arrays::read(grid).map_err(|error| Error::new(error.message))?
    } else if let Some(board) = member(&value, &["puzzle", "board"])
        && board.is_object()
    {
        // `puzzle generate --json` and a pack's levels wrap their puzzles.
        read(&board.to_string()).map_err(|error| Error::new(error.message))?
    } else {
        return Ok(Import::exact(read_ours(input, value)?, Format::Json));
    };
    let Some(answer) = member(&value, &["solution", "answer"]) else { return Ok(import) };
    match import.read_answer(answer) {
        // A whole document stays as it was written, so that its exports do not start to give the answer away.
        Ok(digits) if grid.is_none() => Ok(Import { answer: Some(digits), ..import }),
        Ok(digits) => import.with_answer(digits),
        Err(error) => {
            let mut import = import;
            import.warnings.push(format!("the solution beside the puzzle cannot be read: {error}"));
            Ok(import)
        }
    }
}

fn parse(input: &str) -> Result<Value, Error> {
    serde_json::from_str(input).or_else(|error| {
        match scl::shortened::begins(input).then(|| scl::shortened::parse(input)) {
            Some(Ok(value)) if value.get("cells").is_some() => Ok(value),
            Some(Err((reached, expected))) => Err(Error::new(format!(
                "this is neither JSON nor SudokuPad's shortened text, which needs {expected} after byte {reached}"
            ))),
            _ => {
                Err(Error::new(format!("bad JSON at column {}: {}", error.column(), cause(&error)))
                    .on_line(error.line()))
            }
        }
    })
}

fn read_ours(text: &str, mut value: Value) -> Result<Puzzle, Error> {
    let as_written = match serde_json::from_str(text) {
        Ok(document) => return Ok(Puzzle::new(document)?),
        Err(error) => error,
    };
    respell(&mut value);
    for key in ["givens", "solution"] {
        if let Some(Ok(grid)) = value.get(key).filter(|grid| arrays::is_grid(grid)).map(arrays::read) {
            let row = |digits: &[u8]| digits.iter().copied().map(digit_char).collect::<String>();
            value[key] = grid.puzzle.givens.chunks(grid.puzzle.size.into()).map(row).collect();
        }
    }
    // What a later release wrote is refused as that, whatever else it holds.
    value["format"].as_u64().map_or(Ok(()), levelwright_grid::check_format)?;
    let document = Document::deserialize(value).map_err(|error| {
        let refusal = Error::new(format!("puzzle JSON: {}", cause(&error)));
        if cause(&error) == cause(&as_written) { refusal.on_line(as_written.line()) } else { refusal }
    })?;
    Ok(Puzzle::new(document)?)
}

/// Puts keys and choices in lower case, and writes `5.0` as `5`.
fn respell(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell),
        Value::Object(members) => {
            for (key, mut member) in std::mem::take(members) {
                let key = key.trim().to_lowercase();
                match &mut member {
                    Value::String(choice) if CHOICES.contains(&&*key) => {
                        *choice = choice.trim().to_lowercase().replace([' ', '_'], "-");
                    }
                    // The setter's own keys.
                    _ if key == "other" => {}
                    member => respell(member),
                }
                members.insert(key, member);
            }
        }
        _ => {
            *value = value.as_f64().filter(|it| it.fract() == 0.0).map_or_else(|| value.take(), |it| (it as i64).into())
        }
    }
}

/// Less the position, which counts from the puzzle's start and not the file's, and less Rust's names for types.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    match cause.rsplit_once("expected ") {
        Some((found, "u8")) => format!("{found}expected a whole number from 0 to 255"),
        Some((found, "u16" | "u32")) => format!("{found}expected a whole number"),
        _ => cause.to_owned(),
    }
}
