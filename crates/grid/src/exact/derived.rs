//! Sums that follow from the rules: the innies and outies of the 45 rule. They change speed, never solutions.

use super::Spot;
use super::cell_set::CellSet;
use super::model::Equation;
use super::network::MAX_HOUSES;

/// A derived sum with more cells than this seldom prunes, unless its cells all differ.
const MAX_CELLS: usize = 6;

/// The `plus` cells less the `minus` cells come to the total.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Balance {
    plus: CellSet,
    minus: CellSet,
    total: i32,
}

impl Balance {
    fn of(equation: &Equation) -> Option<Self> {
        let mut balance = Self { plus: CellSet::default(), minus: CellSet::default(), total: equation.total };
        for &(cell, factor) in &equation.terms {
            match factor {
                1 => balance.plus.insert(cell),
                -1 => balance.minus.insert(cell),
                _ => return None,
            }
        }
        Some(balance)
    }

    fn len(&self) -> usize {
        (self.plus | self.minus).len()
    }

    fn flipped(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// This sum less another, if they overlap and no cell would count twice.
    fn less(&self, other: &Self) -> Option<Self> {
        let doubled = (other.plus & self.minus) | (other.minus & self.plus);
        (doubled.is_empty() && !(other.plus & self.plus).is_empty()).then(|| Self {
            plus: (self.plus - other.plus) | (other.minus - self.minus),
            minus: (self.minus - other.minus) | (other.plus - self.plus),
            total: self.total - other.total,
        })
    }

    /// Subtracts each known sum that leaves a result that passes the test.
    fn reduced(self, known: &[Self], accept: impl Fn(&Self, &Self) -> bool) -> Self {
        known.iter().fold(self, |now, other| now.less(other).filter(|next| accept(&now, next)).unwrap_or(now))
    }

    fn equation(&self) -> Equation {
        let terms = self.plus.iter().map(|cell| (cell, 1)).chain(self.minus.iter().map(|cell| (cell, -1)));
        Equation { terms: terms.collect(), total: self.total }
    }
}

/// Sets of cells that are whole houses: each house, runs of rows or of columns, and regions that touch.
fn areas(size: usize, houses: &[Vec<Spot>]) -> Vec<CellSet> {
    let houses: Vec<CellSet> = houses.iter().map(|house| CellSet::of(house)).collect();
    let (lines, others) = houses.split_at(2 * size);
    let mut areas = others.to_vec();
    for lines in lines.chunks(size) {
        for start in 0..size {
            let mut run = CellSet::default();
            for &line in lines[start..].iter().take(size - 1) {
                run = run | line;
                areas.push(run);
            }
        }
    }
    let regions = &others[..others.len().min(size)];
    let bordering = |region: &CellSet| {
        let mut border = CellSet::default();
        for cell in region.iter().map(usize::from) {
            let beside = [(cell % size > 0).then(|| cell - 1), (cell % size + 1 < size).then_some(cell + 1)];
            let stacked = [cell.checked_sub(size), Some(cell + size).filter(|&below| below < size * size)];
            beside.into_iter().chain(stacked).flatten().for_each(|other| border.insert(other as Spot));
        }
        border
    };
    for &middle in regions {
        let border = bordering(&middle);
        let touching = |&other: &CellSet| (other & middle).is_empty() && !(other & border).is_empty();
        let neighbours: Vec<CellSet> = regions.iter().copied().filter(touching).collect();
        for (index, &first) in neighbours.iter().enumerate() {
            areas.push(middle | first);
            let apart = neighbours[..index].iter().filter(|&&second| (first & second).is_empty());
            areas.extend(apart.map(|&second| middle | first | second));
        }
    }
    areas.sort_unstable();
    areas.dedup();
    areas
}

/// Houses that follow from others: where a run of k + 1 lines holds k whole houses that do not overlap, the cells left
/// over hold every digit too. Windoku has five such.
pub(super) fn leftover_houses(size: usize, groups: &[Vec<Spot>]) -> Vec<Vec<Spot>> {
    let houses = groups.iter().filter(|group| group.len() == size).take(MAX_HOUSES);
    let mut known: Vec<CellSet> = houses.map(|house| CellSet::of(house)).collect();
    let stated = known.len();
    let extra = stated.min(3 * size);
    let union = |sets: &[CellSet]| sets.iter().fold(CellSet::default(), |all, &set| all | set);
    // Each find can open the way to another, so the shortest runs go first and the whole grid last.
    for length in (2..=size).filter(|_| extra < stated) {
        for start in (0..=size - length).flat_map(|start| [start, size + start]) {
            let band = union(&known[start..start + length]);
            let take = |left: CellSet, &house: &CellSet| if (house - left).is_empty() { left - house } else { left };
            let left = known[extra..].iter().fold(band, take);
            if left.len() == size && !known.contains(&left) {
                known.push(left);
            }
        }
    }
    known[stated..].iter().map(|house| house.iter().collect()).collect()
}

/// `houses` are the groups that hold every digit: the rows, the columns, and then the rest.
pub(super) fn sums(size: usize, houses: &[Vec<Spot>], equations: &[Equation]) -> Vec<Equation> {
    let stated: Vec<Balance> = equations.iter().filter_map(Balance::of).collect();
    if stated.is_empty() {
        return Vec::new();
    }
    let mut known = stated.clone();
    known.extend(stated.iter().filter(|sum| !sum.minus.is_empty()).map(|sum| sum.flipped()));
    known.sort_by_cached_key(|sum| (sum.minus.len(), std::cmp::Reverse(sum.plus.len())));

    let mut derived = Vec::new();
    for area in areas(size, houses) {
        let whole = Balance { plus: area, minus: CellSet::default(), total: (area.len() * (size + 1) / 2) as i32 };
        let innies = whole.reduced(&known, |_, next| next.minus.is_empty() && (next.plus - area).is_empty());
        let mixed = innies.reduced(&known, |now, next| next.len() < now.len());
        let outies = innies.reduced(&known, |now, next| next.plus.len() < now.plus.len());
        if innies != whole && area.len() == size {
            derived.push(innies);
        }
        derived.extend([innies, mixed, outies].into_iter().filter(|sum| *sum != whole && sum.len() <= MAX_CELLS));
    }
    for sum in derived.iter_mut().filter(|sum| sum.plus < sum.minus) {
        *sum = sum.flipped();
    }
    derived.sort_unstable();
    derived.dedup();
    derived.retain(|sum| !known.contains(sum));
    derived.iter().map(Balance::equation).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Model;
    use crate::rules::ExtraRegion;
    use crate::{Cell, Document, Regions};

    #[test]
    fn windoku_has_five_more_houses() {
        let house =
            |rows: [usize; 3], cols: [usize; 3]| rows.into_iter().flat_map(move |row| cols.map(|it| 9 * row + it));
        let (near, far, between) = ([1, 2, 3], [5, 6, 7], [0, 4, 8]);
        let mut document = Document::new(9, Regions::Boxes);
        for (rows, cols) in [(near, near), (near, far), (far, near), (far, far)] {
            document.add(ExtraRegion { cells: house(rows, cols).map(|at| Cell::at(at, 9)).collect() });
        }
        let found = leftover_houses(9, &Model::of(&document).distinct);
        assert_eq!(found.len(), 5);
        for (rows, cols) in [(near, between), (far, between), (between, near), (between, far), (between, between)] {
            assert!(found.contains(&house(rows, cols).map(|at| at as Spot).collect()), "{rows:?} by {cols:?}");
        }
    }
}
