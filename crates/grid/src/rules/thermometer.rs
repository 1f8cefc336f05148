use super::prelude::*;

rule_data! {
    /// Digits rise strictly from the bulb. Each branch is a thermometer of its own.
    pub struct Thermometer {
        /// The line, bulb first.
        pub cells: Vec<Cell>,
    }
}

impl Meaning for Thermometer {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::line(&self.cells, 2, puzzle.size)
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn distinct_groups(&self, _: &Document) -> Vec<Vec<Cell>> {
        vec![super::renban::without_repeats(&self.cells)]
    }

    fn check(&self, judge: &mut Judge) {
        let filled: Vec<Cell> = self.cells.iter().copied().filter(|&cell| judge.digit(cell).is_some()).collect();
        for step in filled.windows(2) {
            judge.pair([step[0], step[1]], |a, b| a < b, "a thermometer must rise from its bulb");
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        model.relate(self.cells.array_windows().copied(), |lower, higher| higher > lower);
    }
}
