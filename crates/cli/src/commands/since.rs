//! `check --since`: the rules that read the project's git history.

use std::path::Path;

use levelwright_plan::{EarlierLock, Finding, LOCK, Rule};

use crate::context::Opened;
use crate::failure::Failure;
use crate::git;

pub(super) fn check(opened: &Opened, reference: &str, games: &[String]) -> Result<Vec<Finding>, Failure> {
    let history = History { root: &opened.folder.root, reference };
    let mut findings = history.unexplained_changes(games)?;
    findings.extend(opened.project.check_lock_since(history.locks()?));
    Ok(findings)
}

/// The commits after `reference`, up to `HEAD`.
struct History<'a> {
    root: &'a Path,
    reference: &'a str,
}

impl History<'_> {
    fn log(&self, options: &[&str], paths: &[&str]) -> Result<String, Failure> {
        let range = format!("{}..HEAD", self.reference);
        let arguments = [&["log", "--full-history"], options, &["--end-of-options", &range, "--"], paths];
        git::about(self.root, "--since", self.reference, &arguments.concat())
    }

    /// A finding for each commit that touches packs or goldens and does not say why.
    fn unexplained_changes(&self, games: &[String]) -> Result<Vec<Finding>, Failure> {
        let everything = [String::new()];
        let games = if games.is_empty() { &everything[..] } else { games };
        let paths: Vec<_> =
            games.iter().flat_map(|game| [format!("packs/{game}"), format!("goldens/{game}")]).collect();
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let mut log = String::new();
        // A merge's own change is what git would not have made of its parents. Git can tell that only for two.
        for kind in [["--max-parents=2", "--remerge-diff"], ["--min-parents=3", "--cc"]] {
            let format = ["--name-only", "--relative", "--format=%x00%h %s%x01%B%x01"];
            log += &self.log(&[&kind[..], &format].concat(), &paths)?;
        }
        // Git's own `--reverse` makes `--remerge-diff` list files that were merged cleanly.
        Ok(log.rsplit('\0').filter_map(unexplained).collect())
    }

    /// The lock at `reference`, and after each later commit that changed it: a merge can lose what either side added.
    fn locks(&self) -> Result<impl Iterator<Item = EarlierLock>, Failure> {
        let has_merges = !self.log(&["--merges", "--format=%h"], &[])?.is_empty();
        let named = git::lock_at(self.root, "--since", self.reference)?;
        let named =
            named.map(|text| EarlierLock { commit: self.reference.to_owned(), text, is_named: true, has_merges });
        let commits: Vec<String> = self.log(&["--format=%h"], &[LOCK])?.lines().map(str::to_owned).collect();
        let later = commits.into_iter().filter_map(move |commit| {
            Some(EarlierLock { text: git::lock_in(self.root, &commit)?, commit, is_named: false, has_merges })
        });
        Ok(named.into_iter().chain(later))
    }
}

fn unexplained(commit: &str) -> Option<Finding> {
    let (title, rest) = commit.split_once('\u{1}')?;
    let (message, files) = rest.rsplit_once('\u{1}')?;
    if gives_a_reason(message) {
        return None;
    }
    // Files straight under `goldens/` are a test harness, not goldens.
    let file = files.lines().find(|file| file.matches('/').count() >= 2)?;
    let message = format!("commit {title}: it changes packs or goldens, and has no `Gate-Change:` trailer");
    let fix = "say why in a trailer, as with `git commit --amend --trailer \"Gate-Change: <why>\"`";
    Some(Finding::new(Rule::GateChange, file, message, fix))
}

/// Git reads trailers only in the last paragraph, and a squash leaves them higher up, indented or in a list.
fn gives_a_reason(message: &str) -> bool {
    let lines: Vec<&str> = message.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        if let Some((key, reason)) = line.trim_start_matches([' ', '\t', '*', '-']).split_once(':')
            && key.trim_end().eq_ignore_ascii_case("Gate-Change")
        {
            let is_folded = lines.get(index + 1).is_some_and(|it| it.starts_with([' ', '\t']) && !it.trim().is_empty());
            if is_folded || !reason.trim().is_empty() {
                return true;
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_counts_in_any_paragraph_and_a_mention_does_not() {
        for body in ["Gate-Change: why\n\nCo-authored-by: A", "    gate-change: why", "* Gate-Change:\n  why"] {
            assert!(gives_a_reason(&format!("Retune\n\n{body}")), "{body}");
        }
        for body in ["Gate-Change:\n\nSigned-off-by: A", "This needs no Gate-Change: it is a note", ""] {
            assert!(!gives_a_reason(&format!("Retune\n\n{body}")), "{body}");
        }
    }
}
