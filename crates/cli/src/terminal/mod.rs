//! What the user sees: results on standard output, and all else on standard error.

mod bars;
mod diff;
mod findings;
mod rounds;

use std::io::{self, ErrorKind, Write as _};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
pub(crate) use levelwright_engine::counted;

pub(crate) use self::bars::Bars;
pub(crate) use self::diff::diff;
pub(crate) use self::findings::findings;
pub(crate) use self::rounds::{Rounds, what_learning_gained};
use crate::failure::Failure;
pub(crate) use crate::printable::printable;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const RED: Style = AnsiColor::Red.on_default();

static WRITE_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Prints a line of results. A reader that has left, such as `head`, neither stops the work nor changes the status.
pub(crate) fn say(line: impl std::fmt::Display) {
    let written = anstream::stdout().write_all(format!("{line}\n").as_bytes());
    if let Err(error) = written
        && error.kind() != ErrorKind::BrokenPipe
    {
        let _ = WRITE_ERROR.set(error);
    }
}

/// Writes results as they are. Says whether anyone is still reading.
pub(crate) fn emit(bytes: &[u8]) -> Result<bool, Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::of_output(&error)),
        written => Ok(written.is_ok()),
    }
}

/// Prints a line that is not a result.
pub(crate) fn note(line: impl std::fmt::Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Fails if results were lost, as to a full disk.
pub(crate) fn flush() -> Result<(), Failure> {
    WRITE_ERROR.get().map_or(Ok(()), |error| Err(Failure::of_output(error)))
}
