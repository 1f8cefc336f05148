//! Graded generation, against Simon Tatham's Towers and Solo (Debian's `sgt-puzzles`) and the `sudoku` crate.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use levelwright_grid::generate::{Family, Generator, Request, Symmetry};
use levelwright_grid::logic::Grade;

use crate::Result;
use crate::timing::{median, seconds};

const ROUNDS: u32 = 5;

/// In a round, each side makes puzzles in batches that double, until it has run this long and made this many.
const LEAST_SECONDS: f64 = 0.25;
const LEAST_PUZZLES: u32 = 3;

pub fn run(_: &Path) -> Result {
    println!("| Puzzle | Levelwright, puzzles/s | Peer, puzzles/s | Ratio |\n|---|---|---|---|");
    let mut ratios = Vec::new();
    for size in 5..=9 {
        for (grade, letter) in [(Grade::Easy, 'e'), (Grade::Hard, 'h'), (Grade::Expert, 'x')] {
            let request = Request::new(&[Family::Skyscrapers], size, Some(grade));
            ratios.push(row(
                &format!("Towers {size}, {grade}"),
                request,
                tatham("towers", &format!("{size}d{letter}"))?,
            )?);
        }
    }
    geometric_mean("Towers", std::mem::take(&mut ratios));
    for (grade, letter) in [(Grade::Easy, 'b'), (Grade::Medium, 'i'), (Grade::Hard, 'a'), (Grade::Expert, 'e')] {
        // As Solo does.
        let mut request = Request::new(&[Family::Classic], 9, Some(grade));
        request.symmetry = Symmetry::HalfTurn;
        ratios.push(row(&format!("Sudoku, {grade}"), request, tatham("solo", &format!("3x3d{letter}"))?)?);
    }
    geometric_mean("Sudoku", ratios);
    row("Killer, easy", Request::new(&[Family::Killer], 9, Some(Grade::Easy)), tatham("solo", "3x3k")?)?;
    let minimal = |seeds: Range<u32>| {
        Ok(seconds(|| {
            seeds.for_each(|_| _ = black_box(sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None)))
        }))
    };
    row("Ungraded minimal (`sudoku` crate)", Request::new(&[Family::Classic], 9, None), minimal).map(drop)
}

/// Makes the puzzles of these seeds, and returns the seconds that it took.
trait Maker: FnMut(Range<u32>) -> Result<f64> {}
impl<F: FnMut(Range<u32>) -> Result<f64>> Maker for F {}

/// Puzzles a second in one round, whose seeds no other round has.
fn rate(make: &mut impl Maker, round: u32) -> Result<f64> {
    let (first, mut made, mut elapsed) = (round << 24, 0, 0.0);
    while elapsed < LEAST_SECONDS || made < LEAST_PUZZLES {
        elapsed += make(first + made..first + 2 * made + 1)?;
        made = 2 * made + 1;
    }
    Ok(f64::from(made) / elapsed)
}

/// The time that the program takes to start is measured, and left out.
fn tatham(game: &str, parameters: &str) -> Result<impl Maker + use<>> {
    let (name, parameters) = (format!("sgt-{game}"), parameters.to_owned());
    let in_games = Path::new("/usr/games").join(&name);
    let program = if in_games.exists() { in_games } else { name.clone().into() };
    let time = move |arguments: &[&str]| -> Result<f64> {
        let mut output = Err(std::io::Error::other("not run"));
        let elapsed = seconds(|| output = Command::new(&program).args(arguments).output());
        let output =
            output.map_err(|error| format!("{name}: {error}; install it with `apt-get install sgt-puzzles`"))?;
        if output.status.success() { Ok(elapsed) } else { Err(format!("{name} failed: {}", output.status).into()) }
    };
    let start_up = median((0..ROUNDS).map(|_| time(&["--version"])).collect::<Result<_>>()?);
    Ok(move |seeds: Range<u32>| {
        Ok(time(&["--generate", &seeds.len().to_string(), &format!("{parameters}#{}", seeds.end)])? - start_up)
    })
}

fn row(name: &str, request: Request, mut peer: impl Maker) -> Result<f64> {
    let mut generator = Generator::new(request)?;
    let mut make = |mut seeds: Range<u32>| {
        let mut result = Ok(());
        let elapsed = seconds(|| result = seeds.try_for_each(|seed| generator.generate(seed).map(drop)));
        Ok(result.map(|()| elapsed)?)
    };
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
