//! A cell with one digit left, or a digit with one cell left.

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
                let (name, missing) = (layout.name(house), all_of(digit));
                let reasoning =
                    format!("{} is the last empty cell of {name}, which lacks only {missing}.", layout.cell(cell));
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
                let (name, wanted) = (capitalised(&layout.name(house)), all_of(digit));
                let reasoning =
                    format!("{name} needs {wanted}, and {} is the only place left for it.", layout.cell(cell));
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
            let reasoning = format!("Every digit but {} is ruled out of {}.", all_of(digit), layout.cell(cell));
            layout.because(reasoning).cells([cell]).digits(digit)
        })?;
    }
    GO_ON
}
