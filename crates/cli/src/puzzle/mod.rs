//! `levelwright puzzle`: jobs on grid puzzles, which need no project.

mod convert;
mod explain;
mod generate;
mod judge;
mod quality;
mod rate;
mod solve;
pub(crate) mod source;
mod stream;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum PuzzleCommand {
    /// Say whether each puzzle has no solution, one or many
    Solve(solve::Solve),
    /// Say whether a filled grid is right, or which rules it breaks and where
    Judge(judge::Judge),
    /// Solve each puzzle step by step, as a person would
    Explain(explain::Explain),
    /// Give each puzzle a grade and a rating from 0 to 100
    Rate(rate::Rate),
    /// Show what makes a puzzle ambiguous or impossible, or which givens and clues it does not need
    Quality(quality::Quality),
    /// Make puzzles of an exact grade, one to a line
    Generate(Box<generate::Generate>),
    /// Write each puzzle in another format
    Convert(convert::Convert),
    /// Draw each puzzle as SVG, PNG or PDF
    Render(crate::print::Render),
}

impl PuzzleCommand {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let status = match self {
            Self::Solve(solve) => solve.run(),
            Self::Judge(judge) => judge.run(),
            Self::Explain(explain) => explain.run(),
            Self::Rate(rate) => rate.run(),
            Self::Quality(quality) => quality.run(),
            Self::Generate(generate) => generate.run(),
            Self::Convert(convert) => convert.run(),
            Self::Render(render) => return render.run(),
        };
        match status as u8 {
            0 => Ok(()),
            status => Err(Failure::silent(status)),
        }
    }
}
