//! Reads a whole file, as the commands do.

use levelwright_formats::{Error, Format, Import, Splitter, write};

pub(crate) fn read_file(text: &str) -> Vec<Result<Import, Error>> {
    let (mut splitter, mut records) = (Splitter::default(), Vec::new());
    text.lines().for_each(|line| splitter.push(line, &mut records));
    splitter.finish(&mut records);
    records.iter().map(|record| record.read()).collect()
}

pub(crate) fn lines_of(text: &str) -> Vec<String> {
    let line = |import: Result<Import, Error>| write(&import?.puzzle, Format::Text);
    read_file(text).into_iter().map(|import| line(import).unwrap_or_else(|error| error.to_string())).collect()
}
