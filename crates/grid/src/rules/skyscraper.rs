use super::Side;
use super::prelude::*;
use crate::exact::{Grid, Propagator, Pruned, Spot, Wipeout, mask};

rule_data! {
    /// So many digits, read from the clue, are taller than all before them.
    pub struct Skyscraper {
        /// The side that the clue is on.
        pub side: Side,
        /// Its row or column, from 1.
        pub line: u8,
        /// How many towers it sees.
        pub count: u8,
    }
}

impl Meaning for Skyscraper {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::within("the line", self.line, 1..=puzzle.size)?;
        validate::within("the count", self.count, 1..=puzzle.size)
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        self.side.cells(self.line, puzzle.size)
    }

    fn check(&self, judge: &mut Judge) {
        let cells = self.cells(judge.puzzle);
        // Only the cells before the first gap count: a gap may hide any tower behind it.
        let front: Vec<u32> = cells.iter().map_while(|&cell| judge.digit(cell)).collect();
        let visible = |&index: &usize| front[..index].iter().all(|&nearer| nearer < front[index]);
        let seen = (0..front.len()).filter(visible).count();
        let settled = front.len() == cells.len() || front.contains(&judge.size());
        let sees = match usize::from(self.count) {
            count if settled && seen != count => seen.to_string(),
            count if !settled && seen >= count => format!("at least {}", seen + 1),
            _ => return,
        };
        let Self { side, line, count } = self;
        judge.report(
            &cells,
            format!("{} {line} sees {sees}, clue says {count} (from the {})", side.line_name(), side.name()),
        );
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        model.propagate(&self.cells(puzzle), |cells| Sightline { cells, count: self.count.into() });
    }
}

/// A forward and a backward pass over (towers seen, tallest so far), with the heights as bit masks.
struct Sightline {
    cells: Vec<Spot>,
    count: usize,
}

impl Propagator for Sightline {
    fn propagate(&self, grid: &mut Grid) -> Pruned {
        let (size, last) = (self.cells.len(), self.count - 1);
        let top = mask::of(size as u32);
        // Nothing behind the last place for the tallest tower can be seen.
        let end = self.cells.iter().rposition(|&cell| grid[cell] & top != 0).ok_or(Wipeout)?;
        let counts = |position: usize| (last + position).saturating_sub(end)..=last.min(position);

        // tallest[position][seen - 1]: what the tallest tower so far can be, with that many seen.
        let mut tallest = [[0_u16; 16]; 16];
        tallest[0][0] = grid[self.cells[0]];
        for position in 1..=end {
            let heights = grid[self.cells[position]];
            let hides = mask::above_lowest(heights);
            let room = !mask::up_to(position);
            for seen in counts(position) {
                let before = &tallest[position - 1];
                let rises = if seen > 0 { heights & mask::above_lowest(before[seen - 1]) } else { 0 };
                tallest[position][seen] = (before[seen] & hides | rises) & room;
            }
        }

        let mut viable = [0_u16; 16];
        viable[last] = tallest[end][last] & top;
        for position in (1..=end).rev() {
            let (heights, before) = (grid[self.cells[position]], &tallest[position - 1]);
            let hides = mask::above_lowest(heights);
            let (mut visible, mut hiders) = (0, 0);
            for seen in counts(position) {
                let here = viable[seen];
                viable[seen] = here & before[seen] & hides;
                hiders |= viable[seen];
                if seen > 0 {
                    let rises = here & heights & mask::above_lowest(before[seen - 1]);
                    viable[seen - 1] |= before[seen - 1] & mask::below_highest(rises);
                    visible |= rises;
                }
            }
            grid.keep(self.cells[position], visible | mask::below_highest(hiders))?;
        }
        grid.keep(self.cells[0], viable[0])
    }
}
