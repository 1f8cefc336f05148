//! The ways in which a command ends badly.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::in_use;
use crate::printable::printable;

/// An exit status, and what to tell the user on standard error.
#[derive(Debug)]
pub(crate) struct Failure {
    status: u8,
    text: String,
}

impl Failure {
    /// Exit 2: bad usage or unreadable input.
    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::rendered(2, format!("error: {}\n", printable(&message.to_string())))
    }

    /// Exit 1: a job that could not be done.
    pub(crate) fn job(message: impl fmt::Display) -> Self {
        Self { status: 1, ..Self::input(message) }
    }

    /// The command has already said what is wrong.
    pub(crate) fn silent(status: u8) -> Self {
        Self::rendered(status, String::new())
    }

    /// `text` is ready for the terminal, styles included.
    pub(crate) fn rendered(status: u8, text: String) -> Self {
        Self { status, text }
    }

    /// A file that could not be written.
    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        let fix = match error.kind() {
            _ if in_use::may_be_the_cause(error) => "close the program that has it open, or make it writable,",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                "free some space"
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => "make the folder writable",
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => "name another place",
            _ => "move away whatever is in its place",
        };
        Self::job(format!("cannot write {}: {error}; {fix} and run the command again", path.display()))
    }

    /// Results that could not be written.
    pub(crate) fn of_output(error: &io::Error) -> Self {
        Self::job(format!(
            "cannot write the output: {error}; free some space, or send it elsewhere, and run the command again"
        ))
    }

    pub(crate) fn print(&self) {
        let _ = anstream::stderr().write_all(self.text.as_bytes());
    }

    pub(crate) fn report(self) -> ExitCode {
        self.print();
        ExitCode::from(self.status)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.text).fmt(f)
    }
}
