//! The plain checker: the judge of a grid. It shares no code with the solver's propagators.

use std::fmt;

use serde::Serialize;

use crate::{Cell, Document, Puzzle};

/// A rule that a grid breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Violation {
    /// The rule's type, or `row`, `column`, `box`, `region`, `given` or `grid`.
    pub rule: &'static str,
    /// The position in the puzzle's `rules`, from 0, if it is one of those.
    pub clue: Option<usize>,
    /// The cells at fault.
    pub cells: Vec<Cell>,
    /// What is wrong, in a player's words: `column 4 sees 4 from the top, clue says 3`.
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Puzzle {
    /// Every rule that these digits break. Empty cells (0) are allowed: only what is already wrong is reported, so a
    /// grid that can still be completed never has a violation.
    pub fn check(&self, digits: &[u8]) -> Vec<Violation> {
        let mut judge = Judge { puzzle: self, digits, rule: "grid", clue: None, violations: Vec::new() };
        if digits.len() != self.givens.len() {
            judge.report(&[], format!("the grid has {} cells, the puzzle has {}", digits.len(), self.givens.len()));
        } else if let Some(cell) = Cell::all(self.size).find(|&cell| digits[cell.index(self.size)] > self.size) {
            judge.report(&[cell], format!("{cell} holds a digit above {}", self.size));
        } else {
            judge.check_givens();
            judge.check_houses();
            (0..self.rules.len()).for_each(|index| judge.check_clue(index));
        }
        judge.violations
    }

    /// How a grid of the right size breaks one clue, if it does.
    pub(crate) fn breach_of(&self, clue: usize, digits: &[u8]) -> Option<Violation> {
        let mut judge = Judge { puzzle: self, digits, rule: "grid", clue: None, violations: Vec::new() };
        judge.check_clue(clue);
        judge.violations.into_iter().next()
    }

    /// Whether the grid is full and breaks no rule.
    pub fn is_solved_by(&self, digits: &[u8]) -> bool {
        !digits.contains(&0) && self.check(digits).is_empty()
    }
}

/// A grid under inspection, and what has been found wrong with it.
pub(crate) struct Judge<'a> {
    pub(crate) puzzle: &'a Document,
    digits: &'a [u8],
    rule: &'static str,
    clue: Option<usize>,
    violations: Vec<Violation>,
}

impl Judge<'_> {
    pub(crate) fn size(&self) -> u32 {
        self.puzzle.size.into()
    }

    /// The digit in a cell, unless it is empty.
    pub(crate) fn digit(&self, cell: Cell) -> Option<u32> {
        Some(self.digits[cell.index(self.puzzle.size)].into()).filter(|&digit| digit != 0)
    }

    /// The sum of these cells, unless one is empty.
    pub(crate) fn sum(&self, cells: &[Cell]) -> Option<u32> {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    pub(crate) fn report(&mut self, cells: &[Cell], message: String) {
        self.violations.push(Violation { rule: self.rule, clue: self.clue, cells: cells.to_vec(), message });
    }

    /// Reports two filled cells that fail a test. `demand` completes "r1c1 is 3 and r1c2 is 5, but".
    pub(crate) fn pair(&mut self, [a, b]: [Cell; 2], holds: impl Fn(u32, u32) -> bool, demand: impl fmt::Display) {
        if let (Some(first), Some(second)) = (self.digit(a), self.digit(b))
            && !holds(first, second)
        {
            self.report(&[a, b], format!("{a} is {first} and {b} is {second}, but {demand}"));
        }
    }

    /// Reports each digit that occurs twice among these cells.
    pub(crate) fn no_repeats(&mut self, cells: &[Cell], name: impl fmt::Display) {
        for digit in 1..=self.size() {
            let holders = || cells.iter().copied().filter(|&cell| self.digit(cell) == Some(digit));
            if holders().count() > 1 {
                let holders: Vec<Cell> = holders().collect();
                self.report(&holders, format!("{name} repeats {digit} in {}", list(&holders)));
            }
        }
    }

    /// Reports cells that miss a total, or have passed it before they are all filled.
    pub(crate) fn total(&mut self, cells: &[Cell], wanted: u32, name: impl fmt::Display) {
        let least: u32 = cells.iter().map(|&cell| self.digit(cell).unwrap_or(1)).sum();
        match self.sum(cells) {
            Some(sum) if sum != wanted => self.report(cells, format!("{name} adds up to {sum}, clue says {wanted}")),
            None if least > wanted && cells.iter().any(|&cell| self.digit(cell).is_some()) => {
                self.report(cells, format!("{name} adds up to at least {least}, clue says {wanted}"));
            }
            _ => {}
        }
    }

    fn check_givens(&mut self) {
        self.rule = "given";
        for (cell, &given) in Cell::all(self.puzzle.size).zip(&self.puzzle.givens) {
            if let Some(digit) = self.digit(cell).filter(|&digit| given != 0 && digit != u32::from(given)) {
                self.report(&[cell], format!("{cell} is {digit}, but the given there is {given}"));
            }
        }
    }

    fn check_houses(&mut self) {
        for house in self.puzzle.houses() {
            self.rule = house.kind.name();
            self.no_repeats(&house.cells, &house);
        }
    }

    fn check_clue(&mut self, index: usize) {
        let clue = &self.puzzle.rules[index];
        (self.rule, self.clue) = (clue.rule.kind().id, Some(index));
        let before = self.violations.len();
        clue.rule.meaning().check(self);
        if clue.negated {
            let broken = self.violations.drain(before..).count() > 0;
            let cells = clue.rule.cells(self.puzzle);
            if !broken && cells.iter().all(|&cell| self.digit(cell).is_some()) {
                let name = clue.rule.kind().name;
                self.report(&cells, format!("the {name} on {} must be false, but it holds", list(&cells)));
            }
        }
    }
}

/// Cells as a player would list them: `r1c1, r1c2 and r1c3`.
pub(crate) fn list(cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
