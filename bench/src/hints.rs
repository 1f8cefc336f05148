//! Every hint of a solve by hints alone, as a player who keeps no candidates gets them.

use std::path::Path;

use levelwright_grid::Puzzle;
use levelwright_grid::exact::Options;
use levelwright_grid::logic::{Hint, Logic, Position};
use serde_json::Value;

use crate::Result;
use crate::timing::seconds;

const GRID_GAMES: [&str; 3] = ["skyline", "sudoku", "sudoku-variants"];
/// What 99% of the hints in our own packs must stay under.
const PROMPT_MILLISECONDS: f64 = 50.0;

pub fn run(corpus: &Path) -> Result {
    let (mut own, mut published) = (Vec::new(), Vec::new());
    for game in GRID_GAMES {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../packs").join(game);
        for number in 1..=3 {
            let pack: Value = serde_json::from_str(&crate::read(&folder, &format!("pack-{number}.json"))?)?;
            for level in pack["levels"].as_array().ok_or("a pack has no levels")? {
                own.push(serde_json::from_value(level["board"].clone())?);
            }
        }
    }
    for line in crate::read(corpus, "variants.jsonl")?.lines() {
        let row: Value = serde_json::from_str(line)?;
        if row["solutions"] == "1" && row["in_scope"] == true {
            published.push(levelwright_formats::read(row["input"].as_str().unwrap_or_default())?.puzzle);
        }
    }
    println!("| Puzzles | Finished | Hints | Median, ms | 99%, ms | Slowest, ms | Steps, 99% | Most steps |");
    println!("|---|---|---|---|---|---|---|---|");
    let slow = print_row("Our packs", &own);
    print_row("Published variants", &published);
    if slow > PROMPT_MILLISECONDS {
        return Err(format!("over 1% of the hints in our packs take more than {PROMPT_MILLISECONDS} ms").into());
    }
    Ok(())
}

/// Gives the time that 99% of the hints stay within.
fn print_row(label: &str, puzzles: &[Puzzle]) -> f64 {
    let (mut times, mut lengths, mut finished) = (Vec::new(), Vec::new(), 0);
    for puzzle in puzzles {
        let (mut logic, mut position) = (Logic::new(puzzle), Position::new(puzzle.givens.clone()));
        logic.prove_unique(&Options::default());
        loop {
            let mut hint = Hint::Stalled;
            let time = seconds(|| hint = logic.hint_to_digit(&position));
            let Hint::Steps { steps } = hint else {
                finished += usize::from(hint == Hint::Solved);
                break;
            };
            times.push(1000.0 * time);
            lengths.push(steps.len());
            for placed in steps.iter().flat_map(|step| &step.placements) {
                position.digits[placed.cell.index(puzzle.size)] = placed.digit;
            }
        }
    }
    times.sort_by(f64::total_cmp);
    lengths.sort_unstable();
    let at = |percent: usize| (times.len() - 1) * percent / 100;
    let [median, slow, slowest] = [50, 99, 100].map(|percent| times[at(percent)]);
    let (count, hints, long, longest) = (puzzles.len(), times.len(), lengths[at(99)], lengths[at(100)]);
    println!(
        "| {label} | {finished} of {count} | {hints} | {median:.3} | {slow:.1} | {slowest:.1} | {long} | {longest} |"
    );
    slow
}
