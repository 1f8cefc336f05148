//! Reads the top of a plan: its engine and its limits.

use std::sync::Arc;

use levelwright_engine::{Engine, StarKind};

use super::plan::Draft;
use super::{Engines, Launch, Mistakes, search};
use crate::finding::BareFinding;
use crate::formats::plan::PlanFile;
use crate::game::{EngineChoice, Settings, Tuning};
use crate::input::{Document, same_word};
use crate::{Files, Finding, Rule, nearest};

const DEFAULT_MAX_TRIES: u32 = 50;

pub(super) fn choose_engine(
    source: &Document,
    plan: &PlanFile,
    folder: &str,
    engines: &dyn Engines,
) -> Result<(EngineChoice, Arc<dyn Engine>), Box<Finding>> {
    let names = || engines.registered().iter().map(|(name, _)| name.as_str());
    let choices =
        || format!("use one of `{}`, or `command = [\"program\", …]`", names().collect::<Vec<_>>().join("`, `"));
    let (pointer, message, fix) = match (&plan.engine, &plan.command) {
        (Some(name), None) => match engines.registered().iter().find(|(known, _)| same_word(known, name)) {
            Some((_, engine)) => return Ok((EngineChoice::Registered(name.clone()), engine.clone())),
            None => {
                let fix = nearest(name, names()).map_or_else(choices, |meant| format!("did you mean `{meant}`?"));
                ("/engine", format!("there is no engine `{name}`"), fix)
            }
        },
        (None, Some(command)) if !command.is_empty() => {
            let launch = Launch {
                folder: folder.to_owned(),
                command: command.clone(),
                build: plan.build.clone().filter(|build| !build.is_empty()),
                timeout: plan.timeout,
                max_copies: plan.max_copies,
                max_request_bytes: plan.max_request_bytes,
                has_search: plan.search.is_some(),
            };
            return Ok((EngineChoice::Command(command.clone()), engines.command(&launch)));
        }
        (Some(_), Some(_)) => {
            ("/command", "the plan has both `engine` and `command`".to_owned(), "keep one".to_owned())
        }
        (None, _) => ("/command", "the plan names no `engine` and no `command`".to_owned(), choices()),
    };
    Err(source.at(pointer, BareFinding::new(Rule::LevelsConfig, message, fix)).into())
}

pub(super) fn read(draft: &Draft, tuning: Tuning, files: &dyn Files, mistakes: &mut Mistakes) -> Settings {
    check(draft, mistakes);
    let plan = draft.file;
    let usual_star_kind = draft.engine.about().star_kinds.first().copied();
    Settings {
        engine: draft.choice.clone(),
        generator: plan.generator.unwrap_or(1),
        star_kind: draft.contract.star_rule.or(usual_star_kind).unwrap_or(StarKind::Par),
        duplicates: plan.duplicates,
        max_tries: plan.max_tries.unwrap_or(DEFAULT_MAX_TRIES),
        limits: search::limits(draft, mistakes),
        search: search::settings(draft, files, mistakes),
        tuning,
    }
}

fn check(draft: &Draft, mistakes: &mut Mistakes) {
    let plan = draft.file;
    if let EngineChoice::Registered(name) = &draft.choice {
        let newest = draft.engine.about().generator.unwrap_or(1);
        match plan.generator {
            None => mistakes.add("/engine", "the plan names no `generator`", format!("add `generator = {newest}`")),
            Some(version) if !(1..=newest).contains(&version) => {
                let message = format!("the engine `{name}` has no generator {version}; its newest is {newest}");
                mistakes.add("/generator", message, "correct it, or upgrade Levelwright");
            }
            Some(_) => {}
        }
    }
    if let Some(build) = &plan.build {
        if build.is_empty() || plan.command.is_none() {
            let fix = "give both, as `build = [\"make\"]` and `command = [\"./rules\"]`, or remove `build`";
            mistakes.add("/build", "`build` needs a program to run, and a `command` to build for", fix);
        } else if plan.rules_files.as_ref().is_none_or(Vec::is_empty) {
            let fix = "list the source files that it reads, as `rules_files = [\"*.cs\"]`";
            mistakes.add("/build", "the plan has `build` and no `rules_files`", fix);
        }
    }
    let limits = [
        ("max_tries", plan.max_tries, 100_000),
        ("max_nodes", plan.max_nodes, u32::MAX),
        ("max_states", plan.max_states, 100_000_000),
        ("timeout", plan.timeout, 3600),
        ("max_copies", plan.max_copies, 1024),
        ("max_request_bytes", plan.max_request_bytes, u32::MAX),
    ];
    for (key, value, most) in limits {
        if let Some(value) = value
            && !(1..=most).contains(&value)
        {
            mistakes.add(&format!("/{key}"), format!("`{key}` is {value}"), format!("give 1 to {most}"));
        }
    }
    for (index, allowed) in plan.allowed.iter().enumerate() {
        if !matches!(allowed.rule, Rule::DifficultyCurve | Rule::ParCurve | Rule::TrivialLevel | Rule::GateBlocks) {
            let fix = "only difficulty-curve, par-curve, trivial-level and gate-blocks can";
            mistakes.add(&format!("/allow/{index}/rule"), format!("`{}` cannot be switched off", allowed.rule), fix);
        }
    }
    let reasons = [
        ("allow", plan.allowed.iter().map(|it| &it.reason).collect::<Vec<_>>()),
        ("retire", plan.retired.iter().map(|it| &it.reason).collect()),
        ("waive", plan.waivers.iter().map(|it| &it.reason).collect()),
    ];
    for (table, reasons) in reasons {
        for (index, _) in reasons.iter().enumerate().filter(|(_, reason)| reason.trim().is_empty()) {
            mistakes.add(&format!("/{table}/{index}/reason"), "the reason is empty", "say why, for whoever reviews it");
        }
    }
}
