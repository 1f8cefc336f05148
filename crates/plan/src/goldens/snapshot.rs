//! Goldens on disk, as insta snapshots.

use super::Pin;
use crate::formats::FORMAT;
use crate::game::Paths;
use crate::input::{MAX_WRITTEN_BYTES, decode, refuse_newer};
use crate::{Files, Finding, PlannedGame, Rule};

pub(super) fn snapshot(game: &PlannedGame, body: &str) -> String {
    format!("---\nsource: {}\nformat: {FORMAT}\n---\n{body}\n", game.source.path)
}

/// The body of a snapshot file, as insta compares it.
pub(crate) fn try_read_body(files: &dyn Files, path: &str) -> Result<Option<String>, String> {
    Ok(read(files, path)?.map(|text| header_and_body(&text).1.trim_end().to_owned()))
}

/// The same, where a file that cannot be read is as good as none.
pub(super) fn read_body(files: &dyn Files, path: &str) -> Option<String> {
    try_read_body(files, path).ok()?
}

fn header_and_body(text: &str) -> (&str, &str) {
    text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).unwrap_or(("", text))
}

fn read(files: &dyn Files, path: &str) -> Result<Option<String>, String> {
    Ok(files.read(path, MAX_WRITTEN_BYTES)?.map(|bytes| decode(&bytes).unwrap_or_default()))
}

/// Whether a file in a game's goldens has a name that we give. Others are the user's own snapshots.
fn is_ours(file: &str) -> bool {
    let Some(name) = file.trim_end_matches(".new").strip_suffix(".snap") else { return false };
    let place = name.split_once('-').and_then(|(_, place)| place.parse().ok());
    name == place.map_or(Pin::Endless, Pin::At).name()
}

/// A finding for each golden that a later release wrote.
pub(crate) fn newer_goldens(files: &dyn Files, paths: &Paths) -> Vec<Finding> {
    let mut findings = Vec::new();
    for file in files.list(&paths.goldens).into_iter().filter(|file| is_ours(file)) {
        let path = format!("{}/{file}", paths.goldens);
        if let Ok(Some(text)) = read(files, &path)
            && let Some(format) = header_and_body(&text).0.lines().find_map(|line| line.strip_prefix("format:"))
            && let Err(finding) = refuse_newer(Some(&format.into()), Rule::GoldenDrift)
        {
            findings.push(finding.in_file(path));
        }
    }
    findings
}

impl PlannedGame {
    /// Our snapshot files that no pin asks for any more.
    pub(crate) fn unpinned_snapshots(&self, files: &dyn Files) -> Vec<String> {
        let wanted: Vec<String> = self.all_pins().into_iter().map(|pin| pin.name() + ".snap").collect();
        let folder = &self.paths.goldens;
        let is_stale =
            |file: &String| is_ours(file) && !wanted.iter().any(|name| name == file.trim_end_matches(".new"));
        files.list(folder).into_iter().filter(is_stale).map(|file| format!("{folder}/{file}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_we_give_are_ours() {
        assert!(["level-7.snap", "daily-2027-01-01.snap.new", "endless.snap"].into_iter().all(is_ours));
        assert!(!["level-07.snap", "mine.snap", "level-7.txt", "boss-7.snap"].into_iter().any(is_ours));
    }
}
