//! What to advise for a file that does not parse.

use super::line_at;

/// The fix for a syntax error at `offset`, where its line shows a common cause.
pub(super) fn syntax_fix(text: &str, offset: usize, cause: &str) -> Option<&'static str> {
    let line = text.lines().nth(line_at(text.as_bytes(), offset) as usize - 1)?.trim_ascii_start();
    let is_date = |value: &str| value.starts_with(char::is_numeric) && value.matches(['-', '/', '.']).count() == 2;
    let has_commas = |value: &str| value.contains(',') && value.split(',').all(|part| part.parse::<u32>().is_ok());
    let value = line.split_once('=').and_then(|(_, value)| value.split_whitespace().next());
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark)) {
        Some("the line marks a merge conflict; finish the merge")
    } else if cause.starts_with("duplicate key") && line.starts_with('[') {
        Some("write `[[pack]]` and other tables that repeat in double brackets, and `[daily]` once")
    } else if cause.starts_with("duplicate key") {
        Some("keep only one of them")
    } else if value.is_some_and(has_commas) {
        Some("write the number without commas")
    } else if value.is_some_and(is_date) {
        pasted_sign(line).or(Some(DATE_FIX))
    } else {
        pasted_sign(line)
    }
}

pub(super) const DATE_FIX: &str = "write the year, month and day, as in 2027-01-31";

/// The fix for a character that looks right and is not, as in text from a web page.
fn pasted_sign(line: &str) -> Option<&'static str> {
    line.chars().find_map(|sign| match sign {
        '\u{a0}' | '\u{202f}' | '\u{200b}' => Some("the line has a no-break or invisible space; type a plain one"),
        '“' | '”' => Some("the line has curly quotes; type straight ones"),
        _ => None,
    })
}
