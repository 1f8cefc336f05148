//! Searches and bots for any game, each written once over `Rules`, and what makes a typed
//! [`Game`](levelwright_engine::Game) an `Engine`.
//!
//! Every search has three answers: solved, unsolvable and out of budget. The searches that these pages show are
//! frozen: their order and node counts decide which candidates a plan with no `[search]` accepts.
//!
//! Depend on `levelwright`, which re-exports what these pages show. Hidden items may change in any release.
//!
//! ```
//! use levelwright_engine::{Budget, Outcome, Search};
//! use levelwright_solver::{Space, bfs};
//!
//! /// From 1 to 10, by adding one or doubling.
//! struct Climb;
//!
//! impl Space for Climb {
//!     type Node = u32;
//!     type Step = char;
//!     type Key = u32;
//!     type Error = std::convert::Infallible;
//!
//!     fn key(&self, at: &u32) -> u32 {
//!         *at
//!     }
//!     fn outcome(&self, at: &u32) -> Outcome {
//!         match at {
//!             ..10 => Outcome::Playing,
//!             10 => Outcome::Won,
//!             _ => Outcome::Lost,
//!         }
//!     }
//!     fn score(&self, _: &u32) -> i32 {
//!         0
//!     }
//!     fn expand(&mut self, nodes: &[u32], children: &mut Vec<(usize, char, u32)>) -> Result<(), Self::Error> {
//!         for (parent, at) in nodes.iter().enumerate() {
//!             children.extend([(parent, '+', at + 1), (parent, '*', at * 2)]);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let Ok((line, _effort)) = bfs(&mut Climb, 1, Budget::default());
//! assert_eq!(line, Search::Solved(vec!['+', '*', '+', '*']));
//! let Ok((line, _effort)) = bfs(&mut Climb, 1, Budget::new(2, 100));
//! assert_eq!(line, Search::OutOfBudget);
//! ```

mod bot;
mod guide;
mod memory;
mod play;
mod prover;
mod released;
mod rules;
mod scene;
mod search;
mod store;
mod trial;
mod twins;
mod typed;

pub use bot::{greedy_move, witness};
pub use prover::{GenericSearch, Prover, prove_by_line, prove_by_score};
pub use released::{Effort, Moves, Scored, Space, best_score, bfs, ida_star};
#[doc(hidden)]
pub use {
    bot::play_out,
    guide::{Course, Exercise, Progress, Studied, Summary},
    play::{board_after, playout, position_after, replay},
    released::{best_win_met, prove_as_released},
    rules::{BotMove, Child, Fingerprint, HintNames, Rules},
    scene::scene_at,
    search::{count_lines, finish, search, search_by_replay, survey, traps, won_positions},
    store::{Store, Texts, Values},
    trial::trial,
    typed::Typed,
};
