//! An audit's results in words, for the terminal and the page alike.

use levelwright_engine::Certainty;
use levelwright_plan::{Check, Comparison, Counts, Coverage, Gap, Row, RowVerdict};

use crate::terminal::{counted, printable};

pub(crate) fn level_name(number: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("level {number}"), |name| format!("level {number} ({name})"))
}

/// A level's verdict in two or three words.
pub(crate) fn verdict_of(row: &Row) -> String {
    match (row.verdict, row.par, row.score, row.rating) {
        (RowVerdict::Solved, Some(par), ..) => format!("par {par}"),
        (RowVerdict::Solved, _, Some(score), _) => format!("score {score}"),
        (RowVerdict::Solved, .., Some(rating)) => format!("rated {rating}"),
        (RowVerdict::Solved, ..) => "winnable".to_owned(),
        (RowVerdict::Unsolvable, ..) => "unsolvable".to_owned(),
        (RowVerdict::Unknown, ..) => "unknown".to_owned(),
        (RowVerdict::BadBoard, ..) => "bad board".to_owned(),
    }
}

/// The verdict, how sure it is, and how the level's other checks came out.
pub(crate) fn result_of(row: &Row) -> String {
    let mut text = verdict_of(row);
    match row.certainty {
        Some(Certainty::Proved) => text += ", proved",
        Some(_) => text += ", best known",
        None => {}
    }
    if row.has_failed_the_game {
        text += "; the game failed on it";
    }
    for (check, passed, failed, unknown) in [
        (row.checks.stated_par, "stated par right", "stated par wrong", "stated par unproved"),
        (row.checks.answer, "answer right", "answer wrong", "answer not checked"),
        (row.checks.unique, "unique", "not unique", "uniqueness unknown"),
        (row.checks.minimal, "minimal", "not minimal", "minimality unknown"),
    ] {
        let words = match check {
            Some(Check::Passed) => passed,
            Some(Check::Failed) => failed,
            Some(Check::Unknown) => unknown,
            None => continue,
        };
        text += &format!("; {words}");
    }
    text
}

/// A label and a count for each check that applied to some level.
pub(crate) fn established(coverage: &Coverage) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    for (label, counts, failed, unknown) in [
        ("Winnable", coverage.winnable, "unsolvable", "unknown"),
        ("Par proved", coverage.par_proved, "", "best known"),
        ("Best score proved", coverage.score_proved, "", "best known"),
        ("Stated par right", coverage.stated_par, "wrong", "unproved"),
        ("Stored answers right", coverage.answer, "wrong", "not checked"),
        ("Unique", coverage.unique, "not unique", "unknown"),
        ("Minimal", coverage.minimal, "not minimal", "unknown"),
    ] {
        if counts.total() > 0 {
            lines.push((label, told(counts, failed, unknown)));
        }
    }
    if coverage.compared > 0 {
        let how = match coverage.compared_by {
            Comparison::Identical => "as they are written",
            Comparison::Symmetry => "by the game's canonical form",
        };
        lines.push(("Duplicates", format!("{} compared {how}", counted(coverage.compared, "board"))));
    }
    if coverage.bad_boards > 0 {
        let levels = counted(coverage.bad_boards, "level");
        lines.push(("Bad boards", format!("{levels}, of which nothing else is known")));
    }
    lines
}

fn told(counts: Counts, failed: &str, unknown: &str) -> String {
    let mut text = format!("{} of {}", counts.passed, counted(counts.total(), "level"));
    for (count, words) in [(counts.failed, failed), (counts.unknown, unknown)] {
        if count > 0 {
            text += &format!("; {count} {words}");
        }
    }
    text
}

/// A sentence for each thing that was left out, with what to do about it.
pub(crate) fn not_checked(gaps: &[Gap], unused: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = gaps.iter().map(|gap| format!("{}: {}.", gap.message, gap.fix)).collect();
    if !unused.is_empty() {
        lines.push(format!("These keys or columns were not used: {}.", unused.join(", ")));
    }
    lines
}

/// The lines with which an audit ends in the terminal.
pub(super) fn closing(coverage: &Coverage, gaps: &[Gap], unused: &[String]) -> Vec<String> {
    let mut lines = vec!["Established:".to_owned()];
    lines.extend(established(coverage).into_iter().map(|(label, count)| format!("  {label:<22}{count}")));
    let left_out = not_checked(gaps, unused);
    if !left_out.is_empty() {
        lines.push("Not checked:".to_owned());
        lines.extend(left_out.iter().map(|line| format!("  {}", printable(line))));
    }
    lines
}
