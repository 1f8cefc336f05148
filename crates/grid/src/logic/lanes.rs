//! Places singles with vectors. Each house is a lane, and each position within a house is a vector, so one pass over
//! those counts the candidates of every house at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, mask16x32};

use super::layout::Layout;
use super::state::State;
use crate::exact::{Spot, mask};

const LANES: usize = 32;
/// A sixteenth digit would need the bit that marks a filled cell.
const MAX_SIZE: usize = 15;
/// Set beside the digit of a filled cell, which makes it negative.
const FILLED: i16 = i16::MIN;

/// A layout's houses, side by side. A cell has a slot in each of its houses.
pub(super) struct Lanes {
    level: Level,
    /// The cell of each slot, by position and lane.
    cells: Vec<[Spot; LANES]>,
    /// For each cell and then each position, the lanes that hold the cell and those that hold its peers.
    reach: Vec<Reach>,
}

#[derive(Clone, Copy, Default)]
struct Reach {
    own: u32,
    peers: u32,
}

impl Lanes {
    /// `None` where the houses do not fit, and in wasm, which is built without vectors.
    pub(super) fn of(layout: &Layout) -> Option<Self> {
        let size = layout.size;
        if cfg!(target_arch = "wasm32") || size > MAX_SIZE || layout.houses.len() > LANES {
            return None;
        }
        let (mut cells, mut own) = (vec![[0; LANES]; size], vec![[0_u32; MAX_SIZE + 1]; layout.area()]);
        for (lane, house) in layout.houses.iter().enumerate() {
            for (position, &cell) in house.cells.iter().enumerate() {
                cells[position][lane] = cell;
                own[usize::from(cell)][position] |= 1 << lane;
            }
        }
        let mut reach = Vec::with_capacity(layout.area() * size);
        for (cell, peer_list) in layout.peer_lists.iter().enumerate() {
            let mut peers = [0; MAX_SIZE + 1];
            for &peer in peer_list {
                peers = std::array::from_fn(|position| peers[position] | own[usize::from(peer)][position]);
            }
            reach.extend((0..size).map(|position| Reach { own: own[cell][position], peers: peers[position] }));
        }
        Some(Self { level: Level::new(), cells, reach })
    }

    /// Returns false at a dead end: a cell with no candidate, or a house with no place for a digit.
    pub(super) fn place_singles(&self, layout: &Layout, state: &mut State) -> bool {
        dispatch!(self.level, simd => self.place_singles_with(simd, layout, state))
    }

    #[inline(always)]
    fn place_singles_with<S: Simd>(&self, simd: S, layout: &Layout, state: &mut State) -> bool {
        let size = layout.size;
        let mut by_cell = [0; 256];
        for ((value, &open), &placed) in by_cell.iter_mut().zip(&state.open).zip(&state.placed) {
            *value = if placed == 0 { open as i16 } else { placed as i16 | FILLED };
        }
        // A spare lane is filled with every digit, so it offers nothing and lacks nothing.
        let is_used = mask16x32::from_bitmask(simd, (1 << layout.houses.len()) - 1);
        let (whole, mut slots) = (i16x32::splat(simd, layout.all_digits as i16 | FILLED), [[0; LANES]; MAX_SIZE]);
        let slots = &mut slots[..size];
        for (values, cells) in slots.iter_mut().zip(&self.cells) {
            for lane in 0..LANES {
                values[lane] = by_cell[usize::from(cells[lane])];
            }
        }
        for values in slots.iter_mut() {
            is_used.select(i16x32::from_slice(simd, values), whole).store_slice(values);
        }

        let empty_at_first = state.empty;
        while state.empty > 0 {
            let (mut once, mut twice) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
            for values in slots.iter() {
                let values = i16x32::from_slice(simd, values);
                (once, twice) = (once | values, twice | (once & values));
            }
            if (once | FILLED).simd_ne(whole).any_true() {
                return false;
            }
            let (lone, empty_before) = (once & !twice, state.empty);
            for position in 0..size {
                if !self.place_at(simd, position, lone, slots, state) {
                    return false;
                }
            }
            if state.empty == empty_before {
                break;
            }
        }
        if state.empty < empty_at_first {
            for (row, open) in state.open.chunks_exact_mut(size).take(size).enumerate() {
                for (open, values) in open.iter_mut().zip(slots.iter()) {
                    *open = values[row].max(0) as u16;
                }
            }
        }
        true
    }

    /// Places the singles at one position of every house. `lone` has the digits that each house can hold in one place
    /// at most. Returns false at a dead end.
    #[inline(always)]
    fn place_at<S: Simd>(
        &self,
        simd: S,
        position: usize,
        lone: i16x32<S>,
        slots: &mut [[i16; LANES]],
        state: &mut State,
    ) -> bool {
        loop {
            let values = i16x32::from_slice(simd, &slots[position]);
            let (hidden, is_naked) = (values & lone, (values & (values - 1)).simd_eq(0));
            let singles = ((hidden.simd_ne(0) | is_naked) & values.simd_ge(0)).to_bitmask();
            if singles == 0 {
                return true;
            }
            let lane = singles.trailing_zeros() as usize % LANES;
            let digit = mask::lowest_bit(is_naked.select(values, hidden)[lane] as u16);
            if digit == 0 {
                return false;
            }
            let cell = usize::from(self.cells[position][lane]);
            state.placed[cell] = digit;
            state.empty -= 1;
            let (filled, others) = (i16x32::splat(simd, digit as i16 | FILLED), i16x32::splat(simd, !digit as i16));
            for (values, reach) in slots.iter_mut().zip(&self.reach[cell * self.cells.len()..]) {
                let before = i16x32::from_slice(simd, values);
                let after = mask16x32::from_bitmask(simd, reach.peers.into()).select(before & others, before);
                mask16x32::from_bitmask(simd, reach.own.into()).select(filled, after).store_slice(values);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::Rng;

    use super::*;
    use crate::rules::{AntiKnight, Diagonal, Slope};
    use crate::{Document, Regions};

    #[test]
    fn vectors_place_the_same_singles_as_one_cell_at_a_time() {
        let (mut rng, mut dead_ends, mut filled) = (Rng::new(1), 0, 0);
        for round in 0..3_000 {
            let size = [4, 5, 6, 9, 9, 15][round % 6];
            let mut document = Document::new(size, if size % 5 == 0 { Regions::None } else { Regions::Boxes });
            match round % 5 {
                0 => document.add(AntiKnight {}),
                1 => document.add(Diagonal { slope: Slope::Rising }),
                _ => {}
            }
            let layout = Layout::new(&document);
            let mut lanes = Lanes::of(&layout).unwrap();
            if round % 7 == 0 {
                lanes.level = Level::fallback();
            }
            let mut state = State::blank(&layout);
            for _ in 0..rng.below(layout.area() as u32) {
                let cell = rng.below(layout.area() as u32) as Spot;
                let digit = state.open(cell) & 1 << rng.below(size.into());
                if digit != 0 {
                    state.place(&layout, cell, digit);
                }
            }
            let (mut by_vectors, mut by_cells) = (state.clone(), state.clone());
            let is_alive = by_cells.place_singles_in_turn(&layout) && by_cells.starved_house(&layout).is_none();
            assert_eq!(lanes.place_singles(&layout, &mut by_vectors), is_alive, "round {round}");
            if is_alive {
                assert_eq!((by_vectors.open, by_vectors.placed), (by_cells.open, by_cells.placed), "round {round}");
                assert_eq!(by_vectors.empty, by_cells.empty);
            }
            dead_ends += u32::from(!is_alive);
            filled += u32::from(is_alive && by_cells.empty < state.empty);
        }
        assert!(dead_ends > 200 && filled > 200, "{dead_ends} dead ends, and {filled} grids with singles");
    }
}
