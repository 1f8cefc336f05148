//! The page of an audit: what it established, the curve, the findings and every board.

use std::path::Path;

use levelwright_engine::{Engine, EngineError, Fault};
use levelwright_plan::{Audited, FileLevel, Finding, Row, Severity, dips};
use maud::{Markup, html};

use super::boards::{Board, Boards};
use super::chart::Chart;
use super::curves::curve;
use super::page::page;
use super::sections::{MOST_LEVELS_OPEN, tile};
use crate::commands::audit::summary::{established, level_name, not_checked, result_of, verdict_of};
use crate::failure::Failure;
use crate::terminal::counted;
use crate::transaction::write_file;

/// Every level's own findings are shown with its board, however many there are.
const MOST_FINDINGS_LISTED: usize = 200;
/// Levels are folded in groups of this size at least, and in no more groups than this.
const GROUP: usize = 100;

pub(crate) struct AuditPage<'a> {
    /// The file that was audited.
    pub(crate) path: &'a str,
    pub(crate) engine: &'a dyn Engine,
    pub(crate) levels: &'a [FileLevel],
    pub(crate) unused: &'a [String],
    pub(crate) audited: &'a Audited,
}

impl AuditPage<'_> {
    pub(crate) fn write(&self, target: &Path) -> Result<(), Failure> {
        let mut by_level = vec![Vec::new(); self.levels.len()];
        for finding in &self.audited.findings {
            for &level in &finding.levels {
                by_level[level as usize - 1].push(finding);
            }
        }
        let failure = |error| Failure::job(format!("cannot draw the boards for {}: {error}", target.display()));
        let mut boards = Boards::default();
        boards
            .add_each(&self.audited.rows, |row| self.board(row, &by_level[row.level as usize - 1]))
            .map_err(failure)?;
        let findings = self.findings(&mut boards).map_err(failure)?;
        let article = self.article(&findings, &by_level);
        write_file(target, page(&[], &[article], &boards).into_string().as_bytes())
    }

    fn board(&self, row: &Row, findings: &[&Finding]) -> Result<Board, EngineError> {
        let level = &self.levels[row.level as usize - 1];
        let mut facts = format!("{} · line {} of the file", result_of(row), level.line);
        if let Some(author) = &level.author {
            facts += &format!(" · by {author}");
        }
        for finding in findings {
            facts += &format!("\n{}: {}", finding.rule, headline(finding));
        }
        let line = row.line.as_deref().or(row.solutions.as_ref().map(|[first, _]| &first[..]));
        self.drawn(row, level_name(row.level as usize, row.name.as_deref()), facts, line.unwrap_or_default())
    }

    /// A board that the game cannot draw is shown as it is written. A hang ends the page, since each would be waited for.
    fn drawn(&self, row: &Row, title: String, facts: String, line: &[String]) -> Result<Board, EngineError> {
        let as_written = |text: String| Ok(Board::of_text(title.clone(), facts.clone(), &text));
        match &self.levels[row.level as usize - 1].board {
            Err(cause) => as_written(cause.clone()),
            Ok(board) if !row.is_playable() => as_written(board.to_string()),
            Ok(board) => match Board::played(self.engine, board, title.clone(), facts.clone(), line) {
                Err(error) if error.fault != Fault::Timeout => as_written(board.to_string()),
                drawn => drawn,
            },
        }
    }

    fn article(&self, findings: &Markup, by_level: &[Vec<&Finding>]) -> Markup {
        let Audited { coverage, gaps, rows, .. } = self.audited;
        let errors = self.audited.findings.iter().filter(|finding| finding.is_error()).count();
        let left_out = not_checked(gaps, self.unused);
        let group = GROUP * rows.len().div_ceil(GROUP * GROUP);
        html! {
            article {
                header {
                    h2 { "Audit of " bdi { (self.path) } }
                    ul.facts {
                        @if errors == 0 { li.passes { b { "Pass" } } } @else { li.blocked { b { "Fail" } } }
                        li { (counted(rows.len(), "level")) }
                        li { (counted(errors, "error")) }
                        li { (counted(self.audited.findings.len() - errors, "warning")) }
                    }
                }
                div.cards {
                    section.card {
                        h3 { "Established" }
                        table.wraps { @for (label, count) in established(coverage) { tr { th { (label) } td { (count) } } } }
                        @if !left_out.is_empty() {
                            h3.follows { "Not checked" }
                            ul.gaps { @for line in &left_out { li { (with_code(line)) } } }
                        }
                    }
                    (self.curve())
                }
                (findings)
                @for (rows, by_level) in rows.chunks(group).zip(by_level.chunks(group)) { (tiles(rows, by_level)) }
            }
        }
    }

    fn curve(&self) -> Markup {
        let rows = &self.audited.rows;
        let is_scored = rows.iter().all(|row| row.measure().is_none());
        let value = |row: &Row| if is_scored { row.score.map(|score| score.max(0) as u32) } else { row.measure() };
        let (indices, values): (Vec<usize>, Vec<u32>) =
            rows.iter().enumerate().filter_map(|(index, row)| Some((index, value(row)?))).unzip();
        if values.is_empty() {
            return html! {};
        }
        let label = match (is_scored, rows.iter().any(|row| row.par.is_some())) {
            (true, _) => "Best score by level",
            (false, true) => "Par by level",
            (false, false) => "Rating by level",
        };
        let marks = dips(&values).into_iter().map(|(at, usual, direction)| (indices[at], usual, direction)).collect();
        let (packs, lines) = (vec![("", rows.len())], vec![rows.iter().map(value).collect()]);
        curve(&Chart { intervals: Vec::new(), label, packs, lines, marks, top: 0, first_board: 0 })
    }

    /// Adds to `boards` both solutions of each level that is listed as having two.
    fn findings(&self, boards: &mut Boards) -> Result<Markup, EngineError> {
        let all = &self.audited.findings;
        let mut items = Vec::new();
        for finding in all.iter().take(MOST_FINDINGS_LISTED) {
            let mut links = Vec::new();
            if let Some(row) = finding.levels.first().map(|&level| &self.audited.rows[level as usize - 1]) {
                match &row.solutions {
                    Some(lines) if finding.rule == levelwright_plan::Rule::NotUnique => {
                        for (label, line) in ["one solution", "another"].into_iter().zip(lines) {
                            let board =
                                self.drawn(row, format!("level {}: {label}", row.level), String::new(), line)?;
                            links.push((label.to_owned(), boards.add(board)));
                        }
                    }
                    Some(_) | None => {
                        let shown = finding.levels.iter().take(6);
                        links.extend(shown.map(|&level| (format!("level {level}"), level as usize - 1)));
                    }
                }
            }
            items.push(html! {
                li {
                    b class=(tone(finding.severity)) { (finding.rule) } " " (with_code(headline(finding)))
                    @for (label, board) in links { " " button.link data-board=(board) { (label) } }
                    p.quiet { (with_code(&finding.fix)) }
                }
            });
        }
        Ok(html! {
            @if !all.is_empty() {
                section.card {
                    h3 { (counted(all.len(), "finding")) }
                    ul.findings.scrolls { @for item in items { (item) } }
                    @if all.len() > MOST_FINDINGS_LISTED {
                        p.quiet { "The first " (MOST_FINDINGS_LISTED) " are listed. Each level below shows its own." }
                    }
                }
            }
        })
    }
}

fn tiles(rows: &[Row], by_level: &[Vec<&Finding>]) -> Markup {
    let (first, last) = (rows[0].level, rows[rows.len() - 1].level);
    let worst = |findings: &Vec<&Finding>| findings.iter().map(|finding| finding.severity).min();
    let with_errors = by_level.iter().filter(|findings| worst(findings) == Some(Severity::Error)).count();
    html! {
        details.card open[last as usize <= MOST_LEVELS_OPEN] {
            summary {
                h3 { "Levels " (first) " to " (last) }
                @if with_errors > 0 { span.blocked { (with_errors) " with errors" } }
            }
            div.tiles { @for (row, findings) in rows.iter().zip(by_level) {
                (tile(row.level as usize - 1, html! {
                    b { (row.level) } " " span.quiet { (verdict_of(row)) }
                    @if let Some(finding) = findings.first() { span class={ "flag " (tone(finding.severity)) } { (finding.rule) } }
                }))
            } }
        }
    }
}

fn tone(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "blocked",
        Severity::Warning => "doubtful",
    }
}

fn headline(finding: &Finding) -> &str {
    finding.message.lines().next().unwrap_or_default()
}

/// Sets what stands in backticks as code.
fn with_code(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}
