//! X-sums and sandwiches: try each length that the sum can have.

use super::Compiler;
use crate::exact::combinations;
use crate::logic::prelude::*;

/// A line in which some cells are fixed, and the cells in `span` add up to `sum` from the digits that are left.
/// Adds what each cell can then hold to `kept`, and says whether it can be done.
fn try_span(
    mut options: [u16; 16],
    size: usize,
    fixed: &[(usize, u16)],
    span: u16,
    sum: i32,
    kept: &mut [u16; 16],
) -> bool {
    if fixed.iter().any(|&(at, digit)| options[at] & digit == 0) {
        return false;
    }
    let digits = fixed.iter().fold(mask::up_to(size), |left, it| left & !it.1);
    let rest = fixed.iter().fold(mask::up_to(size) & !span, |left, it| left & !(1 << it.0));
    let reach = |cells: u16| bits(cells).fold(0, |all, at| all | options[at]);
    let fills = |cells: u16, set: u16| set & !reach(cells) == 0 && bits(cells).all(|at| options[at] & set != 0);
    let sets =
        combinations::of(mask::count(span), sum, digits).filter(|&set| fills(span, set) && fills(rest, digits ^ set));
    let Some((inside, outside)) = sets.map(|set| (set, digits ^ set)).reduce(|a, b| (a.0 | b.0, a.1 | b.1)) else {
        return false;
    };
    (0..size).for_each(|at| options[at] &= if span >> at & 1 != 0 { inside } else { outside });
    fixed.iter().for_each(|&(at, digit)| options[at] = digit);
    kept.iter_mut().zip(options).for_each(|(kept, digits)| *kept |= digits);
    true
}

/// What each cell can hold, and as bits the lengths that work.
type Tried = ([u16; 16], u16);

fn x_sums(options: [u16; 16], size: usize, sum: i32) -> Tried {
    let (mut kept, mut lengths) = ([0; 16], 0);
    for x in 1..=size {
        let works = try_span(options, size, &[(0, mask::of(x as u32))], mask::up_to(x) & !1, sum - x as i32, &mut kept);
        lengths |= u16::from(works) << (x - 1);
    }
    (kept, lengths)
}

fn sandwiches(options: [u16; 16], size: usize, sum: i32) -> Tried {
    let (mut kept, mut lengths) = ([0; 16], 0);
    for (low, high) in (0..size).flat_map(|low| (0..size).map(move |high| (low, high))).filter(|(a, b)| a != b) {
        let span = mask::up_to(low.max(high)) & !mask::up_to(low.min(high) + 1);
        let works = try_span(options, size, &[(low, 1), (high, mask::of(size as u32))], span, sum, &mut kept);
        lengths |= u16::from(works) << (low.abs_diff(high) - 1);
    }
    (kept, lengths)
}

impl Compiler<'_> {
    pub(super) fn x_sum(&mut self, sum: i32) {
        self.by_length(Technique::XSum, sum, x_sums, |_, lengths| {
            ["from its first X cells, where X is the first digit".to_owned(), format!("X is {}", any_of(lengths))]
        });
    }

    pub(super) fn sandwich(&mut self, sum: i32) {
        self.by_length(Technique::Sandwich, sum, sandwiches, |size, lengths| {
            let cells = if lengths == 0b10 { "cell" } else { "cells" };
            let between = format!("they have {} {cells} between them", join(bits(lengths), "or"));
            [format!("between the 1 and the {size}"), between]
        });
    }

    /// From the line's size and the lengths that work, `words` gives where the sum lies and what makes it possible.
    fn by_length(
        &mut self,
        technique: Technique,
        sum: i32,
        attempt: fn([u16; 16], usize, i32) -> Tried,
        words: fn(usize, u16) -> [String; 2],
    ) {
        let tried = move |view: &View, cells: &[Spot]| {
            attempt(
                std::array::from_fn(|at| cells.get(at).map_or(0, |&cell| view.state.options(cell))),
                cells.len(),
                sum,
            )
        };
        let narrow = move |view: &View, out: &mut Findings, cells: &[Spot]| {
            cells.iter().zip(tried(view, cells).0).for_each(|(&cell, it)| out.keep(view, cell, it));
        };
        self.whole(technique, narrow, move |view, cells| {
            let lengths = tried(view, cells).1;
            let [place, condition] = words(cells.len(), lengths);
            if lengths == 0 {
                return format!("needs {sum} {place}, and these candidates cannot make that");
            }
            format!(
                "needs {sum} {place}. These candidates can make that only if {condition}. Try each way to do so: a \
                 candidate that none of them uses must go"
            )
        });
    }
}
