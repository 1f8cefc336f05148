//! What rules tell the solver: limits on cells, distinct groups, relations, sums, and propagators of their own.

use super::negation::Negation;
use super::relation::Relation;
use super::{Propagator, Spot, mask};
use crate::rules::Rule;
use crate::{Cell, Document};

/// The cells' digits, each times its factor, add up to the total. No cell is listed twice.
#[derive(Clone)]
pub(super) struct Equation {
    pub(super) terms: Vec<(Spot, i32)>,
    pub(super) total: i32,
}

/// A relation and the pairs of cells that it binds.
pub(super) struct Pairs {
    pub(super) relation: Relation,
    pub(super) cells: Vec<[Spot; 2]>,
}

/// A propagator and the cells that wake it.
pub(super) struct Watcher {
    pub(super) cells: Vec<Spot>,
    pub(super) propagator: Box<dyn Propagator>,
}

pub(crate) struct Model {
    pub(super) size: usize,
    pub(super) limits: Vec<(Spot, u16)>,
    pub(super) distinct: Vec<Vec<Spot>>,
    pub(super) equal: Vec<[Spot; 2]>,
    pub(super) pairs: Vec<Pairs>,
    pub(super) equations: Vec<Equation>,
    pub(super) watchers: Vec<Watcher>,
}

impl Model {
    pub(super) fn of(puzzle: &Document) -> Self {
        let mut model = Self::empty(puzzle);
        model.distinct = puzzle.houses().iter().map(|house| model.spots(&house.cells)).collect();
        for clue in &puzzle.rules {
            if clue.negated {
                let mut truth = Self::empty(puzzle);
                truth.add(&clue.rule, puzzle);
                let mut cells = clue.rule.cells(puzzle);
                cells.sort();
                cells.dedup();
                model.propagate(&cells, |cells| Negation { cells, truth });
            } else {
                model.add(&clue.rule, puzzle);
            }
        }
        model
    }

    fn empty(puzzle: &Document) -> Self {
        Self {
            size: puzzle.size.into(),
            limits: Vec::new(),
            distinct: Vec::new(),
            equal: Vec::new(),
            pairs: Vec::new(),
            equations: Vec::new(),
            watchers: Vec::new(),
        }
    }

    fn add(&mut self, rule: &Rule, puzzle: &Document) {
        for group in rule.distinct_groups(puzzle) {
            self.distinct.push(self.spots(&group));
        }
        rule.meaning().constrain(puzzle, self);
    }

    fn spot(&self, cell: Cell) -> Spot {
        cell.index(self.size as u8) as Spot
    }

    fn spots(&self, cells: &[Cell]) -> Vec<Spot> {
        cells.iter().map(|&cell| self.spot(cell)).collect()
    }

    /// The cell holds one of these digits.
    pub(crate) fn limit(&mut self, cell: Cell, digits: u16) {
        self.limits.push((self.spot(cell), digits & mask::up_to(self.size)));
    }

    /// The digits of each pair pass a test.
    pub(crate) fn relate(&mut self, pairs: impl IntoIterator<Item = [Cell; 2]>, holds: impl Fn(u32, u32) -> bool) {
        let relation = Relation::new(self.size, holds);
        let mut cells = Vec::new();
        for [a, b] in pairs {
            if a == b {
                self.limit(a, relation.equals());
            } else {
                cells.push([self.spot(a), self.spot(b)]);
            }
        }
        self.pairs.push(Pairs { relation, cells });
    }

    /// The digits of each pair are equal.
    pub(crate) fn equate(&mut self, pairs: impl Iterator<Item = [Cell; 2]> + Clone) {
        for pair in pairs.clone() {
            self.equal.push(pair.map(|cell| self.spot(cell)));
        }
        self.relate(pairs, |a, b| a == b);
    }

    pub(crate) fn sum(&mut self, cells: &[Cell], total: u16) {
        self.linear(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    pub(crate) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        self.linear(left.iter().map(|&cell| (cell, 1)).chain(right.iter().map(|&cell| (cell, -1))), 0);
    }

    /// The digits, each times its factor, add up to the total. A cell may come more than once.
    pub(crate) fn linear(&mut self, cells: impl Iterator<Item = (Cell, i32)>, total: i32) {
        let mut terms: Vec<(Spot, i32)> = Vec::new();
        for (cell, factor) in cells {
            let spot = self.spot(cell);
            match terms.iter_mut().find(|term| term.0 == spot) {
                Some(term) => term.1 += factor,
                None => terms.push((spot, factor)),
            }
        }
        terms.retain(|term| term.1 != 0);
        self.equations.push(Equation { terms, total });
    }

    /// Adds a propagator over these cells.
    pub(crate) fn propagate<P: Propagator + 'static>(&mut self, cells: &[Cell], build: impl FnOnce(Vec<Spot>) -> P) {
        let cells = self.spots(cells);
        self.watchers.push(Watcher { propagator: Box::new(build(cells.clone())), cells });
    }
}
