//! One module for each command, or for a pair that share their work.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod goldens;
pub(crate) mod grow;
pub(crate) mod init;
pub(crate) mod merge_lock;
pub(crate) mod release;
pub(crate) mod show;
mod since;
pub(crate) mod test_rules;
pub(crate) mod triage;
pub(crate) mod tune;
pub(crate) mod watch;
