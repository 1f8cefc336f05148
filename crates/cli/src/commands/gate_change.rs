//! The `gate-change` rule, which reads the project's git history.

use std::path::Path;
use std::process::Command;

use levelwright_plan::{Finding, Rule};

use crate::failure::Failure;

/// A finding for each commit after `reference` that touches packs or goldens and does not say why.
pub(super) fn since(root: &Path, reference: &str, games: &[String]) -> Result<Vec<Finding>, Failure> {
    let everything = [String::new()];
    let games = if games.is_empty() { &everything[..] } else { games };
    let format = "--format=%x00%h %s%x01%(trailers:key=Gate-Change,valueonly,unfold)%x01";
    let output = Command::new("git")
        .current_dir(root)
        .args([
            "-c",
            "core.quotePath=false",
            "log",
            "--no-merges",
            "--full-history",
            "--reverse",
            "--name-only",
            "--relative",
        ])
        .args([format, "--end-of-options", &format!("{reference}..HEAD"), "--"])
        .args(games.iter().flat_map(|game| [format!("packs/{game}"), format!("goldens/{game}")]))
        .output()
        .map_err(|error| Failure::input(format!("--since needs git, which did not start: {error}")))?;
    if !output.status.success() {
        let cause = String::from_utf8_lossy(&output.stderr);
        return Err(Failure::input(format!(
            "--since {reference}: {}; name a commit that this clone has (a shallow clone may need `git fetch --unshallow`)",
            cause.lines().next().unwrap_or_default()
        )));
    }
    let finding = |commit: &str| {
        let [title, reason, files] = commit.splitn(3, '\u{1}').collect::<Vec<_>>()[..] else { return None };
        if !reason.trim().is_empty() {
            return None;
        }
        // Files straight under `goldens/` are a test harness, not goldens.
        let file = files.lines().find(|file| file.matches('/').count() >= 2)?;
        let message = format!("commit {title}: it changes packs or goldens, and has no `Gate-Change:` trailer");
        let fix = "say why in a trailer, as with `git commit --amend --trailer \"Gate-Change: <why>\"`";
        Some(Finding::new(Rule::GateChange, file, message, fix))
    };
    Ok(String::from_utf8_lossy(&output.stdout).split('\0').filter_map(finding).collect())
}
