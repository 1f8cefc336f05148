//! Thermometers, renban, between, modular and entropic lines, and quadruples.

use super::Compiler;
use crate::logic::prelude::*;

/// Keeps the digits that leave room for the cells to rise strictly.
pub(crate) fn keep_rising(view: &View, out: &mut Findings, cells: &[Spot]) {
    let (mut above, mut below) = (u16::MAX, u16::MAX);
    for (&from_start, &from_end) in cells.iter().zip(cells.iter().rev()) {
        out.keep(view, from_start, above);
        out.keep(view, from_end, below);
        above = mask::above_lowest(view.state.options(from_start) & above);
        below = mask::below_highest(view.state.options(from_end) & below);
    }
}

/// The runs of consecutive digits that a renban line can still hold.
fn runs<'a>(view: &'a View, cells: &'a [Spot]) -> impl Iterator<Item = u16> {
    let (length, present) = (cells.len() as i32, view.state.open_in(cells) | view.state.placed_in(cells));
    let runs = (1..=view.layout.size as i32 + 1 - length).map(move |low| mask::range(low, low + length - 1));
    runs.filter(move |run| run & !present == 0 && cells.iter().all(|&cell| view.state.options(cell) & run != 0))
}

fn between(view: &View, out: &mut Findings, cells: &[Spot]) {
    let [first, ref inner @ .., last] = *cells else { return };
    let ends = [first, last].map(|cell| view.state.options(cell));
    let (mut kept, mut inside) = ([0; 2], 0);
    for (low, high) in [(0, 1), (1, 0)] {
        let span = mask::above_lowest(ends[low]) & mask::below_highest(ends[high]);
        let each = || inner.iter().map(|&cell| view.state.options(cell) & span);
        let lows = each().fold(ends[low], |lows, it| lows & mask::below_highest(it));
        let highs = each().fold(ends[high], |highs, it| highs & mask::above_lowest(it));
        if lows != 0 && highs != 0 {
            (kept[low], kept[high], inside) = (kept[low] | lows, kept[high] | highs, inside | span);
        }
    }
    out.keep(view, first, kept[0]);
    out.keep(view, last, kept[1]);
    inner.iter().for_each(|&cell| out.keep(view, cell, inside));
}

/// The digits that each of four cells can hold once all of `wanted` have a cell.
fn seatings(wanted: &[u8], options: [u16; 4], free: u16) -> [u16; 4] {
    let Some((&digit, rest)) = wanted.split_first() else { return options };
    let digit = mask::of(digit.into());
    bits(free).filter(|&at| options[at] & digit != 0).fold([0; 4], |all, at| {
        let mut seated = options;
        seated[at] = digit;
        let more = seatings(rest, seated, free ^ 1 << at);
        std::array::from_fn(|cell| all[cell] | more[cell])
    })
}

impl Compiler<'_> {
    pub(super) fn thermometer(&mut self) {
        self.whole(Technique::Thermometer, keep_rising, |view, cells| {
            let cells = view.layout.list(cells.iter().copied(), "and");
            format!("rises through {cells}, so each digit must leave room for smaller ones before it and larger after")
        });
    }

    pub(super) fn renban(&mut self) {
        let narrow = |view: &View, out: &mut Findings, cells: &[Spot]| {
            let possible = runs(view, cells).fold(0, |all, run| all | run);
            cells.iter().for_each(|&cell| out.keep(view, cell, possible));
        };
        self.whole(Technique::Renban, narrow, |view, cells| {
            let runs: Vec<String> =
                runs(view, cells).map(|it| format!("{} to {}", mask::lowest(it), mask::highest(it))).collect();
            let left = if runs.is_empty() { "none fits".to_owned() } else { format!("only {} fits", join(runs, "or")) };
            format!("holds a run of {} consecutive digits, and {left}", cells.len())
        });
        self.requires(|view, cells| runs(view, cells).fold(u16::MAX, |all, run| all & run));
    }

    pub(super) fn between(&mut self) {
        if self.cells.len() > 2 {
            self.whole(Technique::Between, between, |view, cells| {
                let end = |cell| format!("{} ({})", view.layout.cell(cell), any_of(view.state.options(cell)));
                format!("keeps its inner digits strictly between {} and {}", end(cells[0]), end(cells[cells.len() - 1]))
            });
        }
    }

    /// A line that goes round three classes of digit in one order.
    pub(super) fn cycle(&mut self, class: fn(u32, u32) -> u32) {
        let (size, mut classes) = (self.layout.size as u32, [0; 3]);
        (1..=size).for_each(|digit| classes[class(digit, size) as usize] |= mask::of(digit));
        let narrow = move |view: &View, out: &mut Findings, cells: &[Spot]| {
            let mut kept = [0; 3];
            for order in
                (0..3).flat_map(|first| [1, 2].map(|step| [0, 1, 2].map(|at| classes[(first + at * step) % 3])))
            {
                if cells.iter().enumerate().all(|(at, &cell)| view.state.options(cell) & order[at % 3] != 0) {
                    kept = std::array::from_fn(|at| kept[at] | order[at]);
                }
            }
            cells.iter().enumerate().for_each(|(at, &cell)| out.keep(view, cell, kept[at % 3]));
        };
        self.whole(Technique::DigitClasses, narrow, move |_, _| {
            let classes = join(classes.map(|class| format!("({})", any_of(class))), "and");
            format!("takes one each of {classes} in any three cells running, so the same order repeats along it")
        });
    }

    pub(super) fn quadruple(&mut self, wanted: Vec<u8>) {
        let (list, digits) = (join(&wanted, "and"), wanted.iter().fold(0, |all, &it| all | mask::of(it.into())));
        let narrow = move |view: &View, out: &mut Findings, cells: &[Spot]| {
            let kept = seatings(&wanted, std::array::from_fn(|at| view.state.options(cells[at])), 0b1111);
            cells.iter().zip(kept).for_each(|(&cell, digits)| out.keep(view, cell, digits));
        };
        self.whole(Technique::Quadruple, narrow, move |_, _| {
            format!("needs {list} in its four cells, so a digit that leaves no room for them must go")
        });
        self.requires(move |_, _| digits);
    }
}
