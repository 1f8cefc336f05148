//! What every Levelwright game stands on. This crate knows no file, clock, thread or particular game.
//!
//! A game implements the typed [`Game`] trait. The pipeline sees every game, in Rust or not, as an [`Engine`].

mod engine;
mod game;
mod id;
mod progress;
mod proof;
mod replay;
mod rng;
pub mod seed;
mod share;
mod stars;

pub use engine::{About, Bot, Engine, EngineError, Fault};
pub use game::{ENDLESS, Game, Outcome, Recipe};
pub use id::{level_id, sorted_json};
pub use progress::{Pack, Progress, default_gates};
pub use proof::{Budget, Certainty, Claims, Proof, Question, Search, Verdict};
pub use replay::{Ending, Replay, Walk, replay};
pub use rng::Rng;
pub use share::ShareCode;
pub use stars::{Play, StarKind, StarRule};
