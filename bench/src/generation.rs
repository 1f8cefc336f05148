//! Graded generation, against Simon Tatham's Towers and Solo (Debian's `sgt-puzzles`) and the `sudoku` crate.

use std::path::Path;
use std::process::Command;

use levelwright_grid::generate::{Family, Generator, Request, Symmetry};
use levelwright_grid::logic::Grade;

use crate::Result;
use crate::timing::seconds;

/// Each side makes puzzles, in rounds that double, until it has run this long and made this many.
const LEAST_SECONDS: f64 = 0.5;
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
    let theirs = rate(|seeds| {
        seeds.for_each(|_| _ = std::hint::black_box(sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None)));
        Ok(())
    })?;
    row("Ungraded minimal (`sudoku` crate)", Request::new(&[Family::Classic], 9, None), theirs).map(drop)
}

fn rate(mut make: impl FnMut(std::ops::Range<u32>) -> Result) -> Result<f64> {
    let (mut made, mut elapsed, mut result) = (0, 0.0, Ok(()));
    while result.is_ok() && (elapsed < LEAST_SECONDS || made < LEAST_PUZZLES) {
        elapsed += seconds(|| result = make(made..2 * made + 1));
        made = 2 * made + 1;
    }
    result.map(|()| f64::from(made) / elapsed)
}

/// The time that the program takes to start is measured, and left out.
fn tatham(game: &str, parameters: &str) -> Result<f64> {
    let name = format!("sgt-{game}");
    let in_games = Path::new("/usr/games").join(&name);
    let program = if in_games.exists() { in_games } else { name.clone().into() };
    let run = |arguments: &[&str]| -> Result {
        let output = Command::new(&program).args(arguments).output();
        let output =
            output.map_err(|error| format!("{name}: {error}; install it with `apt-get install sgt-puzzles`"))?;
        if output.status.success() { Ok(()) } else { Err(format!("{name} failed: {}", output.status).into()) }
    };
    run(&["--version"])?;
    let start_up = (0..3).map(|_| seconds(|| run(&["--version"]))).fold(f64::MAX, f64::min);
    let (mut made, mut rounds) = (0, 0.0);
    let gross = rate(|seeds| {
        (made, rounds) = (seeds.end, rounds + 1.0);
        run(&["--generate", &seeds.len().to_string(), &format!("{parameters}#{}", seeds.end)])
    })?;
    Ok(f64::from(made) / (f64::from(made) / gross - rounds * start_up))
}

fn row(name: &str, request: Request, theirs: f64) -> Result<f64> {
    let mut generator = Generator::new(request)?;
    let ours = rate(|mut seeds| Ok(seeds.try_for_each(|seed| generator.generate(seed).map(drop))?))?;
    println!("| {name} | {ours:.0} | {theirs:.1} | {:.1} |", ours / theirs);
    Ok(ours / theirs)
}

fn geometric_mean(name: &str, ratios: Vec<f64>) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("| **{name}, geometric mean** | | | **{mean:.1}** |");
}
