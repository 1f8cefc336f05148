//! Strong and weak links between candidates. None that rests on a hidden cell is given.

use crate::exact::cell_set::CellSet;
use crate::exact::{Spot, mask};
use crate::logic::layout::{Group, Layout};
use crate::logic::{Link, Position};
use crate::{Cell, Puzzle};

/// The links from each candidate of a cell: to the cell's other candidates, and to the same digit in cells that it sees.
pub fn cell_links(puzzle: &Puzzle, position: &Position, cell: Cell) -> Vec<Link> {
    links(puzzle, position, &[cell], true)
}

/// The links among the candidates of a house, or of any other cells. Each is given once.
pub fn house_links(puzzle: &Puzzle, position: &Position, cells: &[Cell]) -> Vec<Link> {
    links(puzzle, position, cells, false)
}

fn links(puzzle: &Puzzle, position: &Position, cells: &[Cell], outwards: bool) -> Vec<Link> {
    let layout = Layout::new(puzzle);
    let state = position.state(puzzle, &layout);
    let set = |cells: &[Cell]| {
        CellSet::of(&layout.all_spots().filter(|&it| cells.contains(&layout.cell(it))).collect::<Vec<_>>())
    };
    let (chosen, hidden) = (set(cells), set(&position.hidden));
    let mut links = Vec::new();
    for cell in (chosen - hidden).iter() {
        let open = state.open(cell);
        for digit in mask::singles(open) {
            let mut link = |other: Spot, its_digit, strong| {
                links.push(Link {
                    from: layout.candidate(cell, digit),
                    to: layout.candidate(other, its_digit),
                    strong,
                });
            };
            mask::singles(open).filter(|&it| it > digit).for_each(|it| link(cell, it, mask::count(open) == 2));
            let has_digit = |&other: &Spot| state.open(other) & digit != 0;
            let wanted = |&other: &Spot| outwards || other > cell && chosen.contains(other);
            for other in (layout.peers(cell) - hidden).iter().filter(has_digit).filter(wanted) {
                let only_two =
                    |house: &Group| (house.set & hidden).is_empty() && house.set.iter().filter(has_digit).count() == 2;
                link(other, digit, layout.houses_at(cell).any(|house| house.set.contains(other) && only_two(house)));
            }
        }
    }
    links
}
