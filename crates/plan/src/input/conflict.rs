//! The markers that an unfinished merge leaves in a file.

use crate::{Finding, Rule};

/// The way out for a file that `generate` writes.
pub(crate) const GENERATE_AGAIN: &str = "settle the plan and the lock first; `generate` then writes this file again";

/// The sign of a line such as `<<<<<<< HEAD`.
fn marker(line: &str) -> Option<char> {
    let sign = line.chars().next().filter(|sign| "<|=>".contains(*sign))?;
    let rest = line.trim_start_matches(sign);
    let is_marker = line.len() - rest.len() >= 7 && (rest.is_empty() || rest.starts_with(' '));
    if is_marker { Some(sign) } else { None }
}

/// The line that opens or closes the first conflict. A board may be drawn with these signs, so ask only about a file
/// that is wrong anyway.
pub fn conflict_line(text: &str) -> Option<u32> {
    let index = text.lines().position(|line| matches!(marker(line), Some('<' | '>')) && line.contains(' '))?;
    Some(index as u32 + 1)
}

pub(crate) fn conflict(text: &str, path: &str, rule: Rule, fix: &str) -> Option<Finding> {
    let line = conflict_line(text)?;
    Some(Finding::new(rule, path, "the file has the conflict markers of an unfinished merge", fix).on_line(Some(line)))
}

/// The text with our side of every conflict, and with theirs.
pub(crate) fn sides(text: &str) -> [String; 2] {
    let (mut ours, mut theirs, mut part) = (String::new(), String::new(), '>');
    for line in text.lines() {
        if let Some(sign) = marker(line) {
            part = sign;
            continue;
        }
        if matches!(part, '<' | '>') {
            ours.extend([line, "\n"]);
        }
        if matches!(part, '=' | '>') {
            theirs.extend([line, "\n"]);
        }
    }
    [ours, theirs]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_are_found_with_or_without_the_base() {
        let text =
            "a\n<<<<<<< HEAD\nb\n||||||| base\nc\n=======\nd\n>>>>>>> fix\ne\n<<<<<<< HEAD\n=======\nf\n>>>>>>> fix";
        assert_eq!(sides(text), ["a\nb\ne\n", "a\nd\ne\nf\n"]);
        assert_eq!((conflict_line(text), conflict_line("<<<<<<<\n=======\n")), (Some(2), None));
    }
}
