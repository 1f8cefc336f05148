//! Classic Sudoku as plain text: one line, bordered grids, candidate grids, .sdk, .ss, .sdm, .sdx and CSV.

pub(crate) mod line;
pub(crate) mod sheet;

use levelwright_grid::{Cell, Document, Metadata, Puzzle, Regions, digit_char};

use self::line::{Cells, Line, Row, size_of};
use crate::answer::miscounted;
use crate::error::clue_name;
use crate::{Alphabet, Error, Format, Import};

const AS_TEXT: &str = "in a spreadsheet, format the column as text before entering or importing it";

const FROM_ZERO: &str = "the file's digits are 0 to F; `puzzle solve` and `puzzle judge` use those for grids in plain \
    text, and all else, JSON included, counts from 1, so that 0 is 1 and F is 16";
/// A line with a place for each candidate of each cell of a 9x9.
const CANDIDATE_PLACES: usize = 9 * 81;

/// A grid as it was typed.
struct Typed {
    document: Document,
    alphabet: Alphabet,
}

impl Typed {
    fn import(self, mut warnings: Vec<String>) -> Result<Import, Error> {
        if self.alphabet == Alphabet::FromZero {
            warnings.push(FROM_ZERO.to_owned());
        }
        Ok(Import { alphabet: self.alphabet, ..Import::foreign(self.document, Format::Text, warnings)? })
    }
}

/// The rows of one grid, each with its line number.
#[derive(Default)]
struct Rows<'a> {
    certain: Vec<(usize, Row<'a>)>,
    /// Lines of dashes, which are rows of blanks only if the grid is short without them.
    doubtful: Vec<(usize, Row<'a>)>,
    /// The fields of lines of words, one of which may be a row with a bad cell.
    rejected: Vec<(usize, Row<'a>)>,
}

impl<'a> Rows<'a> {
    fn cells(mut self, warnings: &mut Vec<String>) -> Result<Row<'a>, Error> {
        let Some(&(first_line, _)) = self.certain.first() else {
            return Err(Error::new(
                "no puzzle found; give a line of 81 digits and dots, a grid, a game ID, a long link or JSON",
            ));
        };
        // The commonest width is the size, so that the error names the row that is wrong.
        let widths = || self.certain.iter().map(|(_, row)| row.len());
        let size = widths().rev().max_by_key(|&width| widths().take(32).filter(|&other| other == width).count());
        let size = size.unwrap_or_default();
        if let [(_, only)] = &self.certain[..]
            && size_of(size).is_some()
        {
            return Ok(only.clone());
        }
        if let Some((line, row)) = self.certain.iter().find(|(_, row)| row.len() != size) {
            let message = format!("this row has {} cells and the others have {size}; write . for a blank", row.len());
            return Err(Error::new(message).on_line(*line));
        }
        self.doubtful.retain(|(_, row)| row.len() == size);
        if self.certain.len() + self.doubtful.len() == size {
            self.certain.append(&mut self.doubtful);
            self.certain.sort_by_key(|(line, _)| *line);
        }
        let rows: Vec<Row> = self.certain.iter().map(|(_, row)| row.clone()).collect();
        let is_all = |window: &sheet::Window| rows[window.rows.end..].iter().all(|row| sheet::is_empty(row));
        if let Some(window) = sheet::locate(&rows, sheet::Spacing::First).filter(is_all) {
            if window.could_shift(&rows) {
                let doubt =
                    "both outer columns are empty, so the last was left out; if it is the grid's, remove the first";
                warnings.push(doubt.to_owned());
            }
            return Ok(window.cells(&rows));
        }
        if self.certain.len() < size
            && let Some((line, row)) = self.rejected.iter().rfind(|(_, row)| row.len() == size)
            && let Some(field) = row.iter().find(|field| !line::is_field(field))
        {
            let message = format!("{:?} is not a digit; leave a blank empty, or write 0", format!("{field:.20}"));
            return Err(Error::new(message).on_line(*line));
        }
        // Some programs put a separator at the end of each row.
        if self.certain.len() + 1 == size && self.certain.iter().all(|(_, row)| row.last() == Some(&"")) {
            self.certain.iter_mut().for_each(|(_, row)| row.truncate(size - 1));
        } else if self.certain.len() != size {
            let message =
                format!("a grid {size} cells wide needs {size} rows, but this one has {}", self.certain.len());
            return Err(Error::new(message).on_line(first_line));
        }
        Ok(self.certain.into_iter().flat_map(|(_, row)| row).collect())
    }
}

pub(crate) fn read(input: &str) -> Result<Import, Error> {
    let (mut givens, mut state) = (Rows::default(), Rows::default());
    let (mut whole, mut metadata, mut warnings) = (None, Metadata::default(), Vec::new());
    let mut section = Some(&mut givens);
    for (number, text) in (1..).zip(input.lines()) {
        match (Line::of(text), &mut section) {
            (Line::Comment(comment), _) => read_header(comment, &mut metadata),
            (Line::Section(name), _) if name.eq_ignore_ascii_case("puzzle") => section = Some(&mut givens),
            (Line::Section(name), _) if name.eq_ignore_ascii_case("state") => section = Some(&mut state),
            (Line::Section(name), _) => {
                warnings.push(format!("the [{name:.40}] section was left out"));
                section = None;
            }
            (Line::Whole(cells, solution), Some(_)) if whole.is_none() => {
                let beside = match cells {
                    Cells::Packed(packed) if packed.len() < text.trim().len() => text.replacen(packed, "", 1),
                    _ => String::new(),
                };
                let typed = read_whole(cells, solution, &mut warnings).map_err(|error| error.on_line(number))?;
                warnings.extend(doubt_about(&typed.document, &beside));
                whole = Some(typed);
            }
            (Line::Whole(..) | Line::Several(_), Some(_)) => {
                return Err(Error::new("here is a second puzzle; give one").on_line(number));
            }
            (Line::Words, Some(rows)) => rows.rejected.push((number, line::fields(text))),
            (Line::Row(row), Some(rows)) => rows.certain.push((number, row)),
            (Line::Border(Some(row)), Some(rows)) => rows.doubtful.push((number, row)),
            _ => {}
        }
    }
    let Typed { mut document, alphabet } = match whole {
        Some(typed) => typed,
        None => read_fields(&givens.cells(&mut warnings)?, &mut warnings)?,
    };
    if !state.certain.is_empty() {
        let entered = read_fields(&state.cells(&mut warnings)?, &mut warnings)?.document.givens;
        let unless_given =
            |(index, &value): (usize, &u8)| if document.givens.get(index) == Some(&0) { value } else { 0 };
        document.progress.values = entered.iter().enumerate().map(unless_given).collect();
    }
    document.metadata = metadata;
    Typed { document, alphabet }.import(warnings)
}

/// Reads 81 digits and dots as [`read`] does, but more quickly. The largest files hold nothing else.
pub(crate) fn read_plain_line(input: &str) -> Option<Result<Import, Error>> {
    let line = input.strip_suffix('\n').unwrap_or(input);
    if !line::is_plain(line) {
        return None;
    }
    let mut document = Document::new(9, Regions::Boxes);
    for (given, byte) in document.givens.iter_mut().zip(line.bytes()) {
        *given = byte.saturating_sub(b'0');
    }
    Some(Typed { document, alphabet: Alphabet::FromOne }.import(Vec::new()))
}

/// Reads a grid from all its cells, in reading order.
pub(crate) fn read_cells(cells: &[&str]) -> Result<Import, Error> {
    let mut warnings = Vec::new();
    let typed = read_fields(cells, &mut warnings)?;
    // In a list, 12 is a number too large for the grid, and not two candidates.
    if let Some(cell) = typed.document.progress.centre.keys().next() {
        let index = cell.index(typed.document.size);
        return Err(not_a_digit(cells[index], index, typed.document.size));
    }
    typed.import(warnings)
}

/// A warning about a puzzle that shares its row with the text `beside`.
fn doubt_about(document: &Document, beside: &str) -> Option<String> {
    if beside.is_empty() || document.solution.is_some() {
        return None;
    }
    if !document.givens.contains(&0) {
        return Some("this row's grid is full, so it may be a solution and not a puzzle".to_owned());
    }
    let cells = document.givens.len();
    let is_meant =
        beside.matches(char::is_numeric).count() >= cells || line::fields(beside).into_iter().any(line::is_rounded);
    is_meant.then(|| format!("the solution in this row was left out, as it is not {cells} plain digits; {AS_TEXT}"))
}

/// An .sdk header is `#`, a capital, and the text.
fn read_header(comment: &str, metadata: &mut Metadata) {
    let Some((key, text)) = comment.split_at_checked(1) else { return };
    let entry = match key {
        "A" => &mut metadata.author,
        "D" => &mut metadata.title,
        "S" => &mut metadata.source,
        _ => {
            let names = [("C", "comment"), ("B", "date"), ("L", "level"), ("U", "url")];
            let Some((_, name)) = names.iter().find(|(letter, _)| *letter == key) else { return };
            metadata.other.entry((*name).to_owned()).or_default()
        }
    };
    if !entry.is_empty() {
        entry.push('\n');
    }
    entry.push_str(text.trim());
}

fn grid_size(cells: usize) -> Result<u8, Error> {
    size_of(cells).ok_or_else(|| {
        let size = [4_usize, 6, 9, 12, 16].into_iter().min_by_key(|size| cells.abs_diff(size * size)).unwrap_or(9);
        Error::new(format!(
            "the puzzle has {cells} cells; a {size}x{size} needs {}, with . or 0 for a blank",
            size * size
        ))
    })
}

fn not_a_digit(text: &str, index: usize, size: u8) -> Error {
    let (cell, last) = (Cell::at(index, size), digit_char(size));
    Error::new(format!("{cell} is {:?}; use 1 to {last}, with . or 0 for a blank", format!("{text:.20}")))
}

fn read_whole(cells: Cells, solution: Option<&str>, warnings: &mut Vec<String>) -> Result<Typed, Error> {
    let mut typed = match cells {
        Cells::Packed(text) if text.len() == CANDIDATE_PLACES && text.is_ascii() => read_candidates(text, warnings)?,
        Cells::Packed(text) => read_characters(text)?,
        Cells::Fields(fields) => read_fields(&fields, warnings)?,
    };
    if let Some(digits) = solution.and_then(|text| miscounted(text, typed.document.givens.len())) {
        typed.document.solution = Some(digits);
    } else if let Some(Ok(solved)) = solution.map(read_characters) {
        typed.document.solution = Some(typed.alphabet.digits_of(&solved.document.givens, solved.alphabet));
    }
    Ok(typed)
}

fn read_candidates(text: &str, warnings: &mut Vec<String>) -> Result<Typed, Error> {
    let mut cells = Vec::new();
    for (index, start) in (0..text.len()).step_by(9).enumerate() {
        let candidates = text[start..start + 9].replace(['.', '0'], "");
        if candidates.is_empty() {
            return Err(Error::new(format!("in this line of 729 candidates, {} has none", Cell::at(index, 9))));
        }
        cells.push(if candidates == "123456789" { String::new() } else { candidates });
    }
    read_fields(&cells.iter().map(String::as_str).collect::<Vec<_>>(), warnings)
}

/// Reads a grid that has one character for each cell.
pub(crate) fn read_packed(text: &str) -> Result<Document, Error> {
    read_characters(text).map(|typed| typed.document)
}

fn read_characters(text: &str) -> Result<Typed, Error> {
    if text.len() < 32 && line::is_rounded(text) {
        return Err(Error::new(format!("{text} is a puzzle that was rounded as a number; {AS_TEXT}")));
    }
    // Above size 9 a cell may take two figures. Twice a square is never a square, so the length tells.
    if text.len().is_multiple_of(2) && size_of(text.len() / 2).is_some_and(|size| size > 9) && text.is_ascii() {
        let pair = |index: usize| text[2 * index..][..2].trim_start_matches(['.', '0']);
        return read_fields(&(0..text.len() / 2).map(pair).collect::<Vec<_>>(), &mut Vec::new());
    }
    let size = grid_size(text.chars().count())?;
    let mut document = Document::new(size, Regions::Boxes);
    let alphabet = alphabet_of(size, |character| text.contains(character));
    for (index, (given, character)) in document.givens.iter_mut().zip(text.chars()).enumerate() {
        let digit = read_character(character, size, alphabet);
        *given = digit.ok_or_else(|| not_a_digit(&character.to_string(), index, size))?;
    }
    Ok(Typed { document, alphabet })
}

/// A 16x16 is in hex, 0 to F, if it has zeros beside another kind of blank, and no G.
fn alphabet_of(size: u8, has: impl Fn(char) -> bool) -> Alphabet {
    let is_hex = size == 16 && has('0') && !has('G') && !has('g') && ".-_*xX? ".chars().any(has);
    if is_hex { Alphabet::FromZero } else { Alphabet::FromOne }
}

fn read_character(character: char, size: u8, alphabet: Alphabet) -> Option<u8> {
    let digit = line::digit(character.try_into().ok()?)?;
    Some(digit + u8::from(alphabet == Alphabet::FromZero && character.is_ascii_hexdigit()))
        .filter(|&digit| digit <= size)
}

fn read_fields(fields: &[&str], warnings: &mut Vec<String>) -> Result<Typed, Error> {
    let size = grid_size(fields.len())?;
    let mut document = Document::new(size, Regions::Boxes);
    document.progress.values = vec![0; fields.len()];
    let has = |character: char| match character {
        ' ' => fields.iter().any(|field| field.trim().is_empty()),
        'G' => fields.contains(&"G") || fields.contains(&"16"),
        _ => fields.iter().any(|field| field.chars().eq([character])),
    };
    let alphabet = alphabet_of(size, has);
    let first = u8::from(alphabet == Alphabet::FromZero);
    for (index, &field) in fields.iter().enumerate() {
        let (text, grid) = match field.strip_prefix('u') {
            Some(entry) => (entry, &mut document.progress.values),
            None => (field, &mut document.givens),
        };
        let digits: Option<Vec<u8>> = match text.parse::<u8>() {
            Ok(number) if size > 9 && text.len() > 1 => {
                Some(vec![number.saturating_add(first)]).filter(|digits| digits[0] <= size)
            }
            _ => text.chars().map(|character| read_character(character, size, alphabet)).collect(),
        };
        match digits.ok_or_else(|| not_a_digit(field, index, size))?[..] {
            [] => {}
            [digit] => grid[index] = digit,
            ref notes if notes.contains(&0) || size > 9 => return Err(not_a_digit(field, index, size)),
            ref notes => drop(document.progress.centre.insert(Cell::at(index, size), notes.to_vec())),
        }
    }
    if !document.progress.centre.is_empty() {
        warnings.push("candidates were kept as notes, and every other single digit was read as a given".to_owned());
    }
    Ok(Typed { document, alphabet })
}

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, Error> {
    let mut losses: Vec<String> = puzzle.rules.iter().map(clue_name).collect();
    losses.extend(puzzle.fog.iter().map(|_| "fog".to_owned()));
    match puzzle.regions {
        Regions::Boxes => {}
        Regions::None => losses.push("a grid with no boxes".to_owned()),
        _ => losses.push("irregular regions".to_owned()),
    }
    Error::refuse(Format::Text, losses)?;
    Ok(puzzle.givens.iter().copied().map(digit_char).collect())
}

#[test]
fn a_plain_line_reads_alike_by_either_path() {
    for line in ["1.3456789".repeat(9), "000000012".repeat(9) + "\n", ".".repeat(81), "0".repeat(81), "7".repeat(81)] {
        assert_eq!(read_plain_line(&line).unwrap().unwrap(), read(&line).unwrap(), "{line}");
    }
    assert!(read_plain_line(&"1".repeat(80)).is_none() && read_plain_line(&"x".repeat(81)).is_none());
}
