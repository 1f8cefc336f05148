use super::prelude::*;

rule_data! {
    /// A Killer cage: no digit repeats, and the digits add up to the sum.
    pub struct Killer {
        /// At most a row's worth of cells.
        pub cells: Vec<Cell>,
        /// The total, if the cage shows one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub sum: Option<u16>,
    }
}

impl Meaning for Killer {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::set(&self.cells, 1..=puzzle.size.into(), puzzle.size)?;
        if self.sum == Some(0) { Err("the sum is 0; leave it out for a cage with no total".to_owned()) } else { Ok(()) }
    }

    fn cells(&self, _: &Document) -> Vec<Cell> {
        self.cells.clone()
    }

    fn distinct_groups(&self, _: &Document) -> Vec<Vec<Cell>> {
        vec![self.cells.clone()]
    }

    fn check(&self, judge: &mut Judge) {
        let name = format_args!("the cage at {}", self.cells[0]);
        judge.no_repeats(&self.cells, name);
        if let Some(sum) = self.sum {
            judge.total(&self.cells, sum.into(), name);
        }
    }

    fn constrain(&self, _: &Document, model: &mut Model) {
        if let Some(sum) = self.sum {
            model.sum(&self.cells, sum);
        }
    }
}
