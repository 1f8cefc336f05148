//! The classic uniqueness check, against the `sudoku` crate. Both sides start from parsed puzzles.

use std::path::Path;

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{self, Options, Verdict};
use sudoku::Sudoku;

use crate::Result;
use crate::timing::{median, seconds};

const ROUNDS: usize = 11;

pub fn run(corpus: &Path) -> Result {
    println!(
        "| Set | Levelwright, puzzles/s | `sudoku` crate, puzzles/s | Ratio | Guesses a puzzle |\n|---|---|---|---|---|"
    );
    for set in ["easy34", "17clue", "top1465", "hardest1106"] {
        let text = crate::read(corpus, &format!("classic-{set}.txt"))?;
        let ours =
            text.lines().map(|line| Ok(levelwright_formats::read(line)?.puzzle)).collect::<Result<Vec<Puzzle>>>()?;
        let theirs = text.lines().map(|line| Ok(Sudoku::from_str_line(line)?)).collect::<Result<Vec<Sudoku>>>()?;
        let solve = |puzzle: &Puzzle| exact::solve(puzzle, &Options::default());
        let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            our_times.push(seconds(|| assert!(ours.iter().all(|puzzle| solve(puzzle).verdict() == Verdict::Unique))));
            their_times.push(seconds(|| assert!(theirs.iter().all(|sudoku| sudoku.is_uniquely_solvable()))));
        }
        let count = ours.len() as f64;
        let (our_rate, their_rate) = (count / median(our_times), count / median(their_times));
        let guesses = ours.iter().map(|puzzle| solve(puzzle).nodes).sum::<u64>() as f64 / count;
        println!("| {set} | {our_rate:.0} | {their_rate:.0} | {:.2} | {guesses:.1} |", our_rate / their_rate);
    }
    Ok(())
}
