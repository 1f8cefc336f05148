//! Full grids and jigsaw regions, drawn from the seed alone.

use levelwright_engine::Rng;

use crate::exact::{Spot, mask};
use crate::logic::Technique;
use crate::logic::layout::Layout;
use crate::logic::state::State;
use crate::{Cell, Document, Regions};

pub(super) enum Sample {
    Grid(Box<State>),
    /// The search looked everywhere.
    Impossible,
    OutOfGuesses,
}

/// Fills the tightest cell with a random candidate, again and again, backing out of dead ends. Any grid can come out.
pub(super) fn full_grid(layout: &Layout, rng: &mut Rng, mut guesses: u32) -> Sample {
    let non_consecutive = layout.ladder.contains(Technique::UnmarkedEdge);
    let mut state = State::blank(layout);
    let mut alternatives: Vec<State> = Vec::with_capacity(layout.area() / 2);
    loop {
        let alive = loop {
            if !state.place_singles(layout) {
                break false;
            }
            match if non_consecutive { keep_neighbours_apart(layout, &mut state) } else { Some(false) } {
                Some(true) => {}
                settled => break settled.is_some(),
            }
        };
        if !alive || state.starved_house(layout).is_some() {
            let Some(alternative) = alternatives.pop() else { return Sample::Impossible };
            state = alternative;
        } else if state.empty == 0 {
            return Sample::Grid(Box::new(state));
        } else if guesses == 0 {
            return Sample::OutOfGuesses;
        } else {
            guesses -= 1;
            let tightness = |cell: Spot| mask::count(state.open(cell)).wrapping_sub(1) << 8 | usize::from(cell);
            let cell = layout.all_spots().map(tightness).min().unwrap_or(0) as Spot;
            let open = state.open(cell);
            let digit = mask::singles(open).nth(rng.below(mask::count(open) as u32) as usize).unwrap_or(open);
            state.open[usize::from(cell)] ^= digit;
            alternatives.push(state.clone());
            state.place(layout, cell, digit);
        }
    }
}

/// Takes from each cell the digits that are within one of all that a neighbour can hold. Says whether any went, or
/// gives `None` at a dead end.
fn keep_neighbours_apart(layout: &Layout, state: &mut State) -> Option<bool> {
    let (size, mut banned) = (layout.size, [0_u16; 256]);
    let near = |digit: u16| digit << 1 | digit | digit >> 1;
    for row in 0..size {
        for (col, at) in (row * size..).take(size).enumerate() {
            let options = state.options(at as Spot);
            let digits = near(mask::lowest_bit(options)) & near(1 << (options | 1).ilog2());
            for (inside, neighbour) in [
                (col > 0, at.wrapping_sub(1)),
                (col + 1 < size, at + 1),
                (row > 0, at.wrapping_sub(size)),
                (row + 1 < size, at + size),
            ] {
                banned[neighbour % 256] |= if inside { digits } else { 0 };
            }
        }
    }
    let (mut removed, mut clashes) = (0, 0);
    for ((open, placed), banned) in state.open.iter_mut().zip(&state.placed).zip(&banned[..layout.area()]) {
        (removed, clashes) = (removed | *open & banned, clashes | placed & banned);
        *open &= !banned;
    }
    (clashes == 0).then_some(removed != 0)
}

/// Starts from the boxes, and trades cells between neighbouring regions while both stay in one piece.
pub(super) fn jigsaw(size: u8, rng: &mut Rng) -> Regions {
    let boxes = Document::new(size, Regions::Boxes);
    let mut labels: Vec<Option<u8>> = Cell::all(size).map(|cell| boxes.region_of(cell)).collect();
    let wanted = u32::from(size) * if crate::box_shape(size).0 == 1 { 8 } else { 3 };
    let mut trades = 0;
    for _ in 0..200 * wanted {
        let [a, b] = [(); 2].map(|()| rng.below(labels.len() as u32) as usize);
        let touches = |from: usize, to: usize| {
            Cell::at(from, size).neighbours(size).any(|it| labels[it.index(size)] == labels[to])
        };
        if labels[a] == labels[b] || !touches(a, b) || !touches(b, a) {
            continue;
        }
        labels.swap(a, b);
        if !is_one_piece(&labels, a, size) || !is_one_piece(&labels, b, size) {
            labels.swap(a, b);
            continue;
        }
        trades += 1;
        if trades == wanted {
            break;
        }
    }
    Regions::Irregular(labels)
}

fn is_one_piece(labels: &[Option<u8>], start: usize, size: u8) -> bool {
    let mut reached = vec![Cell::at(start, size)];
    for at in 0..usize::from(size) {
        let Some(cell) = reached.get(at) else { return false };
        for next in cell.neighbours(size) {
            if labels[next.index(size)] == labels[start] && !reached.contains(&next) {
                reached.push(next);
            }
        }
    }
    true
}
