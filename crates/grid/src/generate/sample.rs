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
            if !state.place_singles_strictly(layout) {
                break false;
            }
            match if non_consecutive { keep_neighbours_apart(layout, &mut state) } else { Some(false) } {
                Some(true) => {}
                settled => break settled.is_some(),
            }
        };
        if !alive {
            let Some(alternative) = alternatives.pop() else { return Sample::Impossible };
            state = alternative;
        } else if state.empty == 0 {
            return Sample::Grid(Box::new(state));
        } else if guesses == 0 {
            return Sample::OutOfGuesses;
        } else {
            guesses -= 1;
            let cell = tightest_cell(layout, &state);
            let open = state.open(cell);
            let digit = mask::singles(open).nth(rng.below(mask::count(open) as u32) as usize).unwrap_or(open);
            state.open[usize::from(cell)] ^= digit;
            alternatives.push(state.clone());
            state.place(layout, cell, digit);
        }
    }
}

/// The first of the empty cells with fewest candidates.
fn tightest_cell(layout: &Layout, state: &State) -> Spot {
    // Whole vectors are quicker than the exact area, and a cell past the grid counts as filled.
    let cells = &state.open[..layout.area().next_multiple_of(32)];
    let mut least = i16::MAX;
    for (cell, open) in cells.iter().enumerate() {
        let spare_candidates = (open.count_ones() as i16 - 1) & 31;
        least = least.min(spare_candidates << 8 | cell as i16);
    }
    least as Spot
}

/// The digits that are within one of every one of these.
fn near_all(options: u16) -> u16 {
    let low = mask::lowest_bit(options);
    let is_within = |span: u16| if options & !span == 0 { u16::MAX } else { 0 };
    low >> 1 & is_within(low) | low & is_within(low | low << 1) | low << 1 & is_within(low | low << 1 | low << 2)
}

/// Takes from each cell the digits that are within one of all that a neighbour can hold. Says whether any went, or
/// gives `None` at a dead end.
fn keep_neighbours_apart(layout: &Layout, state: &mut State) -> Option<bool> {
    // An empty row above and below spares the tests for those edges.
    let (size, area, mut near, mut banned) = (layout.size, layout.area(), [0_u16; 288], [0_u16; 256]);
    for ((near, open), placed) in near[size..size + area].iter_mut().zip(&state.open).zip(&state.placed) {
        *near = near_all(open | placed);
    }
    for ((banned, above), below) in banned[..area].iter_mut().zip(&near).zip(&near[2 * size..]) {
        *banned = above | below;
    }
    for (banned, near) in banned[..area].chunks_exact_mut(size).zip(near[size..].chunks_exact(size)) {
        let mut left = 0;
        for (col, banned) in banned.iter_mut().enumerate() {
            *banned |= left | near.get(col + 1).unwrap_or(&0);
            left = near[col];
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
