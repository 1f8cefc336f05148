//! Reads what players did, estimates how hard each level is, and advises changes to the plan.
//!
//! This crate knows no game and touches no file. It serves the `levelwright` command, and all of it is hidden and may
//! change in any release: depend on `levelwright`.

mod advice;
mod edit;
mod evidence;
mod model;
mod outline;
mod read;

#[doc(hidden)]
pub use self::{
    advice::{Advice, Bar, Kind, Plot, Retuning, Review, review},
    edit::edit_plan,
    evidence::Evidence,
    model::{ENOUGH_PLAYERS, Estimate, Time, clock_time},
    outline::{Level, Outline, Pack, Seat},
    read::{LOG_COLUMNS, LOG_VERSION, Mistake, Numbering, Reading},
};
