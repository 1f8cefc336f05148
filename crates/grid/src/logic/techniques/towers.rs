//! What a skyscraper clue says at sight, and its named patterns.

use crate::logic::layout::Sight;
use crate::logic::prelude::*;
use crate::logic::scan::Mode;

/// A clue that is in force, on a line that is not full.
pub(super) struct Line<'a> {
    pub(super) sight: &'a Sight,
    /// The clue at the other end, if that is in force.
    pub(super) facing: Option<&'a Sight>,
    /// Nearest first.
    pub(super) cells: &'a [Spot],
    pub(super) count: usize,
    /// The candidates of its empty cells.
    open: u16,
}

#[inline]
pub(super) fn each_line<'a>(view: &View<'a>, mut visit: impl FnMut(&Line<'a>) -> Flow) -> Flow {
    let View { layout, state, .. } = *view;
    let mut rest = state.sights;
    while rest != 0 {
        let at = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        let sight = &layout.sights[at];
        let cells = &sight.cells[..layout.size];
        let open = state.open_in(cells);
        if open != 0 {
            let facing = (state.sights >> (at ^ 1) & 1 != 0).then(|| &layout.sights[at ^ 1]);
            visit(&Line { sight, facing, cells, count: sight.count.into(), open })?;
        }
    }
    GO_ON
}

impl Line<'_> {
    /// `reasoning` completes "The 3 at the top of column 2".
    pub(super) fn because<'a>(&self, layout: &'a Layout, reasoning: String) -> Why<'a> {
        let Sight { side, line, count, clue, .. } = *self.sight;
        let name = format!("{} {line}", side.line_name());
        let why = layout.because(format!("The {count} at the {} of {name} {reasoning}", side.name()));
        why.area(name, self.cells).clues([clue]).cells(self.cells.iter().copied())
    }

    /// The nearest position that the tallest tower can have.
    fn summit(&self, view: &View) -> usize {
        self.cells.iter().position(|&cell| view.state.options(cell) & top(view) != 0).unwrap_or(0)
    }
}

fn top(view: &View) -> u16 {
    mask::of(view.layout.size as u32)
}

pub(crate) fn tallest(view: &View, out: &mut Findings) -> Flow {
    let (layout, size) = (view.layout, view.layout.size);
    each_line(view, |line| {
        let facing = line.facing.filter(|facing| line.count > 1 && usize::from(facing.count) + line.count == size + 1);
        let cell = line.cells[line.count - 1];
        if (line.count > 1 && facing.is_none()) || view.state.open(cell) == 0 {
            return GO_ON;
        }
        // A sweep only removes candidates, and so does a contradiction.
        if out.mode == Mode::Sweep || view.state.open(cell) & top(view) == 0 {
            out.keep(view, cell, top(view));
        } else {
            out.place(cell, top(view));
        }
        out.report(view, || {
            let reasoning = match facing {
                None => "sees one tower, so the nearest must hide all the rest.".to_owned(),
                Some(facing) => format!(
                    "faces a {}. Only one tower is ever seen from both ends, so between them the clues see every \
                     tower, and the one that both see stands in {}.",
                    facing.count,
                    layout.cell(cell)
                ),
            };
            line.because(layout, reasoning).clues(facing.map(|it| it.clue)).accents([cell]).digits(top(view))
        })
    })
}

/// The j-th tallest height that may yet be seen cannot stand in the first `count - j` cells.
pub(crate) fn too_tall(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    each_line(view, |line| {
        let (mut before, mut hidden) = (0, 0);
        for &cell in line.cells {
            hidden |= mask::only_if(state.placed(cell) < before, state.placed(cell));
            before |= state.placed(cell);
        }
        let mut allowed = layout.all_digits & !hidden;
        for &cell in line.cells[..line.count - 1].iter().rev() {
            allowed &= mask::below_highest(allowed);
            out.keep(view, cell, allowed);
        }
        out.report(view, || {
            let besides = if hidden == 0 { String::new() } else { format!(" Already hidden: {}.", all_of(hidden)) };
            let reasoning = format!(
                "must see {} towers, each taller than the last.{besides} Too tall a tower near the clue would leave too \
                 few taller ones to see: {} is at most {}.",
                line.count,
                layout.cell(line.cells[0]),
                mask::highest(allowed),
            );
            line.because(layout, reasoning).accents(line.cells[..line.count - 1].iter().copied())
        })
    })
}

/// When the tallest towers give all but one of the count, the first cell must hide the cells up to them.
pub(crate) fn first(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    each_line(view, |line| {
        if (state.open(line.cells[0]) == 0) | (line.open & top(view) != 0) {
            return GO_ON;
        }
        let (mut nearest, mut visible, mut height) = (layout.size, 0, top(view));
        while height != 0
            && let Some(at) = line.cells.iter().position(|&cell| state.placed(cell) == height)
        {
            visible += usize::from(at < nearest);
            (nearest, height) = (nearest.min(at), height >> 1);
        }
        if visible == 0 || visible + 1 != line.count || nearest < 2 {
            return GO_ON;
        }
        let in_front = layout.all_digits & !state.placed_in(&line.cells[nearest..]);
        mask::singles(in_front).take(nearest - 1).for_each(|low| out.remove(view, line.cells[0], low));
        out.report(view, || {
            let towers = if visible == 1 { "one tower".to_owned() } else { format!("{visible} towers") };
            let reasoning = format!(
                "already sees {towers} from {} on, so it sees just one more before that. {} must be tall enough to \
                 hide {}.",
                layout.cell(line.cells[nearest]),
                layout.cell(line.cells[0]),
                layout.list(line.cells[1..nearest].iter().copied(), "and"),
            );
            line.because(layout, reasoning).accents([line.cells[0]])
        })
    })
}

pub(crate) fn rising_run(view: &View, out: &mut Findings) -> Flow {
    let layout = view.layout;
    each_line(view, |line| {
        let run = &line.cells[..line.count];
        if view.state.placed(run[line.count - 1]) != top(view) {
            return GO_ON;
        }
        crate::logic::clues::keep_rising(view, out, run);
        out.report(view, || {
            let cells = layout.list(run.iter().copied(), "and");
            let reasoning = format!("sees nothing past the {}, so it must see all of {cells}: they rise.", layout.size);
            line.because(layout, reasoning).accents(run.iter().copied())
        })
    })
}

pub(crate) fn clue_two(view: &View, out: &mut Findings) -> Flow {
    let View { layout, state, .. } = *view;
    each_line(view, |line| {
        if line.count != 2 {
            return GO_ON;
        }
        let (first, summit) = (line.cells[0], line.summit(view));
        let lower = mask::below_highest(state.options(first) & !top(view));
        for (at, &cell) in line.cells.iter().enumerate().take(summit + 1).skip(1) {
            out.keep(view, cell, lower | top(view));
            if at < summit {
                out.keep(view, first, mask::above_lowest(state.options(cell)));
            }
        }
        out.report(view, || {
            let reasoning = format!(
                "sees only the first tower and the {}. So {} is taller than every other tower before the {0}, and the \
                 {} is either first or behind the {0}.",
                layout.size,
                layout.cell(first),
                layout.size - 1,
            );
            line.because(layout, reasoning).accents([first])
        })
    })
}
