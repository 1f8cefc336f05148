//! One game of a project: its contract, its plan, its engine and what it has released.

use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;
use levelwright_engine::{Budget, Engine, EngineError, Recipe, StarKind, default_gates, level_id, seed};
use serde_json::Value;

use crate::content::{calendar_file, pack_file};
use crate::finding::Flaw;
use crate::formats::contract::{GameContract, Pins};
use crate::formats::lock::{DailySettings, GameLock, RolloverChange};
use crate::formats::plan::{Bands, Duplicates, Plan};
use crate::input::Document;
use crate::judge::Judge;
use crate::{Finding, Level, Place, Rollover, Rule};

/// A game whose contract and plan were read without a mistake.
pub struct Game {
    pub(crate) contract: GameContract,
    pub(crate) plan: Plan,
    pub(crate) source: Document,
    pub(crate) engine: Arc<dyn Engine>,
    /// Each row's `from` and its knobs.
    pub(crate) tuning: Vec<(u8, Value)>,
    /// The knobs of a plan with no rows.
    pub(crate) no_knobs: Value,
    pub(crate) pins: Pins,
    pub(crate) lock: GameLock,
}

/// A level or date to fill.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) place: Place,
    pub(crate) difficulty: u8,
    /// The pack's index, or `None` for a date.
    pub(crate) pack: Option<usize>,
    /// The index in the pack, or the day of the week from Monday.
    pub(crate) index: u32,
    pub(crate) bands: Bands<'a>,
}

/// Equal for boards that the plan counts as duplicates.
pub(crate) type Key = String;

impl Game {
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
        self.plan.engine.as_deref()
    }

    /// The program and arguments of a game in another language.
    pub fn command(&self) -> Option<&[String]> {
        self.plan.command.as_deref()
    }

    /// The calendar's policy, if there is a calendar.
    pub fn rollover(&self) -> Option<Rollover> {
        self.plan.daily.as_ref().map(|daily| daily.rollover)
    }

    /// The limit on one search.
    pub fn budget(&self) -> Budget {
        let default = Budget::default();
        Budget::new(self.plan.max_nodes.unwrap_or(default.nodes), self.plan.max_states.unwrap_or(default.states))
    }

    /// The board of the endless run from `seed`; `None` when the game has no such run.
    pub fn endless_board(&self, seed: u32) -> Option<Result<Value, EngineError>> {
        self.contract.endless.then(|| self.create(seed, levelwright_engine::ENDLESS))
    }

    /// The name of the last release.
    pub fn last_release(&self) -> Option<&str> {
        self.lock.last().map(|release| release.name.as_str())
    }

    pub(crate) fn star_kind(&self) -> StarKind {
        let usual = || self.engine.about().star_kinds.first().copied();
        self.contract.star_rule.or_else(usual).unwrap_or(StarKind::Par)
    }

    pub(crate) fn generator(&self) -> u32 {
        self.plan.generator.unwrap_or(1)
    }

    pub(crate) fn max_tries(&self) -> u32 {
        self.plan.max_tries.unwrap_or(50)
    }

    pub(crate) fn knobs(&self, difficulty: u8) -> &Value {
        self.tuning.iter().rfind(|(from, _)| *from <= difficulty).map_or(&self.no_knobs, |(_, knobs)| knobs)
    }

    pub(crate) fn create(&self, seed: u32, difficulty: u8) -> Result<Value, EngineError> {
        self.engine.create(&Recipe::new(seed, difficulty, self.knobs(difficulty)).for_generator(self.generator()))
    }

    pub(crate) fn judge(&self, difficulty: u8) -> Judge<'_> {
        Judge::new(self.engine(), self.star_kind(), self.budget(), self.knobs(difficulty))
    }

    pub(crate) fn id_of(&self, board: &Value) -> Result<String, EngineError> {
        Ok(level_id(&self.engine.identity(board)?))
    }

    pub(crate) fn key_of(&self, board: &Value) -> Result<Key, EngineError> {
        match self.plan.duplicates {
            Duplicates::Symmetry => Ok(level_id(&self.engine.canonical(board)?.into())),
            Duplicates::Identical => self.id_of(board),
        }
    }

    pub(crate) fn gates(&self) -> Vec<u32> {
        let defaults = default_gates(&self.plan.packs.iter().map(|pack| pack.levels).collect::<Vec<_>>());
        self.plan.packs.iter().zip(defaults).map(|(pack, default)| pack.gate.unwrap_or(default)).collect()
    }

    pub(crate) fn daily_settings(&self) -> Option<DailySettings> {
        self.plan.daily.as_ref().map(|daily| DailySettings {
            salt: daily.salt.unwrap_or_else(|| seed::default_salt(self.id())),
            rollover: daily.rollover,
            from: daily.from,
            difficulty: std::array::from_fn(|weekday| daily.difficulty.at(weekday as u32, 7)),
        })
    }

    /// The latest change of rollover, released or planned.
    pub(crate) fn rollover_change(&self) -> Option<RolloverChange> {
        let (daily, released) = (self.plan.daily.as_ref()?, self.lock.last()?.daily.as_ref()?);
        if daily.rollover == released.settings.rollover {
            return released.rollover_change;
        }
        Some(RolloverChange { before: released.settings.rollover, effective: daily.effective? })
    }

    pub(crate) fn dates(&self) -> impl Iterator<Item = Date> {
        self.plan.daily.iter().flat_map(|daily| daily.from.series(1.day()).take_while(|date| *date <= daily.until))
    }

    /// Every level and then every date.
    pub(crate) fn slots(&self) -> Vec<Slot<'_>> {
        let mut slots = Vec::new();
        for (pack, plan) in self.plan.packs.iter().enumerate() {
            for index in 0..plan.levels {
                let (place, difficulty) =
                    (Place::Level(slots.len() as u32 + 1), plan.difficulty.at(index, plan.levels));
                slots.push(Slot { place, difficulty, pack: Some(pack), index, bands: plan.bands() });
            }
        }
        if let Some(daily) = &self.plan.daily {
            slots.extend(self.dates().map(|date| {
                let index = date.weekday().to_monday_zero_offset() as u32;
                let difficulty = daily.difficulty.at(index, 7);
                Slot { place: Place::Date(date), difficulty, pack: None, index, bands: daily.bands() }
            }));
        }
        slots
    }

    pub(crate) fn seed(&self, place: Place, attempt: u32) -> u32 {
        match place {
            Place::Level(number) => seed::level(self.id(), number, attempt),
            Place::Date(date) => {
                seed::daily(&date.to_string(), self.daily_settings().map_or(0, |daily| daily.salt), attempt)
            }
        }
    }

    pub(crate) fn name_key(&self, pack_number: usize) -> String {
        format!("{}.pack-name.{pack_number}", self.id())
    }

    pub(crate) fn path(&self, name: &str) -> String {
        format!("packs/{}/{name}", self.id())
    }

    pub(crate) fn goldens_folder(&self) -> String {
        format!("goldens/{}", self.id())
    }

    fn pack_index(&self, level: u32) -> usize {
        let ends = self.plan.packs.iter().scan(0, |end, pack| {
            *end += pack.levels;
            Some(*end)
        });
        ends.take_while(|&end| end < level).count().min(self.plan.packs.len().saturating_sub(1))
    }

    /// A finding at the table of the plan that `place` comes from.
    pub(crate) fn in_plan(&self, place: Place, flaw: Flaw) -> Finding {
        let pointer = match place {
            Place::Level(number) => format!("/pack/{}", self.pack_index(number)),
            Place::Date(_) => "/daily".to_owned(),
        };
        self.source.at(&pointer, flaw)
    }

    /// A finding at the line that `level` was read from, or else at the table of the plan that makes it.
    pub(crate) fn on_level(&self, level: &Level, flaw: Flaw) -> Finding {
        let file = match level.place {
            _ if level.line.is_none() => return self.in_plan(level.place, flaw),
            Place::Level(number) => pack_file(self.pack_index(number) + 1),
            Place::Date(date) => calendar_file(date.year()),
        };
        flaw.in_file(self.path(&file)).on_line(level.line)
    }

    pub(crate) fn is_released(&self, level: &Level) -> bool {
        self.lock.entries.contains_key(&level.entry.id)
    }

    /// Names the game in each finding, and drops those that the plan switches off or waives.
    pub(crate) fn sift(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain(|finding| !self.plan.allowed.iter().any(|allowed| allowed.rule == finding.rule));
        findings.retain(|finding| {
            let covers = |waived: Rule| {
                let follows_from_it = matches!(finding.rule, Rule::ProofFailed | Rule::StarsUnreachable)
                    && matches!(waived, Rule::Unsolvable | Rule::WrongPar | Rule::StarsUnreachable);
                waived == finding.rule || follows_from_it
            };
            !self.plan.waivers.iter().any(|waiver| covers(waiver.rule) && finding.ids.contains(&waiver.id))
        });
        findings.iter_mut().for_each(|finding| finding.game = Some(self.id().to_owned()));
        findings
    }
}
