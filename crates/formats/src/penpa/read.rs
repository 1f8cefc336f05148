//! The header, digits and rules of a Penpa+ puzzle.

use std::collections::BTreeSet;

use levelwright_grid::rules::*;
use levelwright_grid::{Cell, Point, Regions};
use serde_json::Value;

use super::drawings;
use super::points::Points;
use crate::json::{items, members, quoted, text};
use crate::reading::{MAX_CLUE_CELLS, Reading, left_out};
use crate::share::inflated;
use crate::{Error, Format, Import, sketch};

/// The words that stand as `z` and one character.
#[rustfmt::skip]
const WORDS: [(char, &str); 29] = [
    ('9', "qa"), ('Q', "pu_q"), ('A', "pu_a"), ('G', "grid"), ('M', "edit_mode"), ('S', "surface"), ('L', "line"),
    ('E', "lineE"), ('W', "wall"), ('C', "cage"), ('N', "number"), ('Y', "symbol"), ('P', "special"), ('B', "board"),
    ('R', "command_redo"), ('U', "command_undo"), ('8', "command_replay"), ('1', "numberS"), ('F', "freeline"),
    ('2', "freelineE"), ('T', "thermo"), ('3', "arrows"), ('D', "direction"), ('0', "squareframe"), ('5', "polygon"),
    ('4', "deletelineE"), ('6', "killercages"), ('7', "nobulbthermo"), ('_', "__a"),
];
/// The styles of a bold stroke.
const BOLD: [u64; 2] = [2, 21];
/// The styles of a black number: plain, on a white spot, and in a ring.
const BLACK_NUMBERS: [&str; 3] = ["1", "5", "6"];

/// Reads the `p` of a link, and its `a`, which holds the answer.
pub(crate) fn read(puzzle: &str, answer: Option<&str>) -> Result<Import, Error> {
    let text = expand(&inflated(puzzle, false)?);
    let (mut reading, points) = read_lines(&text).map_err(|why| Error::new(format!("Penpa+: {why}")))?;
    if let Some(answer) = answer.filter(|answer| !answer.is_empty()) {
        reading.document.solution = read_answer(answer, &points, &reading.document.givens);
        if reading.document.solution.is_none() {
            reading.warn("the stored answer was left out: it is damaged, or is not a grid of digits".to_owned());
        }
    }
    reading.finish(Format::Penpa)
}

fn expand(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match (character == 'z').then(|| characters.next()).flatten() {
            None | Some('Z') => plain.push(character),
            Some('O') => plain.push_str("null"),
            Some(code) => match WORDS.iter().find(|(known, _)| *known == code) {
                Some((_, word)) => plain.extend(["\"", word, "\""]),
                None => plain.extend(['z', code]),
            },
        }
    }
    plain
}

fn read_lines(text: &str) -> Result<(Reading, Points), String> {
    let lines: Vec<&str> = text.lines().take(6).collect();
    let [header, _, _, question, entries, playable] = lines[..] else {
        return Err("the puzzle is cut short".to_owned());
    };
    let header: Vec<&str> = header.split(',').collect();
    let field = |index: usize| header.get(index).copied().unwrap_or_default();
    if text.starts_with(|it: char| it.is_ascii_digit()) {
        return Err("this link is in the first, obsolete format; open it in Penpa+ and share it again".to_owned());
    } else if !["square", "sudoku"].contains(&field(0)) {
        return Err(format!("the grid type {} cannot be read; only square and sudoku grids can", quoted(field(0))));
    } else if [field(4), field(5), field(6)] != ["0", "1", "1"] {
        return Err("the grid is rotated or reflected; turn it back in Penpa+ and share it again".to_owned());
    }
    let count = |index| field(index).parse().map_err(|_| format!("{} is not a grid size", quoted(field(index))));
    let parse =
        |name: &str, line: &str| serde_json::from_str::<Value>(line).map_err(|_| format!("its {name} is damaged"));
    let points = Points::new(count(1)?, count(2)?, &parse("list of cells", playable)?)?;
    let mut layer =
        parse("puzzle layer", question).ok().filter(Value::is_object).ok_or("its puzzle layer is damaged")?;

    let mut reading = Reading::new(points.size, Regions::None);
    read_header(&field, &mut reading);
    for (index, slope) in [(11, Slope::Falling), (14, Slope::Rising)] {
        if field(index) == "1" {
            take_diagonal(slope, &mut layer, &points, &mut reading);
        }
    }
    take_regions(&mut layer, &points, &mut reading);
    take_givens(&mut layer, &points, &mut reading);
    take_cages(&mut layer, &points, &mut reading);
    for key in ["thermo", "arrows"] {
        for line in items(&layer[key].take()).iter().filter(|line| items(line).len() > 1) {
            match (cells(line, &points), key) {
                (Ok(cells), "thermo") => reading.add(key, Thermometer { cells }),
                (Ok(cells), _) => reading.add(key, Arrow { bulb: vec![cells[0]], cells: cells[1..].to_vec() }),
                (Err(why), _) => reading.warn(left_out(key, why)),
            }
        }
    }
    drawings::read(&layer, &points, &mut reading);
    if entries.starts_with('{') {
        read_progress(&parse("solver's layer", entries)?, &points, &mut reading);
    }
    Ok((reading, points))
}

fn read_header<'a>(field: &impl Fn(usize) -> &'a str, reading: &mut Reading) {
    let words =
        |index: usize, label: &str| field(index).strip_prefix(label).unwrap_or(field(index)).replace("%2C", ",");
    reading.describe("title", words(15, "Title: "));
    reading.describe("author", words(16, "Author: "));
    reading.describe("source", words(17, ""));
    let escapes = [("%2D", "\n"), ("%2E", "&"), ("%2F", "="), ("<br>", "\n")];
    reading.describe("rules", escapes.iter().fold(words(18, ""), |rules, (from, to)| rules.replace(from, to)));
}

/// Takes out the members of a part of the layer that `used` has a meaning for. What is left is only drawn.
fn take(part: &mut Value, mut used: impl FnMut(&str, &Value) -> bool) {
    part.as_object_mut().into_iter().for_each(|members| members.retain(|key, value| !used(key, value)));
}

fn cells(list: &Value, points: &Points) -> Result<Vec<Cell>, &'static str> {
    let cells = items(list).iter().map(|index| points.cell(index.as_i64()?));
    cells
        .collect::<Option<Vec<_>>>()
        .filter(|it| it.len() <= MAX_CLUE_CELLS)
        .ok_or("it does not lie on the grid's cells")
}

/// Regions are whatever the bold strokes enclose, if each is the size of a row.
fn take_regions(layer: &mut Value, points: &Points, reading: &mut Reading) {
    let size = points.size;
    let wall = |key: &str, style: &Value| {
        let [from, to] = points.ends(key).ok().filter(|_| style.as_u64().is_some_and(|it| BOLD.contains(&it)))?;
        let on_grid = [from, to].as_flattened().iter().all(|it| (0.0..=f32::from(size)).contains(it));
        (on_grid && (from[0] - to[0]).abs() + (from[1] - to[1]).abs() == 1.0)
            .then(|| [from[1] + to[1], from[0] + to[0]].map(|twice| twice as u8))
    };
    let walls: BTreeSet<[u8; 2]> = members(&layer["lineE"]).filter_map(|(key, style)| wall(key, style)).collect();
    let mut labels: Vec<Option<u8>> = vec![None; reading.document.givens.len()];
    let mut areas = Vec::new();
    for start in Cell::all(size) {
        let (mut open, mut area) = (vec![start], 0);
        while let Some(cell) = open.pop() {
            if labels[cell.index(size)].is_none() {
                (labels[cell.index(size)], area) = (Some(start.index(size) as u8), area + 1);
                let is_open = |next: &Cell| !walls.contains(&[cell.row + next.row + 1, cell.col + next.col + 1]);
                open.extend(cell.neighbours(size).filter(is_open));
            }
        }
        areas.extend((area > 0).then_some(area));
    }
    if areas.iter().all(|&area| area == usize::from(size)) {
        reading.document.regions = Regions::Irregular(labels);
        take(&mut layer["lineE"], |key, style| wall(key, style).is_some());
    } else if areas.len() > 1 {
        reading.warn(format!("the bold lines do not make regions of {size} cells, so no regions are enforced"));
    }
}

/// The header only remembers how the grid was made, so a diagonal is a rule for as long as all of it is still drawn.
fn take_diagonal(slope: Slope, layer: &mut Value, points: &Points, reading: &mut Reading) {
    let is_on_it = |[x, y]: Point| if slope == Slope::Falling { x == y } else { x + y == f32::from(points.size) };
    let stretch = |key: &str| {
        let [from, to] = points.ends(key).ok().filter(|ends| ends.iter().copied().all(is_on_it))?;
        Some(from[0].min(to[0])..to[0].max(from[0]))
    };
    let stretches: Vec<_> = members(&layer["lineE"]).filter_map(|(key, _)| stretch(key)).collect();
    let is_drawn = |column: u8| stretches.iter().any(|stretch| stretch.contains(&(f32::from(column) + 0.5)));
    if (0..points.size).all(is_drawn) {
        reading.add("diagonal", Diagonal { slope });
        take(&mut layer["lineE"], |key, _| stretch(key).is_some());
    } else {
        reading.warn("the grid was made with a diagonal that has been erased, so it is no rule".to_owned());
    }
}

/// The cell and digit of a number of the normal or the large size.
fn digit(key: &str, number: &Value, points: &Points) -> Option<(Cell, u8)> {
    let digit = text(&number[0]).trim().parse().ok().filter(|digit| (1..=points.size).contains(digit))?;
    let cell = points.cell(key.parse().ok()?)?;
    if ["1", "10"].contains(&text(&number[2]).as_str()) { Some((cell, digit)) } else { None }
}

fn take_givens(layer: &mut Value, points: &Points, reading: &mut Reading) {
    take(&mut layer["number"], |key, number| {
        let Some((cell, digit)) = digit(key, number, points) else { return false };
        let is_black = BLACK_NUMBERS.contains(&text(&number[1]).as_str());
        if is_black {
            reading.document.givens[cell.index(points.size)] = digit;
        } else {
            reading.warn("a digit that is not black is no given, and is only drawn".to_owned());
        }
        is_black
    });
}

/// A cage's total is the one small number in a top-left corner of its cells.
fn take_cages(layer: &mut Value, points: &Points, reading: &mut Reading) {
    let mut totals = vec![None; reading.document.givens.len()];
    for (key, number) in members(&layer["numberS"]) {
        let corner = points.named(key).ok().filter(|point| point.map(f32::fract) == [0.25, 0.25]);
        if let (Some(cell), Ok(sum)) =
            (corner.and_then(|it| points.cell_around(it)), text(&number[0]).trim().parse::<u16>())
        {
            totals[cell.index(points.size)] = Some((key.to_owned(), sum));
        }
    }
    let (mut caged, mut used) = (BTreeSet::new(), BTreeSet::new());
    for cage in items(&layer["killercages"].take()).iter().filter(|cage| !items(cage).is_empty()) {
        let added = cells(cage, points).map_err(str::to_owned).and_then(|mut cells| {
            cells.sort();
            let total = cells.iter().find_map(|cell| totals[cell.index(points.size)].take());
            let cage = Killer { cells: cells.clone(), sum: total.as_ref().map(|&(_, sum)| sum) };
            let looks = sketch::killer_cage(&cage);
            reading.try_add_cage(cage, looks)?;
            used.extend(total.map(|(key, _)| key));
            caged.extend(cells);
            Ok(())
        });
        added.unwrap_or_else(|why| reading.warn(left_out("killercages", &why)));
    }
    take(&mut layer["numberS"], |key, _| used.contains(key));
    let is_caged = |end: Point| points.cell_around(end).is_some_and(|cell| caged.contains(&cell));
    take(&mut layer["cage"], |key, _| points.ends(key).is_ok_and(|ends| ends.into_iter().all(is_caged)));
}

fn read_progress(layer: &Value, points: &Points, reading: &mut Reading) {
    let (size, document) = (points.size, &mut reading.document);
    let digits = |marks: &Value| -> Vec<u8> {
        let flagged = (1..=size).zip(items(marks)).filter(|(_, flag)| **flag == 1).map(|(digit, _)| digit);
        let spelled: Vec<u8> = text(marks).chars().filter_map(levelwright_grid::digit_of_char).collect();
        flagged.chain(spelled).filter(|digit| (1..=size).contains(digit)).collect()
    };
    for (part, notes) in [("number", &mut document.progress.centre), ("numberS", &mut document.progress.corner)] {
        for (key, number) in members(&layer[part]) {
            let cell = points.named(key).ok().and_then(|point| points.cell_around(point));
            let Some(cell) = cell.filter(|cell| document.givens[cell.index(size)] == 0) else { continue };
            match digit(key, number, points) {
                Some((_, digit)) => document.progress.values[cell.index(size)] = digit,
                None => notes.entry(cell).or_default().extend(digits(&number[0])),
            }
        }
    }
    for (key, _) in drawings::parts(layer).filter(|(key, _)| !key.starts_with("number")) {
        reading.warn(format!("the solver's own {} marks were left out", quoted(key)));
    }
}

/// The fifth list of an answer holds `point,digit` for each cell that is not a given.
fn read_answer(payload: &str, points: &Points, givens: &[u8]) -> Option<Vec<u8>> {
    let lists: Value = serde_json::from_str(&inflated(payload, false).ok()?).ok()?;
    let mut solution = givens.to_vec();
    for entry in items(&lists[4]) {
        let (index, digit) = entry.as_str()?.split_once(',')?;
        if let Some(cell) = points.cell(index.parse().ok()?) {
            solution[cell.index(points.size)] = digit.parse().ok()?;
        }
    }
    (!solution.contains(&0)).then_some(solution)
}
