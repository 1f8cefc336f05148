//! Cuts a stream of lines into puzzles, holding only one at a time.

mod answers;
mod text;

use self::answers::Answers;
use self::text::Grid;
use crate::detect::Syntax;
use crate::text::line::{Line, is_plain, with_plain_signs};
use crate::text::sheet::Spacing;
use crate::{Error, Import, MAX_PUZZLE_BYTES, Outside, opensudoku, tatham};

/// Mail wraps a link at no fewer columns than this, so a shorter line is its last or no part of it.
const SHORTEST_WRAP: usize = 40;

/// The text of one puzzle in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line on which `text` starts, and the one on which the puzzle itself does, below any comments.
    first_line: usize,
    line: usize,
    text: String,
    /// The full grid that stands under it.
    answer: Option<Vec<u8>>,
}

impl Record {
    /// The line of the file on which the puzzle starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its text, with any comments above it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads the puzzle. An error always has a line, counted in the whole file.
    pub fn read(&self) -> Result<Import, Error> {
        self.read_with(None)
    }

    /// The same, given what the numbers that are drawn outside the grid mean.
    #[doc(hidden)]
    pub fn read_with(&self, outside: Option<Outside>) -> Result<Import, Error> {
        let import = crate::read_with(&self.text, outside).and_then(|import| match &self.answer {
            Some(answer) => import.with_answer(answer.clone()),
            None => Ok(import),
        });
        import.map_err(|error| {
            let line = error.line.map_or(self.line, |line| self.first_line + line.max(1) - 1);
            error.on_line(line)
        })
    }
}

/// What the lines held so far are.
#[derive(Clone, Copy, Default)]
enum Holding {
    /// Comments and titles, or nothing.
    #[default]
    Preamble,
    Json(Nesting),
    /// A link, which mail may have wrapped.
    Link,
    Grid(Grid),
    /// An .sdk file in sections, which runs to the next `[Puzzle]`.
    Sections,
    /// A saved game from Simon Tatham's collection.
    Save,
    /// An XML document, which runs to `</opensudoku>`.
    Xml,
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// The quote that opened the string in hand. SudokuPad's shortened text uses `'`.
    quote: Option<u8>,
    escaped: bool,
}

impl Nesting {
    /// Follows the brackets, and returns where the outermost one closes, if it does.
    fn scan(&mut self, text: &str) -> Option<usize> {
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' => self.escaped = self.quote.is_some(),
                _ if self.quote.is_some() => self.quote = self.quote.filter(|&quote| quote != byte),
                b'"' | b'\'' => self.quote = Some(byte),
                b'{' => self.depth += 1,
                b'}' if self.depth <= 1 => return Some(index + 1),
                b'}' => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

/// Finds the puzzles in a file: one to a line, grids, JSON over several lines, or a mix. Blank lines, comments and titles
/// are skipped. A full grid under a puzzle is its answer, so a puzzle is handed over when the next one ends.
///
/// ```
/// let (mut splitter, mut records) = (levelwright_formats::Splitter::default(), Vec::new());
/// for line in ["Sunday set:", "1..4.4.2..4.4..1", "3:3///////////,h2"] {
///     splitter.push(line, &mut records);
/// }
/// splitter.finish(&mut records);
/// assert_eq!((records[1].line(), records[1].read()?.puzzle.size), (3, 3));
/// # Ok::<(), levelwright_formats::Error>(())
/// ```
#[derive(Default)]
pub struct Splitter {
    lines_seen: usize,
    holding: Holding,
    /// Whether the last puzzle stood on a line of its own. Words after such a one may be a bad puzzle.
    one_to_a_line: bool,
    /// The last line that was blank, and the last that was a title.
    blank_line: usize,
    title_line: usize,
    /// The width of the last puzzle that was a grid.
    grid_width: usize,
    /// How many columns there are, once a header has named a column of puzzles.
    columns: Option<usize>,
    spacing: Spacing,
    answers: Answers,
    text: String,
    first_line: usize,
    line: usize,
}

impl Splitter {
    /// One that hands over each puzzle as soon as it ends, and so skips an answer that stands under it.
    #[doc(hidden)]
    pub fn skipping_answers() -> Self {
        Self { answers: Answers::skipped(), ..Self::default() }
    }

    /// Takes the next line, and adds the puzzles that it completes. A line may be cut off anywhere past
    /// [`MAX_PUZZLE_BYTES`].
    pub fn push(&mut self, line: &str, records: &mut Vec<Record>) {
        self.lines_seen += 1;
        let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        if line.len() > MAX_PUZZLE_BYTES {
            self.flush(records);
            return self.emit_with(line, records);
        }
        match self.holding {
            // An unindented object after an unclosed one-line object is the next puzzle, so one bad line costs no more.
            Holding::Json(_) if self.line + 1 == self.lines_seen && self.text.len() > 2 && starts_anew(line) => {}
            Holding::Json(nesting) => return self.push_json(nesting, line, records),
            Holding::Link if continues_link(line) && line.len() >= SHORTEST_WRAP => return self.hold(line),
            Holding::Link if continues_link(line) && crate::read(&self.text).is_err() => {
                self.hold(line);
                return self.emit(records);
            }
            Holding::Sections if !line.trim().eq_ignore_ascii_case("[puzzle]") => return self.hold(line),
            Holding::Save if tatham::is_save_line(line) => return self.hold(line),
            Holding::Xml => return self.push_xml(line, records),
            Holding::Preamble | Holding::Grid(_) => return self.push_fresh(line, records),
            Holding::Link | Holding::Sections | Holding::Save => {}
        }
        self.flush(records);
        self.push_fresh(line, records);
    }

    /// Adds the last puzzle, if one is still held.
    pub fn finish(mut self, records: &mut Vec<Record>) {
        self.flush(records);
        self.answers.finish(records);
    }

    fn push_fresh(&mut self, line: &str, records: &mut Vec<Record>) {
        // The commonest line by far, in the largest files.
        if is_plain(line) && self.text.is_empty() {
            return self.emit_with(line, records);
        }
        let in_array = line.trim_start_matches(['[', ',', ' ', '\t']);
        let (syntax, line) =
            if in_array.starts_with('{') { (Syntax::Json, in_array) } else { (Syntax::of(line), line) };
        if syntax == Syntax::Text {
            return self.push_text(&with_plain_signs(line), records);
        }
        self.flush(records);
        self.line = self.lines_seen;
        match syntax {
            Syntax::Json if opens_pack(line) && line.starts_with("{\"format\":1,") => {}
            // Closed, it is read as a document and refused for its version.
            Syntax::Json if opens_pack(line) => self.emit_with(&format!("{line}]}}"), records),
            Syntax::Json => self.push_json(Nesting::default(), line, records),
            Syntax::Link => {
                self.holding = Holding::Link;
                self.hold(line);
            }
            Syntax::Save => {
                self.holding = Holding::Save;
                self.hold(line);
            }
            Syntax::Xml => self.push_xml(line, records),
            Syntax::Tatham | Syntax::Notation(_) | Syntax::Text => self.emit_with(line, records),
        }
    }

    fn push_xml(&mut self, line: &str, records: &mut Vec<Record>) {
        self.holding = Holding::Xml;
        self.hold(line);
        if line.contains("</opensudoku>") {
            self.flush(records);
        }
    }

    /// Hands over each game of a document. One that cannot be taken apart goes whole, for the reader to say why.
    fn emit_xml(&mut self, records: &mut Vec<Record>) {
        let (document, top) = (std::mem::take(&mut self.text), self.first_line);
        match opensudoku::games(&document) {
            Ok(games) if document.len() <= MAX_PUZZLE_BYTES => {
                for game in games {
                    (self.text, self.first_line, self.line) = (game.alone(), top + game.line - 1, top + game.line - 1);
                    self.emit(records);
                }
            }
            _ => {
                self.text = document;
                self.emit(records);
            }
        }
    }

    fn push_json(&mut self, mut nesting: Nesting, mut line: &str, records: &mut Vec<Record>) {
        while let Some(end) = nesting.scan(line) {
            self.hold(&line[..end]);
            self.emit(records);
            (nesting, self.line) = (Nesting::default(), self.lines_seen);
            line = line[end..].trim_start_matches([',', ']', ' ', '\t']);
            if line.is_empty() {
                return;
            }
        }
        self.hold(line);
        self.holding = Holding::Json(nesting);
        if nesting.quote.is_some() || nesting.depth == 0 {
            self.emit(records);
        }
    }

    fn hold(&mut self, line: &str) {
        if self.text.is_empty() {
            self.first_line = self.lines_seen;
        }
        if self.text.len() <= MAX_PUZZLE_BYTES {
            self.text.reserve(line.len() + 1);
            self.text.push_str(line);
            self.text.push('\n');
        }
    }

    fn emit_with(&mut self, line: &str, records: &mut Vec<Record>) {
        self.line = self.lines_seen;
        self.hold(line);
        self.emit(records);
    }

    fn emit(&mut self, records: &mut Vec<Record>) {
        self.one_to_a_line = !matches!(self.holding, Holding::Grid(_) | Holding::Sections);
        self.holding = Holding::Preamble;
        let text = std::mem::take(&mut self.text);
        self.answers.push(Record { first_line: self.first_line, line: self.line, text, answer: None }, records);
    }

    /// Ends whatever is held: a puzzle is handed over, finished or not, and a preamble is dropped.
    fn flush(&mut self, records: &mut Vec<Record>) {
        // A spreadsheet's empty rows look like the start of a grid.
        let is_padding = || self.text.chars().all(|it| it.is_whitespace() || matches!(it, ',' | ';' | '"'));
        if matches!(self.holding, Holding::Preamble) || is_padding() {
            self.holding = Holding::Preamble;
            self.text.clear();
        } else if let Holding::Grid(grid) = self.holding {
            self.emit_grid(grid, records);
            self.flush(records);
        } else if let Holding::Xml = self.holding {
            self.emit_xml(records);
        } else {
            self.emit(records);
        }
    }
}

/// The first line of a pack or a calendar, whose levels follow one to a line.
fn opens_pack(line: &str) -> bool {
    line.starts_with("{\"format\":") && ["\"levels\":[", "\"days\":["].iter().any(|end| line.trim_end().ends_with(end))
}

fn starts_anew(line: &str) -> bool {
    line.starts_with("{\"") || !line.starts_with([' ', '\t', '"', '}']) && matches!(Line::of(line), Line::Whole(..))
}

fn continues_link(line: &str) -> bool {
    let is_payload = |byte: u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'%' | b' ' | b'-' | b'_' | b'&')
    };
    line.contains(|it: char| it.is_ascii_alphanumeric() || it == '=')
        && line.bytes().all(is_payload)
        && Syntax::of(line) == Syntax::Text
        && !matches!(Line::of(line), Line::Whole(..) | Line::Row(_) if !line.contains(char::is_alphabetic))
}
