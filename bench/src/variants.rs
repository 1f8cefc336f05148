//! The uniqueness check on variants and Skyscrapers. Each time includes compiling the puzzle's rules.

use std::path::Path;

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{self, Options, Verdict};
use serde_json::Value;

use crate::Result;
use crate::timing::{median, seconds};

const HEADER: &str = "| Puzzles | Count | Median, ms | Mean, ms | Slowest, ms |\n|---|---|---|---|---|";

struct Timed {
    name: String,
    milliseconds: f64,
    nodes: u64,
}

fn time(name: &str, puzzle: &Puzzle) -> Result<Timed> {
    let solve = || exact::solve(puzzle, &Options::default());
    let outcome = solve();
    if outcome.verdict() == Verdict::Unknown {
        return Err(format!("{name} ran out of nodes").into());
    }
    let rounds = if outcome.nodes > 10_000 { 1 } else { 5 };
    let milliseconds = 1000.0 * median((0..rounds).map(|_| seconds(solve)).collect());
    Ok(Timed { name: name.to_owned(), milliseconds, nodes: outcome.nodes })
}

fn print_row(label: &str, timed: &[Timed]) {
    let times: Vec<f64> = timed.iter().map(|it| it.milliseconds).collect();
    let (mean, slowest) = (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
    println!("| {label} | {} | {:.3} | {mean:.3} | {slowest:.3} |", timed.len(), median(times));
}

pub fn run(corpus: &Path) -> Result {
    let mut timed = Vec::new();
    for line in crate::read(corpus, "variants.jsonl")?.lines() {
        let row: Value = serde_json::from_str(line)?;
        if row["format"] == "fpuzzles" && row["in_scope"] == true {
            let import = levelwright_formats::read(row["input"].as_str().unwrap_or_default())?;
            timed.push(time(row["name"].as_str().unwrap_or_default(), &import.puzzle)?);
        }
    }
    println!("{HEADER}");
    print_row("Variants", &timed);
    timed.sort_by(|a, b| b.milliseconds.total_cmp(&a.milliseconds));
    println!("\nThe slowest:\n");
    for Timed { name, milliseconds, nodes } in timed.iter().take(8) {
        println!("- {name}: {milliseconds:.1} ms, {nodes} guesses");
    }
    Ok(())
}

pub fn run_towers(corpus: &Path) -> Result {
    let text = crate::read(corpus, "towers-ids.tsv")?;
    println!("{HEADER}");
    for size in 4..=9 {
        let ids = text.lines().filter(|line| line.starts_with(&format!("{size}:")));
        let timed = ids.map(|id| time(id, &levelwright_formats::read(id)?.puzzle)).collect::<Result<Vec<Timed>>>()?;
        print_row(&format!("Skyscrapers {size}"), &timed);
    }
    Ok(())
}
