//! Findings, with the lines at fault.

use std::collections::HashMap;
use std::fmt::Write as _;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use levelwright_plan::Finding;

use super::printable;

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
