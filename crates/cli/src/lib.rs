//! Generates, proves and checks level packs and daily calendars for puzzle games.
//!
//! Implement [`Game`] and hand it to [`Cli`], and your `main` is the whole `levelwright` command line:
//!
//! ```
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
//! // In `main`, end with `.run()`, which reads the process's arguments.
//! let levelwright = |arguments: [&str; 3]| Cli::new().game("climb", Climb).run_from(["climb"].iter().chain(&arguments));
//! # let folder = tempfile::tempdir()?;
//! # let project = folder.path().to_str().unwrap();
//! assert_eq!(levelwright(["init", "--root", project]), std::process::ExitCode::SUCCESS);
//! assert_eq!(levelwright(["check", "--root", project]), std::process::ExitCode::SUCCESS);
//!
//! // The same rules judge any line.
//! let played = levelwright::replay(&Climb, &5, &["+", "*", "+"])?;
//! assert_eq!(played.stars(&levelwright::StarRule::Par { par: 3 }), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What these pages show stays compatible, and is all that a game needs. Where generic search is too slow, bring a
//! [`Prover`]. For Sudoku and Skyscrapers from Rust, see `levelwright-grid`, `levelwright-formats` and `levelwright-render`.

mod args;
mod cache;
mod cli;
mod commands;
mod context;
mod dispatch;
mod failure;
mod folder;
mod forward;
mod git;
mod global;
mod grid_games;
mod in_use;
mod level_files;
mod play;
mod print;
mod printable;
mod puzzle;
mod report;
mod snapshot;
mod terminal;
mod transaction;

pub use cli::Cli;
pub use levelwright_engine::{
    Budget, Certainty, Claims, ENDLESS, Ending, Game, Outcome, Pack, Play, Progress, Proof, Question, Recipe, Replay,
    Rng, Search, ShareCode, StarKind, StarRule, Verdict, replay, seed,
};
pub use levelwright_solver::{GenericSearch, Prover};
pub use snapshot::Snapshot;
pub use {serde, serde_json};

/// Building blocks for a [`Prover`] of your own.
pub mod search {
    pub use levelwright_solver::{
        Effort, Moves, Scored, Space, best_score, bfs, greedy_move, ida_star, prove_by_line, prove_by_score, witness,
    };
}
