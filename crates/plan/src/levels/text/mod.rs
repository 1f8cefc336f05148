//! Levels in plain text: blocks of rows, with titles, authors and comments above or below them.

mod line;

use std::ops::Range;

use serde_json::json;

use self::line::{Dialect, Line};
use super::fields::{Field, Usage};
use super::parser::Parser;
use super::{FileLevel, Layout, LevelFile, LevelReader, MAX_FILE_VALUES, MAX_LEVELS};
use crate::Finding;
use crate::input::same_word;

/// A board's lines, and the paragraphs of words that belong to it, the nearest first.
struct Block {
    rows: Range<usize>,
    words: Vec<Range<usize>>,
}

/// The runs of lines, within `range`, for which a test holds.
fn runs(lines: &[Line], range: Range<usize>, holds: impl Fn(&Line) -> bool) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), range.start);
    for run in lines[range].chunk_by(|a, b| holds(a) == holds(b)) {
        if holds(&run[0]) {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

fn has_entry(lines: &[Line], keys: &[&str]) -> bool {
    lines.iter().any(|line| matches!(line, Line::Entry(key, _) if keys.iter().any(|it| same_word(it, key))))
}

fn notes<'a>(lines: &[Line<'a>]) -> impl DoubleEndedIterator<Item = &'a str> {
    lines.iter().filter_map(|line| match line {
        Line::Note(note) if note.contains(char::is_alphanumeric) => Some(*note),
        _ => None,
    })
}

/// Whether the file puts each kind of words below its boards. What follows the last board shows that.
struct Habits {
    entries_below: bool,
    notes_below: bool,
}

impl Habits {
    fn of(lines: &[Line], boards: &[Range<usize>]) -> Self {
        let head = &lines[..boards.first().map_or(0, |board| board.start)];
        let tail = &lines[boards.last().map_or(0, |board| board.end)..];
        let last_note = notes(tail).next();
        let counts_the_boards = last_note.is_some_and(|note| note.parse() == Ok(boards.len()));
        Self {
            entries_below: has_entry(tail, &["title"])
                || has_entry(tail, &["author", "par"]) && !has_entry(head, &["title"]),
            notes_below: counts_the_boards || last_note.is_some() && notes(head).next().is_none(),
        }
    }

    /// Whether words that touch both boards, or neither, belong to the one above.
    fn puts_below(&self, words: &[Line]) -> bool {
        if has_entry(words, &["title", "author", "par"]) {
            self.entries_below
        } else {
            self.notes_below || has_entry(words, &["solution"])
        }
    }
}

/// Gives each paragraph of words to a board. Those that head the whole file are returned apart.
fn blocks(lines: &[Line]) -> (Vec<Block>, Vec<Range<usize>>) {
    let boards = runs(lines, 0..lines.len(), |line| matches!(line, Line::Row(_)));
    let habits = Habits::of(lines, &boards);
    let mut blocks: Vec<Block> = Vec::new();
    let mut preface = Vec::new();
    // An empty board at the end takes what is left over.
    for rows in boards.into_iter().chain(std::iter::once(lines.len()..lines.len())) {
        let gap = blocks.last().map_or(0, |block| block.rows.end)..rows.start;
        let mut paragraphs = runs(lines, gap.clone(), |line| !matches!(line, Line::Blank));
        // With no blank line between two boards, each line of words goes its own way.
        if paragraphs.first() == Some(&gap) && !blocks.is_empty() {
            paragraphs = gap.clone().map(|index| index..index + 1).collect();
        }
        let is_packed = !lines[gap.clone()].iter().any(|line| matches!(line, Line::Blank));
        let mut above = Vec::new();
        for paragraph in paragraphs {
            let is_below = match (paragraph.start == gap.start, paragraph.end == gap.end) {
                _ if rows.is_empty() => true,
                (true, false) if !is_packed && !blocks.is_empty() => true,
                (false, true) if !is_packed && !blocks.is_empty() => false,
                _ => habits.puts_below(&lines[paragraph.clone()]),
            };
            match blocks.last_mut() {
                Some(block) if is_below => block.words.push(paragraph),
                None if is_below => preface.push(paragraph),
                _ => above.push(paragraph),
            }
        }
        if blocks.is_empty() && above.len() > 1 {
            preface.extend(above.drain(..above.len() - 1));
        }
        above.reverse();
        if !rows.is_empty() {
            blocks.push(Block { rows, words: above });
        }
    }
    (blocks, preface)
}

/// The note that names a level: a short one that ends in a number, or else the first.
fn name_in<'a>(paragraph: &[Line<'a>]) -> Option<&'a str> {
    let is_numbered = |note: &&str| note.len() <= 20 && note.ends_with(|it: char| it.is_ascii_digit());
    notes(paragraph).rfind(is_numbered).or_else(|| notes(paragraph).next())
}

impl LevelReader<'_> {
    pub(super) fn read_text(&self, text: &str) -> Result<LevelFile, Box<Finding>> {
        self.check_limit(text.lines().count(), MAX_FILE_VALUES, "lines")?;
        let chosen = Field::ALL.into_iter().filter_map(|field| self.chosen(field)).collect();
        let lines = Dialect::of(text, self.has_extension(&["xsb"]), chosen).lines(text);
        let (blocks, preface) = blocks(&lines);
        self.check_limit(blocks.len(), MAX_LEVELS, "levels")?;
        let mut whole_file = FileLevel::new(1, Err(String::new()));
        self.describe(&mut whole_file, &lines, &preface, &mut Usage::default());
        let (mut usage, mut levels, mut parser) = (Usage::default(), Vec::new(), Parser::new(self));
        for Block { rows, words } in blocks {
            let line = rows.start as u32 + 1;
            let row = |line: &Line<'_>| if let Line::Row(row) = line { row.to_string() } else { String::new() };
            let rows: Vec<String> = lines[rows].iter().map(row).collect();
            let mut level = FileLevel::new(line, parser.parse(&rows.join("\n"), line, || Ok(json!({ "rows": rows })))?);
            self.describe(&mut level, &lines, &words, &mut usage);
            level.author = level.author.or_else(|| whole_file.author.clone());
            levels.push(level);
        }
        parser.unless_it_never_answered()?;
        usage.check_choices(self)?;
        Ok(LevelFile { levels, unused: usage.unused, layout: Layout::Text })
    }

    /// Fills in a level from its paragraphs. The first entry for each field counts.
    fn describe(&self, level: &mut FileLevel, lines: &[Line], paragraphs: &[Range<usize>], usage: &mut Usage) {
        let mut filled = Vec::new();
        for index in paragraphs.iter().cloned().flatten() {
            let Line::Entry(key, value) = lines[index] else { continue };
            let Some(field) = self.field_of_entry(key) else {
                if !same_word(key, "comment") {
                    usage.note_unused(key);
                }
                continue;
            };
            if filled.contains(&field) {
                if matches!(field, Field::Par | Field::Moves) {
                    usage.note_unused(&format!("a level's second {key}"));
                }
                continue;
            }
            let mut value = value.to_owned();
            for line in &lines[index + 1..] {
                let Line::Moves(more) = line else { break };
                value.push_str(more);
            }
            level.set(field, key, &value.into());
            usage.note_found(field);
            filled.push(field);
        }
        if level.name.is_none() {
            level.name = paragraphs.iter().find_map(|it| name_in(&lines[it.clone()])).map(str::to_owned);
        }
    }

    /// In text, `Solution:` gives the moves, and `Moves:` only counts them.
    fn field_of_entry(&self, key: &str) -> Option<Field> {
        let is_key = |field: &Field| self.keys(*field).iter().any(|known| same_word(known, key));
        match Field::ALL.into_iter().find(is_key)? {
            Field::Answer if self.choices.moves.is_none() => Some(Field::Moves),
            Field::Moves if self.choices.moves.is_none() => None,
            Field::Board => None,
            field => Some(field),
        }
    }
}
