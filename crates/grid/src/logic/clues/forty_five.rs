//! The 45 rule: whole houses have a known sum, so the cells that their cages leave over, or stick out by, do too.

use super::sums::Sum;
use crate::logic::prelude::*;
use crate::rules::Rule;

/// Larger residuals seldom shrink to a size that a person can use.
const MOST_CELLS: usize = 6;

/// Cells with a sum that follows from some houses and cages.
pub(crate) struct Residual {
    pub(crate) cells: CellSet,
    pub(crate) sum: i32,
    /// Whether the cells stick out of the houses, rather than being left over inside them.
    pub(crate) outside: bool,
    pub(crate) cages: Vec<usize>,
}

pub(crate) struct Cage {
    clue: usize,
    cells: CellSet,
    sum: i32,
}

/// The true cages with totals, less any that overlaps an earlier one.
pub(crate) fn cages(layout: &Layout) -> Vec<Cage> {
    let (mut cages, mut covered) = (Vec::new(), CellSet::default());
    for (clue, it) in layout.document.rules.iter().enumerate().filter(|(_, it)| !it.negated) {
        if let Rule::Killer(cage) = &it.rule
            && let (Some(sum), cells) = (cage.sum, CellSet::of(&layout.spots(&cage.cells)))
            && (cells & covered).is_empty()
        {
            covered = covered | cells;
            cages.push(Cage { clue, cells, sum: sum.into() });
        }
    }
    cages
}

/// The innies and the outies of an area that is made of whole houses.
pub(crate) fn residuals(layout: &Layout, cages: &[Cage], area: CellSet) -> impl Iterator<Item = Residual> + use<> {
    let total = (area.len() / layout.size) as i32 * mask::sum(layout.all_digits);
    let gather = |wanted: &dyn Fn(&Cage) -> bool| {
        let chosen = || cages.iter().filter(|&cage| wanted(cage));
        let (cells, sum) = chosen().fold((CellSet::default(), 0), |(all, sum), it| (all | it.cells, sum + it.sum));
        (cells, sum, chosen().map(|cage| cage.clue).collect::<Vec<_>>())
    };
    let (cells, sum, cages) = gather(&|cage| (cage.cells - area).is_empty());
    let innies = (!cages.is_empty()).then(|| Residual { cells: area - cells, sum: total - sum, outside: false, cages });
    let (cells, sum, cages) = gather(&|cage| !(cage.cells & area).is_empty());
    let outies = Residual { cells: cells - area, sum: sum - total, outside: true, cages };
    let outies = (area - cells).is_empty().then_some(outies);
    innies.into_iter().chain(outies).filter(|residual| !residual.cells.is_empty())
}

/// Single houses, then runs of up to four rows or columns, and pairs of regions that touch.
pub(crate) fn areas(layout: &Layout) -> Vec<Vec<usize>> {
    let (size, houses) = (layout.size, &layout.houses);
    let mut areas: Vec<Vec<usize>> = (0..houses.len()).map(|house| vec![house]).collect();
    for length in 2..size.min(5) {
        areas.extend((0..=size - length).chain(size..=2 * size - length).map(|it| (it..it + length).collect()));
    }
    let regions = 2 * size..houses.len().min(3 * size);
    for (a, b) in regions.clone().flat_map(|a| (a + 1..regions.end).map(move |b| (a, b))) {
        let mut around = houses[a].cells.iter().flat_map(|&cell| layout.cell(cell).neighbours(size as u8));
        if (houses[a].set & houses[b].set).is_empty() && around.any(|it| houses[b].set.contains(layout.spot(it))) {
            areas.push(vec![a, b]);
        }
    }
    areas
}

pub(crate) fn cells_of(layout: &Layout, houses: &[usize]) -> CellSet {
    houses.iter().fold(CellSet::default(), |all, &house| all | layout.houses[house].set)
}

pub(super) fn compile(layout: &mut Layout) {
    let cages = cages(layout);
    let mut known: Vec<CellSet> = cages.iter().map(|cage| cage.cells).collect();
    for houses in if cages.is_empty() { Vec::new() } else { areas(layout) } {
        for residual in residuals(layout, &cages, cells_of(layout, &houses)) {
            if residual.cells.len() > MOST_CELLS || known.contains(&residual.cells) {
                continue;
            }
            known.push(residual.cells);
            let sum = Sum::of(&residual.cells.iter().collect::<Vec<_>>(), residual.sum);
            let shared = std::sync::Arc::new((sum, residual, houses.clone()));
            for (technique, empty) in [(Technique::RuleOf45, 1..=1), (Technique::RuleOf45Group, 2..=4)] {
                let shared = shared.clone();
                layout.add(technique, shared.1.cells, move |view, out| {
                    let (sum, residual, houses) = &*shared;
                    sum.keep_fitting(view, out, empty.clone());
                    out.report(view, || explain(view.layout, residual, houses))
                });
            }
        }
    }
}

fn explain<'a>(layout: &'a Layout, residual: &Residual, houses: &[usize]) -> Why<'a> {
    let total = houses.len() as i32 * mask::sum(layout.all_digits);
    let names = join(houses.iter().map(|&house| layout.name(&layout.houses[house])), "and");
    let (which, caged) = if residual.outside {
        ("that cover them", total + residual.sum)
    } else {
        ("wholly inside", total - residual.sum)
    };
    let reasoning = format!(
        "The digits of {names} add up to {total}, and the cages {which} to {caged}. That leaves {} for {}.",
        residual.sum,
        layout.list(residual.cells.iter(), "and"),
    );
    let why = houses.iter().fold(layout.because(reasoning), |why, &house| why.group(&layout.houses[house]));
    why.clues(residual.cages.iter().copied()).cells(cells_of(layout, houses).iter()).accents(residual.cells.iter())
}
