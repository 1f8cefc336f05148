//! Four empty cells that, holding only two digits, could swap them and give a second solution.

use crate::logic::prelude::*;

struct Rectangle {
    /// Opposite corners are `at` and `3 - at`.
    corners: [Spot; 4],
    digits: u16,
    /// The corners that have other candidates too, as bits.
    roof: u16,
}

/// Visits each rectangle with a corner of exactly two candidates, where a swap would break no house and touch no rule.
fn each(view: &View, mut visit: impl FnMut(&Rectangle) -> Flow) -> Flow {
    let View { layout, state, .. } = *view;
    let size = layout.document.size;
    for first in (view.cells_with(2) - layout.ruled).iter() {
        let (digits, near) = (state.open(first), layout.cell(first));
        for far in Cell::all(size).filter(|far| far.row != near.row && far.col != near.col) {
            let cells = [near, Cell::new(near.row, far.col), Cell::new(far.row, near.col), far];
            let corners = cells.map(|cell| layout.spot(cell));
            let unfit = |&cell: &Spot| {
                state.open(cell) & digits == 0
                    || layout.ruled.contains(cell)
                    || cell < first && state.open(cell) == digits
            };
            if corners.iter().any(unfit) {
                continue;
            }
            let [a, b, c, d] = cells.map(|cell| layout.document.region_of(cell));
            if (a == b && c == d) || (a == c && b == d) {
                let roof = (0..4).fold(0, |roof, at| roof | u16::from(state.open(corners[at]) & !digits != 0) << at);
                visit(&Rectangle { corners, digits, roof })?;
            }
        }
    }
    GO_ON
}

impl Rectangle {
    fn roof(&self) -> impl Iterator<Item = Spot> {
        bits(self.roof).map(|at| self.corners[at])
    }

    fn roof_set(&self) -> CellSet {
        let mut set = CellSet::default();
        self.roof().for_each(|cell| set.insert(cell));
        set
    }

    fn roof_is_a_side(&self) -> bool {
        [0b0011, 0b1100, 0b0101, 0b1010].contains(&self.roof)
    }

    fn extras(&self, view: &View) -> u16 {
        view.state.open_in(&self.corners) & !self.digits
    }

    /// The houses that hold the whole roof, when that is one side.
    fn roof_houses<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = &'a Group> {
        let (roof, corner) = (self.roof_set(), self.roof().next().filter(|_| self.roof_is_a_side()));
        corner.into_iter().flat_map(|it| layout.houses_at(it)).filter(move |house| (roof - house.set).is_empty())
    }

    /// Whether the digit has no place outside the rectangle in the row (0) or the column (1) of a corner.
    fn confines(&self, view: &View, digit: u16, corner: Spot, direction: usize) -> bool {
        let line = view.layout.houses_at(corner).nth(direction);
        line.is_some_and(|line| ((view.homes(digit) & line.set) - CellSet::of(&self.corners)).is_empty())
            && line.is_some_and(|line| view.state.open_in(&line.cells) & digit != 0)
    }

    fn because<'a>(&self, layout: &'a Layout, so: String) -> Why<'a> {
        let reasoning = format!(
            "If {} held only {}, the two could be swapped, but the puzzle has one solution. {so}",
            layout.list(self.corners, "and"),
            all_of(self.digits),
        );
        layout.because(reasoning).cells(self.corners).accents(self.roof()).digits(self.digits)
    }
}

/// Type 1.
pub(crate) fn one_corner(view: &View, out: &mut Findings) -> Flow {
    each(view, |it| {
        if !it.roof.is_power_of_two() {
            return GO_ON;
        }
        out.remove_from(view, it.roof_set(), it.digits);
        out.report(view, || {
            it.because(view.layout, format!("Only {} can hold anything else.", view.layout.list(it.roof(), "and")))
        })
    })
}

/// Type 2 when the corners with the one extra digit make a side, and type 5 otherwise.
pub(crate) fn extra<const SIDE: bool>(view: &View, out: &mut Findings) -> Flow {
    each(view, |it| {
        let extra = it.extras(view);
        if !extra.is_power_of_two() || it.roof.is_power_of_two() || it.roof_is_a_side() != SIDE {
            return GO_ON;
        }
        out.remove_from(view, view.layout.seeing_all(it.roof_set(), view.homes(extra)), extra);
        out.report(view, || {
            let (roof, extra) = (view.layout.list(it.roof(), "or"), all_of(extra));
            it.because(view.layout, format!("So {roof} is {extra}, and a cell that sees them all is not."))
        })
    })
}

/// Type 3: the roof's extra digits act as one cell of a naked subset.
pub(crate) fn subset(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    each(view, |it| {
        for house in it.roof_houses(layout) {
            let (mut masks, mut others) = ([0; 16], 0);
            for (at, &cell) in house.cells.iter().enumerate() {
                masks[at] = state.open(cell) | it.extras(view);
                others |= u16::from(state.open(cell) != 0 && !it.corners.contains(&cell)) << at;
            }
            for size in 1..=4 {
                choices(&masks, others, size, size + 1, &mut |chosen, digits| {
                    let partners = || bits(chosen).map(|at| house.cells[at]);
                    for digit in mask::singles(digits) {
                        let mut holders = if it.extras(view) & digit == 0 { CellSet::default() } else { it.roof_set() };
                        partners().for_each(|cell| holders.insert(cell));
                        let outside = view.homes(digit) - it.roof_set();
                        out.remove_from(view, layout.seeing_all(holders & view.homes(digit), outside), digit);
                    }
                    out.report(view, || {
                        let so = format!(
                            "So {} is {}. With {} it uses up {} in {}.",
                            layout.list(it.roof(), "or"),
                            any_of(it.extras(view)),
                            layout.list(partners(), "and"),
                            all_of(digits),
                            layout.name(house),
                        );
                        it.because(layout, so).cells(partners())
                    })
                })?;
            }
        }
        GO_ON
    })
}

/// Type 4: one of the two digits must be in the roof, so the other cannot be.
pub(crate) fn locked(view: &View, out: &mut Findings) -> Flow {
    let layout = view.layout;
    each(view, |it| {
        for house in it.roof_houses(layout) {
            for digit in mask::singles(it.digits & view.state.open_in(&house.cells)) {
                if ((view.homes(digit) & house.set) - it.roof_set()).is_empty() {
                    out.remove_from(view, it.roof_set(), it.digits ^ digit);
                    out.report(view, || {
                        let (name, roof) = (layout.name(house), layout.list(it.roof(), "or"));
                        let (kept, lost) = (all_of(digit), all_of(it.digits ^ digit));
                        it.because(layout, format!("In {name}, {kept} must go in {roof}, so neither can be {lost}."))
                    })?;
                }
            }
        }
        GO_ON
    })
}

/// Type 6: the roof is a diagonal, and one digit is confined to the rectangle in both rows or in both columns.
pub(crate) fn crossed(view: &View, out: &mut Findings) -> Flow {
    each(view, |it| {
        for digit in mask::singles(it.digits).filter(|_| it.roof == 0b0110) {
            if (0..2).any(|direction| it.roof().all(|corner| it.confines(view, digit, corner, direction))) {
                out.remove_from(view, it.roof_set(), digit);
                out.report(view, || {
                    let (digit, roof) = (all_of(digit), view.layout.list(it.roof(), "and"));
                    let so =
                        format!("{digit} must take two opposite corners, and in {roof} it would bring that about.");
                    it.because(view.layout, so)
                })?;
            }
        }
        GO_ON
    })
}

/// One digit is confined to the rectangle in the row and the column of the corner opposite a bare one.
pub(crate) fn hidden(view: &View, out: &mut Findings) -> Flow {
    each(view, |it| {
        for corner in bits(!it.roof & 15).map(|bare| it.corners[3 - bare]) {
            for digit in
                mask::singles(it.digits).filter(|&it_digit| (0..2).all(|way| it.confines(view, it_digit, corner, way)))
            {
                out.remove(view, corner, it.digits ^ digit);
                out.report(view, || {
                    let (corner, kept, lost) = (view.layout.cell(corner), all_of(digit), all_of(it.digits ^ digit));
                    let so = format!(
                        "In the row and the column of {corner}, {kept} fits only in the rectangle, so {lost} in \
                         {corner} would bring that about."
                    );
                    it.because(view.layout, so)
                })?;
            }
        }
        GO_ON
    })
}
