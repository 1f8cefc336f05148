//! A cell with one digit left, or a digit with one cell left. The reasoning leaves the digit for the effect to tell.

use crate::logic::prelude::*;

pub(crate) fn full_house(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    for house in &layout.houses {
        let mut empty = house.cells.iter().copied().filter(|&cell| state.placed(cell) == 0);
        if let (Some(cell), None) = (empty.next(), empty.next())
            && state.open(cell) != 0
        {
            let digit = mask::lowest_bit(state.open(cell));
            out.place(cell, digit);
            out.report(view, || {
                let (name, last) = (layout.name(house), layout.cell(cell));
                let reasoning = format!("{last} is the last empty cell of {name}, so it takes the missing digit.");
                layout.because(reasoning).group(house).cells([cell]).digits(digit)
            })?;
        }
    }
    GO_ON
}

/// Regions come first, since players scan them most easily.
pub(crate) fn hidden(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    let (lines, regions) = layout.houses.split_at(2 * layout.size);
    for house in regions.iter().chain(lines) {
        for digit in mask::singles(state.lone_digits(&house.cells)) {
            let Some(&cell) = house.cells.iter().find(|&&cell| state.open(cell) & digit != 0) else { continue };
            out.place(cell, digit);
            out.report(view, || {
                let (name, place) = (capitalised(&layout.name(house)), layout.cell(cell));
                let reasoning = format!("{name} needs a digit for which {place} is the only place left.");
                layout.because(reasoning).group(house).cells([cell]).digits(digit)
            })?;
        }
    }
    GO_ON
}

pub(crate) fn naked(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    for cell in layout.all_spots().filter(|&cell| state.open(cell).is_power_of_two()) {
        let digit = state.open(cell);
        out.place(cell, digit);
        out.report(view, || {
            let reasoning = format!("Every digit but one is ruled out of {}.", layout.cell(cell));
            layout.because(reasoning).cells([cell]).digits(digit)
        })?;
    }
    GO_ON
}
