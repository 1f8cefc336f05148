//! How rules are put to a solver: the standard drawing of each, and its statement in words. Pictures and exports to
//! other programs share these, so a clue looks the same everywhere.

mod figures;
mod jumps;
mod outline;
mod pen;
mod words;

pub use self::figures::figures;
pub use self::jumps::jumps;
pub use self::outline::outline;
pub use self::words::{rules_in_words, undrawn_rules};
