//! One text for all the puzzles that are the same puzzle.

use levelwright_grid::{Document, Puzzle, Regions, box_shape, digit_char};

use super::relabel::{in_order_of_appearance, least_arrangement};
use super::turns::{Turn, ignores_values, upside_down};

/// The puzzle under each turn and mirror that keeps its rules, with its digits either way up where they allow that.
fn turned(puzzle: &Document) -> impl Iterator<Item = Puzzle> {
    let both_ways = [puzzle.clone()].into_iter().chain(upside_down(puzzle));
    both_ways.flat_map(|it| Turn::all(it.size).filter_map(move |turn| turn.puzzle(&it)))
}

/// The height and width of the blocks whose lines can be swapped, if the puzzle has no rule that minds.
fn blocks(puzzle: &Document) -> Option<(u8, u8)> {
    match puzzle.regions {
        Regions::Boxes if puzzle.rules.is_empty() => Some(box_shape(puzzle.size)),
        Regions::None if puzzle.rules.is_empty() => Some((puzzle.size, puzzle.size)),
        _ => None,
    }
}

pub(super) fn form(puzzle: &Puzzle) -> String {
    let plain = |puzzle: &Puzzle| {
        let (height, width) = blocks(puzzle)?;
        let givens: String =
            least_arrangement(&puzzle.givens, height.into(), width.into()).into_iter().map(digit_char).collect();
        Some(format!("{height}x{width} {givens}"))
    };
    // Boxes that are not square come out of a transposition as irregular regions.
    let untransposed = || Turn::all(puzzle.size).nth(1).filter(|_| puzzle.rules.is_empty())?.puzzle(puzzle);
    if let Some(form) = plain(puzzle).or_else(|| plain(&untransposed()?)) {
        return form;
    }
    let relabels = puzzle.rules.iter().all(|clue| ignores_values(&clue.rule));
    let grids = turned(puzzle).map(|twin| {
        let givens = if relabels { in_order_of_appearance(twin.givens.iter().copied()) } else { twin.givens.clone() };
        (givens.into_iter().map(digit_char).collect::<String>(), twin)
    });
    // The givens nearly always decide, and spelling out the rules is the costly part.
    let grids: Vec<(String, Puzzle)> = grids.collect();
    let least = grids.iter().map(|it| &it.0).min();
    let forms = grids.iter().filter(|it| Some(&it.0) == least).map(|(givens, twin)| {
        let mut rules: Vec<String> = twin.rules.iter().filter_map(|clue| serde_json::to_string(clue).ok()).collect();
        rules.sort();
        rules.dedup();
        format!("{givens} {} {}", serde_json::to_string(&twin.regions).unwrap_or_default(), rules.concat())
    });
    forms.min().unwrap_or_default()
}

/// A sample of the puzzles that have this one's form.
pub(super) fn twins(puzzle: &Puzzle) -> Vec<Puzzle> {
    let mut twins: Vec<Puzzle> = turned(puzzle).collect();
    if let Some((height, _)) = blocks(puzzle) {
        let (size, band) = (usize::from(puzzle.size), usize::from(height) * usize::from(puzzle.size));
        let mut shuffled = Document::new(puzzle.size, puzzle.regions.clone());
        shuffled.givens =
            puzzle.givens.iter().map(|&given| if given == 0 { 0 } else { given % puzzle.size + 1 }).collect();
        shuffled.givens[..band].rotate_left(size);
        shuffled.givens.rotate_left(band);
        twins.extend(Puzzle::new(shuffled));
    }
    twins
}
