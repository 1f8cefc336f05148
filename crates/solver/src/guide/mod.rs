//! A guide that learns, from won lines and views alone, which positions to search first. It holds no knowledge of any
//! game, and proves nothing.
//!
//! A position's value is a sum of weights, one for each feature of its picture. All arithmetic is on integers or is
//! what IEEE 754 defines exactly, so every machine learns the same guide.

mod course;
mod dead_ends;
mod differ;
mod feature;
mod json;
mod novelty;
mod picture;
mod race;
mod scorer;
mod spans;
mod trainer;
mod windows;

pub use self::course::{Course, Exercise, Progress, Studied, Summary};
pub(crate) use self::scorer::Scorer;
