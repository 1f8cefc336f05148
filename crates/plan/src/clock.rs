//! The time, which this crate never reads for itself.

use jiff::civil::Date;

/// What the caller knows of the time, and where it wants to hear of progress.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    /// The user's date.
    pub today: Date,
    /// The latest date that has begun anywhere on Earth.
    pub begun: Date,
    /// Called with a game's id, the slots done and the slots in all.
    pub progress: &'a (dyn Fn(&str, u32, u32) + Sync),
    /// Called with a game's id, as the rounds that teach its guide go on.
    pub learning: &'a (dyn Fn(&str, levelwright_solver::Progress) + Sync),
}
