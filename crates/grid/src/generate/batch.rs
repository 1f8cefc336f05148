//! Several puzzles of one request, ranked.

use levelwright_engine::seed;
use serde::Serialize;

use super::{Failure, Generated, Generator, Rank, Rejection};
use crate::logic::Rating;

/// The outcome of every member of a batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Batch {
    /// The puzzles, best first. Ties keep their order.
    pub ranked: Vec<Ranked>,
    /// The members that gave no puzzle, each with its position from 0. If one was cancelled, it is the last.
    pub failures: Vec<(u32, Failure)>,
}

/// A member of a batch that gave a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Its position in the batch, from 0.
    pub member: u32,
    /// The puzzle.
    pub generated: Generated,
    /// Its rating.
    pub rating: Rating,
}

/// The seed of a batch's member. The first has the batch's own, and no member depends on the batch's length.
pub fn member_seed(batch_seed: u32, member: u32) -> u32 {
    if member == 0 { batch_seed } else { seed::pair(batch_seed, member) }
}

impl Rank {
    /// What to sort by, least first.
    #[doc(hidden)]
    pub fn key(self, rating: &Rating) -> i32 {
        match self {
            Self::Difficulty => -i32::from(rating.rating),
            Self::FewestGivens => i32::from(rating.givens),
            Self::MostGivens => -i32::from(rating.givens),
        }
    }
}

impl Generator {
    /// Makes `count` puzzles and ranks them. `cancel` is given the member and its tries so far, and stops the batch by
    /// returning true; what is finished by then is kept.
    pub fn batch(&mut self, seed: u32, count: u32, rank: Rank, cancel: &dyn Fn(u32, u32) -> bool) -> Batch {
        let mut batch = Batch::default();
        for member in 0..count {
            match self.generate_with(member_seed(seed, member), &|tries| cancel(member, tries)) {
                Ok(generated) => batch.ranked.push(Ranked { member, rating: generated.rate(), generated }),
                Err(failure) => batch.failures.push((member, failure)),
            }
            if batch.failures.last().is_some_and(|(_, failure)| failure.cause() == Rejection::Cancelled) {
                break;
            }
        }
        batch.ranked.sort_by_key(|it| rank.key(&it.rating));
        batch
    }
}
