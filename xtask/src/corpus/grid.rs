//! Grid puzzles with known answers: variants from other programs, Towers IDs and the classic benchmark sets.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use levelwright_formats::{Format, read, write};
use levelwright_grid::exact::{Options, Verdict, solve};
use levelwright_grid::{Puzzle, digit_char};
use serde_json::Value;

pub(crate) fn run(corpus: &Path) -> Result<()> {
    each_line(corpus, "variants.jsonl", 0, super::variants::check)?;
    each_line(corpus, "towers-ids.tsv", 1, towers)?;
    for set in ["easy34", "17clue", "top1465", "hardest1106", "serg-multi"] {
        let verdict = if set == "serg-multi" { Verdict::Ambiguous } else { Verdict::Unique };
        let check = |line: &str| expect(&read(line)?.puzzle, verdict.as_str(), None);
        each_line(corpus, &format!("classic-{set}.txt"), 0, check)?;
    }
    Ok(())
}

/// Checks every line past the header.
fn each_line(corpus: &Path, name: &str, header: usize, check: impl Fn(&str) -> Result<()>) -> Result<()> {
    let text = std::fs::read_to_string(corpus.join(name)).with_context(|| format!("reading {name}"))?;
    let (mut passed, mut failures) = (0, Vec::new());
    for (number, line) in (1..).zip(text.lines()).skip(header) {
        match check(line) {
            Ok(()) => passed += 1,
            Err(error) => failures.push(format!("{name}, line {number}: {error:#}")),
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    ensure!(passed > 0, "{name} has no row to check");
    println!("{name}: {passed} rows give their stated answers");
    Ok(())
}

pub(super) fn expect(puzzle: &Puzzle, verdict: &str, solution: Option<&Value>) -> Result<()> {
    let outcome = solve(puzzle, &Options::default());
    ensure!(outcome.verdict().as_str() == verdict, "expected {verdict}, found {}", outcome.verdict().as_str());
    ensure!(outcome.solutions.iter().all(|it| puzzle.is_solved_by(it)), "the checker rejects the solver's answer");
    if let (Some(found), Some(stated)) = (outcome.unique(), solution) {
        let packed: String = found.iter().copied().map(digit_char).collect();
        let listed = found.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        ensure!(*stated == packed || *stated == listed, "expected the solution {stated}, found {packed}");
    }
    Ok(())
}

fn towers(line: &str) -> Result<()> {
    let [id, _grade, solution] = line.split('\t').collect::<Vec<_>>()[..] else { bail!("expected three columns") };
    let puzzle = read(id)?.puzzle;
    expect(&puzzle, "1", Some(&solution.into()))?;
    ensure!(write(&puzzle, Format::Tatham)? == id, "the ID is not written back as it was");
    Ok(())
}
