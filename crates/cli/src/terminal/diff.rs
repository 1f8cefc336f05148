//! Before and after.

use similar::{ChangeTag, TextDiff};

use super::{GREEN, RED, printable};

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
