use super::prelude::*;

rule_data! {
    /// The digits along a diagonal add up to the sum. They may repeat.
    pub struct LittleKiller {
        /// The first cell of the diagonal, at the edge next to the clue.
        pub start: Cell,
        /// The way that the clue points.
        pub direction: Direction,
        /// The total.
        pub sum: u16,
    }

    /// A diagonal direction.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Direction {
        /// Towards the top left.
        UpLeft,
        /// Towards the top right.
        UpRight,
        /// Towards the bottom left.
        DownLeft,
        /// Towards the bottom right.
        DownRight,
    }
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// One step, as rows down and columns right.
    #[doc(hidden)]
    pub fn step(self) -> (i8, i8) {
        match self {
            Self::UpLeft => (-1, -1),
            Self::UpRight => (-1, 1),
            Self::DownLeft => (1, -1),
            Self::DownRight => (1, 1),
        }
    }
}

impl Meaning for LittleKiller {
    fn validate(&self, puzzle: &Document) -> Result<(), String> {
        validate::inside(&[self.start], puzzle.size)?;
        let (down, right) = self.direction.step();
        if let Some(before) = self.start.offset(-down, -right, puzzle.size) {
            return Err(format!("{before} comes before {} on this diagonal; start at the edge", self.start));
        }
        validate::within("the sum", self.sum, 1..=u16::MAX)
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        let (down, right) = self.direction.step();
        std::iter::successors(Some(self.start), |cell| cell.offset(down, right, puzzle.size)).collect()
    }

    fn check(&self, judge: &mut Judge) {
        judge.total(&self.cells(judge.puzzle), self.sum.into(), format_args!("the diagonal from {}", self.start));
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        model.sum(&self.cells(puzzle), self.sum);
    }
}
