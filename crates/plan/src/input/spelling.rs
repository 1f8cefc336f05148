//! Near misses in keys and names.

/// The word less its letter case, spaces, `-` and `_`.
pub(super) fn folded(word: &str) -> String {
    word.chars().filter(|c| !matches!(c, '-' | '_') && !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// Whether two words differ only in letter case, spaces, `-` and `_`.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    folded(a) == folded(b)
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = folded(word).chars().take(100).collect();
    let close = |candidate: &'a str| {
        let other = folded(candidate);
        let distance = strsim::damerau_levenshtein(&word, &other);
        let shares_a_stem = word.len().min(other.len()) >= 3 && (word.starts_with(&other) || other.starts_with(&word));
        let is_near = distance <= (word.len().max(other.len()) + 1) / 3 || shares_a_stem;
        if is_near { Some((distance, candidate)) } else { None }
    };
    known.into_iter().filter_map(close).min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_matched_and_strangers_are_not() {
        let keys = ["max_tries", "max_nodes", "from", "difficulty"];
        assert_eq!(nearest("max_trys", keys), Some("max_tries"));
        assert_eq!(nearest("form", keys), Some("from"));
        assert_eq!(nearest("diff", keys), Some("difficulty"));
        assert_eq!(nearest("colour", keys), None);
    }
}
