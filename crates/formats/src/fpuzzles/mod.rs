//! The JSON of f-puzzles, with the keys that its common userscript adds.

mod copies;
mod cosmetics;
mod fields;
mod read;
mod read_rules;
mod write;
mod write_drawings;
mod write_rules;

pub(crate) use self::read::read;
pub(crate) use self::write::write;
