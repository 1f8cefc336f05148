//! Numbers, times and verdicts, as spreadsheets write them.

use super::header::seconds_per;

const WON: &str =
    "1 1.0 1,0 true t yes y won win success solved complete completed passed pass ✓ wahr vrai verdadero vero";
const LOST: &str = "0 0.0 0,0 false f no n lost loss lose fail failed failure unsolved incomplete quit abandoned \
                    gaveup skipped timeout ✗ falsch faux falso";
const BLANK: [&str; 11] = ["", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"];

/// The sign between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// The cell less its padding, and less what keeps a spreadsheet from reading it as a number or a formula.
pub(super) fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let unwrapped = cell.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(cell);
    let unquoted = unwrapped.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(unwrapped);
    unquoted.strip_prefix('\'').unwrap_or(unquoted).trim()
}

pub(super) fn is_blank(cell: &str) -> bool {
    BLANK.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

pub(super) fn verdict(cell: &str) -> Option<bool> {
    let word = cell.to_lowercase().replace([' ', '_'], "");
    if WON.split(' ').any(|it| it == word) {
        return Some(true);
    }
    if LOST.split(' ').any(|it| it == word) {
        return Some(false);
    }
    match whole_number(cell)? {
        0 => Some(false),
        1 => Some(true),
        _ => None,
    }
}

/// The mark that this number must have been written with. `1,234` and `12` could have either.
pub(super) fn mark_of(cell: &str) -> Option<DecimalMark> {
    let cell = cell.trim_end_matches(|it: char| it.is_alphabetic() || it == ' ');
    match (number(cell, DecimalMark::Point), number(cell, DecimalMark::Comma)) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Thousands may be set apart, but only in threes.
fn number(cell: &str, mark: DecimalMark) -> Option<f64> {
    let (decimal, grouping) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, ""));
    let groups: Vec<&str> = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’', '_']).collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let first = first.trim_start_matches(['-', '+']);
        let is_three_digits = |group: &&str| group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit());
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || !rest.iter().all(is_three_digits) {
            return None;
        }
    }
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{point}{fraction}", groups.concat()).parse().ok().filter(|number: &f64| number.is_finite())
}

/// `1,234` and `1.234` are both 1234, since the other reading is no whole number. So is `1,000` a thousand.
pub(super) fn whole_number(cell: &str) -> Option<i64> {
    let readings = [DecimalMark::Point, DecimalMark::Comma].into_iter().filter_map(|mark| number(cell, mark));
    let whole = readings.filter(|number| number.fract() == 0.0 && number.abs() < 1e12);
    whole.map(|number| number as i64).max_by_key(|number| number.abs())
}

/// `65.5`, `1:05.5`, `0:01:05` or `1 min 5 s`. A bare number is in the column's unit.
pub(super) fn seconds(cell: &str, mark: DecimalMark, unit: f64) -> Option<f64> {
    if let Some(number) = number(cell, mark) {
        return Some(number * unit);
    }
    let mut total = 0.0;
    if cell.contains(':') {
        for (index, part) in cell.split(':').enumerate() {
            let part: f64 = part.replace(',', ".").parse().ok()?;
            if index > 2 || part.is_sign_negative() || (index > 0 && part >= 60.0) {
                return None;
            }
            total = total * 60.0 + part;
        }
        return Some(total);
    }
    let mut rest = cell;
    while !rest.is_empty() {
        let (figure, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (word, after) = after.split_at(after.find(|it: char| !it.is_alphabetic()).unwrap_or(after.len()));
        let unit = match word.to_lowercase().as_str() {
            "h" => 3600.0,
            "m" => 60.0,
            word => seconds_per(word)?,
        };
        total += number(figure.trim(), mark)? * unit;
        rest = after;
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::*;

    #[test]
    fn times_are_read_in_each_of_their_spellings() {
        for cell in ["65.5", "1:05.5", "00:01:05.5", "65.5 s", "1m 5.5s", "6.55E+01", "65500 ms"] {
            assert_eq!(seconds(cell, Point, 1.0), Some(65.5), "{cell}");
        }
        assert_eq!(seconds("1.234,5", Comma, 1.0), Some(1234.5));
        assert_eq!(seconds("1 234.5", Point, 1.0), Some(1234.5));
        for cell in ["soon", "1:75", "12,5", "inf", "2027-01-31", "1.2.3", "5 moves"] {
            assert_eq!(seconds(cell, Point, 1.0), None, "{cell}");
        }
    }

    #[test]
    fn a_decimal_mark_is_taken_only_from_a_number_that_shows_it() {
        assert_eq!(
            ["12,5", "0,125", "1.234,5", "12.5", "1,234,567"].map(mark_of).map(Option::unwrap),
            [Comma, Comma, Comma, Point, Point]
        );
        assert_eq!(["12", "1,234", "1.234"].map(mark_of), [None; 3]);
        assert_eq!(["1,000", "1.000", "1 000", "1000.0", "1000,00"].map(whole_number), [Some(1000); 5]);
        assert_eq!(whole_number("2.5"), None);
    }
}
