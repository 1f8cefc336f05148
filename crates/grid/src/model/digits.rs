//! Grids of digits as they are stored: a string for each row, a character for each cell.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

/// A digit as one character: `.` for 0 (empty), `1` to `9`, then `A` to `G` for 10 to 16.
pub fn digit_char(digit: u8) -> char {
    b".123456789ABCDEFG".get(usize::from(digit)).map_or('?', |&byte| char::from(byte))
}

/// The inverse of [`digit_char`]. It also takes lower case, and `0` for empty.
#[doc(hidden)]
pub fn digit_of_char(character: char) -> Option<u8> {
    if character == '.' { Some(0) } else { character.to_digit(17).map(|digit| digit as u8) }
}

pub(crate) fn to_rows<T: Copy>(cells: &[T], spell: impl Fn(T) -> char) -> Vec<String> {
    cells.chunks(cells.len().isqrt().max(1)).map(|row| row.iter().map(|&cell| spell(cell)).collect()).collect()
}

pub(crate) fn from_rows<T>(rows: &[String], read: impl Fn(char) -> Option<T>, hint: &str) -> Result<Vec<T>, String> {
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let length = row.chars().count();
        if length != rows.len() {
            return Err(format!("row {number} has {length} characters, but a grid of {0} rows needs {0}", rows.len()));
        }
        for character in row.chars() {
            cells.push(read(character).ok_or_else(|| format!("row {number} holds {character:?}; {hint}"))?);
        }
    }
    Ok(cells)
}

pub(crate) fn is_blank(digits: &[u8]) -> bool {
    digits.iter().all(|&digit| digit == 0)
}

pub(crate) fn serialize<S: Serializer>(digits: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(to_rows(digits, digit_char))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    let rows = Vec::<String>::deserialize(deserializer)?;
    from_rows(&rows, digit_of_char, "write 1 to 9, A to G for 10 to 16, or . for an empty cell")
        .map_err(D::Error::custom)
}

/// The same, for a grid that may be absent.
pub(crate) mod optional {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(digits: &Option<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
        super::serialize(digits.as_deref().unwrap_or_default(), serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<u8>>, D::Error> {
        #[derive(Deserialize)]
        struct Present(#[serde(with = "super")] Vec<u8>);
        Ok(Option::<Present>::deserialize(deserializer)?.map(|grid| grid.0).filter(|digits| !digits.is_empty()))
    }
}

/// Stands for a grid of digits in the schema.
pub(crate) struct Rows;

impl JsonSchema for Rows {
    fn schema_name() -> Cow<'static, str> {
        "Digits".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A string for each row: 1 to 9, A to G for 10 to 16, and . for an empty cell.",
            "type": "array",
            "maxItems": 16,
            "items": { "type": "string", "pattern": "^[.0-9A-Ga-g]{3,16}$" },
        })
    }
}
