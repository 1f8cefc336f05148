//! What one line of a text file of levels is.

use crate::input::same_word;

/// Keys that are never part of a board, in any game.
const KEYS: [&str; 6] = ["title", "author", "par", "solution", "comment", "commentend"];
/// Words that head a level when a number follows.
const HEADINGS: [&str; 5] = ["level", "puzzle", "stage", "maze", "board"];

#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Blank,
    Row(&'a str),
    /// `Title: Corner`, as its key and its value.
    Entry(&'a str, &'a str),
    /// A comment or a heading, which may name a level.
    Note(&'a str),
    /// Part of a comment of several lines, or a rule between levels.
    Skipped,
    /// More moves of the solution above.
    Moves(&'a str),
}

/// How the lines of one file are told apart.
pub(super) struct Dialect<'a> {
    /// In the XSB format rows have no words, so any line of words is a note or an entry.
    is_xsb: bool,
    /// The keys that the user named.
    chosen: Vec<&'a str>,
}

fn is_xsb_row(line: &str) -> bool {
    line.contains(['#', '*']) && line.bytes().all(|byte| b"#@+$*.-_ \t".contains(&byte))
}

fn has_a_word(line: &str) -> bool {
    line.split(|it: char| !it.is_alphabetic()).any(|word| word.chars().count() >= 3)
}

fn entry(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let is_key = key.len() <= 30 && key.starts_with(char::is_alphabetic) && key.split_whitespace().count() <= 3;
    if is_key && !value.starts_with("//") { Some((key.trim(), value.trim())) } else { None }
}

fn is_heading(text: &str) -> bool {
    let rest = text.trim_start_matches(char::is_alphabetic);
    HEADINGS.iter().any(|word| word.eq_ignore_ascii_case(&text[..text.len() - rest.len()]))
        && rest.trim_start_matches([' ', '#', ':']).starts_with(|it: char| it.is_ascii_digit())
}

/// The words of a comment. A row may also start with `#` or `//`, so those need words after them.
fn comment(text: &str) -> Option<&str> {
    if let Some(words) = text.strip_prefix(';') {
        return Some(words.trim_start_matches(';').trim());
    }
    let words = text.strip_prefix("# ").or_else(|| text.strip_prefix("// "))?;
    if has_a_word(words) && words.contains(char::is_lowercase) && !words.ends_with('#') {
        Some(words.trim())
    } else {
        None
    }
}

impl<'a> Dialect<'a> {
    pub(super) fn of(text: &str, is_named_xsb: bool, chosen: Vec<&'a str>) -> Self {
        let rows = || text.lines().filter(|line| is_xsb_row(line));
        let has_pieces = rows().any(|row| row.contains(['@', '+'])) && rows().any(|row| row.contains(['$', '*']));
        let others = text.lines().filter(|line| line.contains('#') && !is_xsb_row(line) && !has_a_word(line)).count();
        Self { is_xsb: is_named_xsb || has_pieces && rows().count() > 10 * others, chosen }
    }

    fn knows(&self, key: &str) -> bool {
        KEYS.iter().chain(&self.chosen).any(|known| same_word(known, key))
    }

    fn line<'t>(&self, raw: &'t str) -> Line<'t> {
        let text = raw.trim();
        if text.is_empty() {
            return Line::Blank;
        }
        let comment = comment(text);
        let is_drawn = text.contains(['#', '*']) && !has_a_word(text);
        match (entry(comment.unwrap_or(text)), comment) {
            (Some((key, value)), _) if self.knows(key) => Line::Entry(key, value),
            (_, Some(words)) => Line::Note(words),
            _ if is_heading(text) => Line::Note(text),
            _ if text.starts_with("```") => Line::Skipped,
            _ if !self.is_xsb || is_drawn => Line::Row(raw),
            (Some((key, value)), _) if !key.to_lowercase().starts_with("solution") => Line::Entry(key, value),
            _ if text.to_lowercase().starts_with("solution") => {
                Line::Entry("Solution", text.split_once(':').map_or("", |(_, moves)| moves.trim()))
            }
            _ if text.contains(char::is_alphanumeric) => Line::Note(text),
            _ if text.contains(['@', '$']) => Line::Row(raw),
            _ => Line::Skipped,
        }
    }

    /// Every line of a text, in order.
    pub(super) fn lines<'t>(&self, text: &'t str) -> Vec<Line<'t>> {
        let is_entry = |line: &Line, name: &str| matches!(line, Line::Entry(key, _) if same_word(key, name));
        let mut lines: Vec<Line> = Vec::new();
        let mut comment_start = None;
        for raw in text.lines() {
            let follows_moves = lines.last().is_some_and(|it| matches!(it, Line::Moves(_)) || is_entry(it, "solution"));
            let is_moves =
                !raw.trim().is_empty() && raw.trim().bytes().all(|byte| b"lurdLURD0123456789".contains(&byte));
            let has_letters = raw.contains(char::is_alphabetic);
            let line = if self.is_xsb && follows_moves && is_moves && has_letters {
                Line::Moves(raw.trim())
            } else {
                self.line(raw)
            };
            if is_entry(&line, "comment") {
                comment_start = Some(lines.len());
            } else if is_entry(&line, "comment-end")
                && let Some(start) = comment_start.take()
            {
                lines[start..].fill(Line::Skipped);
            }
            lines.push(if is_entry(&line, "comment-end") { Line::Skipped } else { line });
        }
        lines
    }
}
