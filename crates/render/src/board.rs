//! The marks of the grid itself: borders, fog, digits and notes.

use levelwright_grid::rules::{Clue, Rule};
use levelwright_grid::{Cell, Colour, Point, Puzzle, digit_char};

use crate::mark::{INK, rgb};
use crate::{Layer, Mark, Shape};

const ENTRY: Colour = rgb(0x1d5fc2);
/// A player's eight colours.
const COLOURS: [u32; 8] = [0xcfcfcf, 0xffb3b3, 0xffd780, 0xffffb0, 0xb8f0b8, 0xc9dcff, 0xb3a8f5, 0xffb8f5];
/// The places of corner notes, in the order that they fill.
const CORNERS: [Point; 8] =
    [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]];

fn centre(cell: Cell) -> Point {
    [f32::from(cell.col) + 0.5, f32::from(cell.row) + 0.5]
}

pub(crate) fn block(centre: Point, width: f32, height: f32) -> Shape {
    Shape::Rectangle { centre, width, height, rounding: 0.0, angle: 0.0 }
}

/// The borders of the cells that `wanted` picks, with those in line joined up.
pub(crate) fn borders(puzzle: &Puzzle, layer: Layer, wanted: impl Fn(Cell) -> bool) -> Vec<Mark> {
    let size = puzzle.size;
    let mut marks = Vec::new();
    for (bold, role, colour, thickness) in
        [(false, "cell-border", rgb(0x77777d), 0.016), (true, "region-border", INK, 0.055)]
    {
        for (upright, line) in [false, true].into_iter().flat_map(|upright| (0..=size).map(move |line| (upright, line)))
        {
            let is_drawn = |step: u8| {
                let cell =
                    |line| (line < size).then(|| if upright { Cell::new(step, line) } else { Cell::new(line, step) });
                let sides = [cell(line.wrapping_sub(1)), cell(line)];
                let [before, after] = sides.map(|cell| cell.map(|cell| puzzle.region_of(cell)));
                sides.into_iter().flatten().any(&wanted) && (before != after) == bold
            };
            let point = |step: u8| if upright { [line, step] } else { [step, line] }.map(f32::from);
            let steps: Vec<u8> = (0..size).filter(|&step| is_drawn(step)).collect();
            for run in steps.chunk_by(|a, b| a + 1 == *b) {
                marks.push(Mark::line(
                    vec![point(run[0]), point(run[run.len() - 1] + 1)],
                    layer,
                    role,
                    colour,
                    thickness,
                ));
            }
        }
    }
    marks
}

pub(crate) fn fog(cell: Cell) -> Mark {
    // A little too large, so that no seam shows between cells.
    Mark::filled(block(centre(cell), 1.01, 1.01), Layer::Fog, "fog", rgb(0xaeb1b8))
}

pub(crate) fn given(cell: Cell, digit: u8) -> Mark {
    Mark::text(centre(cell), digit_char(digit).into(), 0.66, "given", INK)
}

/// What the player has put in a cell.
pub(crate) fn progress(puzzle: &Puzzle, cell: Cell) -> Vec<Mark> {
    let (progress, index, [x, y]) = (&puzzle.progress, cell.index(puzzle.size), centre(cell));
    let colours = progress.colours.get(&cell).map_or(&[][..], Vec::as_slice);
    let width = 1.0 / colours.len() as f32;
    let stripe = |(place, &colour): (usize, &u8)| {
        let shape = block([x - 0.5 + width * (place as f32 + 0.5), y], width, 1.0);
        Mark::filled(shape, Layer::Paper, "colour", rgb(COLOURS[usize::from(colour) - 1]))
    };
    let mut marks: Vec<Mark> = colours.iter().enumerate().map(stripe).collect();
    let spell = |digits: &[u8]| digits.iter().copied().map(digit_char).collect::<String>();
    match progress.values.get(index) {
        Some(&entry @ 1..) => marks.push(Mark::text([x, y], spell(&[entry]), 0.66, "entry", ENTRY)),
        _ if puzzle.givens[index] != 0 => {}
        _ => {
            if let Some(digits) = progress.centre.get(&cell) {
                marks.push(Mark::text([x, y], spell(digits), (1.35 / digits.len() as f32).min(0.27), "note", ENTRY));
            }
            let digits = progress.corner.get(&cell).map_or(&[][..], Vec::as_slice);
            // The first corner is left to a cage's total.
            let has_total = |clue: &Clue| matches!(&clue.rule, Rule::Killer(it) if it.sum.is_some() && it.cells.iter().min() == Some(&cell));
            let corners = &CORNERS[usize::from(puzzle.rules.iter().any(has_total))..];
            for (digits, [right, down]) in digits.chunks(digits.len().div_ceil(corners.len()).max(1)).zip(corners) {
                marks.push(Mark::text([x + right * 0.3, y + down * 0.3], spell(digits), 0.22, "note", ENTRY));
            }
        }
    }
    marks
}
