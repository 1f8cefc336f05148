//! Generates, proves and checks level packs and daily calendars for puzzle games.
//!
//! Implement [`Game`] and hand it to [`Cli`], and your `main` is the whole `levelwright` command line:
//!
//! ```no_run
//! use levelwright::{Cli, Game, Outcome, Recipe, Rng};
//!
//! /// Reach the board's number from 1, by adding one or doubling.
//! struct Climb;
//!
//! impl Game for Climb {
//!     type Board = u32;
//!     type State = u32;
//!     type Move = char;
//!     type Tuning = ();
//!
//!     fn create(&self, recipe: &Recipe<()>) -> Result<u32, String> {
//!         Ok(5 + Rng::new(recipe.seed).below(50 + 100 * u32::from(recipe.difficulty)))
//!     }
//!     fn start(&self, _goal: &u32) -> Result<u32, String> {
//!         Ok(1)
//!     }
//!     fn moves(&self, _goal: &u32, _at: &u32) -> Vec<char> {
//!         vec!['+', '*']
//!     }
//!     fn apply(&self, _goal: &u32, at: &u32, step: &char) -> Result<u32, String> {
//!         match step {
//!             '+' => Ok(at + 1),
//!             '*' => Ok(at * 2),
//!             _ => Err("a move is + or *".to_owned()),
//!         }
//!     }
//!     fn outcome(&self, goal: &u32, at: &u32) -> Outcome {
//!         if at < goal { Outcome::Playing } else if at == goal { Outcome::Won } else { Outcome::Lost }
//!     }
//!     fn describe(&self, goal: &u32, at: &u32) -> String {
//!         format!("{at} of {goal}")
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Cli::new().game("climb", Climb).run()
//! }
//! ```

mod adapter;
mod args;
mod cli;
mod commands;
mod context;
mod failure;
mod folder;
mod grid_games;
mod print;
mod puzzle;
mod report;
mod terminal;
mod transaction;

pub use cli::{Cli, Snapshot};
pub use levelwright_engine::{
    Budget, Certainty, Claims, ENDLESS, Ending, Game, Outcome, Pack, Play, Progress, Proof, Question, Recipe, Replay,
    Rng, Search, ShareCode, StarKind, StarRule, Verdict, replay, seed,
};
pub use levelwright_solver::{GenericSearch, Prover};
pub use {serde, serde_json};

/// Building blocks for a [`Prover`] of your own.
pub mod search {
    pub use levelwright_solver::{
        Effort, Moves, Scored, Space, best_score, bfs, greedy_move, ida_star, play_out, prove_by_line, prove_by_score,
        witness,
    };
}
