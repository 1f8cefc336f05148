//! The `sudoku` crate as a whole program: for each line of a file, it prints the solution, if there is just one.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("usage: sudoku-crate FILE")?)?;
    let mut out = BufWriter::new(stdout().lock());
    for line in text.lines() {
        match sudoku::Sudoku::from_str_line(line)?.solution() {
            Some(solution) => writeln!(out, "{solution}")?,
            None => writeln!(out)?,
        }
    }
    Ok(out.flush()?)
}
