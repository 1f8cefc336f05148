use std::collections::BTreeSet;

use crate::{Cell, Point};

/// Clockwise on the page: right, down, left, up.
const STEPS: [[i16; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The loops that run round a set of cells, `inset` inside their border. Each ends where it starts.
pub fn outline(cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
    let cells: BTreeSet<[i16; 2]> = cells.iter().map(|cell| [cell.col.into(), cell.row.into()]).collect();
    let next_to = |[x, y]: [i16; 2], way: usize| [x + STEPS[way % 4][0], y + STEPS[way % 4][1]];
    // A side is a cell and a direction of travel, with the outside on the left.
    let sides = cells.iter().flat_map(|&cell| (0..4).map(move |way| (cell, way)));
    let mut sides: BTreeSet<_> = sides.filter(|&(cell, way)| !cells.contains(&next_to(cell, way + 3))).collect();
    let mut loops = Vec::new();
    while let Some(&(mut cell, mut way)) = sides.first() {
        let mut points = Vec::new();
        while sides.remove(&(cell, way)) {
            let (ahead, out) = (STEPS[way], STEPS[(way + 3) % 4]);
            let corner = |reach: f32| {
                [0, 1].map(|axis| {
                    f32::from(cell[axis]) + 0.5 + f32::from(out[axis]) * (0.5 - inset) + f32::from(ahead[axis]) * reach
                })
            };
            let (straight, round) = (next_to(cell, way), next_to(next_to(cell, way), way + 3));
            if !cells.contains(&straight) {
                points.push(corner(0.5 - inset));
                way = (way + 1) % 4;
            } else if cells.contains(&round) {
                points.push(corner(0.5 + inset));
                (cell, way) = (round, (way + 3) % 4);
            } else {
                cell = straight;
            }
        }
        points.extend(points.first().copied());
        loops.push(points);
    }
    loops
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_has_two_loops_and_an_ell_has_six_corners() {
        let ring: Vec<Cell> = Cell::all(3).filter(|&cell| cell != Cell::new(1, 1)).collect();
        assert_eq!(outline(&ring, 0.1).iter().map(Vec::len).collect::<Vec<_>>(), [5, 5]);
        let ell = outline(&[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)], 0.25);
        let corners = [[0.75, 0.25], [0.75, 1.25], [1.75, 1.25], [1.75, 1.75], [0.25, 1.75], [0.25, 0.25]];
        assert_eq!(ell[0][..6], corners);
    }
}
