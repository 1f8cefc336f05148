//! Reads one game's plan into checked types, before any level is made.

use std::collections::BTreeMap;

use levelwright_engine::Engine;

use super::levels_file::FileReader;
use super::{Engines, Mistakes, curation, rules_key, schedule, seating, settings, tuning};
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
    let (mut file, mut mistakes): (PlanFile, _) = source.read_past_slips()?;
    let (choice, engine) = match settings::choose_engine(&source, &file, &paths.folder, engines) {
        Ok(chosen) => chosen,
        Err(finding) => {
            mistakes.push(*finding);
            return Err(mistakes);
        }
    };
    let makes_numbers_whole = matches!(choice, EngineChoice::Registered(_));
    let reader = FileReader { source: &source, paths: &paths, files, engines, engine: &*engine, makes_numbers_whole };
    let taken = match reader.read(&mut file) {
        Ok(taken) => taken,
        Err(findings) => return Err([mistakes, findings].concat()),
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
    let schedule = schedule::read(&draft, &settings, &mut of_plan);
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
            let mut game = PlannedGame {
                contract,
                settings,
                schedule,
                curations,
                released_listings: BTreeMap::new(),
                levels_files: Vec::new(),
                warnings: Vec::new(),
                homeless: Vec::new(),
                exceptions,
                tuned: file.tuned,
                pins,
                lock,
                engine,
                is_cacheable,
                paths,
                source,
            };
            seating::seat(&mut game, taken)?;
            Ok(game)
        }
        _ => Err(mistakes),
    }
}
