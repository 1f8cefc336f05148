//! Reads a plan's curations, and checks the released ids that they, its retirements and its waivers name.

use std::collections::BTreeSet;

use levelwright_engine::{ENDLESS, make_whole};
use serde_json::Value;

use super::Mistakes;
use super::plan::Draft;
use crate::finding::BareFinding;
use crate::formats::plan::{CurateTable, PlanFile};
use crate::game::{Curation, EngineChoice, Origin, Source};
use crate::input::{Document, MAX_MISTAKES};
use crate::{Files, Finding, Place, Rule};

/// The curations stand for the plan only if nothing is added to `findings`.
pub(super) fn read(draft: &Draft, files: &dyn Files, findings: &mut Vec<Finding>) -> Vec<Curation> {
    let boards = read_boards(draft, files, findings);
    let mut mistakes = Mistakes::new(draft.source);
    let mut curations = Vec::new();
    let (mut places, mut placed) = (BTreeSet::new(), BTreeSet::new());
    for (index, (table, board)) in draft.file.curations.iter().zip(boards).enumerate() {
        let at = format!("/curate/{index}");
        check_keys(table, &at, &mut mistakes);
        match place_of(table) {
            None => mistakes.add(&at, "a curation is for one `level` or one `date`", "give exactly one of them"),
            Some(place) if !has_slot(draft.file, place) => {
                mistakes.add(&at, format!("the plan has no {place}"), "levels count from 1 across packs; correct it");
            }
            Some(place) if places.contains(&place) => {
                mistakes.add(&at, format!("{place} is curated twice"), "keep one table; a released one can be deleted");
            }
            Some(place) => {
                places.insert(place);
                let (source, must_not_win) = (source_of(table, board), table.must_not_win.clone());
                let CurateTable { insert, difficulty, .. } = *table;
                let stars = if matches!(source, Source::HandMade { .. }) { None } else { table.stars };
                let origin = Origin::Plan(index);
                curations.push(Curation { origin, place, source, insert, difficulty, stars, must_not_win });
            }
        }
        if let Some(id) = &table.released {
            check_released(draft, &format!("{at}/released"), id, &mut mistakes);
            if !placed.insert(id) || draft.file.retired.iter().any(|retired| retired.id == *id) {
                let message = format!("{id} is placed twice, or both placed and retired");
                mistakes.add(&format!("{at}/released"), message, "keep one");
            }
        }
    }
    for (index, retired) in draft.file.retired.iter().enumerate() {
        check_released(draft, &format!("/retire/{index}/id"), &retired.id, &mut mistakes);
    }
    for (index, waiver) in draft.file.waivers.iter().enumerate() {
        check_released(draft, &format!("/waive/{index}/id"), &waiver.id, &mut mistakes);
        if waiver.rule == Rule::ReleasedChanged {
            mistakes.add(&format!("/waive/{index}/rule"), "`released-changed` cannot be waived", "use `unpin`");
        }
    }
    findings.extend(mistakes.found);
    curations
}

fn place_of(table: &CurateTable) -> Option<Place> {
    match (table.level, table.date) {
        (Some(number), None) => Some(Place::Level(number)),
        (None, Some(date)) => Some(Place::Date(date)),
        (Some(_), Some(_)) | (None, None) => None,
    }
}

fn source_of(table: &CurateTable, board: Option<Value>) -> Source {
    let line = table.line.clone();
    if let Some(board) = board {
        Source::HandMade { board, same_as: table.same_as.clone(), stars: table.stars, line }
    } else if let Some(id) = &table.released {
        Source::Released { id: id.clone(), rerate: table.rerate, line }
    } else if let Some(seed) = table.seed {
        Source::Seed { seed, line }
    } else if let Some(count) = table.reroll {
        Source::Reroll(count)
    } else {
        Source::Usual
    }
}

/// Each curation's hand-made board, from the plan or from its `board_file`.
fn read_boards(draft: &Draft, files: &dyn Files, findings: &mut Vec<Finding>) -> Vec<Option<Value>> {
    let most_findings = findings.len() + MAX_MISTAKES;
    let mut boards = Vec::new();
    for (index, table) in draft.file.curations.iter().enumerate() {
        let mut board = table.board.clone();
        if let Some(name) = &table.board_file
            && findings.len() < most_findings
        {
            match read_board_file(draft, files, index, name) {
                Ok(read) => board = Some(read),
                Err(finding) => findings.push(*finding),
            }
        }
        // A registered game takes `5.0` for 5, and whatever loads its pack may not.
        if let (EngineChoice::Registered(_), Some(board)) = (&draft.choice, &mut board) {
            make_whole(board);
        }
        boards.push(board);
    }
    boards
}

fn read_board_file(draft: &Draft, files: &dyn Files, index: usize, name: &str) -> Result<Value, Box<Finding>> {
    let refuse = |message: &str, fix: &str| {
        let finding = BareFinding::new(Rule::LevelsConfig, message, fix);
        Err(draft.source.at(&format!("/curate/{index}/board_file"), finding).into())
    };
    if draft.file.curations[index].board.is_some() {
        return refuse("there is a `board` too", "keep one");
    }
    let path = draft.paths.file(&name.replace('\\', "/"));
    match Document::open(files, &path, Rule::LevelsConfig)? {
        Some(file) => Ok(file.value),
        None if name.contains(char::is_control) => {
            refuse("a backslash in the path was read as an escape", "write `/` instead")
        }
        None => refuse(&format!("{path} is missing"), "give a path from the plan's folder"),
    }
}

fn has_slot(file: &PlanFile, place: Place) -> bool {
    match place {
        Place::Level(number) => {
            (1..=file.packs.iter().map(|pack| u64::from(pack.size())).sum()).contains(&number.into())
        }
        Place::Date(date) => file.daily.as_ref().is_some_and(|daily| (daily.from..=daily.until).contains(&date)),
    }
}

fn check_released(draft: &Draft, pointer: &str, id: &str, mistakes: &mut Mistakes) {
    if !draft.lock.entries.contains_key(id) {
        mistakes.add(
            pointer,
            format!("no released level has the id `{id}`"),
            "copy the id from `show` or the pack file",
        );
    }
}

fn check_keys(curation: &CurateTable, table: &str, mistakes: &mut Mistakes) {
    let is_hand_made = curation.board.is_some() || curation.board_file.is_some();
    let sources = [curation.reroll.is_some(), curation.seed.is_some(), is_hand_made, curation.released.is_some()];
    if sources.iter().filter(|&&given| given).count() > 1 {
        mistakes.add(table, "a level has one source", "keep one of `reroll`, `seed`, `board` and `released`");
    }
    let is_id = |id: &String| id.len() == 16 && id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    let rules = [
        ("reroll", curation.reroll.is_some_and(|n| !(1..=1000).contains(&n)), "must be from 1 to 1000"),
        ("difficulty", curation.difficulty.is_some_and(|n| n >= ENDLESS), "must be from 0 to 99"),
        ("insert", curation.insert && curation.date.is_some(), "is for levels; dates never shift"),
        ("rerate", curation.rerate && curation.released.is_none(), "goes with `released`"),
        ("same_as", curation.same_as.is_some() && !is_hand_made, "goes with a hand-made board"),
        ("same_as", curation.same_as.as_ref().is_some_and(|id| !is_id(id)), "must be an id: 16 lower-case hex digits"),
        ("stars", curation.stars.is_some() && curation.rerate, "and `rerate` both set the stars"),
        (
            "line",
            curation.line.is_some() && !is_hand_made && curation.seed.is_none() && curation.released.is_none(),
            "goes with `board`, `seed` or `released`",
        ),
    ];
    for (key, is_broken, demand) in rules {
        if is_broken {
            mistakes.add(&format!("{table}/{key}"), format!("`{key}` {demand}"), "correct or remove it");
        }
    }
    if let Some(Err(cause)) = curation.stars.map(|stars| stars.validate()) {
        mistakes.add(&format!("{table}/stars"), cause, "correct the star rule");
    }
}
