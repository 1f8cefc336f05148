//! Game IDs of Solo: `3x3:givens`, then the regions of a jigsaw, then the cages and totals of a Killer.

use levelwright_grid::rules::{Diagonal, Killer, Slope};
use levelwright_grid::{Cell, Document, MAX_SIZE, MIN_SIZE, Regions};

use super::{OTHER_GAMES, read_givens, read_numbers};
use crate::{Error, Format, Import};

/// The longest run of open edges that one letter stands for.
const LONGEST_RUN: usize = 25;

fn leading_number(text: &str) -> (u32, &str) {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().unwrap_or(0), rest)
}

pub(super) fn read(parameters: &str, description: &str) -> Result<Import, Error> {
    let (height, rest) = leading_number(parameters);
    let (width, flags) = match rest.strip_prefix('x').map(leading_number) {
        Some((width @ 1.., flags)) => (width, flags),
        _ if rest.contains('j') => (1, rest),
        _ => (height, rest),
    };
    let size = u8::try_from(height.saturating_mul(width)).ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    let size = size.ok_or_else(|| {
        Error::new(format!("{parameters:.16} is no Solo grid of size {MIN_SIZE} to {MAX_SIZE}{OTHER_GAMES}"))
    })?;
    let mut parts = description.split(',');
    let mut part =
        |what: &str| parts.next().ok_or_else(|| Error::new(format!("the Solo ID has no {what}; copy all of it")));
    let mut document = Document::new(size, Regions::None);
    document.givens = read_givens(part("givens")?, size, "Solo")?;
    let labels = if width == 1 || flags.contains('j') {
        read_areas(part("regions")?, size)?
    } else {
        let (height, width) = (height as u8, width as u8);
        Cell::all(size).map(|cell| cell.row / height * height + cell.col / width).collect()
    };
    document.regions = Regions::Irregular(labels.into_iter().map(Some).collect());
    if flags.contains('x') {
        document.add(Diagonal { slope: Slope::Falling });
        document.add(Diagonal { slope: Slope::Rising });
    }
    if flags.contains('k') {
        let labels = read_areas(part("cages")?, size)?;
        let totals = read_numbers(part("totals")?, size, "the totals of the Solo ID")?;
        for label in 0..=u8::MAX {
            let cells: Vec<Cell> = Cell::all(size).filter(|cell| labels[cell.index(size)] == label).collect();
            let sum = cells.iter().map(|cell| totals[cell.index(size)]).find(|&total| total != 0);
            if !cells.is_empty() {
                document.add(Killer { cells, sum });
            }
        }
    }
    Import::foreign(document, Format::Solo, Vec::new())
}

/// Labels each cell with its area. The text walks the inner edges, along the rows and then down the columns. A letter
/// counts the open ones before the next wall, and a last wall ends the walk.
fn read_areas(text: &str, size: u8) -> Result<Vec<u8>, Error> {
    let side = usize::from(size);
    let along = (0..side).flat_map(|row| (1..side).map(move |col| [row * side + col - 1, row * side + col]));
    let down = (0..side).flat_map(|col| (1..side).map(move |row| [(row - 1) * side + col, row * side + col]));
    let edges: Vec<[usize; 2]> = along.chain(down).collect();
    let mut is_open = Vec::new();
    for letter in text.bytes().take(edges.len() + 2) {
        let run = match letter {
            b'_' => 0,
            b'a'..=b'z' => usize::from(letter - b'a' + 1).min(LONGEST_RUN),
            _ => return Err(Error::new(format!("the areas of a Solo ID hold only a to z and _{OTHER_GAMES}"))),
        };
        is_open.resize(is_open.len() + run, true);
        if letter != b'z' {
            is_open.push(false);
        }
    }
    if is_open.len() != edges.len() + 1 {
        return Err(Error::new(format!("the areas of the Solo ID do not cover a grid of size {size}; copy all of it")));
    }
    let mut labels: Vec<u8> = (0..side * side).map(|index| index as u8).collect();
    for ([first, second], _) in edges.into_iter().zip(is_open).filter(|(_, is_open)| *is_open) {
        let (kept, merged) = (labels[first].min(labels[second]), labels[first].max(labels[second]));
        labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
    }
    Ok(labels)
}
