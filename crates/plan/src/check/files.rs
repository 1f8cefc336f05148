//! Whether the right files are there, with the right bytes.

use serde_json::Value;

use crate::compare::{Comparison, Difference};
use crate::finding::some_of;
use crate::formats::contract::CONTRACT;
use crate::formats::schemas;
use crate::goldens::{Pin, try_read_body};
use crate::input::{GENERATE_AGAIN, conflict, conflict_line, decode, line_at};
use crate::stored::{REGENERATE, Stored};
use crate::{Files, Finding, Golden, Place, PlannedGame, Project, Rule};

/// Schemas, and folders that belong to no game.
pub(super) fn of_project(project: &Project) -> Vec<Finding> {
    let Some(ids) = &project.contracted else { return Vec::new() };
    let mut findings: Vec<_> = project.schema_differences().iter().map(stale_schema).collect();
    if project.is_narrowed {
        return findings;
    }
    for (parent, is_all_ours) in [("packs", true), ("goldens", false)] {
        for name in project.files.list(parent) {
            let Some(folder) = name.strip_suffix('/').filter(|folder| !ids.iter().any(|id| id == folder)) else {
                continue;
            };
            let path = format!("{parent}/{folder}");
            if is_all_ours || project.files.list(&path).iter().any(|file| file.contains(".snap")) {
                let fix = format!("list the game in {CONTRACT}, or remove the folder");
                findings.push(Finding::new(
                    Rule::OrphanFile,
                    path,
                    format!("the contract has no game `{folder}`"),
                    fix,
                ));
            }
        }
    }
    findings
}

pub(super) fn stale(project: &Project, game: &PlannedGame, comparison: &Comparison, stored: &Stored) -> Vec<Finding> {
    let is_told = |difference: &&Difference| stored.unreadable.iter().any(|finding| finding.file == difference.path);
    let mut findings: Vec<_> = comparison.differences.iter().filter(|it| !is_told(it)).map(stale_file).collect();
    for path in project.leftovers(game, &comparison.paths) {
        let fix = "run `generate`, which removes files of its own; move away any other";
        findings.push(Finding::new(Rule::OrphanFile, &path, format!("the plan does not make {path}"), fix));
    }
    for path in game.unpinned_snapshots(&*project.files).into_iter().filter(|path| path.ends_with(".snap")) {
        findings.push(Finding::new(
            Rule::OrphanFile,
            &path,
            format!("{path} is no longer wanted"),
            "run `accept`, which removes it",
        ));
    }
    findings
}

/// An upgrade is no fault of a project, so the schemas that an earlier release wrote get only a warning.
fn stale_schema(difference: &Difference) -> Finding {
    let text = difference.found.as_deref().and_then(|bytes| decode(bytes).ok()).unwrap_or_default();
    if !schemas::is_of_an_earlier_release(&text) {
        return stale_file(difference);
    }
    let message = "the schema describes an earlier release of Levelwright";
    Finding::new(Rule::PackStale, &difference.path, message, "run `generate`").warning()
}

fn stale_file(Difference { path, wanted, found }: &Difference) -> Finding {
    let Some(found) = found else {
        return Finding::new(Rule::LevelsFileMissing, path, format!("{path} is missing"), "run `generate`");
    };
    let text = decode(found).unwrap_or_default();
    if let Some(finding) = conflict(&text, path, Rule::PackStale, GENERATE_AGAIN) {
        return finding;
    }
    let parse = |text: &str| {
        let mut value: Value = serde_json::from_str(text).unwrap_or_default();
        if let Some(file) = value.as_object_mut() {
            file.entry("format").or_insert(1.into());
        }
        value
    };
    let (committed, planned) = (parse(&text), parse(wanted));
    let same_until = text.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
    let line = Some(line_at(text.as_bytes(), same_until));
    if committed == planned {
        let fix = "run `generate`, and keep formatters away from generated files";
        return Finding::new(Rule::PackFormat, path, "the values are right, but the bytes are not", fix).on_line(line);
    }
    let items =
        |file: &Value| file.get("levels").or(file.get("days")).and_then(Value::as_array).cloned().unwrap_or_default();
    let place = |item: &Value| {
        item.get("level").map(Value::to_string).or(item["date"].as_str().map(String::from))?.parse().ok()
    };
    let committed = items(&committed);
    let differs = |(index, item): (usize, &Value)| if committed.get(index) == Some(item) { None } else { place(item) };
    let places: Vec<Place> = items(&planned).iter().enumerate().filter_map(differs).collect();
    let detail = if places.is_empty() { String::new() } else { format!(" at {}", some_of(&places)) };
    let finding =
        Finding::new(Rule::PackStale, path, format!("the file differs from what the plan makes{detail}"), REGENERATE);
    places.into_iter().fold(finding.on_line(line), Finding::at)
}

pub(super) fn goldens(files: &dyn Files, game: &PlannedGame, goldens: &[Golden]) -> Vec<Finding> {
    let check = |golden: &Golden| {
        let (path, name) = (game.paths.golden(&golden.name), &golden.name);
        let (rule, message) = match try_read_body(files, &path) {
            Ok(Some(body)) if body == golden.text => return None,
            Ok(Some(body)) if conflict_line(&body).is_some() => {
                (Rule::GoldenDrift, format!("the golden {name} has the conflict markers of an unfinished merge"))
            }
            Ok(Some(_)) => (Rule::GoldenDrift, format!("the golden {name} differs from what the plan makes")),
            Ok(None) if matches!(golden.pin, Pin::At(Place::Date(_))) => {
                (Rule::DailyGolden, format!("the golden {name} is missing"))
            }
            Ok(None) => (Rule::LevelGolden, format!("the golden {name} is missing")),
            Err(cause) => (Rule::GoldenDrift, format!("cannot read the golden {name}: {cause}")),
        };
        let finding =
            Finding::new(rule, path, message, "run `generate`, then `review`, and `accept` if the change is meant");
        Some(golden.pin.place().into_iter().fold(finding, Finding::at))
    };
    goldens.iter().filter_map(check).collect()
}
