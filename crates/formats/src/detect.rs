//! Tells the formats apart by how they begin.

use crate::notations::Notation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    /// A URL, or the payload of one.
    Link,
    /// A game ID from Simon Tatham's collection.
    Tatham,
    /// A saved game from it.
    Save,
    Xml,
    Notation(Notation),
    Text,
}

/// How links and payloads begin. Compressed JSON begins `N4`.
#[rustfmt::skip]
const LINK_STARTS: [&str; 18] = [
    "http:/", "https:/", "file:/", "www.", "f-puzzles.com", "sudokupad.", "sudokupad:", "fpuz", "sclN4", "ctcN4",
    "N4Ig", "N4Sw", "m=edit&", "m=solve&", "puzzle=", "puzz.link/", "pzv.jp/", "sudokumaker.app/",
];
/// What marks a link that has lost its scheme.
const LINK_MARKS: [&str; 6] = ["sudokupad.app/", "crackingthecryptic.com/", "#puzzle=", "=edit&p=", "=solve&p=", "#p="];

const XML_STARTS: [&str; 4] = ["<?xml", "<opensudoku", "<!doctype", "<html"];

fn is_link(text: &str) -> bool {
    let word = text.split(char::is_whitespace).next().unwrap_or(text);
    LINK_STARTS.iter().any(|start| starts_with_any_case(text, start))
        || LINK_MARKS.iter().any(|mark| word.contains(mark))
}

pub(crate) fn starts_with_any_case(text: &str, start: &str) -> bool {
    text.as_bytes().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
}

/// Takes off the space, quotes and brackets that mail and spreadsheets put around a link or an ID.
pub(crate) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || matches!(it, '"' | '\'' | '<' | '>'))
}

impl Syntax {
    pub(crate) fn of(input: &str) -> Self {
        let text = unwrapped(input);
        if XML_STARTS.iter().any(|start| starts_with_any_case(input.trim_start(), start)) {
            return Self::Xml;
        }
        if let Some(notation) = Notation::of(text) {
            return Self::Notation(notation);
        }
        match text.as_bytes().first() {
            Some(b'S') if text.starts_with("SAVEFILE:") => Self::Save,
            Some(b'{') => Self::Json,
            Some(b'0'..=b'9') if crate::tatham::is_id(text) => Self::Tatham,
            Some(b'A'..) if is_link(text) => Self::Link,
            Some(b'#' | b'?') if ["puzzle=", "m=edit&", "m=solve&"].iter().any(|it| text[1..].starts_with(it)) => {
                Self::Link
            }
            _ => Self::Text,
        }
    }
}
