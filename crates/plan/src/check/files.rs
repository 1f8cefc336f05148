//! Whether the right files are there, in the right shape, with the right bytes.

use serde_json::Value;

use crate::content::{calendar_file, pack_file};
use crate::finding::{Flaw, some_of};
use crate::formats::contract::CONTRACT;
use crate::goldens::try_read_body;
use crate::input::{decode, line_at};
use crate::output::{Difference, Made};
use crate::stored::{REGENERATE, Stored};
use crate::{Files, Finding, Game, Golden, Level, Place, Project, Rule};

/// Schemas, and folders that belong to no game.
pub(super) fn of_project(project: &Project) -> Vec<Finding> {
    let Some(ids) = &project.contracted else { return Vec::new() };
    let mut findings: Vec<_> = project.schema_differences().iter().map(stale_file).collect();
    for parent in ["packs", "goldens"].into_iter().filter(|_| !project.is_narrowed) {
        for name in project.files.list(parent) {
            let Some(folder) = name.strip_suffix('/').filter(|folder| !ids.iter().any(|id| id == folder)) else {
                continue;
            };
            let path = format!("{parent}/{folder}");
            if parent == "packs" || project.files.list(&path).iter().any(|file| file.contains(".snap")) {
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

/// Numbering, sizes and star kinds.
pub(crate) fn shape(game: &Game, stored: &Stored) -> Vec<Finding> {
    let mut findings = Vec::new();
    let misplaced = |level: &Level, wanted: Place, file: String| {
        let message = format!("{} stands where {wanted} should", level.place);
        Finding::new(Rule::LevelNumbering, file, message, REGENERATE).on_line(level.line).at(level.place)
    };
    for pack in &stored.content.packs {
        let (file, index) = (game.path(&pack_file(pack.number)), pack.number - 1);
        let first = 1 + game.plan.packs[..index].iter().map(|pack| pack.levels).sum::<u32>();
        let wrong = pack.levels.iter().zip((first..).map(Place::Level)).find(|(level, wanted)| level.place != *wanted);
        findings.extend(wrong.map(|(level, wanted)| misplaced(level, wanted, file.clone())));
        if let Some(size) = game.contract.pack_size(index).filter(|&size| size as usize != pack.levels.len()) {
            let message = format!("the pack has {} levels, and the contract promises {size}", pack.levels.len());
            findings.push(Finding::new(Rule::PackConfig, &file, message, REGENERATE));
        }
    }
    if stored.content.packs.len() != game.contract.pack_count as usize && stored.unreadable.is_empty() {
        let (found, promised) = (stored.content.packs.len(), game.contract.pack_count);
        let message = format!("{} has {found} packs, and the contract promises {promised}", game.id());
        findings.push(Finding::new(
            Rule::PackConfig,
            CONTRACT,
            message,
            "make the plan and the contract agree, then run `generate`",
        ));
    }
    if stored.unreadable.is_empty() {
        let wrong =
            stored.content.days.iter().zip(game.dates().map(Place::Date)).find(|(day, wanted)| day.place != *wanted);
        // A calendar that merely starts or ends elsewhere is stale, not misnumbered.
        if let Some((day, wanted)) = wrong.filter(|(day, _)| day.place != stored.content.days[0].place) {
            findings.push(misplaced(day, wanted, game.on_level(day, Flaw::new(Rule::LevelNumbering, "", "")).file));
        }
    }
    if let Some(last) = game.dates().last().filter(|_| stored.unreadable.is_empty()) {
        let (found, planned) = (stored.content.days.len(), game.dates().count());
        let message = format!("the calendar has {found} dates, and the plan has {planned}");
        let file = game.path(&calendar_file(last.year()));
        findings.extend((found != planned).then(|| Finding::new(Rule::PackStale, file, message, REGENERATE)));
    }
    let kind = game.contract.star_rule;
    let strays: Vec<&Level> =
        stored.content.all().filter(|it| kind.is_some_and(|kind| it.entry.stars.kind() != kind)).collect();
    if let Some((first, kind)) = strays.first().zip(kind) {
        let message =
            format!("the contract's star rule is {kind}, unlike that of {}", some_of(strays.iter().map(|it| it.place)));
        let finding = game.on_level(first, Flaw::new(Rule::PackConfig, message, REGENERATE));
        findings.push(strays.iter().fold(finding, |finding, level| finding.at(level.place)));
    }
    findings
}

pub(super) fn stale(project: &Project, game: &Game, made: &Made, stored: &Stored) -> Vec<Finding> {
    let is_told = |difference: &&Difference| stored.unreadable.iter().any(|finding| finding.file == difference.path);
    let mut findings: Vec<_> = made.differences.iter().filter(|it| !is_told(it)).map(stale_file).collect();
    for path in project.leftovers(game, &made.paths) {
        let fix = "run `generate`, which removes files of its own; move away any other";
        findings.push(Finding::new(Rule::OrphanFile, &path, format!("the plan does not make {path}"), fix));
    }
    for path in game.unpinned_snapshots(&*project.files).into_iter().filter(|path| path.ends_with(".snap")) {
        findings.push(Finding::new(
            Rule::OrphanFile,
            &path,
            format!("{path} is no longer pinned"),
            "run `accept`, which removes it",
        ));
    }
    findings
}

fn stale_file(Difference { path, wanted, found }: &Difference) -> Finding {
    let Some(found) = found else {
        return Finding::new(Rule::LevelsFileMissing, path, format!("{path} is missing"), "run `generate`");
    };
    let text = decode(found).unwrap_or_default();
    let parse = |text: &str| {
        let mut value: Value = serde_json::from_str(text).unwrap_or_default();
        value.as_object_mut().map(|file| file.entry("format").or_insert(1.into()));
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
    let differs = |(index, item): (usize, &Value)| place(item).filter(|_| committed.get(index) != Some(item));
    let places: Vec<Place> = items(&planned).iter().enumerate().filter_map(differs).collect();
    let detail = if places.is_empty() { String::new() } else { format!(" at {}", some_of(&places)) };
    let finding =
        Finding::new(Rule::PackStale, path, format!("the file differs from what the plan makes{detail}"), REGENERATE);
    places.into_iter().fold(finding.on_line(line), Finding::at)
}

pub(super) fn goldens(files: &dyn Files, game: &Game, goldens: &[Golden]) -> Vec<Finding> {
    let check = |golden: &Golden| {
        let (path, name) = (golden.path(game), &golden.name);
        let (rule, message) = match try_read_body(files, &path) {
            Ok(Some(body)) if body == golden.text => return None,
            Ok(Some(_)) => (Rule::GoldenDrift, format!("the golden {name} differs from what the plan makes")),
            Ok(None) if matches!(golden.place, Some(Place::Date(_))) => {
                (Rule::DailyGolden, format!("the golden {name} is missing"))
            }
            Ok(None) => (Rule::LevelGolden, format!("the golden {name} is missing")),
            Err(cause) => (Rule::GoldenDrift, format!("cannot read the golden {name}: {cause}")),
        };
        let finding =
            Finding::new(rule, path, message, "run `generate`, then `review`, and `accept` if the change is meant");
        Some(golden.place.into_iter().fold(finding, Finding::at))
    };
    goldens.iter().filter_map(check).collect()
}
