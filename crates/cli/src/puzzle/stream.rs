//! Runs a job on every puzzle of a source: in parallel, in order, and in constant memory.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::mpsc::sync_channel;

use levelwright_formats::{Import, Record};
use rayon::prelude::*;

use super::source::{Answers, Source};
use crate::failure::Failure;
use crate::terminal::emit;

/// How a run ended, as its exit status. The worst of its puzzles counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Fine = 0,
    /// A job could not be done.
    Failed = 1,
    Unreadable = 2,
}

/// How errors and warnings are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Both go to standard error.
    Text,
    /// An error also takes its puzzle's line of output, as `{"error":…}`.
    Json,
    /// The same, and the job's own output carries the warnings.
    JsonWithWarnings,
    /// Errors go to standard error, and the job's own output carries the warnings.
    TextWithWarnings,
}

/// What one puzzle adds to the two outputs.
#[derive(Default)]
struct Reply {
    out: String,
    err: String,
    status: Status,
}

impl Reply {
    fn error(message: &str, status: Status, style: Style) -> Self {
        let out = if matches!(style, Style::Text | Style::TextWithWarnings) {
            String::new()
        } else {
            format!("{}\n", serde_json::json!({ "error": message }))
        };
        Self { out, err: format!("error: {message}\n"), status }
    }
}

fn answer(
    record: &Record,
    source: &Source,
    name: &str,
    style: Style,
    job: impl Fn(&Import) -> Result<String, String>,
) -> Reply {
    let import = match source.read(record) {
        Ok(import) => import,
        Err(error) => return Reply::error(&format!("{name}, {error}"), Status::Unreadable, style),
    };
    let mut reply = match job(&import) {
        Ok(out) => Reply { out: out + "\n", ..Reply::default() },
        Err(why) => Reply::error(&format!("{name}, line {}: {why}", record.line()), Status::Failed, style),
    };
    for warning in import.warnings.iter().filter(|_| matches!(style, Style::Text | Style::Json)) {
        let _ = writeln!(reply.err, "warning: {name}, line {}: {warning}", record.line());
    }
    reply
}

/// Says whether anyone is still reading.
fn print(replies: &[Reply]) -> Result<bool, Failure> {
    let joined = |part: fn(&Reply) -> &str| replies.iter().map(part).collect::<String>();
    // With standard error closed there is nowhere to say so, and the results still matter.
    let _ = io::stderr().write_all(joined(|reply| &reply.err).as_bytes());
    emit(joined(|reply| &reply.out).as_bytes())
}

/// Prints the job's text for each puzzle, and a newline. A puzzle that fails does not stop the rest; a closed pipe
/// ends the run quietly.
pub(crate) fn for_each(
    source: &Source,
    answers: Answers,
    style: Style,
    job: impl Fn(&Import) -> Result<String, String> + Sync,
) -> Status {
    let name = source.name();
    let unreadable = |why: &str| Reply::error(&format!("cannot read {name}: {why}"), Status::Unreadable, style);
    let (sender, batches) = sync_channel(1);
    match source.open(answers) {
        // Not joined: after a closed pipe it may be waiting on input that never comes.
        Ok(mut batches) => drop(std::thread::spawn(move || batches.try_for_each(|batch| sender.send(batch).ok()))),
        Err(error) => {
            let _ = print(&[unreadable(&format!("{error}; give the path of a puzzle file, or - for standard input"))]);
            return Status::Unreadable;
        }
    }
    let (mut status, mut answered) = (Status::Fine, 0);
    for batch in batches {
        let replies: Vec<Reply> = match batch {
            Ok(records) => records.par_iter().map(|record| answer(record, source, &name, style, &job)).collect(),
            Err(error) => vec![unreadable(&error.to_string())],
        };
        answered += replies.len();
        status = replies.iter().fold(status, |worst, reply| worst.max(reply.status));
        match print(&replies) {
            Ok(true) => {}
            Ok(false) => return status,
            Err(failure) => {
                failure.print();
                return status.max(Status::Failed);
            }
        }
    }
    if answered == 0 {
        let _ = print(&[unreadable("it holds no puzzle; give 81 digits and dots, a grid, a game ID, a link or JSON")]);
        return Status::Unreadable;
    }
    status
}
