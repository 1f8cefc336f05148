//! `levelwright puzzle`: jobs on grid puzzles, which need no project.

mod convert;
mod solve;
mod source;
mod stream;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum PuzzleCommand {
    /// Say whether each puzzle has no solution, one or many
    Solve(solve::Solve),
    /// Write each puzzle in another format
    Convert(convert::Convert),
}

impl PuzzleCommand {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let status = match self {
            Self::Solve(solve) => solve.run(),
            Self::Convert(convert) => convert.run(),
        };
        match status as u8 {
            0 => Ok(()),
            status => Err(Failure::silent(status)),
        }
    }
}
