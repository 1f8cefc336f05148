//! The features of one cell: the small windows round it, and its place.

use super::feature::{Family, Slot, fold, hash_of, slot};
use super::picture::{OUTSIDE, Picture, Symbol, is_name, ordinal, uncased};

/// A cell and its eight neighbours, row by row.
pub(super) type Patch = [Symbol; 9];

/// A window's left, top, width and height in a patch. Over all patches, each window of a picture is met once.
#[derive(Clone, Copy)]
struct Shape(usize, usize, usize, usize);

const SHAPES: [Shape; 9] = [
    Shape(1, 1, 1, 1),
    Shape(1, 1, 2, 1),
    Shape(1, 1, 1, 2),
    Shape(0, 1, 3, 1),
    Shape(1, 0, 1, 3),
    Shape(1, 1, 2, 2),
    Shape(0, 1, 3, 2),
    Shape(1, 0, 2, 3),
    Shape(0, 0, 3, 3),
];

/// What the features of a patch are remembered under.
#[inline]
pub(super) fn patch_key(patch: &Patch) -> u64 {
    let word = |cells: &[Symbol]| cells.iter().fold(0, |word, &symbol| word << 16 | u64::from(symbol));
    hash_of([word(&patch[..4]), word(&patch[4..8]), patch[8].into()])
}

pub(super) fn of_patch(patch: &Patch, add: &mut impl FnMut(Slot)) {
    if patch[4] == OUTSIDE {
        return;
    }
    for (index, Shape(left, top, width, height)) in SHAPES.into_iter().enumerate() {
        let mut window = [OUTSIDE; 9];
        for y in 0..height {
            window[y * width..][..width].copy_from_slice(&patch[(top + y) * 3 + left..][..width]);
        }
        let (window, shape) = (&window[..width * height], index as u64);
        let literal = window.iter().fold(shape, |hash, &symbol| fold(hash, symbol.into()));
        let names = window.iter().filter(|&&symbol| is_name(symbol)).count();
        if names == 0 {
            add(slot(Family::Literal, literal));
            add(slot(Family::Turned, turned(window, width, height)));
        } else {
            // Large windows of many colours are hardly ever met twice.
            if names <= 3 || window.len() <= 4 {
                add(slot(Family::Lettered, literal));
            }
            add(slot(Family::Pattern, renamed(window, shape)));
        }
        if let [first, second] = *window {
            of_pair(first, second, shape, add);
        }
    }
}

fn of_pair(first: Symbol, second: Symbol, shape: u64, add: &mut impl FnMut(Slot)) {
    let is_equal = u64::from(first == second);
    add(slot(Family::Pattern, hash_of([1, shape, is_equal])));
    // One name may be special, as a blank written 0 is, among others that are not.
    for (side, symbol) in [(2, first), (3, second)] {
        if is_name(symbol) {
            add(slot(Family::Lettered, hash_of([side, shape, symbol.into(), is_equal])));
        }
    }
    if let Some((first, second)) = ordinal(first).zip(ordinal(second)) {
        add(slot(Family::Pattern, hash_of([4, shape, (second - first).clamp(-6, 6) as u64])));
        add(slot(Family::Pattern, hash_of([5, shape, u64::from(second.abs_diff(first).min(2))])));
    }
}

/// A hash that is the same for each of the window's eight turns and mirrors.
fn turned(window: &[Symbol], width: usize, height: usize) -> u64 {
    let mut least = u64::MAX;
    for way in 0..8 {
        let (is_transposed, flips_x, flips_y) = (way & 1 != 0, way & 2 != 0, way & 4 != 0);
        let (across, down) = if is_transposed { (height, width) } else { (width, height) };
        if across < down {
            continue;
        }
        let mut hash = (across * 4 + down) as u64;
        for y in 0..down {
            for x in 0..across {
                let (x, y) = (if flips_x { across - 1 - x } else { x }, if flips_y { down - 1 - y } else { y });
                hash = fold(hash, window[if is_transposed { x * width + y } else { y * width + x }].into());
            }
        }
        least = least.min(hash);
    }
    least
}

/// A hash in which each name stands only for where it first appears, so that it holds for colours not yet met.
fn renamed(window: &[Symbol], shape: u64) -> u64 {
    let mut hash = shape;
    for &symbol in window {
        let (name, is_capital) = uncased(symbol);
        let first = window.iter().position(|&other| uncased(other).0 == name).unwrap_or(0) as u64;
        hash = fold(hash, if is_name(symbol) { (1 << 16) + 2 * first + u64::from(is_capital) } else { symbol.into() });
    }
    hash
}

/// The features of what `cell` holds being where it is, on boards of this `size`.
pub(super) fn of_place(picture: &Picture, cell: usize, size: (usize, usize), add: &mut impl FnMut(Slot)) {
    let symbol = picture.cells[cell];
    if symbol == OUTSIDE {
        return;
    }
    let (x, y) = picture.place(cell);
    let family = if is_name(symbol) { Family::Lettered } else { Family::Place };
    add(slot(family, hash_of([size.0 as u64, size.1 as u64, x as u64, y as u64, symbol.into()])));
    let Some(value) = ordinal(symbol) else { return };
    // How far it is from its place in reading order, counting from 0, from 1 and from `a`.
    for first in [0, 1, 10] {
        let Ok(home) = usize::try_from(value - first) else { continue };
        let width = size.0.max(1);
        let (across, down) = (x.abs_diff(home % width), y.abs_diff(home / width));
        add(slot(Family::Place, hash_of([first as u64, across.min(6) as u64, down.min(6) as u64])));
    }
}
