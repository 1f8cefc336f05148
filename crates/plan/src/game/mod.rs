//! One game of a project, and the questions that its plan puts to its engine.

mod curation;
mod findings;
mod paths;
mod schedule;
mod settings;
mod shape;
mod tuned;

use std::collections::BTreeMap;
use std::sync::Arc;

use levelwright_engine::{ENDLESS, Engine, EngineError, Question, Recipe, level_id, make_whole};
use serde_json::Value;

pub(crate) use self::curation::{Curation, Exceptions, Listing, Origin, Source};
pub(crate) use self::paths::Paths;
pub(crate) use self::schedule::{Calendar, Schedule, Slot, Table, slot_at};
pub(crate) use self::settings::{EngineChoice, SearchSettings, Settings, Tuning};
pub(crate) use self::shape::{BotSettings, Order, Shape, SortKey, Stars, WantedRate};
use crate::formats::contract::{GameContract, Pins};
use crate::formats::lock::{GameLock, RolloverChange};
use crate::formats::plan::Duplicates;
use crate::formats::tuned::Tuned;
use crate::input::Document;
use crate::{Content, Finding, Level, Place, Rollover};

/// A game whose contract and plan were read without a mistake.
pub struct PlannedGame {
    pub(crate) contract: GameContract,
    pub(crate) settings: Settings,
    pub(crate) schedule: Schedule,
    /// The `[[curate]]` tables, and then each level of a `levels_file` that is not released.
    pub(crate) curations: Vec<Curation>,
    /// Each level of a `levels_file` that is released, by id.
    pub(crate) released_listings: BTreeMap<String, (Place, Listing)>,
    /// The paths of those files, from the project's root.
    pub(crate) levels_files: Vec<String>,
    /// What reading the plan had to warn of.
    pub(crate) warnings: Vec<Finding>,
    /// The levels of files that have no slot. These stop a build and not the loading, so that `unpin` can mend them.
    pub(crate) homeless: Vec<Finding>,
    pub(crate) exceptions: Exceptions,
    pub(crate) tuned: Tuned,
    pub(crate) pins: Pins,
    pub(crate) lock: GameLock,
    pub(crate) engine: Arc<dyn Engine>,
    /// Whether the plan says enough of the rules for their answers to be cached.
    pub(crate) is_cacheable: bool,
    pub(crate) paths: Paths,
    /// The plan as it was written, for findings to point into.
    pub(crate) source: Document,
}

/// Equal for boards that the plan counts as duplicates. Unlike a level's id, it is never stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DuplicateKey(String);

impl DuplicateKey {
    /// The key of a board that is a duplicate only of boards with its id.
    pub(crate) fn of_id(id: &str) -> Self {
        Self(id.to_owned())
    }
}

impl PlannedGame {
    /// The game's id.
    pub fn id(&self) -> &str {
        &self.contract.id
    }

    /// The game's rules.
    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// The name of its registered engine; `None` for a command.
    pub fn engine_name(&self) -> Option<&str> {
        match &self.settings.engine {
            EngineChoice::Registered(name) => Some(name),
            EngineChoice::Command(_) => None,
        }
    }

    /// The program and arguments of a game in another language.
    pub fn command(&self) -> Option<&[String]> {
        match &self.settings.engine {
            EngineChoice::Registered(_) => None,
            EngineChoice::Command(command) => Some(command),
        }
    }

    /// The files that the plan's `rules_files` matches, by path from the project's root.
    pub fn rules_files(&self) -> &[String] {
        self.settings.search.as_ref().map_or(&[], |search| &search.rules_files)
    }

    /// The files that the plan takes levels from, by path from the project's root.
    pub fn levels_files(&self) -> &[String] {
        &self.levels_files
    }

    /// For each level, whether `rest_every` makes it an easier one.
    pub fn rests(&self) -> Vec<bool> {
        self.schedule.slots().iter().filter(|slot| slot.table != Table::Daily).map(Slot::is_rest).collect()
    }

    /// For each level, the difficulty on the plan's curve. In a sorted pack a level keeps the one that made it, so there
    /// it is its slot's.
    pub fn difficulty_curve(&self, content: &Content) -> Vec<u8> {
        let slots = self.schedule.slots();
        let difficulty = |level: &Level| match slot_at(&slots, level.place) {
            Some(slot) if slot.shape.order.is_some() => slot.difficulty,
            Some(_) | None => level.entry.difficulty,
        };
        let mut curve: Vec<u8> = content.levels().map(difficulty).collect();
        self.untune(content, &mut curve);
        curve
    }

    /// The calendar's policy, if there is a calendar.
    pub fn rollover(&self) -> Option<Rollover> {
        Some(self.schedule.calendar.as_ref()?.settings.rollover)
    }

    /// Whether the game has an endless run.
    pub fn is_endless(&self) -> bool {
        self.contract.endless
    }

    /// The board of the endless run from `seed`, for a game that has such a run.
    pub fn endless_board(&self, seed: u32) -> Result<Value, EngineError> {
        self.create(seed, ENDLESS)
    }

    /// The name of the last release.
    pub fn last_release(&self) -> Option<&str> {
        self.lock.last().map(|release| release.name.as_str())
    }

    pub(crate) fn create(&self, seed: u32, difficulty: u8) -> Result<Value, EngineError> {
        let recipe = Recipe::new(seed, difficulty, self.settings.tuning.knobs(difficulty));
        self.engine.create(&recipe.for_generator(self.settings.generator))
    }

    /// The board that the seed of a generated level gives today, with any dial where the level has it.
    pub(crate) fn create_again(&self, level: &Level, seed: u32) -> Result<Value, EngineError> {
        let board = self.create(seed, level.entry.difficulty)?;
        if let Some(dial) = self.schedule.dial_at(level.place)
            && let Some(setting) = dial.read(&level.entry.board)
        {
            return Ok(dial.set(&board, setting));
        }
        Ok(board)
    }

    pub(crate) fn question(&self, difficulty: u8) -> Question<'_> {
        let settings = &self.settings;
        Question::new(settings.star_kind, settings.limits.budget(), settings.tuning.knobs(difficulty))
    }

    pub(crate) fn id_of(&self, board: &Value) -> Result<String, EngineError> {
        Ok(level_id(&self.engine.identity(board)?))
    }

    /// `5.0` and `5` make one puzzle, though they make two ids. A game that insists on the first is asked with it.
    pub(crate) fn key_of(&self, board: &Value) -> Result<DuplicateKey, EngineError> {
        let mut whole = board.clone();
        if make_whole(&mut whole)
            && let Ok(key) = self.key_as_written(&whole)
        {
            return Ok(key);
        }
        self.key_as_written(board)
    }

    fn key_as_written(&self, board: &Value) -> Result<DuplicateKey, EngineError> {
        match self.settings.duplicates {
            Duplicates::Symmetry => Ok(DuplicateKey(level_id(&self.engine.canonical(board)?.into()))),
            Duplicates::Identical => Ok(DuplicateKey(self.id_of(board)?)),
        }
    }

    /// The key under which a catalog names a pack.
    pub(crate) fn name_key(&self, pack_number: usize) -> String {
        format!("{}.pack-name.{pack_number}", self.id())
    }

    /// Whether players have it.
    pub fn is_released(&self, level: &Level) -> bool {
        self.lock.entries.contains_key(&level.entry.id)
    }

    /// The latest change of rollover, released or planned.
    pub(crate) fn rollover_change(&self) -> Option<RolloverChange> {
        let (planned, released) = (self.schedule.calendar.as_ref()?, self.lock.last()?.daily.as_ref()?);
        if planned.settings.rollover == released.settings.rollover {
            return released.rollover_change;
        }
        Some(RolloverChange { before: released.settings.rollover, effective: planned.effective? })
    }
}
