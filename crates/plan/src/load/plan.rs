//! Reads one game's plan into checked types, before any level is made.

use levelwright_engine::Engine;

use super::{Engines, Mistakes, curation, rules_key, schedule, settings, tuning};
use crate::formats::contract::{GameContract, Pins};
use crate::formats::lock::GameLock;
use crate::formats::plan::PlanFile;
use crate::game::{EngineChoice, Exceptions, Paths};
use crate::goldens::newer_goldens;
use crate::input::Document;
use crate::{Files, Finding, PlannedGame};

/// A plan that has parsed and is not yet checked, with all that it is checked against.
pub(super) struct Draft<'a> {
    pub(super) file: &'a PlanFile,
    pub(super) source: &'a Document,
    pub(super) contract: &'a GameContract,
    pub(super) lock: &'a GameLock,
    pub(super) paths: &'a Paths,
    pub(super) choice: EngineChoice,
    pub(super) engine: &'a dyn Engine,
}

/// The game, or every mistake in its plan.
pub(super) fn read(
    source: Document,
    contract: GameContract,
    lock: GameLock,
    files: &dyn Files,
    engines: &dyn Engines,
) -> Result<PlannedGame, Vec<Finding>> {
    let paths = Paths::of(&contract.id);
    let (file, mut mistakes): (PlanFile, _) = source.read_past_slips()?;
    let (choice, engine) = match settings::choose_engine(&source, &file, &paths.folder, engines) {
        Ok(chosen) => chosen,
        Err(finding) => {
            mistakes.push(*finding);
            return Err(mistakes);
        }
    };
    let draft = Draft {
        file: &file,
        source: &source,
        contract: &contract,
        lock: &lock,
        paths: &paths,
        choice,
        engine: &*engine,
    };
    let tuning = tuning::read(&draft, &mut mistakes);
    let mut of_plan = Mistakes::new(&source);
    let settings = settings::read(&draft, tuning, files, &mut of_plan);
    let schedule = schedule::read(&draft, &settings.tuning, &mut of_plan);
    mistakes.extend(of_plan.found);
    let curations = curation::read(&draft, files, &mut mistakes);
    mistakes.extend(newer_goldens(files, &paths));
    let rules = rules_key::read(&draft, files);
    match schedule {
        Some(schedule) if mistakes.is_empty() => {
            let allowed = file.allowed.iter().map(|allowance| allowance.rule).collect();
            let exceptions = Exceptions { retired: file.retired, waivers: file.waivers, allowed };
            let pins = Pins::default();
            let engine = match &rules {
                Some(rules) => engines.cached(engine, rules),
                None => engine,
            };
            let is_cacheable = rules.is_some();
            Ok(PlannedGame {
                contract,
                settings,
                schedule,
                curations,
                exceptions,
                pins,
                lock,
                engine,
                is_cacheable,
                paths,
                source,
            })
        }
        _ => Err(mistakes),
    }
}
