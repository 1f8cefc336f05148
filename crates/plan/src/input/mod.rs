//! Reading files as people save them, with errors that point at the place.

mod conflict;
mod document;
mod mend;
mod spans;
mod spelling;
mod syntax;

use serde_json::Value;

pub use self::conflict::conflict_line;
pub(crate) use self::conflict::{GENERATE_AGAIN, conflict, sides};
pub(crate) use self::document::Document;
pub use self::spelling::nearest;
pub(crate) use self::spelling::same_word;
use crate::finding::BareFinding;
use crate::{Finding, Rule};

/// The most that a plan, contract, catalog or board file may hold.
pub(crate) const MAX_WRITTEN_BYTES: u64 = 8 << 20;
/// The most that a generated file or the release lock may hold.
pub(crate) const MAX_GENERATED_BYTES: u64 = 128 << 20;
/// The most values in a file that a user wrote, or in one level of an audit.
pub(crate) const MAX_VALUES: usize = 500_000;
/// After this many mistakes in one file, more would only be noise.
pub(crate) const MAX_MISTAKES: usize = 20;

/// A project's folder. Paths start at its root and use `/`.
pub trait Files: Send + Sync {
    /// The bytes of a file, `None` if there is none, or why it cannot be read. One over `limit` bytes is refused.
    fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>, String>;

    /// Whether there is a regular file at this path.
    fn is_file(&self, path: &str) -> bool;

    /// The names in a folder, sorted, less hidden ones. Those of folders end in `/`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Why a folder that is there cannot be listed.
    fn cannot_list(&self, folder: &str) -> Option<String>;
}

/// The text of a file in UTF-8 or, by its byte order mark, UTF-16. Any mark is dropped and line ends become `\n`.
/// An `Err` is the line on which the encoding fails.
pub fn decode(bytes: &[u8]) -> Result<String, u32> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()).map_err(|_| 1u32)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map_err(|error| line_at(bytes, error.valid_up_to()))?.to_owned(),
    };
    // UTF-16 with no mark is full of zero bytes.
    if let Some(zero) = text.find('\0') {
        return Err(line_at(text.as_bytes(), zero));
    }
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn line_at(text: &[u8], offset: usize) -> u32 {
    1 + text[..offset.min(text.len())].iter().filter(|&&byte| byte == b'\n').count() as u32
}

/// Line numbers of slices of one text that are asked for in order.
pub(crate) struct LineCounter<'a> {
    rest: &'a str,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub(crate) fn line_of(&mut self, slice: &str) -> u32 {
        let offset = slice.as_ptr().addr() - self.rest.as_ptr().addr();
        self.line += line_at(self.rest.as_bytes(), offset) - 1;
        self.rest = &self.rest[offset..];
        self.line
    }
}

/// The decoded text of a file, if there is one. Trouble is reported under `rule`.
pub(crate) fn read_text(files: &dyn Files, path: &str, limit: u64, rule: Rule) -> Result<Option<String>, Box<Finding>> {
    let unreadable =
        |cause| Finding::new(rule, path, format!("cannot read the file: {cause}"), "check its size and permissions");
    let Some(bytes) = files.read(path, limit).map_err(unreadable)? else { return Ok(None) };
    let not_unicode =
        |line| Finding::new(rule, path, "the file is not UTF-8 text", "save it as UTF-8").on_line(Some(line));
    Ok(Some(decode(&bytes).map_err(not_unicode)?))
}

/// Refuses TOML or JSON with over `limit` keys and values, before any is built: one takes two bytes to write, and a
/// hundred to hold. They are counted by the signs between them.
pub(crate) fn check_count(text: &str, limit: usize, rule: Rule) -> Result<(), BareFinding> {
    let signs = || text.bytes().filter(|byte| matches!(byte, b',' | b':' | b'=' | b'[' | b'{')).count();
    if text.len() <= limit || signs() <= limit {
        return Ok(());
    }
    Err(BareFinding::new(
        rule,
        format!("the text is over the limit of {limit} keys and values"),
        "check that it is the right file, or split it up",
    ))
}

/// A JSON error's cause, less the position that a finding carries anyway.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    cause.replace("recursion limit exceeded", "values are nested more than 127 deep")
}

/// Refuses a file whose `format` is newer than this release knows.
pub(crate) fn check_format(format: Option<&Value>, rule: Rule) -> Result<(), BareFinding> {
    refuse_newer(format, rule)?;
    match format.filter(|format| number_in(format) != Some(1.0)) {
        Some(format) => {
            Err(BareFinding::new(rule, format!("{format} is no format number"), "write 1, or leave `format` out"))
        }
        None => Ok(()),
    }
}

/// The same for a file in which `format` may also be a key of the user's own.
pub(crate) fn refuse_newer(format: Option<&Value>, rule: Rule) -> Result<(), BareFinding> {
    let Some(format) = format.and_then(number_in).filter(|&format| format > 1.0) else { return Ok(()) };
    let message = format!("the file has format {format}, and this Levelwright knows only format 1");
    Err(BareFinding::new(rule, message, "upgrade Levelwright"))
}

/// A whole number, also as `5.0` or in quotes.
pub(crate) fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.fract() == 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_ends_do_not_matter() {
        let utf16: Vec<u8> = "\u{FEFF}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["é\nb".as_bytes(), "\u{FEFF}é\r\nb".as_bytes(), "é\rb".as_bytes(), &utf16] {
            assert_eq!(decode(bytes).as_deref(), Ok("é\nb"));
        }
        assert_eq!(decode(b"a\ncaf\xE9"), Err(2));
        assert_eq!(decode(b"a\0b\0"), Err(1));
    }
}
