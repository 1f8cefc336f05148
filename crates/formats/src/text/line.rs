//! What one line of a text file is.

use crate::answer::miscounted;
use std::borrow::Cow;

use levelwright_grid::{MAX_SIZE, MIN_SIZE, digit_of_char};

/// The cells of one row, as they were typed.
pub(crate) type Row<'a> = Vec<&'a str>;

pub(crate) enum Line<'a> {
    Blank,
    /// `#` and what follows: a comment, or an .sdk header.
    Comment(&'a str),
    /// `[Puzzle]`, `[State]` and so on.
    Section(&'a str),
    /// A rule between bands. One of dashes, stars or bars alone may be a row of blanks instead.
    Border(Option<Row<'a>>),
    Row(Row<'a>),
    /// A whole puzzle, and perhaps its solution.
    Whole(Cells<'a>, Option<&'a str>),
    /// Several whole puzzles, each with any solution after a comma.
    Several(Vec<String>),
    /// A title, a header or a footer.
    Words,
}

/// A whole puzzle's cells.
pub(crate) enum Cells<'a> {
    Packed(&'a str),
    Fields(Row<'a>),
}

pub(crate) const FIELD_SEPARATORS: [char; 3] = [',', ';', '\t'];
const BARS: [char; 9] = ['│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏'];
/// The most words in a rating or a comment after a puzzle whose cells are set apart.
const MAX_WORDS_AFTER: usize = 12;
/// A run of cells longer than any row is meant as a whole puzzle.
const LONGEST_ROW: usize = MAX_SIZE as usize;

/// A cell's digit, with 0 for a blank.
pub(crate) fn digit(byte: u8) -> Option<u8> {
    match byte {
        b'1'..=b'9' => Some(byte - b'0'),
        b'.' | b'0' | b'X' | b'x' | b'*' | b'_' | b'-' | b'?' | b' ' => Some(0),
        _ => digit_of_char(byte.into()),
    }
}

/// Text with plain dots for the blanks of web pages and the ellipsis that word processors make of three dots, and with
/// plain bars for those of box drawings.
pub(crate) fn with_plain_signs(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |line: &str| match Line::of(line) {
        Line::Comment(_) => line.to_owned(),
        _ => line.replace(['·', '•'], ".").replace('…', "...").replace(BARS, "|"),
    };
    text.split_inclusive('\n').map(plain).collect()
}

/// The size of the grid with this many cells.
pub(crate) fn size_of(cells: usize) -> Option<u8> {
    u8::try_from(cells.isqrt())
        .ok()
        .filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size) && cells.isqrt().pow(2) == cells)
}

/// Whether it is 81 digits and dots.
pub(crate) fn is_plain(line: &str) -> bool {
    line.len() == 81 && line.bytes().fold(true, |all, byte| all & matches!(byte, b'0'..=b'9' | b'.'))
}

fn is_cells(text: &str) -> bool {
    text.bytes().all(|byte| digit(byte).is_some())
}

/// How many digits and dots the text has.
pub(crate) fn figures(text: &str) -> usize {
    text.bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'.')).count()
}

/// Mostly digits and dots, so that a stray character is reported and the line is not taken for a title.
fn is_mostly_cells(text: &str) -> bool {
    figures(text) * 4 >= text.len() * 3
}

fn is_full(cells: &str) -> bool {
    cells.bytes().all(|byte| digit(byte) != Some(0))
}

fn is_part_of(givens: &str, solution: &str) -> bool {
    givens.bytes().zip(solution.bytes()).all(|(given, solved)| digit(given) == Some(0) || given == solved)
}

/// The puzzles among a line's long fields, if there is more than one. A grid that adds to the one before is its solution.
fn several(fields: &[&str]) -> Option<Vec<String>> {
    if fields.len() < 2 {
        return None;
    }
    let is_puzzle = |field: &str| size_of(field.len()).is_some() && !is_full(field);
    let solves = |puzzle: &str, grid: &str| grid.len() == puzzle.len() && grid != puzzle && is_part_of(puzzle, grid);
    let (mut rest, mut puzzles, mut unsolved) = (fields.iter().peekable(), Vec::new(), 0);
    while let Some(field) = rest.next() {
        unsolved += usize::from(is_puzzle(field));
        puzzles.push(match rest.next_if(|next| solves(field, next)) {
            Some(solution) => format!("{field},{solution}"),
            None => (*field).to_owned(),
        });
    }
    (unsolved > 1).then_some(puzzles)
}

fn characters(text: &str) -> Row<'_> {
    text.split_inclusive(|_| true).collect()
}

/// A spreadsheet's fields. Some write every number as `5.0` or `5.00E+00`.
pub(crate) fn fields(text: &str) -> Row<'_> {
    let bare = text.split(FIELD_SEPARATORS).map(|field| field.trim().trim_matches(['"', '[', ']']).trim());
    bare.map(whole_number).collect()
}

fn whole_number(field: &str) -> &str {
    let number = field.strip_suffix("E+00").unwrap_or(field);
    match number.split_once('.') {
        Some((whole, zeros)) if !whole.is_empty() && matches!(zeros, "0" | "00") => whole,
        _ => number,
    }
}

/// What a spreadsheet leaves of a puzzle that it took for a number, such as `4.3E+78`.
pub(crate) fn is_rounded(field: &str) -> bool {
    field.contains(['E', 'e']) && field.contains('+') && field.parse::<f64>().is_ok_and(|number| number >= 1e15)
}

/// A spreadsheet's last row, with its sums. A puzzle with blanks is no sum, whatever it is called, unless
/// its blanks are noughts and a row repeats a digit, as happens when puzzles are added up.
fn is_total(text: &str) -> bool {
    let Some((label, sums)) = text.split_once(FIELD_SEPARATORS) else { return false };
    let label = label.trim_matches(['"', ':', ' ']);
    let repeats = |row: &[u8]| (b'1'..=b'9').any(|digit| row.iter().filter(|&&cell| cell == digit).count() > 1);
    let is_sum = |field: &&str| {
        let is_a_number = field.bytes().all(|byte| byte.is_ascii_digit());
        field.len() <= LONGEST_ROW
            || field.matches(['.', '0']).count() * 3 < field.len()
            || is_a_number && size_of(field.len()).is_none_or(|size| field.as_bytes().chunks(size.into()).any(repeats))
    };
    ["total", "totals", "grand total", "sum"].iter().any(|word| word.eq_ignore_ascii_case(label))
        && fields(sums).iter().all(is_sum)
}

pub(crate) fn is_field(field: &str) -> bool {
    let entry = field.strip_prefix('u').unwrap_or(field);
    field.len() <= 1 && is_cells(field) || entry.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Line<'a> {
    pub(crate) fn of(raw: &'a str) -> Self {
        let raw = raw.trim_end_matches(['\r', '\n']);
        let text = raw.trim();
        if text.is_empty() {
            // Tabs alone are an empty row of a spreadsheet.
            return Self::row(raw).map_or(Self::Blank, Self::Row);
        }
        // Spaces are blanks only where nothing else is.
        let spaced = raw.len() == 81 && raw.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '));
        if spaced && raw.split(' ').filter(|group| !group.is_empty()).count() != 9 {
            return Self::Whole(Cells::Packed(raw), None);
        }
        if let Some(comment) = text.strip_prefix('#').or_else(|| text.strip_prefix("//")) {
            return Self::Comment(comment);
        }
        if let Some(name) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
            && name.starts_with(char::is_alphabetic)
        {
            return Self::Section(name);
        }
        if let Some(row) = table_row(text) {
            // Drawings also put bars and spaces alone between their rows.
            return if row.iter().all(|cell| cell.is_empty()) { Self::Border(Some(row)) } else { Self::Row(row) };
        }
        if is_border(text) {
            let row = text.bytes().all(|byte| matches!(byte, b'-' | b'*' | b'|' | b' ')).then(|| Self::row(text));
            return Self::Border(row.flatten());
        }
        if is_total(text) {
            return Self::Comment("");
        }
        if let Some(cells) = cells_before_a_rating(text) {
            return Self::Whole(Cells::Fields(cells), None);
        }
        let long: Vec<&str> = text
            .split(|it: char| it.is_whitespace() || matches!(it, ',' | ';' | '"' | '\'' | ':' | '|' | '[' | ']'))
            .filter(|field| field.len() > LONGEST_ROW && (is_cells(field) || is_mostly_cells(field)))
            .collect();
        if let Some(puzzles) = several(&long) {
            return Self::Several(puzzles);
        }
        if let Some(&puzzle) = long.first() {
            let fits = |it: &&str| it.len() == puzzle.len() && is_cells(it) || miscounted(it, puzzle.len()).is_some();
            let solution = long.get(1).copied().filter(fits);
            return match solution {
                // Some files put the solution's column first.
                Some(second) if second.len() == puzzle.len() && is_full(puzzle) && is_part_of(second, puzzle) => {
                    Self::Whole(Cells::Packed(second), Some(puzzle))
                }
                _ => Self::Whole(Cells::Packed(puzzle), solution),
            };
        }
        let Some(row) = Self::row(raw).filter(|_| !is_rounded(text)) else {
            let rounded = fields(text).into_iter().find(|field| is_rounded(field));
            return rounded.map_or(Self::Words, |field| Self::Whole(Cells::Packed(field), None));
        };
        // Nine groups of nine are a whole puzzle with its rows set apart.
        let is_row_of_it = |group: &&str| group.len() == row.len() && is_cells(group);
        if row.len() > LONGEST_ROW {
            Self::Whole(Cells::Fields(row), None)
        } else if row.iter().all(is_row_of_it) && row.iter().any(|group| group.contains(['.', '0'])) && row.len() > 3 {
            Self::Whole(Cells::Fields(row.into_iter().flat_map(characters).collect()), None)
        } else {
            Self::Row(row)
        }
    }

    fn row(raw: &'a str) -> Option<Row<'a>> {
        let text = raw.trim();
        let delimited = if text.contains([',', ';']) { text } else { raw };
        let row: Row = if delimited.contains([',', ';']) || delimited.matches('\t').count() >= 2 && !text.contains(' ')
        {
            Some(fields(delimited)).filter(|fields| fields.iter().all(|field| is_field(field)))?
        } else {
            let is_gap = |it: char| it.is_whitespace() || matches!(it, '|' | '!' | ':' | '"');
            let groups: Row = text.split(is_gap).filter(|group| !group.is_empty()).collect();
            // Up to four groups are boxes, unless each is one cell; more are cells or lists of candidates.
            if groups.len() > 4
                && groups.iter().all(|group| is_field(group) || group.len() == groups.len() && is_cells(group))
            {
                groups
            } else if groups.iter().all(|group| is_cells(group)) || groups.len() == 1 && is_mostly_cells(text) {
                groups.into_iter().flat_map(characters).collect()
            } else {
                return None;
            }
        };
        // A word such as "Face" is made of digits above 9, but is too short for a grid that has them.
        let is_word = row.len() < 10
            && !text.is_empty()
            && text.chars().all(|it| it.is_alphabetic() && !matches!(it, 'x' | 'X') || it == ' ');
        (row.len() >= MIN_SIZE.into() && !is_word).then_some(row)
    }
}

/// The cells of a whole puzzle that has one separator between them, and then something that is plainly no cell.
fn cells_before_a_rating(text: &str) -> Option<Row<'_>> {
    let is_separator = |it: char| it == ' ' || FIELD_SEPARATORS.contains(&it);
    let separator = text.chars().take(3).find(|&it| is_separator(it))?;
    for size in [16_u8, 12, 9, 6] {
        let is_cell =
            |cell: &str| cell.len() <= 1 && is_cells(cell) || size > 9 && cell.parse().is_ok_and(|it: u8| it <= size);
        let count = usize::from(size).pow(2);
        let mut cells: Row = text.splitn(count, separator).collect();
        let Some(tail) = cells.pop() else { continue };
        let Some((last, after)) = tail.split_once(is_separator) else { continue };
        cells.push(last);
        let words: Row = after.split(is_separator).filter(|word| !word.is_empty()).collect();
        let is_set_off = !tail[last.len()..].starts_with(separator) || words.first().is_some_and(|word| !is_cell(word));
        let is_whole =
            cells.len() == count && cells.iter().all(|cell| is_cell(cell) && (separator != ' ' || !cell.is_empty()));
        if is_whole && is_set_off && (1..=MAX_WORDS_AFTER).contains(&words.len()) {
            return Some(cells);
        }
    }
    None
}

/// A row with spaces for its blanks, and bars round every cell, as in `| 5 |   |`, or every box, as in `| 5   3 |`.
fn table_row(text: &str) -> Option<Row<'_>> {
    let boxes: Row = text.strip_prefix('|')?.strip_suffix('|')?.split('|').collect();
    let width = boxes[0].len();
    let is_ruled = |part: &&str| part.len() == width && part.is_ascii() && part.bytes().step_by(2).all(|it| it == b' ');
    let row: Row = if width >= 5 && width % 2 == 1 && boxes.len() <= width / 2 + 1 && boxes.iter().all(is_ruled) {
        boxes.iter().flat_map(|part| (1..width).step_by(2).map(|at| part[at..=at].trim())).collect()
    } else {
        boxes.iter().map(|cell| cell.trim()).collect()
    };
    let is_table = !boxes.contains(&"")
        && row
            .iter()
            .all(|cell| cell.len() <= 1 && is_cells(cell) || cell.len() == 2 && row.len() > 9 && is_field(cell));
    (is_table && (4..=LONGEST_ROW).contains(&row.len()) && row.contains(&"")).then_some(row)
}

fn is_border(text: &str) -> bool {
    let is_stroke = |it: char| matches!(it, '-' | '=' | '*' | '\u{2500}'..='\u{257f}');
    let is_joint = |it: char| matches!(it, '+' | '|' | '!' | ':' | '\'' | '.' | ' ');
    // Dots are corners in some frames, and blanks everywhere else.
    let dotted_frame = || text.matches("--").count() > text.matches('.').count();
    text.chars().all(|it| is_stroke(it) || is_joint(it))
        && text.contains(is_stroke)
        && (!text.contains('.') || dotted_frame())
}
