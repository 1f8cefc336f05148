//! What every Levelwright game stands on. This crate knows no file, clock, thread or particular game.
//!
//! A game implements the typed [`Game`] trait. The pipeline sees every game, in Rust or not, as an `Engine`.
//!
//! Depend on `levelwright`, which re-exports what these pages show. Hidden items may change in any release.
//!
//! ```
//! use levelwright_engine::{Play, Rng, StarRule, seed};
//!
//! let mut dice = Rng::new(seed::level("walk", 1, 0));
//! assert!(dice.below(6) < 6);
//! assert_eq!(StarRule::Par { par: 4 }.stars(&Play::win().with_moves(4)), 3);
//! ```

mod cached;
mod economy;
mod engine;
mod game;
mod id;
mod lesson;
mod numbers;
mod probe;
mod progress;
mod proof;
mod replay;
mod request;
mod rng;
mod scene;
pub mod seed;
mod share;
mod stars;
mod survey;
mod trial;
mod words;

pub use game::{ENDLESS, Game, Outcome, Recipe};
pub use progress::{Pack, Progress};
pub use proof::{Budget, Certainty, Claims, Proof, Question, Search, Verdict};
pub use replay::{Ending, Replay, replay};
pub use rng::Rng;
pub use share::ShareCode;
pub use stars::{Play, StarKind, StarRule};
#[doc(hidden)]
pub use {
    economy::{Simpler, WonPositions},
    engine::{About, Bot, Engine, EngineError, Fault},
    id::{level_id, sorted_json},
    lesson::{Guide, Lesson, Sight, View},
    numbers::make_whole,
    probe::{Makeup, Probe, Spot, SpotState},
    progress::default_gates,
    replay::Walk,
    request::{Aim, Answer, Limit, Limits, Method, Request, Shortfall},
    scene::{Choice, Scene},
    survey::{Survey, SurveyRequest, Sweep},
    trial::{Trial, Wins},
    words::counted,
};
