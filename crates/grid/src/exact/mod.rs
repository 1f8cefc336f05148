//! The exact solver: counts solutions up to a limit, under a budget of nodes.
//!
//! Candidates are 16-bit masks, with bit 0 for the digit 1. Which solutions come first, and how many nodes a search
//! takes, are the same on every machine but may change between releases: depend on the [`Verdict`] alone.

pub(crate) mod cell_set;
mod classic;
pub(crate) mod combinations;
mod derived;
mod explored;
mod grid;
mod guide;
mod houses;
mod linear;
pub(crate) mod mask;
mod model;
mod negation;
mod network;
mod outcome;
mod relation;
mod roster;
mod search;
mod tight;

use self::classic::Classic;
pub(crate) use self::grid::{Grid, Propagator, Pruned, Spot, Wipeout};
pub(crate) use self::model::Model;
use self::outcome::Tally;
pub use self::outcome::{DEFAULT_MAX_NODES, Options, Outcome, Stop, Verdict};
use self::search::Search;
use crate::Puzzle;

/// Searches one puzzle once. To search the same rules many times, keep a [`Solver`].
pub fn solve(puzzle: &Puzzle, options: &Options) -> Outcome {
    Solver::new(puzzle).solve(&puzzle.givens, options)
}

/// A puzzle's regions and rules, compiled once for any number of searches. No search affects a later one.
pub struct Solver {
    size: usize,
    engine: Engine,
}

enum Engine {
    Classic(Classic),
    General(Box<Search>),
}

impl Solver {
    /// Compiles the regions and rules. The givens are no part of it: each search brings its own.
    pub fn new(puzzle: &Puzzle) -> Self {
        let general = || Engine::General(Box::new(Search::new(puzzle)));
        Self { size: puzzle.size.into(), engine: Classic::fitting(puzzle).map_or_else(general, Engine::Classic) }
    }

    /// Searches from these givens, in reading order with 0 for an empty cell.
    ///
    /// # Panics
    /// If there is not one entry for each cell.
    pub fn solve(&mut self, givens: &[u8], options: &Options) -> Outcome {
        assert_eq!(givens.len(), self.size * self.size, "one given for each cell");
        if let Engine::Classic(classic) = &mut self.engine {
            let mut tally = Tally::new(options);
            let stop = classic.run_givens(givens, &mut tally);
            return tally.finish(stop);
        }
        let mut candidates = [0; 256];
        for (mask, &given) in candidates.iter_mut().zip(givens) {
            *mask = if given == 0 { u16::MAX } else { 1_u16.unbounded_shl(u32::from(given) - 1) };
        }
        self.solve_candidates(&candidates[..givens.len()], options)
    }

    /// Searches among these candidates. To ask whether a given is needed, clear just that digit from its cell and look
    /// for one solution: that is quicker than counting to two.
    ///
    /// # Panics
    /// If there is not one mask for each cell.
    #[doc(hidden)]
    pub fn solve_candidates(&mut self, candidates: &[u16], options: &Options) -> Outcome {
        assert_eq!(candidates.len(), self.size * self.size, "one mask for each cell");
        let mut tally = Tally::new(options);
        let stop = match &mut self.engine {
            Engine::Classic(classic) => classic.run(candidates, &mut tally),
            Engine::General(search) => search.run(candidates, &mut tally),
        };
        tally.finish(stop)
    }

    /// Removes candidates by propagation alone, and returns false if that shows there is no solution. It never removes
    /// a digit that some solution uses. How much it removes may change between releases.
    ///
    /// # Panics
    /// If there is not one mask for each cell.
    #[doc(hidden)]
    pub fn narrow(&mut self, candidates: &mut [u16]) -> bool {
        assert_eq!(candidates.len(), self.size * self.size, "one mask for each cell");
        match &mut self.engine {
            Engine::Classic(classic) => classic.narrow(candidates),
            Engine::General(search) => search.narrow(candidates),
        }
    }
}
