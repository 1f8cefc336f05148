//! Boards as games keep them: with or without an object round the rows, and with numbers or strings for the lights.

use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::Board;
use super::lights::Lights;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Fields {
    rows: Lights,
    #[serde(default)]
    max_moves: Option<u32>,
}

struct AnyBoard;

impl<'de> Visitor<'de> for AnyBoard {
    type Value = Board;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rows of lights, or an object with `rows`")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Board, A::Error> {
        let Fields { rows, max_moves } = Fields::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Board { rows, max_moves })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Board, A::Error> {
        Ok(Board { rows: Lights::deserialize(SeqAccessDeserializer::new(rows))?, max_moves: None })
    }

    /// A sheet's cell of ones and zeros is taken for a number.
    fn visit_u64<E: Error>(self, lights: u64) -> Result<Board, E> {
        self.visit_str(&lights.to_string())
    }

    fn visit_str<E: Error>(self, rows: &str) -> Result<Board, E> {
        Ok(Board { rows: Lights::try_from(Value::from(rows)).map_err(E::custom)?, max_moves: None })
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyBoard)
    }
}

impl TryFrom<Value> for Lights {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let rows = match &written {
            Value::String(text) => {
                let mut rows: Vec<&str> = text.trim().split(['\n', '/', ';', '|']).collect();
                if rows.len() == 1 {
                    rows = text.split([' ', ',']).filter(|row| !row.is_empty()).collect();
                }
                if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
                    square(&rows.concat())?
                } else {
                    rows.into_iter().map(packed).collect()
                }
            }
            Value::Array(rows) if rows.iter().all(|row| row.is_array() || row.is_string()) => {
                rows.iter().map(row).collect::<Result<_, _>>()?
            }
            Value::Array(_) => square(&row(&written)?)?,
            _ => return Err(format!("{written} is no list of rows")),
        };
        Self::try_from(rows)
    }
}

/// A row less what stands between its lights.
fn packed(row: &str) -> String {
    row.replace([' ', ',', '\t', '\r'], "")
}

fn row(written: &Value) -> Result<String, String> {
    let light = |cell: &Value| match (cell, cell.as_f64()) {
        (Value::Bool(true), _) | (_, Some(1.0)) => Ok("#".to_owned()),
        (Value::Bool(false), _) | (_, Some(0.0)) => Ok(".".to_owned()),
        (Value::String(text), _) if text.chars().count() == 1 => Ok(text.clone()),
        _ => Err(format!("a light is {:.20}; write 1 for lit and 0 for dark", cell.to_string())),
    };
    match written {
        Value::Array(cells) => cells.iter().map(light).collect(),
        _ => Ok(packed(written.as_str().unwrap_or_default())),
    }
}

/// The rows of a board that is written as one run of lights.
fn square(lights: &str) -> Result<Vec<String>, String> {
    let lights: Vec<char> = lights.chars().collect();
    let side = lights.len().isqrt().max(1);
    if side * side != lights.len() {
        return Err(format!("a run of {} lights makes no square; write each row apart", lights.len()));
    }
    Ok(lights.chunks(side).map(String::from_iter).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_way_to_write_the_lights_gives_one_board() {
        let read = |written: Value| Board::deserialize(&written).map(|board| json!(board)).map_err(|it| it.to_string());
        for written in [
            json!([[1, 1, 0], [1, 0, 1], [0, 0, 1.0]]),
            json!({"rows": [[true, true, false], ["#", ".", "#"], [0, 0, 1]]}),
            json!([1, 1, 0, 1, 0, 1, 0, 0, 1]),
            json!(["110", "1 0 1", "0,0,1"]),
            json!("110101001"),
            json!("1 1 0 1 0 1 0 0 1"),
            json!("##./#.#/..#"),
            json!("xx- x-x --x"),
        ] {
            assert_eq!(read(written), Ok(json!({"rows": ["##.", "#.#", "..#"]})));
        }
        assert!(read(json!([[1, 2]])).unwrap_err().contains("a light is 2"));
        assert!(read(json!([1, 0, 1])).unwrap_err().contains("no square"));
        assert!(read(json!({"rows": ["#"], "colour": 1})).unwrap_err().contains("unknown field"));
    }
}
