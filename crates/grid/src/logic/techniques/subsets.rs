//! So many cells with only as many digits, or so many digits with only as many cells.

use crate::logic::prelude::*;

pub(crate) fn naked<const SIZE: usize>(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    for group in layout.houses.iter().chain(&layout.part_houses) {
        if group.cells.len() == layout.size
            && !out.is_worth_seeking(SIZE, 2 * SIZE, mask::count(state.open_in(&group.cells)))
        {
            continue;
        }
        let mut masks = [0; 16];
        masks.iter_mut().zip(&group.cells).for_each(|(mask, &cell)| *mask = state.open(cell));
        let eligible = narrow_masks(&masks[..group.cells.len().min(16)], SIZE);
        choices(&masks, eligible, SIZE, SIZE, &mut |chosen, digits| {
            bits(mask::up_to(group.cells.len()) & !chosen).for_each(|at| out.remove(view, group.cells[at], digits));
            out.report(view, || {
                let cells = || bits(chosen).map(|at| group.cells[at]);
                let (list, held, name) = (layout.list(cells(), "and"), all_of(digits), layout.name(group));
                let reasoning = format!("{list} can hold only {held}, so they use those digits up in {name}.");
                layout.because(reasoning).group(group).cells(cells()).digits(digits)
            })
        })?;
    }
    GO_ON
}

pub(crate) fn hidden<const SIZE: usize>(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    for house in &layout.houses {
        let open = state.open_in(&house.cells);
        if !out.is_worth_seeking(SIZE, 2 * SIZE + 1, mask::count(open)) {
            continue;
        }
        // Counts each digit's places, up to one too many, for all digits at once.
        let mut more_than = [0_u16; 5];
        for &cell in &house.cells {
            (1..=SIZE).rev().for_each(|count| more_than[count] |= more_than[count - 1] & state.open(cell));
            more_than[0] |= state.open(cell);
        }
        let eligible = more_than[1] & !more_than[SIZE];
        if mask::count(eligible) < SIZE {
            continue;
        }
        let mut places = [0_u16; 16];
        for digit in mask::singles(eligible) {
            places[index(digit)] =
                house.cells.iter().rev().fold(0, |set, &cell| set << 1 | u16::from(state.open(cell) & digit != 0));
        }
        choices(&places, eligible, SIZE, SIZE, &mut |digits, chosen| {
            let cells = || bits(chosen).map(|at| house.cells[at]);
            cells().for_each(|cell| out.keep(view, cell, digits));
            out.report(view, || {
                let (list, held, name) = (layout.list(cells(), "and"), all_of(digits), layout.name(house));
                let reasoning = format!("In {name}, {held} fit only in {list}, which leaves no room there for others.");
                layout.because(reasoning).group(house).cells(cells()).digits(digits)
            })
        })?;
    }
    GO_ON
}
