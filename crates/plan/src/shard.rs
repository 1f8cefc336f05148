//! One machine's share of a long run.

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;

use crate::build::search_share;
use crate::finding::of_game;
use crate::game::Slot;
use crate::stored::Stored;
use crate::{Clock, Finding, Keeping, PlannedGame, Project};

const MOST_SHARDS: usize = 10_000;

/// Share K of N, written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    /// Deals the slots out in turn, so that each share has easy and hard ones. Each round starts one further on, or
    /// one of seven shards would get every Sunday.
    pub(crate) fn slots_of(self, game: &PlannedGame) -> Vec<Slot<'_>> {
        let mut slots = Vec::new();
        for (index, slot) in game.schedule.slots().into_iter().enumerate() {
            if (index + index / self.count) % self.count + 1 == self.number {
                slots.push(slot);
            }
        }
        slots
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(number, count)| (number.trim().parse(), count.trim().parse()));
        match numbers {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) && count <= MOST_SHARDS => {
                Ok(Self { number, count })
            }
            _ => Err(format!("write it as K/N, such as 2/4, with K from 1 to N, and N at most {MOST_SHARDS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl Project {
    /// Makes one share of the searches of [`generate`](Self::generate), for the engines' cache to keep. Returns how many
    /// slots of each game that was; `None` for a game that is not cached, which is left alone.
    pub fn search_share(
        &self,
        shard: Shard,
        keeping: Keeping,
        clock: Clock,
    ) -> Result<Vec<Option<usize>>, Vec<Finding>> {
        self.refuse_early(clock)?;
        let search = |game: &PlannedGame| {
            if !game.is_cacheable {
                return Ok(None);
            }
            let slots = shard.slots_of(game);
            let count = slots.len();
            search_share(game, &Stored::read(&*self.files, game), slots, keeping, clock).map(|()| Some(count))
        };
        let results: Vec<_> = self.games.par_iter().map(search).collect();
        let (mut counts, mut refusals) = (Vec::new(), Vec::new());
        for (game, result) in self.games.iter().zip(results) {
            match result {
                Ok(count) => counts.push(count),
                Err(findings) => refusals.extend(of_game(game.id(), findings)),
            }
        }
        if refusals.is_empty() { Ok(counts) } else { Err(refusals) }
    }
}
