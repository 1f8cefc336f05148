//! Sums: cages, arrows, and every other equation between digits.
//!
//! The cells are split into groups whose digits differ. Each group's sum is bounded by the others, and then pruned to
//! the combinations of digits that reach those bounds. With three open cells or fewer, the pruning is exact.

use super::cell_set::CellSet;
use super::model::{Equation, Watcher};
use super::{Grid, Propagator, Pruned, Spot, Wipeout, combinations, mask};

/// Cells that all differ and share a factor.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub(super) cells: Vec<Spot>,
    pub(super) factor: i32,
}

pub(super) struct Linear {
    groups: Vec<Group>,
    total: i32,
    /// Whether every factor is 1 or -1.
    plain: bool,
}

/// The cells of a group that are not fixed yet.
#[derive(Clone, Copy, Default)]
struct Open {
    cells: [Spot; 16],
    count: usize,
    digits: u16,
    factor: i32,
    least: i32,
    most: i32,
}

/// The digits that some combination uses, and those that all do.
#[derive(Clone, Copy)]
struct Fit {
    possible: u16,
    certain: u16,
}

impl Fit {
    const NONE: Self = Self { possible: 0, certain: u16::MAX };

    fn or(self, other: Self) -> Self {
        Self { possible: self.possible | other.possible, certain: self.certain & other.certain }
    }
}

impl Linear {
    pub(super) fn new(equation: &Equation, size: usize, peers: &[CellSet]) -> Self {
        let mut groups = Vec::new();
        let mut left = equation.terms.clone();
        while !left.is_empty() {
            let group = largest_group(&left, size, peers);
            left.retain(|(cell, _)| !group.cells.contains(cell));
            groups.push(group);
        }
        Self::of_groups(groups, equation.total)
    }

    /// A cell may be in several groups.
    pub(super) fn of_groups(groups: Vec<Group>, total: i32) -> Self {
        Self { plain: groups.iter().all(|group| group.factor.abs() == 1), groups, total }
    }

    /// With a rough cost of one run.
    pub(super) fn into_watcher(self) -> (usize, Watcher) {
        let cells: Vec<Spot> = self.groups.iter().flat_map(|group| &group.cells).copied().collect();
        (cells.len() + 2 * self.groups.len(), Watcher { cells, propagator: Box::new(self) })
    }
}

/// Grows a group greedily from each of the first few terms, and takes the largest.
fn largest_group(terms: &[(Spot, i32)], size: usize, peers: &[CellSet]) -> Group {
    let (mut best, mut best_count, mut best_factor) = (CellSet::default(), 0, 1);
    for (start, &(_, factor)) in terms.iter().enumerate().take(8) {
        let (mut members, mut count, mut allowed) = (CellSet::default(), 0, CellSet::ALL);
        for &(cell, other) in terms[start..].iter().chain(&terms[..start]) {
            if other == factor && allowed.contains(cell) && count < size {
                members.insert(cell);
                count += 1;
                allowed = allowed & peers[usize::from(cell)];
            }
        }
        if count > best_count {
            (best, best_count, best_factor) = (members, count, factor);
        }
        if count == terms.len() {
            break;
        }
    }
    Group { cells: best.iter().collect(), factor: best_factor }
}

impl Open {
    /// Bounds the sum of a group's open cells, which take distinct digits.
    #[inline]
    fn of(group: &Group, grid: &Grid) -> Result<Self, Wipeout> {
        let mut open = Self { factor: group.factor, ..Self::default() };
        for &cell in &group.cells {
            open.cells[open.count % 16] = cell;
            open.count += usize::from(!mask::is_single(grid[cell]));
        }
        open.digits = open.cells().iter().fold(0, |all, &cell| all | grid[cell]);
        let (mut lows, mut highs, mirrored) = (0, 0, mask::mirror(open.digits));
        for &cell in open.cells() {
            let (candidates, reflected) = (grid[cell], mask::mirror(grid[cell]));
            lows |= mask::lowest_bit(open.digits & !lows & (candidates | candidates.wrapping_neg()));
            highs |= mask::lowest_bit(mirrored & !highs & (reflected | reflected.wrapping_neg()));
        }
        if mask::count(lows) != open.count || mask::count(highs) != open.count {
            return Err(Wipeout);
        }
        (open.least, open.most) = (mask::sum(lows), 17 * open.count as i32 - mask::sum(highs));
        Ok(open)
    }

    #[inline]
    fn cells(&self) -> &[Spot] {
        &self.cells[..self.count]
    }

    /// The sums that this group can take, when the equation's least value is `below` under its total and its greatest
    /// is `above` over it.
    #[inline]
    fn sums(&self, below: i32, above: i32) -> std::ops::Range<i32> {
        let (rise, fall) = match self.factor {
            1 => (below, above),
            -1 => (above, below),
            factor if factor > 0 => (below / factor, above / factor),
            factor => (above / -factor, below / -factor),
        };
        self.least.max(self.most - fall)..self.most.min(self.least + rise) + 1
    }

    #[inline]
    fn masks(&self, grid: &Grid) -> [u16; 16] {
        let mut masks = [u16::MAX; 16];
        masks.iter_mut().zip(self.cells()).for_each(|(mask, &cell)| *mask = grid[cell]);
        masks
    }

    #[inline]
    fn fit(&self, sum: i32, masks: &[u16; 16]) -> Fit {
        if self.count == 1 {
            let digit = self.digits & mask::shift(1, sum - 1);
            return if digit == 0 { Fit::NONE } else { Fit { possible: digit, certain: digit } };
        }
        combinations::near(self.count, sum, self.digits).iter().fold(Fit::NONE, |fit, &set| {
            let misses = masks.iter().fold(0, |any, mask| any | u16::from(mask & set == 0)) | set & !self.digits;
            let fits = mask::only_if(misses == 0, u16::MAX);
            fit.or(Fit { possible: set & fits, certain: set | !fits })
        })
    }

    /// Keeps the digits that fit, and that leave the other cells room to stay within the sums.
    #[inline]
    fn prune(&self, fit: Fit, sums: std::ops::Range<i32>, grid: &mut Grid) -> Pruned {
        self.cells().iter().try_for_each(|&cell| grid.keep(cell, fit.possible))?;
        if self.count == 1 {
            return Ok(());
        }
        let (mut rise, mut fall) = (sums.end - 1, -sums.start);
        for &cell in self.cells() {
            rise -= mask::lowest(grid[cell]);
            fall += mask::highest(grid[cell]);
        }
        if rise.min(fall) < grid.size() as i32 {
            for &cell in self.cells() {
                grid.keep(cell, mask::range(mask::highest(grid[cell]) - fall, mask::lowest(grid[cell]) + rise))?;
            }
        }
        if fit.certain == 0 { Ok(()) } else { grid.require(self.cells(), fit.certain) }
    }
}

/// The groups whose bounds are kept between the two passes; any more are worked out again.
const KEPT: usize = 12;

impl Propagator for Linear {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let (mut rest, mut few, mut open_cells) = (self.total, [(0, 0); 4], 0);
        for group in &self.groups {
            for &cell in &group.cells {
                let fixed = mask::is_single(grid[cell]);
                rest -= i32::from(fixed) * group.factor * mask::lowest(grid[cell]);
                few[open_cells.min(3)] = (cell, group.factor);
                open_cells += usize::from(!fixed);
            }
        }
        match open_cells {
            0 => return if rest == 0 { Ok(()) } else { Err(Wipeout) },
            1 if self.plain => return grid.keep(few[0].0, mask::shift(1, rest * few[0].1 - 1)),
            2 if self.plain => return two_cells([few[0], few[1]], rest, grid),
            3 if self.plain => return three_cells([few[0], few[1], few[2]], rest, grid),
            _ => {}
        }

        let (mut kept, mut open_groups, mut unkept) = ([Open::default(); KEPT], 0, self.groups.len());
        let (mut below, mut above) = (rest, -rest);
        for (index, group) in self.groups.iter().enumerate() {
            let open = Open::of(group, grid)?;
            if open.count == 0 {
                continue;
            }
            let ends = [open.least * open.factor, open.most * open.factor];
            below -= ends[0].min(ends[1]);
            above += ends[0].max(ends[1]);
            match kept.get_mut(open_groups) {
                Some(slot) => *slot = open,
                None => unkept = unkept.min(index),
            }
            open_groups += 1;
        }
        if below < 0 || above < 0 {
            return Err(Wipeout);
        }
        if open_groups == 2 && self.plain {
            return two_groups(&kept[0], &kept[1], rest, kept[0].sums(below, above), grid);
        }
        if self.plain && open_groups > 1 && below.min(above) >= grid.size() as i32 {
            return Ok(());
        }
        let bound = |open: &Open, grid: &mut Grid| {
            let sums = open.sums(below, above);
            if open.count == 1 {
                return grid.keep(open.cells[0], mask::range(sums.start, sums.end - 1));
            }
            let masks = open.masks(grid);
            let fit = sums.clone().fold(Fit::NONE, |fit, sum| fit.or(open.fit(sum, &masks)));
            open.prune(fit, sums, grid)
        };
        // Pruning one group can narrow another, so bounds taken later would not match `below` and `above`. The groups
        // that were not kept are therefore bounded first, against the masks as they were.
        if unkept < self.groups.len() {
            let before = grid.masks;
            for group in &self.groups[unkept..] {
                let now = std::mem::replace(&mut grid.masks, before);
                let open = Open::of(group, grid);
                grid.masks = now;
                open.and_then(|open| bound(&open, grid))?;
            }
        }
        kept.iter().take(open_groups).try_for_each(|open| bound(open, grid))
    }
}

/// Each sum of one group decides the sum of the other.
fn two_groups(first: &Open, second: &Open, rest: i32, sums: std::ops::Range<i32>, grid: &mut Grid) -> Pruned {
    let (mut fits, masks) = ([Fit::NONE; 2], [first.masks(grid), second.masks(grid)]);
    let (mut least, mut most) = ([i32::MAX; 2], [0; 2]);
    for sum in sums {
        let sums = [sum, (rest - sum * first.factor) * second.factor];
        let second_fit = second.fit(sums[1], &masks[1]);
        let first_fit = if second_fit.possible == 0 { Fit::NONE } else { first.fit(sum, &masks[0]) };
        if first_fit.possible != 0 {
            for (side, fit) in [first_fit, second_fit].into_iter().enumerate() {
                fits[side] = fits[side].or(fit);
                (least[side], most[side]) = (least[side].min(sums[side]), most[side].max(sums[side]));
            }
        }
    }
    first.prune(fits[0], least[0]..most[0] + 1, grid)?;
    second.prune(fits[1], least[1]..most[1] + 1, grid)
}

/// The digits of two cells that solve `a * signs[0] + b * signs[1] = rest`.
#[inline]
fn solve_pair([a, b]: [u16; 2], signs: [i32; 2], rest: i32, differ: bool) -> [u16; 2] {
    let rest = rest * signs[0];
    if signs[0] == signs[1] {
        let half = if differ && rest % 2 == 0 { mask::shift(1, rest / 2 - 1) } else { 0 };
        let a = a & mask::shift(mask::mirror(b), rest - 17) & !half;
        [a, mask::shift(mask::mirror(a), rest - 17)]
    } else {
        let a = if differ && rest == 0 { 0 } else { a & mask::shift(b, rest) };
        [a, mask::shift(a, -rest)]
    }
}

fn two_cells([(a, a_sign), (b, b_sign)]: [(Spot, i32); 2], rest: i32, grid: &mut Grid) -> Pruned {
    let differ = grid.differ(a, b);
    let support = solve_pair([grid[a], grid[b]], [a_sign, b_sign], rest, differ);
    grid.keep_each(&[a, b], &support)?;
    let digits = support[0] | support[1];
    if differ && mask::count(digits) == 2 { grid.require(&[a, b], digits) } else { Ok(()) }
}

fn three_cells([(a, a_sign), (b, b_sign), (c, c_sign)]: [(Spot, i32); 3], rest: i32, grid: &mut Grid) -> Pruned {
    let unless = |differ: bool| if differ { u16::MAX } else { 0 };
    let (not_b, not_c, last_differ) = (unless(grid.differ(a, b)), unless(grid.differ(a, c)), grid.differ(b, c));
    let (mut support, mut certain) = ([0; 3], u16::MAX);
    for digit in mask::singles(grid[a]) {
        let others = [grid[b] & !(digit & not_b), grid[c] & !(digit & not_c)];
        let [for_b, for_c] = solve_pair(others, [b_sign, c_sign], rest - a_sign * mask::lowest(digit), last_differ);
        if for_b != 0 {
            support = [support[0] | digit, support[1] | for_b, support[2] | for_c];
            let forced = mask::is_single(for_b) || last_differ && mask::count(for_b | for_c) == 2;
            certain &= digit | (for_b | for_c) & unless(forced);
        }
    }
    grid.keep_each(&[a, b, c], &support)?;
    if certain == 0 { Ok(()) } else { grid.require(&[a, b, c], certain) }
}
