//! The 45 rule as a calculator.

use serde::Serialize;

use crate::exact::cell_set::CellSet;
use crate::logic::Position;
use crate::logic::clues::forty_five;
use crate::logic::layout::Layout;
use crate::{Cell, Puzzle};

/// Cells whose sum follows from whole houses and their cages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Residual {
    /// The houses, by name.
    pub houses: Vec<String>,
    /// Whether the cells stick out of the houses (outies), or are left over inside them (innies).
    pub outside: bool,
    /// The cages used, as positions in the puzzle's `rules`.
    pub cages: Vec<usize>,
    /// The cells.
    pub cells: Vec<Cell>,
    /// Their sum.
    pub sum: i32,
    /// What their empty cells must add up to.
    pub remaining: i32,
}

/// The innies and outies of a selection that is made of whole houses. For any other selection, those of each house, run
/// of lines and pair of regions that holds it. Fewest cells come first, and none rests on a hidden cell.
pub fn residuals(puzzle: &Puzzle, position: &Position, selection: &[Cell]) -> Vec<Residual> {
    let (layout, grid) = (Layout::new(puzzle), position.grid(puzzle));
    let set = |cells: &[Cell]| {
        let inside = cells.iter().filter(|cell| cell.row.max(cell.col) < puzzle.size);
        CellSet::of(&inside.map(|&cell| layout.spot(cell)).collect::<Vec<_>>())
    };
    let (selected, hidden) = (set(selection), set(&position.hidden));
    let areas = match tiling(&layout, selected) {
        Some(houses) => vec![houses],
        None => forty_five::areas(&layout),
    };
    let (cages, mut found) = (forty_five::cages(&layout), Vec::new());
    for houses in areas {
        let area = forty_five::cells_of(&layout, &houses);
        let fits = |it: &forty_five::Residual| (selected - area).is_empty() && ((area | it.cells) & hidden).is_empty();
        found.extend(forty_five::residuals(&layout, &cages, area).filter(fits).map(|it| Residual {
            houses: houses.iter().map(|&house| layout.name(&layout.houses[house])).collect(),
            outside: it.outside,
            cells: it.cells.iter().map(|cell| layout.cell(cell)).collect(),
            sum: it.sum,
            remaining: it.sum - it.cells.iter().map(|cell| i32::from(grid[usize::from(cell)])).sum::<i32>(),
            cages: it.cages,
        }));
    }
    found.sort_by_key(|it| (it.cells.len(), it.houses.len()));
    found
}

/// Houses that cover these cells exactly, with no overlap.
fn tiling(layout: &Layout, cells: CellSet) -> Option<Vec<usize>> {
    let first = cells.iter().next()?;
    layout.houses_of[usize::from(first)].iter().map(|&house| usize::from(house)).find_map(|house| {
        let set = layout.houses[house].set;
        (set - cells).is_empty().then_some(())?;
        let rest = if cells == set { Vec::new() } else { tiling(layout, cells - set)? };
        Some([house].into_iter().chain(rest).collect())
    })
}
