//! Rules that add houses.

use super::prelude::*;
use crate::Regions;

rule_data! {
    /// No digit repeats in these cells, which need not touch.
    pub struct ExtraRegion {
        /// At most a row's worth of cells.
        pub cells: Vec<Cell>,
    }

    /// No digit repeats on one long diagonal.
    pub struct Diagonal {
        /// Which of the two.
        pub slope: Slope,
    }

    /// The way a diagonal runs, from left to right.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Slope {
        /// From bottom left to top right.
        Rising,
        /// From top left to bottom right.
        Falling,
    }

    /// Cells at the same position in their regions, in reading order, differ.
    pub struct DisjointGroups {}
}

impl Meaning for ExtraRegion {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::set(&self.cells, 1..=puzzle.size.into(), puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn distinct_groups(&self, _: &Document) -> Vec<Vec<Cell>> {
        vec![self.cells.clone()]
    }

    fn check(&self, judge: &mut Judge) {
        judge.no_repeats(&self.cells, format_args!("the extra region at {}", self.cells[0]));
    }
}

impl Meaning for Diagonal {
    fn validate(&self, _: &Document) -> Result<(), String> {
        Ok(())
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        let row = |col| if self.slope == Slope::Rising { puzzle.size - 1 - col } else { col };
        (0..puzzle.size).map(|col| Cell::new(row(col), col)).collect()
    }

    fn distinct_groups(&self, puzzle: &Document) -> Vec<Vec<Cell>> {
        vec![self.cells(puzzle)]
    }

    fn check(&self, judge: &mut Judge) {
        let name = if self.slope == Slope::Rising { "the rising diagonal" } else { "the falling diagonal" };
        judge.no_repeats(&self.cells(judge.puzzle), name);
    }
}

impl Meaning for DisjointGroups {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        if puzzle.regions == Regions::None { Err("the grid has no regions; add some".to_owned()) } else { Ok(()) }
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        puzzle.region_cells().concat()
    }

    fn distinct_groups(&self, puzzle: &Document) -> Vec<Vec<Cell>> {
        let regions = puzzle.region_cells();
        let group = |position| regions.iter().filter_map(|region| region.get(position).copied()).collect();
        (0..usize::from(puzzle.size)).map(group).collect()
    }

    fn check(&self, judge: &mut Judge) {
        for (position, group) in (1..).zip(self.distinct_groups(judge.puzzle)) {
            judge.no_repeats(&group, format_args!("position {position} of the regions"));
        }
    }
}
