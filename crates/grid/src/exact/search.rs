//! Depth-first search for any puzzle, with restarts that repeat no work.

use std::ops::ControlFlow;

use super::explored::{Explored, Turn};
use super::grid::Masks;
use super::guide::{Guide, freedom};
use super::network::Network;
use super::outcome::{Stop, Tally};
use super::{Grid, Model, Spot, mask};
use crate::Document;

/// A guess that has yet to be refuted, with the candidates and the length of the path before it.
struct Choice {
    masks: Masks,
    depth: usize,
}

pub(super) struct Search {
    network: Network,
    grid: Grid,
    cells: usize,
    guide: Guide,
    choices: Vec<Choice>,
    path: Vec<Turn>,
    explored: Explored,
    conflicts: u64,
    first_restart: u64,
}

/// The search starts again after this many conflicts, then twice as many, and so on. That frees it from early guesses
/// made when it knew nothing. Most puzzles end sooner, so only now are the costly deductions worked out.
const FIRST_RESTART: u64 = 128;

/// Weights fade, and idle watchers rest, once in this many conflicts.
const REVIEW: u64 = 128;

impl Search {
    pub(super) fn new(puzzle: &Document) -> Self {
        let (network, grid) = Network::new(Model::of(puzzle));
        let (choices, path, explored) = Default::default();
        let (cells, guide) = (puzzle.givens.len(), Guide::default());
        Self { network, grid, cells, guide, choices, path, explored, conflicts: 0, first_restart: FIRST_RESTART }
    }

    fn start(&mut self, candidates: &[u16]) -> bool {
        for (cell, (&allowed, &start)) in candidates.iter().zip(&self.network.start).enumerate() {
            self.grid.masks[cell] = allowed & start;
            self.grid.touch(cell as Spot);
        }
        self.network.roster.begin();
        self.network.propagate(&mut self.grid).is_ok()
    }

    pub(super) fn narrow(&mut self, candidates: &mut [u16]) -> bool {
        let possible = self.start(candidates);
        candidates.copy_from_slice(&self.grid.masks[..self.cells]);
        possible
    }

    pub(super) fn run(&mut self, candidates: &[u16], tally: &mut Tally) -> ControlFlow<Stop> {
        self.choices.clear();
        self.path.clear();
        self.explored.clear();
        self.conflicts = 0;
        self.guide.begin(&self.network.tightness);
        let mut consistent = self.start(candidates);
        let mut restart_at = self.first_restart;
        loop {
            if self.conflicts >= restart_at && !self.choices.is_empty() {
                restart_at *= 2;
                consistent = self.restart();
            }
            if consistent {
                if let Some((cell, digit)) = self.guide.choose(&self.grid, &self.network.houses, tally.reversed()) {
                    tally.guess()?;
                    consistent = self.guess(cell, digit);
                    continue;
                }
                tally.solution(|| self.grid.masks[..self.cells].iter().map(|&it| mask::lowest(it) as u8).collect())?;
            }
            let Some(Choice { masks, depth }) = self.choices.pop() else { return ControlFlow::Continue(()) };
            self.grid.masks = masks;
            self.path.truncate(depth + 1);
            self.path[depth].refuted = true;
            consistent = self.assume(self.path[depth].cell, !self.path[depth].digit);
        }
    }

    fn restart(&mut self) -> bool {
        let Choice { masks, depth } = self.choices[0];
        self.grid.masks = masks;
        self.explored.add(&self.path[depth..]);
        self.path.clear();
        self.choices.clear();
        self.guide.favour(self.network.reinforce());
        self.assume(0, u16::MAX)
    }

    fn guess(&mut self, cell: Spot, digit: u16) -> bool {
        self.choices.push(Choice { masks: self.grid.masks, depth: self.path.len() });
        self.path.push(Turn { cell, digit, refuted: false });
        let before = freedom(&self.grid);
        let consistent = self.assume(cell, digit);
        self.guide.note_impact(cell, if consistent { before - freedom(&self.grid) } else { u32::MAX });
        consistent
    }

    fn assume(&mut self, cell: Spot, digits: u16) -> bool {
        self.grid.narrow(cell, digits);
        let culprit = loop {
            if let Err(culprit) = self.network.propagate(&mut self.grid) {
                break culprit;
            }
            self.explored.avoid(&mut self.grid);
            if self.grid.logged == 0 {
                return true;
            }
        };
        self.guide.blame(cell, self.network.cells_of(&culprit));
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(REVIEW) {
            self.guide.fade(self.conflicts / REVIEW);
            self.network.roster.review();
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::exact::Options;
    use crate::rules::{Arrow, Killer};
    use crate::{Cell, Regions};

    const SOLUTION: &[u8; 36] = b"123456456123231564564231312645645312";

    /// Sums that overlap, which the solution meets, and enough givens to keep the count small.
    fn puzzle(walks: &[Vec<usize>], given: &[bool]) -> Document {
        let mut document = Document::new(6, Regions::Boxes);
        let digit = |at: usize| SOLUTION[at] - b'0';
        document.givens = (0..36).map(|at| digit(at) * u8::from(given[at])).collect();
        for walk in walks {
            let mut walk = walk.clone();
            walk.sort_by_key(|&at| digit(at));
            walk.dedup_by_key(|at| digit(*at));
            let sum: u8 = walk.iter().map(|&at| digit(at)).sum();
            let cells: Vec<Cell> = walk.iter().map(|&at| Cell::at(at, 6)).collect();
            match (0..36).find(|&at| digit(at) == sum && !walk.contains(&at)) {
                Some(bulb) => document.add(Arrow { bulb: vec![Cell::at(bulb, 6)], cells }),
                None => document.add(Killer { cells, sum: Some(sum.into()) }),
            }
        }
        document
    }

    fn count(search: &mut Search, document: &Document, first_restart: u64) -> (u64, u64) {
        let candidates: Vec<u16> =
            document.givens.iter().map(|&it| if it == 0 { u16::MAX } else { mask::of(it.into()) }).collect();
        let mut tally = Tally::new(&Options::default().limit(u64::MAX));
        search.first_restart = first_restart;
        let end = search.run(&candidates, &mut tally);
        let outcome = tally.finish(end);
        (outcome.count, outcome.nodes)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// The conformance suite holds the plain search to brute force; its puzzles end before any restart.
        #[test]
        fn restarts_and_reinforcements_change_no_count_and_no_later_search(
            walks in prop::collection::vec(prop::collection::vec(0..36_usize, 2..6), 4..9),
            given in prop::collection::vec(prop::bool::weighted(0.08), 36),
        ) {
            let document = puzzle(&walks, &given);
            let mut search = Search::new(&document);
            let plain = count(&mut search, &document, u64::MAX);
            prop_assert!(plain.0 > 0);
            prop_assert_eq!(count(&mut search, &document, 1).0, plain.0);
            prop_assert_eq!(count(&mut search, &document, u64::MAX), plain);
        }
    }
}
