//! What follows from a house holding every digit.

use super::{Grid, Propagator, Pruned, Spot, Wipeout, mask};

/// For each count from 1 to 4, the digits that have at least that many places in the house.
#[inline]
pub(super) fn places(house: &[Spot], grid: &Grid) -> [u16; 4] {
    house.iter().fold([0; 4], |[one, two, three, four], &cell| {
        let candidates = grid[cell];
        [one | candidates, two | one & candidates, three | two & candidates, four | three & candidates]
    })
}

/// A digit with two or three places in the house leaves the cells that see them all.
pub(super) struct Pointing(pub(super) Vec<Spot>);

impl Propagator for Pointing {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let [_, two, _, four] = places(&self.0, grid);
        grid.require(&self.0, two & !four)
    }
}

#[inline]
pub(super) fn hidden_singles(house: &[Spot], grid: &mut Grid) -> Pruned {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in house {
        let candidates = grid[cell];
        twice |= once & candidates;
        once |= candidates;
        placed |= mask::only_if(mask::is_single(candidates), candidates);
    }
    if once != mask::up_to(house.len()) {
        return Err(Wipeout);
    }
    let hidden = once & !twice & !placed;
    if hidden != 0 {
        for &cell in house {
            let digit = grid[cell] & hidden;
            if !mask::is_single(digit) {
                return Err(Wipeout);
            }
            grid.narrow(cell, digit | mask::only_if(digit == 0, u16::MAX));
        }
    }
    Ok(())
}
