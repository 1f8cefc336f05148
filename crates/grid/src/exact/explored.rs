//! What a search had finished with at each restart. Keeping out of it saves the work, and counts no solution twice.

use super::{Grid, Spot};

/// A guess on the way down. Once refuted, everything under it has been seen.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) cell: Spot,
    pub(super) digit: u16,
    pub(super) refuted: bool,
}

/// On each path, a refuted guess may not hold together with all the standing guesses before it.
#[derive(Default)]
pub(super) struct Explored(Vec<Vec<Turn>>);

impl Explored {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn add(&mut self, path: &[Turn]) {
        self.0.push(path.to_vec());
    }

    pub(super) fn avoid(&self, grid: &mut Grid) {
        for path in &self.0 {
            // The one standing guess so far that may or may not hold. With two, nothing follows.
            let mut in_doubt: Option<Turn> = None;
            for &turn in path {
                let (holds, may_hold) = (grid[turn.cell] == turn.digit, grid[turn.cell] & turn.digit != 0);
                match (turn.refuted, in_doubt) {
                    (true, None) => grid.narrow(turn.cell, !turn.digit),
                    (true, Some(earlier)) if holds => grid.narrow(earlier.cell, !earlier.digit),
                    (true, Some(_)) => {}
                    (false, _) if holds => {}
                    (false, None) if may_hold => in_doubt = Some(turn),
                    (false, _) => break,
                }
            }
        }
    }
}
