use super::prelude::*;

rule_data! {
    /// Neighbours along the line differ by at least the gap.
    pub struct Whispers {
        /// The line.
        pub cells: Vec<Cell>,
        /// The least difference. German whispers use half the size, rounded up: 5 on a 9x9.
        pub gap: u8,
    }
}

impl Meaning for Whispers {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 2, puzzle.size)?;
        validate::within("the gap", self.gap, 1..=puzzle.size - 1)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, judge: &mut Judge) {
        for step in self.cells.windows(2) {
            let demand = format_args!("neighbours on a whisper line must differ by at least {}", self.gap);
            judge.pair([step[0], step[1]], |a, b| a.abs_diff(b) >= self.gap.into(), demand);
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        let gap = u32::from(self.gap);
        model.relate(self.cells.array_windows().copied(), |a, b| a + gap <= b || b + gap <= a);
    }
}
