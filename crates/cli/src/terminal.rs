//! What the user sees: results, findings, diffs and progress bars.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{ErrorKind, Write as _};
use std::sync::{Mutex, OnceLock, PoisonError};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
pub(crate) use levelwright_engine::counted;
use levelwright_plan::Finding;
use similar::{ChangeTag, TextDiff};

use crate::failure::Failure;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const RED: Style = AnsiColor::Red.on_default();

static WRITE_ERROR: OnceLock<String> = OnceLock::new();

/// Prints a line of results. A reader that has left, such as `head`, neither stops the work nor changes the status.
pub(crate) fn say(line: impl std::fmt::Display) {
    let written = anstream::stdout().write_all(format!("{line}\n").as_bytes());
    if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        let _ = WRITE_ERROR.set(error.to_string());
    }
}

/// Prints a line that is not a result.
pub(crate) fn note(line: impl std::fmt::Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Fails if results were lost, as to a full disk.
pub(crate) fn flush() -> Result<(), Failure> {
    WRITE_ERROR.get().map_or(Ok(()), |error| Err(Failure::job(format!("cannot write the output: {error}"))))
}

/// Users' text, with nothing in it that could drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}")
}

/// Findings in the manner of a compiler. `source` gives a file's text, to quote the line at fault.
pub(crate) fn findings(findings: &[Finding], source: impl Fn(&str) -> Option<String>) -> String {
    let mut sources = HashMap::new();
    let mut text = String::new();
    for finding in findings {
        let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
        let message = printable(&finding.message);
        let (title, detail) = message.split_once('\n').unwrap_or((&message, ""));
        let mut group = Group::with_title(level.primary_title(title).id(finding.rule.to_string()));
        let quoted = finding.span.clone().and_then(|span| {
            let file = sources.entry(&finding.file).or_insert_with(|| source(&finding.file)).as_deref()?;
            let first_line = file.get(span.clone())?.lines().next().unwrap_or_default();
            Some((file, span.start..span.start + first_line.len()))
        });
        group = match (quoted, finding.line) {
            (Some((file, span)), _) => {
                group.element(Snippet::source(file).path(&finding.file).annotation(AnnotationKind::Primary.span(span)))
            }
            (None, Some(line)) => group.element(Origin::path(&finding.file).line(line as usize)),
            (None, None) => group.element(Origin::path(&finding.file)),
        };
        if !detail.is_empty() {
            group = group.element(Level::NOTE.message(detail));
        }
        group = group.element(Level::HELP.with_name("fix").message(printable(&finding.fix)));
        let _ = write!(text, "{}\n\n", Renderer::styled().render(&[group]));
    }
    text
}

/// Both texts whole, with removed and added lines marked.
pub(crate) fn diff(before: &str, after: &str) -> String {
    let (before, after) = (printable(before), printable(after));
    let (before, after): (Vec<&str>, Vec<&str>) = (before.lines().collect(), after.lines().collect());
    let mark = |change: similar::Change<&str>| match change.tag() {
        ChangeTag::Delete => format!("{RED}- {}{RED:#}", change.value()),
        ChangeTag::Insert => format!("{GREEN}+ {}{GREEN:#}", change.value()),
        ChangeTag::Equal => format!("  {}", change.value()),
    };
    TextDiff::from_slices(&before, &after).iter_all_changes().map(mark).collect::<Vec<_>>().join("\n")
}

/// A bar for each named job, on standard error and only when that is a terminal. They vanish when dropped.
#[derive(Default)]
pub(crate) struct Bars {
    all: MultiProgress,
    by_name: Mutex<HashMap<String, ProgressBar>>,
}

impl Bars {
    pub(crate) fn set(&self, name: &str, done: u32, total: u32) {
        if self.all.is_hidden() {
            return;
        }
        let mut bars = self.by_name.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = bars.entry(name.to_owned()).or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix:>16} [{bar:36}] {pos}/{len}").expect("a valid template");
            let bar = ProgressBar::new(total.into()).with_style(style.progress_chars("=> "));
            self.all.add(bar.with_prefix(name.to_owned()).with_finish(ProgressFinish::AndClear))
        });
        bar.set_position(bar.position().max(done.into()));
    }
}
