//! Levels in CSV and TSV: a header, and then a level to a row.

use csv::{ReaderBuilder, StringRecord};
use serde_json::Value;

use super::fields::{Field, Usage};
use super::parser::Parser;
use super::{FileLevel, Layout, LevelFile, LevelReader, MAX_FILE_VALUES, MAX_LEVELS, json};
use crate::finding::some_of;
use crate::input::{LineCounter, check_count, same_word};
use crate::{Finding, Rule};

const DELIMITERS: [u8; 3] = [b',', b'\t', b';'];
/// How many lines of titles and notes may stand above the header.
const MAX_LINES_ABOVE: usize = 50;
/// A longer line is no header.
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Headings that mean `board` where there is no such column.
const BOARD_HEADINGS: [&str; 4] = ["puzzle", "grid", "map", "layout"];

/// The row that names the columns.
pub(super) struct Header {
    /// Where it starts in the text.
    offset: usize,
    line: u32,
    delimiter: u8,
    cells: StringRecord,
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    reader.into_records().map_while(Result::ok)
}

fn filled(cells: &StringRecord) -> impl Iterator<Item = &str> {
    cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
}

impl Header {
    fn columns_named(&self, names: &[&str]) -> Vec<usize> {
        let is_named = |column: &usize| names.iter().any(|name| same_word(name, &self.cells[*column]));
        (0..self.cells.len()).filter(is_named).collect()
    }
}

impl LevelReader<'_> {
    /// The header, if the text is a sheet: the first line that names a board's column, or else any other field's.
    pub(super) fn find_header(&self, text: &str) -> Result<Option<Header>, Box<Finding>> {
        let is_sheet = self.has_extension(&["csv", "tsv"]) || self.choices.board.is_some();
        let (mut rows, mut offset) = (Vec::new(), 0);
        for (line, row) in (1..).zip(text.split_inclusive('\n')).take(MAX_LINES_ABOVE + 1) {
            if row.len() <= MAX_HEADER_BYTES {
                let split =
                    |delimiter| Some(Header { offset, line, delimiter, cells: records(row, delimiter).next()? });
                rows.extend(DELIMITERS.into_iter().rev().filter_map(split).max_by_key(|it| it.cells.len()));
            }
            offset += row.len();
        }
        let is_wide =
            |row: &Header| filled(&row.cells).count() > 1 && !row.cells[0].trim_start().starts_with([';', '#']);
        let names_a_board = |row: &Header| !self.board_columns(row).is_empty();
        let names_a_field = |row: &Header| Field::ALL.iter().any(|&it| !row.columns_named(&self.keys(it)).is_empty());
        let is_lone_heading = |row: &Header| is_sheet || row.line == 1 && !row.columns_named(&["board"]).is_empty();
        let position = (rows.iter().position(|row| names_a_board(row) && filled(&row.cells).count() > 1))
            .or_else(|| rows.iter().position(|row| names_a_board(row) && is_lone_heading(row)))
            .or_else(|| rows.iter().position(|row| is_wide(row) && names_a_field(row)))
            .or_else(|| rows.iter().position(|row| is_sheet && is_wide(row)));
        match position {
            None if is_sheet => {
                let fix = "start it with a row that names the columns, one of them `board`".to_owned();
                Err(self.mistake(1, "the sheet has no header".to_owned(), fix))
            }
            _ => Ok(position.map(|position| rows.swap_remove(position))),
        }
    }

    /// The columns with the best claim to a field.
    fn columns(&self, field: Field, header: &Header) -> Vec<usize> {
        let mut named = self.keys(field).into_iter().map(|key| header.columns_named(&[key]));
        named.find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    fn board_columns(&self, header: &Header) -> Vec<usize> {
        let columns = self.columns(Field::Board, header);
        if columns.is_empty() && self.choices.board.is_none() { header.columns_named(&BOARD_HEADINGS) } else { columns }
    }

    /// The column of each field that the sheet has, the board's first.
    fn assign_columns(&self, header: &Header, usage: &mut Usage) -> Result<Vec<(Field, usize)>, Box<Finding>> {
        let mut assigned = Vec::new();
        for field in Field::ALL {
            let columns = if field == Field::Board { self.board_columns(header) } else { self.columns(field, header) };
            match columns[..] {
                [] if field == Field::Board => {
                    let wanted = self.chosen(field).unwrap_or("board");
                    let found = some_of(filled(&header.cells).map(|cell| format!("`{cell:.40}`")));
                    let cause = format!("the header has no column `{wanted}`; it has {found}");
                    return Err(self.mistake(header.line, cause, "name the boards' column with `--board`".to_owned()));
                }
                [] => {}
                [column] => {
                    assigned.push((field, column));
                    usage.note_found(field);
                }
                [first, second, ..] => {
                    let [first, second] = [first, second].map(|at| format!("{} (`{}`)", at + 1, &header.cells[at]));
                    let fix = "rename one, or choose the boards' column with `--board`".to_owned();
                    return Err(self.mistake(header.line, format!("columns {first} and {second} mean the same"), fix));
                }
            }
        }
        for (column, heading) in header.cells.iter().map(str::trim).enumerate() {
            if !heading.is_empty() && assigned.iter().all(|(_, used)| *used != column) {
                usage.note_unused(heading);
            }
        }
        usage.check_choices(self).map(|()| assigned)
    }

    pub(super) fn read_sheet(&self, text: &str, header: &Header) -> Result<LevelFile, Box<Finding>> {
        check_count(text, MAX_FILE_VALUES, Rule::LevelsConfig).map_err(|finding| finding.in_file(self.path))?;
        self.check_limit(text.matches(char::from(header.delimiter)).count(), MAX_FILE_VALUES, "cells")?;
        let mut usage = Usage::default();
        let columns = self.assign_columns(header, &mut usage)?;
        let (mut lines, mut levels, mut parser) = (LineCounter::new(text), Vec::new(), Parser::new(self));
        let body = &text[header.offset..];
        let start_of = |row: &StringRecord| row.position().map_or(0, |position| position.byte() as usize);
        let mut rows = records(body, header.delimiter).skip(1).peekable();
        while let Some(row) = rows.next() {
            let written = body[start_of(&row)..rows.peek().map_or(body.len(), start_of)].trim_matches('\n');
            let line = lines.line_of(written);
            if written.contains('\n') && written.matches('"').count() % 2 == 1 {
                let cause = "a quote in this row is not closed, so the rows below it cannot be told apart".to_owned();
                return Err(self.mistake(line, cause, "close the quote, or remove it".to_owned()));
            }
            let is_heading = levels.is_empty() && is_units(&row, &columns);
            if !is_heading && !is_no_level(&row, header, columns[0].1) {
                levels.push(Self::read_row(&mut parser, &row, line, header, &columns)?);
                self.check_limit(levels.len(), MAX_LEVELS, "levels")?;
            }
        }
        parser.unless_it_never_answered()?;
        Ok(LevelFile { levels, unused: usage.unused, layout: Layout::Sheet })
    }

    fn read_row(
        parser: &mut Parser,
        row: &StringRecord,
        line: u32,
        header: &Header,
        columns: &[(Field, usize)],
    ) -> Result<FileLevel, Box<Finding>> {
        let (heading, cell) = (&header.cells[columns[0].1], row.get(columns[0].1).unwrap_or_default());
        // A board's own spaces are kept, unless the header shows that the sheet pads its cells.
        let cell = if heading.trim() == heading { cell } else { cell.trim() };
        let board = if row.iter().skip(header.cells.len()).any(|cell| !cell.trim().is_empty()) {
            let (found, named, delimiter) = (row.len(), header.cells.len(), char::from(header.delimiter));
            Err(format!(
                "the row has {found} cells and the header has {named}; put quotes round a cell that holds {delimiter:?}"
            ))
        } else if cell.trim().is_empty() {
            Err(format!("its `{}` cell is empty", heading.trim()))
        } else {
            parser.parse(cell, line, || Ok(json_or_text(cell)))?
        };
        let mut level = FileLevel::new(line, board);
        for &(field, column) in &columns[1..] {
            let cell = row.get(column).unwrap_or_default().trim();
            let may_be_a_list = matches!(field, Field::Moves | Field::Answer) && cell.starts_with('[');
            level.set(
                field,
                header.cells[column].trim(),
                &if may_be_a_list { json_or_text(cell) } else { cell.into() },
            );
        }
        Ok(level)
    }
}

/// Whether a row is empty, a comment, the header again, or a spreadsheet's totals.
fn is_no_level(row: &StringRecord, header: &Header, board_column: usize) -> bool {
    let Some(first) = filled(row).next() else { return true };
    let is_comment =
        board_column > 0 && row.len() <= board_column && (first.starts_with('#') || first.starts_with("//"));
    let board = row.get(board_column).unwrap_or_default().trim();
    let is_total =
        ["total", "totals", "grand total", "sum"].iter().any(|word| same_word(word, first.trim_end_matches(':')))
            && (board_column == 0 || board.is_empty() || board.parse::<f64>().is_ok());
    first.starts_with("```") || is_comment || is_total || filled(row).eq(filled(&header.cells))
}

/// Whether a row only gives its columns' units, such as `,moves,` or `-,(count),(rows)`.
fn is_units(row: &StringRecord, columns: &[(Field, usize)]) -> bool {
    let is_a_word = |text: &str| text.chars().all(|it| it.is_alphabetic() || " %#/-".contains(it));
    let is_unit = |(column, cell): (usize, &str)| {
        let cell = cell.trim();
        let bracketed = cell.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
        // A bare word could be a level's name, board or moves.
        let may_be_bare = columns.iter().all(|&(field, at)| at != column || field == Field::Par);
        matches!(cell, "" | "-" | "–" | "—")
            || bracketed.is_some_and(|inner| inner.contains(char::is_alphabetic) && is_a_word(inner))
            || may_be_bare && is_a_word(cell)
    };
    row.len() > 1 && row.iter().enumerate().all(is_unit)
}

/// A long run of digits is a board's text, and would lose most of them as a number.
fn json_or_text(cell: &str) -> Value {
    match json::parse(cell) {
        Ok(Value::Number(number)) if number.to_string() != cell.trim() => cell.into(),
        Ok(value) => value,
        Err(_) => cell.into(),
    }
}
