use super::prelude::*;
use crate::Regions;
use crate::check::list;

/// Up to this many runs are each equated with every other; more are equated with their neighbours.
const FULLY_LINKED: usize = 12;

rule_data! {
    /// Region borders cut the line into runs, which all have the same sum.
    pub struct RegionSum {
        /// The line. A loop repeats its first cell at the end.
        pub cells: Vec<Cell>,
    }
}

impl RegionSum {
    /// The runs. Coming back to a region starts a new one, but a loop's two ends join. Cells in no region are skipped.
    #[doc(hidden)]
    pub fn runs(&self, puzzle: &Document) -> Vec<Vec<Cell>> {
        let is_loop = self.cells.len() > 2 && self.cells.first() == self.cells.last();
        let mut cells = self.cells[usize::from(is_loop)..].to_vec();
        cells.retain(|&cell| puzzle.region_of(cell).is_some());
        let together = |a: &Cell, b: &Cell| puzzle.region_of(*a) == puzzle.region_of(*b);
        let mut runs: Vec<Vec<Cell>> = cells.chunk_by(together).map(<[Cell]>::to_vec).collect();
        if is_loop && runs.len() > 1 && together(&cells[0], &cells[cells.len() - 1]) {
            let last = runs.pop().unwrap_or_default();
            runs[0].splice(0..0, last);
        }
        runs
    }
}

impl Meaning for RegionSum {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        if puzzle.regions == Regions::None {
            return Err("the grid has no regions; add some".to_owned());
        }
        validate::line(&self.cells, 2, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, judge: &mut Judge) {
        check_equal_sums(judge, &self.runs(judge.puzzle), "region-sum line");
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        equate_sums(model, &self.runs(puzzle));
    }
}

/// Reports filled parts of a line whose sums differ.
pub(super) fn check_equal_sums(judge: &mut Judge, parts: &[Vec<Cell>], name: &str) {
    let filled: Vec<(&[Cell], u32)> = parts.iter().filter_map(|part| Some((&part[..], judge.sum(part)?))).collect();
    for pair in filled.windows(2) {
        let ((a, first), (b, second)) = (pair[0], pair[1]);
        if first != second {
            let message = format!("the {name} has {first} in {} but {second} in {}", list(a), list(b));
            judge.report(&[a, b].concat(), message);
        }
    }
}

pub(super) fn equate_sums(model: &mut Model, parts: &[Vec<Cell>]) {
    let reach = if parts.len() <= FULLY_LINKED { parts.len() } else { 1 };
    for (index, part) in parts.iter().enumerate() {
        parts[index + 1..].iter().take(reach).for_each(|other| model.equal_sums(part, other));
    }
}
