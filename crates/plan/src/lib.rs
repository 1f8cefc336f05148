//! Turns plans into packs, calendars and proofs, and checks what is committed against them.
//!
//! This crate knows no particular game and touches no file: it reads through `Files` and returns text to write.
//! It serves the `levelwright` command, and all of it is hidden and may change in any release: depend on `levelwright`.

mod audit;
mod build;
mod changes;
mod check;
mod clock;
mod compare;
mod content;
mod finding;
mod formats;
mod game;
mod generate;
mod goldens;
mod grow;
mod input;
mod judge;
mod levels;
mod load;
mod measures;
mod names;
mod rejection;
mod release;
mod rules_test;
mod search;
mod shaping;
mod shard;
mod stored;
mod triage;

#[doc(hidden)]
pub use self::{
    audit::{
        Audit, AuditObserver, Audited, Baseline, Check, Checks, Comparison, Counts, Coverage, Gap, Row, RowVerdict,
    },
    build::{Built, TableTally},
    changes::{Changes, Write},
    check::{Checked, Depth, dips},
    clock::Clock,
    content::{Content, Level, PackContent, Place, is_generated_name},
    finding::{Finding, Rule, Severity},
    formats::contract::CONTRACT,
    formats::facts::{BotRecord, Facts},
    formats::lock::LOCK,
    formats::plan::Rollover,
    formats::shipped::{Entry, StoredProof},
    formats::tiles::Tile,
    game::PlannedGame,
    generate::Update,
    goldens::{Golden, Pending},
    grow::{GrownLevel, Growth, GrowthBudget, GrowthEffort, GrowthError},
    input::{Files, conflict_line, decode, nearest},
    levels::{FileLevel, Layout, LevelChoices, LevelFile, LevelReader, MovesReading, StoredAnswer, WrittenMoves},
    load::{Engines, Launch, Project, RulesKey, RulesOrigin, memory_size},
    measures::{Band, measure},
    rejection::{Rejection, Tally},
    release::{Change, ChangeKind, EarlierLock, GameDiff, LockVersions, MergedLock, Rerating, Side},
    rules_test::{Promise, PromiseRow, RulesTest, Speed, Standing, TestedRules},
    search::Keeping,
    shard::Shard,
    triage::{Diagnosis, Triage},
};
