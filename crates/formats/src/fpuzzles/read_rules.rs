//! f-puzzles constraints, as rules.

use levelwright_grid::Cell;
use levelwright_grid::rules::*;
use serde_json::Value;

use super::fields::{self, DIRECTIONS, position};
use crate::json::{items, number, text};
use crate::reading::{Reading, left_out, not_modelled};
use crate::sketch;

/// Reads one top-level key. A clue that cannot be understood is left out with a warning, and the rest are kept.
pub(super) fn read(key: &str, value: &Value, reading: &mut Reading) {
    if let Some(rule) = flag(key) {
        return reading.add_once(key, rule);
    }
    if !value.is_array() {
        return reading.warn(not_modelled(key));
    }
    for entry in items(value) {
        match (key, entry.as_str()) {
            ("negative", Some("ratio")) => reading.add_once(key, NegativeRatio {}),
            ("negative", Some("xv")) => reading.add_once(key, NegativeXv {}),
            ("negative", Some("foglight")) => reading.add_fog(&[], 0),
            ("negative", _) => reading.warn(not_modelled(&format!("negative {}", text(entry)))),
            _ => match rules(key, entry, reading) {
                Ok(rules) => rules.into_iter().for_each(|rule| reading.add(key, rule)),
                Err(why) => reading.warn(left_out(key, &why)),
            },
        }
    }
}

fn flag(key: &str) -> Option<Rule> {
    Some(match key {
        "diagonal+" => Diagonal { slope: Slope::Rising }.into(),
        "diagonal-" => Diagonal { slope: Slope::Falling }.into(),
        "antiknight" => AntiKnight {}.into(),
        "antiking" => AntiKing {}.into(),
        "disjointgroups" => DisjointGroups {}.into(),
        "nonconsecutive" => NonConsecutive {}.into(),
        _ => return None,
    })
}

fn exactly<const COUNT: usize>(cells: Vec<Cell>) -> Result<[Cell; COUNT], String> {
    cells.try_into().map_err(|cells: Vec<Cell>| format!("it has {} cells, not {COUNT}", cells.len()))
}

/// The rules in one entry of a constraint's list. A clue with no value says nothing.
fn rules(key: &str, entry: &Value, reading: &mut Reading) -> Result<Vec<Rule>, String> {
    let size = reading.document.size;
    let value = &entry["value"];
    let listed =
        |key: &str| entry.get(key).filter(|it| it.is_array()).ok_or_else(|| format!("it has no \"{key}\" list"));
    let cells = || fields::cells(listed("cells")?, size);
    let cell = || fields::inside(position(&entry["cell"])?, size);
    let facing = || fields::facing(position(&entry["cell"])?, size);
    // A line of one cell is a lone bulb or circle.
    let lines = |rule: &dyn Fn(Vec<Cell>) -> Rule| {
        let lines = items(listed("lines")?).iter().filter(|line| !line.is_array() || items(line).len() > 1);
        lines.map(|line| fields::cells(line, size).map(rule)).collect::<Result<Vec<Rule>, String>>()
    };
    let each_cell = |rule: fn(Cell) -> Rule| Ok(cells()?.into_iter().map(rule).collect());
    let rule: Rule = match key {
        "killercage" => {
            let cells = cells()?;
            if let Some(radius) = ["foglight", "fow"].iter().position(|label| text(value).eq_ignore_ascii_case(label)) {
                reading.add_fog(&cells, radius as i8);
                return Ok(Vec::new());
            }
            let sum = number(value).unwrap_or_else(|why| {
                reading.warn(format!("a \"killercage\" was read with no total: {why}"));
                None
            });
            let cage = Killer { cells, sum: sum.filter(|&sum| sum != 0) };
            let looks = sketch::killer_cage(&cage);
            return reading.try_add_cage(cage, looks).map(|()| Vec::new());
        }
        "extraregion" => ExtraRegion { cells: cells()? }.into(),
        "clone" => Clones { cells: cells()?, copy: fields::cells(&entry["cloneCells"], size)? }.into(),
        "quadruple" => {
            let digits: Result<Vec<u8>, _> =
                items(&entry["values"]).iter().filter_map(|it| number(it).transpose()).collect();
            match digits? {
                digits if digits.is_empty() => return Ok(Vec::new()),
                digits => Quadruple { cells: exactly(cells()?)?, digits }.into(),
            }
        }
        "odd" => Odd { cell: cell()? }.into(),
        "even" => Even { cell: cell()? }.into(),
        "minimum" => Minimum { cell: cell()? }.into(),
        "maximum" => Maximum { cell: cell()? }.into(),
        "difference" => WhiteDot { cells: exactly(cells()?)?, difference: number(value)?.unwrap_or(1) }.into(),
        "ratio" => BlackDot { cells: exactly(cells()?)?, ratio: number(value)?.unwrap_or(2) }.into(),
        "xv" => match text(value).trim() {
            "" => return Ok(Vec::new()),
            "X" | "x" => Xv { cells: exactly(cells()?)?, sum: 10 }.into(),
            "V" | "v" => Xv { cells: exactly(cells()?)?, sum: 5 }.into(),
            other => return Err(format!("{:?} is neither X nor V", format!("{other:.20}"))),
        },
        "sandwichsum" | "xsum" | "skyscraper" | "littlekillersum" => {
            let Some(sum) = number::<u16>(value)?.filter(|&sum| sum != 0 || key == "sandwichsum") else {
                return Ok(Vec::new());
            };
            match key {
                "sandwichsum" => facing().map(|(side, line)| Sandwich { side, line, sum })?.into(),
                "xsum" => facing().map(|(side, line)| XSum { side, line, sum })?.into(),
                "skyscraper" => {
                    facing().map(|(side, line)| Skyscraper { side, line, count: sum.min(255) as u8 })?.into()
                }
                _ => little_killer(entry, sum, size)?.into(),
            }
        }
        "arrow" => {
            let bulb = cells()?;
            return lines(&|line| Arrow { bulb: bulb.clone(), cells: line.into_iter().skip(1).collect() }.into());
        }
        "whispers" | "germanwhispers" | "dutchwhispers" => {
            let gap = number(value)?.unwrap_or(size.div_ceil(2) - u8::from(key == "dutchwhispers"));
            return lines(&|cells| Whispers { cells, gap }.into());
        }
        "thermometer" => return lines(&|cells| Thermometer { cells }.into()),
        "palindrome" => return lines(&|cells| Palindrome { cells }.into()),
        "betweenline" => return lines(&|cells| Between { cells }.into()),
        "renban" => return lines(&|cells| Renban { cells }.into()),
        "regionsumline" | "regionsum" => return lines(&|cells| RegionSum { cells }.into()),
        "entropicline" => return lines(&|cells| Entropic { cells }.into()),
        "modularline" => return lines(&|cells| Modular { cells }.into()),
        "zipperline" => return lines(&|cells| Zipper { cells }.into()),
        "doublearrow" => return lines(&|cells| DoubleArrow { cells }.into()),
        "rowindexer" => return each_cell(|cell| RowIndexer { cell }.into()),
        "columnindexer" => return each_cell(|cell| ColumnIndexer { cell }.into()),
        "boxindexer" => return each_cell(|cell| BoxIndexer { cell }.into()),
        _ => {
            reading.warn(not_modelled(key));
            return Ok(Vec::new());
        }
    };
    Ok(vec![rule])
}

fn little_killer(entry: &Value, sum: u16, size: u8) -> Result<LittleKiller, String> {
    let named = DIRECTIONS.iter().find(|(name, _)| text(&entry["direction"]).eq_ignore_ascii_case(name));
    let &(_, direction) = named.ok_or("its direction is not UL, UR, DL or DR")?;
    let ((row, col), (down, right)) = (position(&entry["cell"])?, direction.step());
    Ok(LittleKiller { start: fields::inside((row + i16::from(down), col + i16::from(right)), size)?, direction, sum })
}
