//! What the two commands read and write.

use std::io::IsTerminal;
use std::path::Path;

use levelwright_grid::Puzzle;

use crate::failure::Failure;
use crate::puzzle::source::{Answers, Source};
use crate::terminal::{emit, note, printable};
use crate::transaction::write_file;

pub(super) const MAX_PUZZLES: usize = 5_000;

/// The puzzles of a source, with `None` for each that cannot be read. Errors and warnings are printed on the way.
pub(super) fn read(source: &Source) -> Result<Vec<Option<Puzzle>>, Failure> {
    let name = source.name();
    let unreadable = |error| Failure::input(format!("cannot read {name}: {error}; give the path of a puzzle file"));
    let mut puzzles = Vec::new();
    for batch in source.open(Answers::Kept).map_err(unreadable)? {
        for record in batch.map_err(unreadable)? {
            if puzzles.len() == MAX_PUZZLES {
                return Err(Failure::input(format!("{name} holds over {MAX_PUZZLES} puzzles; split the file")));
            }
            match source.read(&record) {
                Ok(import) => {
                    for warning in &import.warnings {
                        warn(&format!("{name}, line {}: {warning}", record.line()));
                    }
                    puzzles.push(Some(import.puzzle));
                }
                Err(error) => {
                    Failure::input(format!("{name}, {error}")).print();
                    puzzles.push(None);
                }
            }
        }
    }
    if puzzles.is_empty() { Err(Failure::input(format!("{name} holds no puzzle"))) } else { Ok(puzzles) }
}

pub(super) fn warn(warning: &str) {
    note(format!("warning: {}", printable(warning)));
}

pub(super) fn warn_of_lacking(characters: &str) {
    if !characters.is_empty() {
        warn(&format!(
            "the font has no {characters:.40}, so empty boxes stand in; it covers Latin, Greek and Cyrillic"
        ));
    }
}

/// Writes a file whole or not at all, or else to standard output.
pub(super) fn write(path: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => write_file(path, bytes),
        None if std::io::stdout().is_terminal() && !bytes.starts_with(b"<svg") => {
            Err(Failure::input("a terminal cannot show this; name a file with --out"))
        }
        None => emit(bytes).map(drop),
    }
}
