//! Published variants, solved by hints alone as by a player who keeps no candidates.

use anyhow::{Context, Result, bail, ensure};
use levelwright_grid::Puzzle;
use levelwright_grid::exact::Options;
use levelwright_grid::logic::{Candidate, Hint, Logic, Position};
use serde_json::Value;

const FEWEST_FINISHED: usize = 80;

#[derive(Default)]
struct Lengths {
    /// The steps of each hint.
    hints: Vec<usize>,
    /// The steps inside each supposition.
    suppositions: Vec<usize>,
}

pub(super) fn run(lines: &str) -> Result<()> {
    let (mut rows, mut stalled, mut lengths) = (0, Vec::new(), Lengths::default());
    for (number, line) in (1..).zip(lines.lines()) {
        let row: Value = serde_json::from_str(line)?;
        if row["solutions"] == "1" && row["in_scope"] == true {
            rows += 1;
            let import = levelwright_formats::read(row["input"].as_str().context("no input")?)?;
            if !finishes(&import.puzzle, &mut lengths).with_context(|| format!("variants.jsonl, line {number}"))? {
                stalled.push(number);
            }
        }
    }
    let finished = rows - stalled.len();
    println!("variants.jsonl: hints finish {finished} of {rows}, every step true; they stall on lines {stalled:?}");
    println!("  steps in a hint: {}", spread(lengths.hints));
    println!("  steps in a supposition: {}", spread(lengths.suppositions));
    ensure!(finished >= FEWEST_FINISHED, "that is under {FEWEST_FINISHED}");
    Ok(())
}

fn finishes(puzzle: &Puzzle, lengths: &mut Lengths) -> Result<bool> {
    let mut logic = Logic::new(puzzle);
    let outcome = logic.prove_unique(&Options::default());
    let solution = outcome.unique().context("it is not unique")?;
    let is_true = |it: &Candidate| solution[it.cell.index(puzzle.size)] == it.digit;
    let mut position = Position::new(puzzle.givens.clone());
    loop {
        let steps = match logic.hint_to_digit(&position) {
            Hint::Steps { steps } => steps,
            Hint::Solved => return Ok(true),
            Hint::Stalled => return Ok(false),
            other => bail!("a right position gets {other:?}"),
        };
        lengths.hints.push(steps.len());
        for step in &steps {
            ensure!(step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true), "untrue: {step:?}");
            lengths.suppositions.extend(step.supposition.iter().map(|it| it.steps.len()));
        }
        let placed = steps.last().and_then(|step| step.placements.first()).context("a hint places no digit")?;
        position.digits[placed.cell.index(puzzle.size)] = placed.digit;
    }
}

fn spread(mut lengths: Vec<usize>) -> String {
    lengths.sort_unstable();
    let at = |percent: usize| lengths.get(lengths.len().saturating_sub(1) * percent / 100).copied().unwrap_or(0);
    format!("median {}, 90% within {}, longest {}, of {}", at(50), at(90), at(100), lengths.len())
}
