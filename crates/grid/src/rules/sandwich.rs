use super::Side;
use super::prelude::*;
use crate::exact::{Grid, Propagator, Pruned, Spot, combinations, mask};

rule_data! {
    /// The digits between the smallest and the largest in a row or column add up to the sum.
    pub struct Sandwich {
        /// The side that the clue is drawn on.
        pub side: Side,
        /// Its row or column, from 1.
        pub line: u8,
        /// The total; 0 means that the two are neighbours.
        pub sum: u16,
    }
}

impl Meaning for Sandwich {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::within("the line", self.line, 1..=puzzle.size)
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        self.side.cells(self.line, puzzle.size)
    }

    fn check(&self, judge: &mut Judge) {
        let cells = self.cells(judge.puzzle);
        let find = |digit| cells.iter().position(|&cell| judge.digit(cell) == Some(digit));
        let (Some(a), Some(b)) = (find(1), find(judge.size())) else { return };
        let (start, end) = (a.min(b), a.max(b));
        if let Some(sum) = judge.sum(&cells[start + 1..end]).filter(|&sum| sum != u32::from(self.sum)) {
            let name = format_args!("the sandwich in {} {}", self.side.line_name(), self.line);
            judge.report(&cells[start..=end], format!("{name} adds up to {sum}, clue says {}", self.sum));
        }
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        let size = usize::from(puzzle.size);
        let fillings = mask::up_to(size - 1) & !1;
        let fits = |&length: &usize| combinations::of(length, self.sum.into(), fillings).next().is_some();
        let lengths = (0..size - 1).filter(fits).collect();
        model.propagate(&self.cells(puzzle), |cells| Crusts { cells, sum: self.sum.into(), lengths });
    }
}

/// For each two places of the crusts, finds the sets of digits that can lie between them.
struct Crusts {
    cells: Vec<Spot>,
    sum: i32,
    /// How many cells a filling with this sum can take.
    lengths: Vec<usize>,
}

impl Propagator for Crusts {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let (masks, size) = (grid.line(&self.cells), self.cells.len());
        let crusts = 1 | mask::of(size as u32);
        let other_crust = |crust: u16| if mask::is_single(crust) { crusts ^ crust } else { crusts };
        let mut support = [0; 16];
        for start in (0..size).filter(|&start| masks[start] & crusts != 0) {
            for end in self.lengths.iter().map(|length| start + length + 1).take_while(|&end| end < size) {
                let closing = masks[end] & other_crust(masks[start] & crusts);
                if closing == 0 {
                    continue;
                }
                let (mut rest, rest_length) = (masks, start + size - end - 1);
                rest.copy_within(end + 1..size, start);
                let digits = mask::up_to(size) & !crusts;
                let (inner, outer) =
                    combinations::split(&masks[start + 1..end], &rest[..rest_length], digits, self.sum);
                if inner | outer != 0 {
                    support[start] |= other_crust(closing);
                    support[end] |= closing;
                    support[start + 1..end].iter_mut().for_each(|support| *support |= inner);
                    (0..start).chain(end + 1..size).for_each(|index| support[index] |= outer);
                }
            }
        }
        grid.keep_each(&self.cells, &support)
    }
}
