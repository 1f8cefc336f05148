//! Grows hard levels: many climbs, each from a board of its own to one level.
//!
//! Climbers work side by side in rounds. How many there are, and what each may spend in a round, depends only on what
//! was asked for and found, so the levels and the effort are the same on any number of threads.

mod climber;
mod effort;
mod means;
mod scout;
mod standing;

use std::collections::HashSet;

use levelwright_engine::{EngineError, Fault, Recipe, seed};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use self::climber::Climber;
pub use self::effort::GrowthEffort;
use self::means::Means;
use crate::{Band, PlannedGame};

/// More climbers than levels wanted would mostly be wasted, but these few keep a machine busy.
const FEWEST_CLIMBERS: usize = 4;
/// More would spread a budget so thin that none arrives.
const MOST_CLIMBERS: usize = 12;
const NODES_A_ROUND: u64 = 20_000;
/// When so many climbs in a row end at levels that are taken, the game has few others.
const MOST_REPEATS: u64 = 200;

/// What to grow.
pub struct Growth<'a> {
    /// The game, whose plan gives the tuning, the limits on one search, and what counts as a duplicate.
    pub game: &'a PlannedGame,
    /// Chooses the tuning row.
    pub difficulty: u8,
    /// Seeds every choice.
    pub seed: u32,
    /// How many levels.
    pub count: usize,
    /// The least par.
    pub min_par: u32,
    /// The greatest par.
    pub max_par: u32,
    /// The band of each named measure.
    pub bands: &'a [(String, Band)],
    /// When to give up.
    pub budget: GrowthBudget,
    /// Boards to climb from, in place of those that `create` makes.
    pub starts: &'a [Value],
    /// Boards that no level may repeat.
    pub taken: &'a [Value],
}

/// When growing gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrowthBudget {
    /// After so many positions in all.
    InAll(u64),
    /// After so many that gave no new level.
    SinceLastLevel(u64),
}

/// A board whose par is proved, and whose line has been replayed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GrownLevel {
    /// The board.
    pub board: Value,
    /// The fewest moves that win.
    pub par: u32,
    /// A line of that many.
    pub moves: Vec<String>,
}

/// Why growing could not go on.
#[derive(Debug)]
pub enum GrowthError {
    /// The game or the request does not allow it. The text gives the cause and the fix.
    Refused(String),
    /// The game failed.
    Engine(EngineError),
}

impl From<EngineError> for GrowthError {
    fn from(error: EngineError) -> Self {
        Self::Engine(error)
    }
}

impl Growth<'_> {
    /// Grows until there are enough levels or the budget ends. After each round, `on_round` is given its new levels and
    /// the effort so far, and says whether to go on.
    pub fn run(
        &self,
        mut on_round: impl FnMut(&[GrownLevel], &GrowthEffort) -> bool,
    ) -> Result<GrowthEffort, GrowthError> {
        let mut effort = GrowthEffort::default();
        let means = Means::of(self)?;
        let mut taken = HashSet::new();
        for board in self.taken {
            taken.insert(self.game.key_of(board)?);
        }
        // A run that adds to earlier ones must not climb the same way again.
        let seed = seed::pair(seed::mix(self.seed), self.taken.len() as u32);
        let numbers = 0..self.count.clamp(FEWEST_CLIMBERS, MOST_CLIMBERS) as u32;
        let mut climbers: Vec<_> = numbers.map(|number| Climber::new(self, means, seed::pair(seed, number))).collect();
        let (mut at_last_level, mut repeats) = (0, 0);
        while effort.levels < self.count && repeats < MOST_REPEATS {
            let until = match self.budget {
                GrowthBudget::InAll(nodes) => nodes,
                GrowthBudget::SinceLastLevel(nodes) => at_last_level + nodes,
            };
            let allowance = until.saturating_sub(effort.spent()) / climbers.len() as u64;
            if allowance == 0 {
                break;
            }
            let climb = |climber: &mut Climber| climber.climb(NODES_A_ROUND, allowance, effort.highest_par);
            let arrivals: Vec<_> = climbers.par_iter_mut().with_max_len(1).map(climb).collect();
            let (mut levels, mut failure) = (Vec::new(), None);
            for (mut climber, arrival) in std::mem::take(&mut climbers).into_iter().zip(arrivals) {
                effort.add(climber.take_effort());
                match arrival {
                    Ok(Some(level)) if effort.levels < self.count => {
                        let is_new = taken.insert(self.game.key_of(&level.board)?);
                        climber.set_out_again(is_new);
                        if is_new {
                            (effort.levels, at_last_level, repeats) = (effort.levels + 1, effort.spent(), 0);
                            levels.push(level);
                        } else {
                            effort.duplicates += 1;
                            repeats += 1;
                        }
                    }
                    Ok(_) => {}
                    Err(error) => failure = failure.or(Some(error)),
                }
                climbers.push(climber);
            }
            let goes_on = on_round(&levels, &effort);
            if let Some(error) = failure {
                return Err(error);
            }
            if !goes_on {
                break;
            }
            climbers.sort_by_key(Climber::moves_to_go);
            climbers.truncate((self.count - effort.levels).max(FEWEST_CLIMBERS));
        }
        Ok(effort)
    }

    /// A board to climb from; `None` if this seed gives none.
    fn deal(&self, seed: u32) -> Result<Option<Value>, EngineError> {
        if !self.starts.is_empty() {
            return Ok(Some(self.starts[seed as usize % self.starts.len()].clone()));
        }
        match self.game.create(seed, self.difficulty) {
            Err(error) if error.fault == Fault::NoBoard => Ok(None),
            made => made.map(Some),
        }
    }

    fn mutate(&self, board: &Value, seed: u32) -> Result<Option<Value>, EngineError> {
        let settings = &self.game.settings;
        let recipe = Recipe::new(seed, self.difficulty, settings.tuning.knobs(self.difficulty));
        self.game.engine.mutate(board, &recipe.for_generator(settings.generator))
    }

    /// By how many moves a par misses.
    fn par_gap(&self, par: u32) -> u32 {
        par.abs_diff(par.clamp(self.min_par, self.max_par))
    }
}

/// `None` where the game refuses a board, which one that was changed at random may well deserve.
fn unless_refused<T>(answer: Result<T, EngineError>) -> Result<Option<T>, EngineError> {
    match answer {
        Err(error) if error.fault == Fault::Input => Ok(None),
        answer => answer.map(Some),
    }
}
