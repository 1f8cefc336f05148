//! Whether the committed packs and calendar have the shape that the contract and the plan give them.

use crate::content::{calendar_file, pack_file};
use crate::finding::{BareFinding, some_of};
use crate::stored::{REGENERATE, Stored};
use crate::{CONTRACT, Finding, Level, Place, PlannedGame, Rule};

/// Numbering, sizes and star kinds.
pub(crate) fn shape(game: &PlannedGame, stored: &Stored) -> Vec<Finding> {
    let mut findings = Vec::new();
    let misplaced = |level: &Level, wanted: Place, file: String| {
        let message = format!("{} stands where {wanted} should", level.place);
        Finding::new(Rule::LevelNumbering, file, message, REGENERATE).on_line(level.line).at(level.place)
    };
    for pack in &stored.content.packs {
        let (file, index) = (game.paths.file(&pack_file(pack.number)), pack.number - 1);
        let first = 1 + game.schedule.packs[..index].iter().map(|pack| pack.levels).sum::<u32>();
        let wrong = pack.levels.iter().zip((first..).map(Place::Level)).find(|(level, wanted)| level.place != *wanted);
        if let Some((level, wanted)) = wrong {
            findings.push(misplaced(level, wanted, file.clone()));
        }
        if let Some(size) = game.contract.pack_size(index)
            && size as usize != pack.levels.len()
        {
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
        let wrong = stored
            .content
            .days
            .iter()
            .zip(game.schedule.dates().map(Place::Date))
            .find(|(day, wanted)| day.place != *wanted);
        // A calendar that merely starts or ends elsewhere is stale, not misnumbered.
        if let Some((day, wanted)) = wrong
            && day.place != stored.content.days[0].place
        {
            findings.push(misplaced(day, wanted, game.file_of(day)));
        }
        let (found, planned) = (stored.content.days.len(), game.schedule.dates().count());
        if found != planned
            && let Some(last) = game.schedule.dates().last()
        {
            let message = format!("the calendar has {found} dates, and the plan has {planned}");
            findings.push(Finding::new(
                Rule::PackStale,
                game.paths.file(&calendar_file(last.year())),
                message,
                REGENERATE,
            ));
        }
    }
    let Some(kind) = game.contract.star_rule else { return findings };
    let strays: Vec<&Level> = stored.content.all().filter(|level| level.entry.stars.kind() != kind).collect();
    if let Some(first) = strays.first() {
        let message =
            format!("the contract's star rule is {kind}, unlike that of {}", some_of(strays.iter().map(|it| it.place)));
        let finding = game.on_level(first, BareFinding::new(Rule::PackConfig, message, REGENERATE));
        findings.push(strays.iter().fold(finding, |finding, level| finding.at(level.place)));
    }
    findings
}
