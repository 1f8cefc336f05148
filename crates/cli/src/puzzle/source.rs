//! Reads a puzzle file, or standard input, as batches of records in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs_io::DecodeReaderBytesBuilder;
use levelwright_formats::{Error, Import, MAX_PUZZLE_BYTES, Outside, Record, Splitter};

/// Batches start small, so that the first answers come at once, and double up to this many puzzles.
const MAX_BATCH: usize = 2048;
/// A puzzle over its limit is skipped, and the rest still run. Past these the input is given up, as it may never end.
const MAX_LINE_BYTES: usize = 128 << 20;
const MAX_BYTES_BETWEEN_PUZZLES: usize = 2 * MAX_PUZZLE_BYTES;
/// What a shorter line counts as, since it takes as long to judge.
const LEAST_LINE_BYTES: usize = 8;

/// Where the puzzles come from.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// A file of one puzzle or many, in any known format; `-` or nothing reads standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    clues: OutsideClues,
}

/// The flag that says what a format cannot.
#[derive(clap::Args, Default)]
pub(crate) struct OutsideClues {
    /// What the numbers that a link only draws outside the grid mean
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = outside_parser())]
    pub(crate) outside: Option<Outside>,
}

fn outside_parser() -> impl TypedValueParser<Value = Outside> {
    PossibleValuesParser::new(["skyscrapers", "sandwich", "x-sums"]).map(|name| match name.to_lowercase().as_str() {
        "skyscrapers" => Outside::Skyscrapers,
        "sandwich" => Outside::Sandwich,
        _ => Outside::XSums,
    })
}

/// What to do with an answer that stands under its puzzle.
#[derive(Clone, Copy)]
pub(crate) enum Answers {
    /// Each puzzle waits for what follows it.
    Kept,
    /// Each puzzle is handed over at once, so a program that feeds a pipe gets its reply.
    Skipped,
}

impl Source {
    #[cfg(feature = "print")]
    pub(crate) fn of(file: &std::path::Path) -> Self {
        Self { file: Some(file.to_owned()), clues: OutsideClues::default() }
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        self.path().map_or("standard input".to_owned(), |path| path.display().to_string())
    }

    pub(crate) fn read(&self, record: &Record) -> Result<Import, Error> {
        record.read_with(self.clues.outside)
    }

    pub(crate) fn open(&self, answers: Answers) -> io::Result<Batches> {
        let bytes: Box<dyn Read + Send> = match self.path() {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        Ok(Batches::of(bytes, answers))
    }
}

pub(crate) struct Batches {
    reader: BufReader<Box<dyn Read + Send>>,
    /// None once the input has ended.
    splitter: Option<Splitter>,
    /// The line so far, cut off just past the limit for a puzzle.
    line: Vec<u8>,
    /// Its true length.
    line_bytes: usize,
    /// The length of the lines since the last puzzle ended.
    idle_bytes: usize,
    after_return: bool,
    size: usize,
}

impl Batches {
    pub(crate) fn of(bytes: impl Read + Send + 'static, answers: Answers) -> Self {
        // Windows saves "Unicode" text as UTF-16, with a byte order mark.
        let text: Box<dyn Read + Send> = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes));
        let reader = BufReader::with_capacity(1 << 18, text);
        let splitter = Some(match answers {
            Answers::Kept => Splitter::default(),
            Answers::Skipped => Splitter::skipping_answers(),
        });
        Self { reader, splitter, line: Vec::new(), line_bytes: 0, idle_bytes: 0, after_return: false, size: 8 }
    }

    /// Adds records until the batch is full, or the input ends or would have to be waited for.
    fn fill(&mut self, records: &mut Vec<Record>) -> io::Result<()> {
        while let Some(splitter) = &mut self.splitter {
            if records.len() >= self.size || !records.is_empty() && self.reader.buffer().is_empty() {
                break;
            }
            if self.line_bytes > MAX_LINE_BYTES || self.idle_bytes > MAX_BYTES_BETWEEN_PUZZLES {
                return if records.is_empty() { Err(self.past_a_limit()) } else { Ok(()) };
            }
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                splitter.push(&String::from_utf8_lossy(&self.line), records);
                self.splitter.take().into_iter().for_each(|splitter| splitter.finish(records));
                break;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
            let length = end.unwrap_or(buffer.len());
            let room = (MAX_PUZZLE_BYTES + 8).saturating_sub(self.line.len());
            self.line.extend_from_slice(&buffer[..length.min(room)]);
            self.line_bytes += length;
            if let Some(ending) = end.map(|end| buffer[end]) {
                let found_before = records.len();
                if ending == 0 {
                    return Err(io::Error::other("it is not a text file; save it as UTF-8"));
                }
                if !(self.after_return && ending == b'\n' && self.line.is_empty()) {
                    splitter.push(&String::from_utf8_lossy(&self.line), records);
                }
                self.after_return = ending == b'\r';
                self.idle_bytes = if records.len() > found_before {
                    0
                } else {
                    self.idle_bytes + self.line_bytes.max(LEAST_LINE_BYTES)
                };
                self.line_bytes = 0;
                self.line.clear();
            }
            self.reader.consume(length + usize::from(end.is_some()));
        }
        self.size = (self.size * 2).min(MAX_BATCH);
        Ok(())
    }

    fn past_a_limit(&self) -> io::Error {
        let (what, limit) = match self.line_bytes > MAX_LINE_BYTES {
            true => ("a line", MAX_LINE_BYTES),
            false => ("the text from one puzzle to the next", MAX_BYTES_BETWEEN_PUZZLES),
        };
        io::Error::other(format!(
            "{what} is over the limit of {} MiB; check that this is a file of puzzles",
            limit >> 20
        ))
    }
}

impl Iterator for Batches {
    type Item = io::Result<Vec<Record>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.splitter.as_ref()?;
        let mut records = Vec::new();
        Some(self.fill(&mut records).map(|()| records).inspect_err(|_| self.splitter = None))
    }
}
