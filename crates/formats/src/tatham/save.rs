//! Saved games: lines of `KEY     :length:value`, which hold a game ID and the moves made since.

use levelwright_grid::{Cell, Document, Progress};

use crate::{Error, Import};

fn entry(line: &str) -> Option<(&str, &str)> {
    let mut parts = line.trim().splitn(3, ':');
    let (key, length, value) = (parts.next()?.trim(), parts.next()?, parts.next()?);
    let is_key = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_key && length.parse::<u32>().is_ok() { Some((key, value)) } else { None }
}

/// Whether a line goes on with a saved game that has begun.
pub(crate) fn is_save_line(line: &str) -> bool {
    line.trim().is_empty() || entry(line).is_some_and(|(key, _)| key != "SAVEFILE")
}

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    let entries: Vec<(&str, &str)> = input.lines().filter_map(entry).collect();
    let value = |name: &str| {
        let found = entries.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
        found.ok_or_else(|| Error::new(format!("the saved game has no {name} line; save it again")))
    };
    let id = format!("{}:{}", value("CPARAMS").or_else(|_| value("PARAMS"))?, value("DESC")?);
    let import = super::read_game(value("GAME")?, &id)?;
    // Moves past the position were undone.
    let played = value("STATEPOS").ok().and_then(|position| position.parse().ok()).unwrap_or(1usize).saturating_sub(1);
    let moves = entries.iter().filter(|(key, _)| ["MOVE", "SOLVE", "RESTART"].contains(key)).take(played);
    import.edited(|document| {
        document.progress.values = vec![0; document.givens.len()];
        for &(key, text) in moves {
            if key == "RESTART" {
                document.progress = Progress::default();
                document.progress.values = vec![0; document.givens.len()];
            } else {
                play(text, document);
            }
        }
    })
}

/// `R` enters a digit, `P` turns a pencil mark on or off, and `S` fills the grid. Other moves change no digit.
fn play(text: &str, document: &mut Document) {
    let Document { size, givens, progress, .. } = document;
    let Some((kind, rest)) = text.split_at_checked(1) else { return };
    let numbers: Vec<u8> = if rest.contains(',') {
        rest.split(',').map_while(|number| number.parse().ok()).collect()
    } else {
        rest.bytes().map(|byte| byte.wrapping_sub(b'0')).collect()
    };
    match (kind, &numbers[..]) {
        ("S", digits) if digits.len() == givens.len() && digits.iter().all(|digit| digit <= size) => {
            progress.centre.clear();
            progress.values =
                digits.iter().zip(givens).map(|(&digit, given)| if *given == 0 { digit } else { 0 }).collect();
        }
        ("R" | "P", &[col, row, digit]) if col < *size && row < *size && digit <= *size => {
            let cell = Cell::new(row, col);
            if givens[cell.index(*size)] != 0 {
                return;
            }
            let notes = progress.centre.entry(cell).or_default();
            if kind == "R" || digit == 0 {
                notes.clear();
                progress.values[cell.index(*size)] = digit;
            } else if notes.contains(&digit) {
                notes.retain(|&note| note != digit);
            } else {
                notes.push(digit);
            }
        }
        _ => {}
    }
}
