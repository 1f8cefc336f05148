//! A view as a grid of symbols.

use levelwright_engine::View;

use super::feature::fold;
use super::json;

/// What a cell holds. ASCII characters stand for themselves; then come numbers, and hashes of all else.
pub(super) type Symbol = u16;

/// Beyond the end of a row, and round the edge.
pub(super) const OUTSIDE: Symbol = 0;
const FIRST_NUMBER: Symbol = 128;
const NUMBERS: Symbol = 1024;
const FIRST_NAME: Symbol = FIRST_NUMBER + NUMBERS;
const FIRST_MARK: Symbol = 1 << 15;
/// A larger view is cut off here.
pub(super) const LONGEST_SIDE: usize = 256;

pub(super) fn of_char(character: char) -> Symbol {
    if character.is_ascii() { character as Symbol } else { of_name(character.into()) }
}

pub(super) fn of_number(number: i64) -> Symbol {
    match Symbol::try_from(number) {
        Ok(number) if number < NUMBERS => FIRST_NUMBER + number,
        _ => of_mark(number as u64),
    }
}

/// A symbol that may be one of many interchangeable ones, as colours are.
pub(super) fn of_name(hash: u64) -> Symbol {
    FIRST_NAME + (fold(0, hash) % u64::from(FIRST_MARK - FIRST_NAME)) as Symbol
}

/// A symbol that has a meaning of its own, as punctuation does.
pub(super) fn of_mark(hash: u64) -> Symbol {
    FIRST_MARK | fold(0, hash) as Symbol
}

pub(super) fn hash_text(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| fold(hash, byte.into()))
}

/// Whether the symbol may be one of many interchangeable ones: a letter, a number, or any character beyond ASCII.
pub(super) fn is_name(symbol: Symbol) -> bool {
    (FIRST_NUMBER..FIRST_MARK).contains(&symbol) || u8::try_from(symbol).is_ok_and(|it| it.is_ascii_alphanumeric())
}

/// The symbol without its case, and whether it was a capital.
pub(super) fn uncased(symbol: Symbol) -> (Symbol, bool) {
    match u8::try_from(symbol) {
        Ok(letter) if letter.is_ascii_uppercase() => (letter.to_ascii_lowercase().into(), true),
        _ => (symbol, false),
    }
}

/// A number's value, or a digit's, or a letter's in base 36.
pub(super) fn ordinal(symbol: Symbol) -> Option<i32> {
    match symbol {
        ..FIRST_NUMBER => char::from(symbol as u8).to_digit(36).map(|digit| digit as i32),
        FIRST_NUMBER..FIRST_NAME => Some((symbol - FIRST_NUMBER).into()),
        FIRST_NAME.. => None,
    }
}

/// Rows of symbols, as a view is being read.
#[derive(Default)]
pub(super) struct Rows {
    symbols: Vec<Symbol>,
    ends: Vec<usize>,
}

impl Rows {
    pub(super) fn push(&mut self, symbol: Symbol) {
        self.symbols.push(symbol);
    }

    pub(super) fn end_row(&mut self) {
        self.ends.push(self.symbols.len());
    }

    pub(super) fn read(&mut self, view: &View) {
        self.symbols.clear();
        self.ends.clear();
        match view {
            View::Rows(text) => self.add_text(text),
            View::Json(text) => json::draw(text, self),
        }
    }

    /// A line feed ends a row, or else a `/` does. A cell is a character, or an item of a list of numbers.
    pub(super) fn add_text(&mut self, text: &str) {
        let rows = text.split(if text.contains('\n') { '\n' } else { '/' });
        let is_listed = is_list_of_numbers(text);
        for row in rows {
            if is_listed {
                self.symbols.extend(items(row).map(of_item));
            } else if row.is_ascii() {
                self.symbols.extend(row.bytes().map(Symbol::from));
            } else {
                self.symbols.extend(row.chars().map(of_char));
            }
            self.end_row();
        }
    }

    fn iter(&self) -> impl Iterator<Item = &[Symbol]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts
            .zip(&self.ends)
            .map(|(start, &end)| &self.symbols[start..end.min(start + LONGEST_SIDE)])
            .take(LONGEST_SIDE)
    }

    /// The width and height that it needs.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.iter().map(<[Symbol]>::len).max().unwrap_or(0), self.ends.len().min(LONGEST_SIDE))
    }
}

fn items(row: &str) -> impl Iterator<Item = &str> {
    row.split([' ', ',']).filter(|item| !item.is_empty())
}

fn of_item(item: &str) -> Symbol {
    item.parse().map_or_else(|_| of_mark(hash_text(item)), of_number)
}

/// Numbers with commas or spaces between them. A single space may be a blank among digits, so it takes more.
fn is_list_of_numbers(text: &str) -> bool {
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b", \n/._-".contains(&byte)) {
        return false;
    }
    let count = |is_counted: fn(&u8) -> bool| text.bytes().filter(is_counted).count();
    let (digits, gaps) = (count(u8::is_ascii_digit), count(|byte| matches!(byte, b' ' | b',')));
    digits > 0 && (text.contains(',') || (gaps > 2 && gaps * 4 > digits))
}

/// Symbols in a rectangle, with one cell of [`OUTSIDE`] all round. Cells are numbered row by row, that edge included.
#[derive(Clone, Default)]
pub(super) struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: Vec<Symbol>,
}

impl Picture {
    /// Draws `rows`, which must fit.
    pub(super) fn draw(&mut self, rows: &Rows, (width, height): (usize, usize)) {
        (self.width, self.height) = (width, height);
        self.cells.clear();
        self.cells.resize((width + 2) * (height + 2), OUTSIDE);
        for (y, row) in rows.iter().enumerate() {
            self.cells[(y + 1) * (width + 2) + 1..][..row.len()].copy_from_slice(row);
        }
    }

    /// Keeps what it shows, in a frame that is at least as large.
    pub(super) fn enlarge(&mut self, (width, height): (usize, usize)) {
        let mut cells = vec![OUTSIDE; (width + 2) * (height + 2)];
        for (row, before) in cells.chunks_mut(width + 2).zip(self.cells.chunks(self.stride())) {
            let shared = row.len().min(before.len());
            row[..shared].copy_from_slice(&before[..shared]);
        }
        *self = Self { width, height, cells };
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(super) fn stride(&self) -> usize {
        self.width + 2
    }

    /// A cell's column and row, from 0.
    pub(super) fn place(&self, cell: usize) -> (usize, usize) {
        (cell % self.stride() - 1, cell / self.stride() - 1)
    }

    /// The cell and its eight neighbours, row by row.
    #[inline]
    pub(super) fn patch(&self, cell: usize) -> [Symbol; 9] {
        let row = |middle: usize| &self.cells[middle - 1..middle + 2];
        let (above, level, below) = (row(cell - self.stride()), row(cell), row(cell + self.stride()));
        [above[0], above[1], above[2], level[0], level[1], level[2], below[0], below[1], below[2]]
    }
}

/// Finds where two pictures of one size differ.
#[derive(Default)]
pub(super) struct Difference {
    /// The cells that differ.
    pub(super) changed: Vec<usize>,
    /// The cells that hold something in either picture, and whose patches differ.
    pub(super) touched: Vec<usize>,
    is_touched: Vec<bool>,
}

impl Difference {
    pub(super) fn find(&mut self, one: &Picture, other: &Picture) {
        const CHUNK: usize = 16;
        self.changed.clear();
        for (chunk, (these, those)) in one.cells.chunks(CHUNK).zip(other.cells.chunks(CHUNK)).enumerate() {
            if these != those {
                let differing = (0..these.len()).filter(|&index| these[index] != those[index]);
                self.changed.extend(differing.map(|index| chunk * CHUNK + index));
            }
        }
        self.touched.clear();
        self.is_touched.resize(one.cells.len(), false);
        for &cell in &self.changed {
            for middle in [cell - one.stride(), cell, cell + one.stride()] {
                for near in middle - 1..=middle + 1 {
                    let is_drawn = one.cells[near] != OUTSIDE || other.cells[near] != OUTSIDE;
                    if is_drawn && !std::mem::replace(&mut self.is_touched[near], true) {
                        self.touched.push(near);
                    }
                }
            }
        }
        for &cell in &self.touched {
            self.is_touched[cell] = false;
        }
    }
}
