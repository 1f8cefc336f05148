//! Tuning from the attempts of simulated players, where the truth is known.

mod advice;
mod estimates;
mod plans;
mod sheets;
mod world;
