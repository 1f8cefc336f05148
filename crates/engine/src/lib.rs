//! What every Levelwright game stands on. This crate knows no file, clock, thread or particular game.

mod rng;
pub mod seed;

pub use rng::Rng;
