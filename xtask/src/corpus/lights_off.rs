//! An audit of a shipped Lights Out game, against the textbook test for 5x5 boards.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Pressing these cells changes nothing, so a board is solvable exactly when each covers an even number of its lights.
const QUIET_PATTERNS: [&str; 2] = ["#.#.##.#.#.....#.#.##.#.#", "##.##.....##.##.....##.##"];

pub(super) fn run(corpus: &Path) -> Result<()> {
    let file = corpus.join("lights-off.jsonl");
    let mut expected = Vec::new();
    for (number, line) in (1u64..).zip(std::fs::read_to_string(&file)?.lines()) {
        let level: Value = serde_json::from_str(line)?;
        let cells: String =
            level["board"]["rows"].as_array().context("no rows")?.iter().filter_map(Value::as_str).collect();
        let is_odd =
            |pattern: &&str| cells.chars().zip(pattern.chars()).filter(|&pair| pair == ('#', '#')).count() % 2 == 1;
        expected.extend(QUIET_PATTERNS.iter().any(is_odd).then_some(number));
    }
    let output = crate::shell::levelwright("audit --engine lights-out --json")?.arg(&file).output()?;
    let report: Value = serde_json::from_slice(&output.stdout).context("reading the audit")?;
    let errors: Vec<&Value> =
        report["findings"].as_array().into_iter().flatten().filter(|it| it["severity"] == "error").collect();
    let found: Vec<u64> =
        errors.iter().filter(|it| it["rule"] == "unsolvable").filter_map(|it| it["levels"][0].as_u64()).collect();
    ensure!(found == expected && found.len() == 96, "lights-off.jsonl: expected {expected:?}, found {found:?}");
    ensure!(errors.len() == found.len(), "lights-off.jsonl: there are errors other than unsolvable levels");
    println!("lights-off.jsonl: the audit finds exactly the {} unsolvable levels", found.len());
    Ok(())
}
