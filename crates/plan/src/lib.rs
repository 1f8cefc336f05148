//! Turns plans into packs, calendars and proofs, and checks what is committed against them.
//!
//! This crate knows no particular game and touches no file: it reads through [`Files`] and returns text to write.
//! It serves the `levelwright` command; a game of your own should depend on that crate instead.

mod audit;
mod build;
mod check;
mod content;
mod finding;
mod formats;
mod game;
mod goldens;
mod input;
mod judge;
mod load;
mod output;
mod release;
mod stored;
mod triage;

pub use audit::{Audit, AuditLevel, Baseline, read_audit_file};
pub use build::{Built, Clock, Tally};
pub use check::dips;
pub use content::{Content, Level, PackContent, Place, is_generated_name};
pub use finding::{Finding, Rule, Severity};
pub use formats::contract::CONTRACT;
pub use formats::plan::Rollover;
pub use formats::shipped::{Entry, Witness};
pub use game::Game;
pub use goldens::{Golden, Pending};
pub use input::{Files, decode, nearest};
pub use load::{Engines, Project};
pub use output::{Changes, Generated, Write};
pub use release::{Change, ChangeKind, GameDiff};
pub use triage::{Diagnosis, Triage};
