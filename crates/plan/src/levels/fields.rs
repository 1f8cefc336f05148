//! What the keys or columns of a level mean, in whichever kind of file they stand.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{FileLevel, LevelReader, StoredAnswer, WrittenMoves};
use crate::Finding;
use crate::finding::some_of;
use crate::input::{number_in, same_word};

/// A file with more unused keys than this has data for keys, and the rest are not listed.
const MAX_UNUSED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Board,
    Name,
    Author,
    Par,
    Moves,
    Answer,
}

impl Field {
    pub(super) const ALL: [Self; 6] = [Self::Board, Self::Name, Self::Author, Self::Par, Self::Moves, Self::Answer];

    /// Its keys where the user names none, the likeliest first.
    fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Board => &["board"],
            Self::Name => &["name", "title"],
            Self::Author => &["author"],
            Self::Par => &["par"],
            Self::Moves => &["moves"],
            Self::Answer => &["solution", "solutions", "answer"],
        }
    }
}

impl<'a> LevelReader<'a> {
    /// The key that the user gave for a field.
    pub(super) fn chosen(&self, field: Field) -> Option<&'a str> {
        match field {
            Field::Board => self.choices.board.as_deref(),
            Field::Name => self.choices.name.as_deref(),
            Field::Par => self.choices.par.as_deref(),
            Field::Moves => self.choices.moves.as_deref(),
            Field::Author | Field::Answer => None,
        }
    }

    /// The keys that may hold a field. One that the user gave to another field is not among them.
    pub(super) fn keys(&self, field: Field) -> Vec<&'a str> {
        if let Some(key) = self.chosen(field) {
            return vec![key];
        }
        let mut keys = field.usual_keys().to_vec();
        if field == Field::Board {
            keys.extend(self.board_synonyms);
        }
        keys.retain(|key| !Field::ALL.iter().filter_map(|&other| self.chosen(other)).any(|it| same_word(it, key)));
        keys
    }
}

/// Which fields the levels of a file have had so far, and which keys they have left over.
#[derive(Default)]
pub(super) struct Usage {
    found: BTreeSet<Field>,
    pub(super) unused: Vec<String>,
}

impl Usage {
    pub(super) fn note_found(&mut self, field: Field) {
        self.found.insert(field);
    }

    pub(super) fn note_unused(&mut self, key: &str) {
        if self.unused.len() < MAX_UNUSED && !self.unused.iter().any(|known| known == key) {
            self.unused.push(key.to_owned());
        }
    }

    /// Refuses a choice that no level answers to, which would otherwise leave that field unchecked in silence.
    pub(super) fn check_choices(&self, reader: &LevelReader) -> Result<(), Box<Finding>> {
        for field in Field::ALL.into_iter().filter(|field| !self.found.contains(field)) {
            let Some(key) = reader.chosen(field) else { continue };
            let flag = field.usual_keys()[0];
            let fix = match &self.unused[..] {
                [] => format!("leave out `--{flag}`"),
                unused => format!("give `--{flag}` one of {}", some_of(unused.iter().map(|key| format!("`{key}`")))),
            };
            return Err(reader.mistake(1, format!("no level has `{key}`"), fix));
        }
        Ok(())
    }
}

pub(super) fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl FileLevel {
    /// Takes one field from what its `key` holds. A value that does not fit makes this level unreadable.
    pub(super) fn set(&mut self, field: Field, key: &str, value: &Value) {
        if field != Field::Board && value.as_str().is_some_and(|text| text.trim().is_empty()) {
            return;
        }
        let mut refuse = |demand: &str| {
            if self.board.is_ok() {
                self.board = Err(format!("`{key}` is {:.40}, and must be {demand}", value.to_string()));
            }
        };
        match (field, value) {
            (Field::Board, _) => self.board = Ok(value.clone()),
            (Field::Name, _) => self.name = Some(as_text(value)),
            (Field::Author, _) => self.author = Some(as_text(value)),
            (Field::Answer, _) => self.answer = Some(StoredAnswer::Unchecked(value.clone())),
            (Field::Par, _) => match number_in(value) {
                Some(par @ 1.0..1e9) => self.par = Some(par as u32),
                _ => refuse("a whole number from 1"),
            },
            (Field::Moves, Value::Array(_) | Value::String(_)) => self.moves = WrittenMoves::of(value),
            (Field::Moves, _) => refuse(&format!("a list of moves; if it counts them, add `--par {key}`")),
        }
    }
}
