//! The classic uniqueness check, against the `sudoku` crate.

use std::path::Path;
use std::process::Command;

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{self, Options, Verdict};
use sudoku::Sudoku;

use crate::Result;
use crate::timing::{median, seconds, seconds_of};

const ROUNDS: usize = 11;
const SETS: [&str; 4] = ["easy34", "17clue", "top1465", "hardest1106"];

/// Both sides start from parsed puzzles.
pub fn run(corpus: &Path) -> Result {
    println!(
        "| Set | Levelwright, puzzles/s | `sudoku` crate, puzzles/s | Ratio | Guesses a puzzle |\n|---|---|---|---|---|"
    );
    for set in SETS {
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

/// Both sides are whole processes, which start, read the file and print.
pub fn run_command(corpus: &Path) -> Result {
    let peer = std::env::current_exe()?.with_file_name("sudoku-crate");
    println!("| Set | `puzzle solve`, ms | `sudoku` crate, ms | Ratio |\n|---|---|---|---|");
    for set in SETS {
        let file = corpus.join(format!("classic-{set}.txt"));
        let mut solve = Command::new(crate::program()?);
        solve.args(["puzzle", "solve", "--json", "--jobs", "1"]).arg(&file);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..3 * ROUNDS {
            ours.push(seconds_of(&mut solve)? * 1e3);
            theirs.push(seconds_of(Command::new(&peer).arg(&file))? * 1e3);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("| {set} | {ours:.1} | {theirs:.1} | {:.2} |", theirs / ours);
    }
    Ok(())
}
