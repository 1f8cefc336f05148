//! Graded generation, against Simon Tatham's Towers and Solo (Debian's `sgt-puzzles`) and the `sudoku` crate.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use levelwright_grid::generate::{Family, Generator, Request, Symmetry};
use levelwright_grid::logic::Grade;

use crate::Result;
use crate::timing::{median, seconds, seconds_of};

const ROUNDS: u32 = 5;

/// In a round, each side makes ever larger batches of at least so many puzzles, until one takes this long.
const LEAST_SECONDS: f64 = 0.25;
const LEAST_PUZZLES: u32 = 3;

/// What is timed on each side.
#[derive(Clone, Copy, PartialEq)]
enum Timed {
    /// The making of puzzles alone.
    Library,
    /// Whole processes, which start and print.
    Command,
}

pub fn run(_: &Path) -> Result {
    graded(Timed::Library)?;
    let killer = Request::new(&[Family::Killer], 9, Some(Grade::Easy));
    row("Killer, easy", library(killer)?, tatham("solo", "3x3k", Timed::Library)?)?;
    let minimal = |seeds: Range<u32>| {
        Ok(seconds(|| {
            seeds.for_each(|_| _ = black_box(sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None)))
        }))
    };
    row("Ungraded minimal (`sudoku` crate)", library(Request::new(&[Family::Classic], 9, None))?, minimal).map(drop)
}

pub fn run_command(_: &Path) -> Result {
    graded(Timed::Command)
}

fn graded(timed: Timed) -> Result {
    println!("| Puzzle | Levelwright, puzzles/s | Peer, puzzles/s | Ratio |\n|---|---|---|---|");
    let compare = |name: &str, request: Request, game: &str, parameters: &str| match timed {
        Timed::Library => row(name, library(request)?, tatham(game, parameters, timed)?),
        Timed::Command => row(name, command(request), tatham(game, parameters, timed)?),
    };
    let mut ratios = Vec::new();
    for size in 5..=9 {
        for (grade, letter) in [(Grade::Easy, 'e'), (Grade::Hard, 'h'), (Grade::Expert, 'x')] {
            let request = Request::new(&[Family::Skyscrapers], size, Some(grade));
            ratios.push(compare(&format!("Towers {size}, {grade}"), request, "towers", &format!("{size}d{letter}"))?);
        }
    }
    geometric_mean("Towers", std::mem::take(&mut ratios));
    for (grade, letter) in [(Grade::Easy, 'b'), (Grade::Medium, 'i'), (Grade::Hard, 'a'), (Grade::Expert, 'e')] {
        // As Solo does.
        let mut request = Request::new(&[Family::Classic], 9, Some(grade));
        request.symmetry = Symmetry::HalfTurn;
        ratios.push(compare(&format!("Sudoku, {grade}"), request, "solo", &format!("3x3d{letter}"))?);
    }
    geometric_mean("Sudoku", ratios);
    Ok(())
}

/// Makes the puzzles of these seeds, and returns the seconds that it took.
trait Maker: FnMut(Range<u32>) -> Result<f64> {}
impl<F: FnMut(Range<u32>) -> Result<f64>> Maker for F {}

/// Puzzles a second in one round, whose seeds no other round has. The smaller batches only find the size of the last.
fn rate(make: &mut impl Maker, round: u32) -> Result<f64> {
    let mut count = LEAST_PUZZLES;
    loop {
        let first = (round << 24) + count;
        let elapsed = make(first..first + count)?;
        if elapsed >= LEAST_SECONDS {
            return Ok(f64::from(count) / elapsed);
        }
        count *= if elapsed < LEAST_SECONDS / 16.0 { 8 } else { 2 };
    }
}

/// Beside the library, the time that the program takes to start is measured and left out.
fn tatham(game: &str, parameters: &str, timed: Timed) -> Result<impl Maker + use<>> {
    let (name, parameters) = (format!("sgt-{game}"), parameters.to_owned());
    let in_games = Path::new("/usr/games").join(&name);
    let program = if in_games.exists() { in_games } else { name.clone().into() };
    let time = move |arguments: &[&str]| -> Result<f64> {
        seconds_of(Command::new(&program).args(arguments))
            .map_err(|error| format!("{name}: {error}; install it with `apt-get install sgt-puzzles`").into())
    };
    let mut start_up = 0.0;
    if timed == Timed::Library {
        start_up = median((0..ROUNDS).map(|_| time(&["--version"])).collect::<Result<_>>()?);
    }
    Ok(move |seeds: Range<u32>| {
        Ok(time(&["--generate", &seeds.len().to_string(), &format!("{parameters}#{}", seeds.end)])? - start_up)
    })
}

fn library(request: Request) -> Result<impl Maker> {
    let mut generator = Generator::new(request)?;
    Ok(move |mut seeds: Range<u32>| {
        let mut result = Ok(());
        let elapsed = seconds(|| result = seeds.try_for_each(|seed| generator.generate(seed).map(drop)));
        Ok(result.map(|()| elapsed)?)
    })
}

fn command(request: Request) -> impl Maker {
    move |seeds: Range<u32>| {
        let Request { families, size, grade, symmetry, .. } = &request;
        let grade = grade.ok_or("the request has no grade")?;
        let wanted = format!("--family {} --size {size} --grade {grade} --symmetry {symmetry}", families[0]);
        let to = if families[0] == Family::Skyscrapers { "tatham" } else { "text" };
        let line = format!("puzzle generate --jobs 1 --to {to} --count {} --seed {} {wanted}", seeds.len(), seeds.end);
        seconds_of(Command::new(crate::program()?).args(line.split(' ')))
    }
}

fn row(name: &str, mut make: impl Maker, mut peer: impl Maker) -> Result<f64> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        ours.push(rate(&mut make, round)?);
        theirs.push(rate(&mut peer, round)?);
    }
    let (ours, theirs) = (median(ours), median(theirs));
    println!("| {name} | {ours:.0} | {theirs:.1} | {:.1} |", ours / theirs);
    Ok(ours / theirs)
}

fn geometric_mean(name: &str, ratios: Vec<f64>) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("| **{name}, geometric mean** | | | **{mean:.1}** |");
}
