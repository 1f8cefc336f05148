//! `puzzle render` and `book`. Their flags are always known; their work needs the `print` feature.

#[cfg(feature = "print")]
mod book;
#[cfg(feature = "print")]
mod files;
#[cfg(feature = "print")]
mod render;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::puzzle::source::Source;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Picture {
    Svg,
    Png,
    Pdf,
}

#[derive(Args)]
pub(crate) struct Render {
    #[command(flatten)]
    source: Source,
    /// The file to write; several puzzles go to NAME-1.svg and so on [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The kind of picture [default: by the ending of --out, or svg]
    #[arg(long, visible_alias = "format", value_name = "KIND", ignore_case = true)]
    to: Option<Picture>,
    /// Also draw entered digits, notes and colours
    #[arg(long)]
    progress: bool,
    /// Draw the solution
    #[arg(long, conflicts_with = "progress")]
    solution: bool,
    /// Show what fog hides
    #[arg(long)]
    no_fog: bool,
    /// The longer side of a PNG
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..=8192))]
    pixels: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, ValueEnum)]
enum PuzzlesPerPage {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}

#[derive(Args)]
pub(crate) struct Book {
    /// A game of this project, or a file of puzzles; `-` reads standard input [default: the one that --game names]
    #[arg(value_name = "GAME|FILE")]
    source: Option<PathBuf>,
    /// The PDF to write; `-` is standard output
    #[arg(long, short, value_name = "FILE", default_value = "book.pdf")]
    out: PathBuf,
    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// Puzzles to a page
    #[arg(long, value_name = "N", default_value = "4")]
    per_page: PuzzlesPerPage,
    /// The running head [default: the game's id, or the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Print these packs of a game only; repeat it, or separate numbers with commas
    #[arg(long = "pack", value_name = "N", value_delimiter = ',')]
    packs: Vec<usize>,
    /// The catalog that names a game's packs
    #[arg(long, default_value = "en")]
    locale: String,
    /// Leave out the answer pages
    #[arg(long)]
    no_answers: bool,
}

#[cfg(not(feature = "print"))]
mod absent {
    use crate::context::Context;
    use crate::failure::Failure;

    const WHY: &str =
        "this build cannot draw; build it with the `print` feature of levelwright, which is on by default";

    impl super::Render {
        pub(crate) fn run(&self) -> Result<(), Failure> {
            Err(Failure::job(WHY))
        }
    }

    impl super::Book {
        pub(crate) fn run(&self, _: &Context) -> Result<(), Failure> {
            Err(Failure::job(WHY))
        }
    }
}
