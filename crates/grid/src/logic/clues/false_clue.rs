//! A clue that must be false: a digit that would leave it true, whatever else is placed, is ruled out.

use super::Compiler;
use crate::logic::prelude::*;
use crate::{Document, Puzzle};

/// The most empty cells that a person tries together.
const MOST_EMPTY: usize = 3;

/// The clue alone and true, for the plain checker to judge.
struct Truth {
    puzzle: Puzzle,
    clue: usize,
}

impl Truth {
    /// Whether the `empty` cells can be filled so that the clue fails.
    fn can_fail(&self, view: &View, digits: &mut [u8], empty: &[Spot]) -> bool {
        let Some((&cell, rest)) = empty.split_first() else {
            return self.puzzle.check(digits).iter().any(|violation| violation.clue == Some(self.clue));
        };
        digits_of(view.state.open(cell)).any(|digit| self.can_fail_with(view, digits, cell, digit, rest))
    }

    fn can_fail_with(&self, view: &View, digits: &mut [u8], cell: Spot, digit: u8, rest: &[Spot]) -> bool {
        if view.layout.peers(cell).iter().any(|peer| digits[usize::from(peer)] == digit) {
            return false;
        }
        digits[usize::from(cell)] = digit;
        let fails = self.can_fail(view, digits, rest);
        digits[usize::from(cell)] = 0;
        fails
    }

    fn narrow(&self, view: &View, out: &mut Findings, cells: &[Spot]) {
        let empty: Vec<Spot> = CellSet::of(cells).iter().filter(|&cell| view.state.placed(cell) == 0).collect();
        if empty.len() > MOST_EMPTY {
            return;
        }
        let mut digits = view.state.digits(view.layout);
        for &cell in &empty {
            let rest: Vec<Spot> = empty.iter().copied().filter(|&other| other != cell).collect();
            for digit in digits_of(view.state.open(cell)) {
                if !self.can_fail_with(view, &mut digits, cell, digit, &rest) {
                    out.remove(view, cell, mask::of(digit.into()));
                }
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn false_clue(&mut self) {
        let rule = &self.puzzle.rules[self.clue].rule;
        let mut document = Document::new(self.puzzle.size, self.puzzle.regions.clone());
        document.add(rule.clone());
        // What a minimum or a maximum means depends on the marks beside it.
        if matches!(rule, crate::rules::Rule::Minimum(_) | crate::rules::Rule::Maximum(_)) {
            let alike =
                self.puzzle.rules.iter().filter(|other| other.rule.kind() == rule.kind() && other.rule != *rule);
            document.rules.extend(alike.cloned());
        }
        let Ok(puzzle) = Puzzle::new(document) else { return };
        let truth = Truth { puzzle, clue: 0 };
        self.whole(
            Technique::FalseClue,
            move |view, out, cells| truth.narrow(view, out, cells),
            |_, _| {
                "must be false, so a digit that would leave it true, however its other cells are filled, must go"
                    .to_owned()
            },
        );
    }
}
