//! A clue that must be false.

use super::{Grid, Model, Propagator, Pruned, Spot, mask};

/// The most fillings of a clue's cells that are tried in one call.
const MAX_FILLINGS: usize = 256;

/// Once few fillings of the clue's cells remain, keeps the digits of those that break it.
pub(super) struct Negation {
    pub(super) cells: Vec<Spot>,
    /// The clue as it would be if it were true.
    pub(super) truth: Model,
}

/// The cells that are not fixed: with two candidates or more in each, `MAX_FILLINGS` allows eight.
#[derive(Default)]
struct Open {
    cells: [Spot; 8],
    support: [u16; 8],
    count: usize,
    can_break: bool,
}

impl Negation {
    /// Whether the clue holds, when all its cells are fixed.
    fn holds(&self, grid: &mut Grid) -> bool {
        let Model { limits, distinct, pairs, equations, watchers, .. } = &self.truth;
        let digits = |group: &[Spot]| group.iter().fold(0, |all, &cell| all | grid[cell]);
        let sum = |terms: &[(Spot, i32)]| terms.iter().map(|&(cell, by)| by * mask::lowest(grid[cell])).sum::<i32>();
        let declared = limits.iter().all(|&(cell, digits)| grid[cell] & digits != 0)
            && distinct.iter().all(|group| mask::count(digits(group)) == group.len())
            && pairs.iter().all(|it| it.cells.iter().all(|&[a, b]| it.relation.partners(grid[a]) & grid[b] != 0))
            && equations.iter().all(|equation| sum(&equation.terms) == equation.total);
        declared
            && watchers.iter().all(|watcher| {
                let saved = (grid.masks, grid.logged);
                let holds = watcher.propagator.propagate(grid).is_ok();
                (grid.masks, grid.logged) = saved;
                holds
            })
    }

    fn fill(&self, grid: &mut Grid, open: &mut Open, depth: usize) {
        if depth < open.count {
            let cell = usize::from(open.cells[depth]);
            let candidates = grid.masks[cell];
            for digit in mask::singles(candidates) {
                grid.masks[cell] = digit;
                self.fill(grid, open, depth + 1);
            }
            grid.masks[cell] = candidates;
            return;
        }
        let adds_support = (0..depth).any(|index| grid[open.cells[index]] & !open.support[index] != 0);
        if (adds_support || !open.can_break) && !self.holds(grid) {
            open.can_break = true;
            (0..depth).for_each(|index| open.support[index] |= grid[open.cells[index]]);
        }
    }
}

impl Propagator for Negation {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let (mut open, mut fillings) = (Open::default(), 1);
        for &cell in self.cells.iter().filter(|&&cell| !mask::is_single(grid[cell])) {
            fillings *= mask::count(grid[cell]);
            if fillings > MAX_FILLINGS {
                return Ok(());
            }
            open.cells[open.count] = cell;
            open.count += 1;
        }
        self.fill(grid, &mut open, 0);
        if open.can_break { grid.keep_each(&open.cells[..open.count], &open.support) } else { Err(super::Wipeout) }
    }
}
