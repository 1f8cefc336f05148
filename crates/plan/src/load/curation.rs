//! Whether a plan's curation, retirements and waivers make sense.

use std::collections::BTreeSet;

use levelwright_engine::{ENDLESS, make_whole};

use super::Mistakes;
use crate::finding::Flaw;
use crate::formats::plan::Curation;
use crate::input::{Document, MAX_MISTAKES};
use crate::{Files, Finding, Game, Place, Rule};

impl Curation {
    /// The slot; a validated curation has exactly one.
    pub(crate) fn place(&self) -> Place {
        self.date.map_or(Place::Level(self.level.unwrap_or(0)), Place::Date)
    }
}

/// Puts the content of each `board_file` in its place.
pub(super) fn read_boards(game: &mut Game, files: &dyn Files) -> Vec<Finding> {
    let mut findings = Vec::new();
    for index in 0..game.plan.curations.len() {
        if findings.len() >= MAX_MISTAKES {
            break;
        }
        let Curation { board_file: Some(name), board, .. } = &game.plan.curations[index] else { continue };
        let here = |message: String, fix: &str| {
            game.source.at(&format!("/curate/{index}/board_file"), Flaw::new(Rule::LevelsConfig, message, fix))
        };
        let path = game.path(&name.replace('\\', "/"));
        match Document::open(files, &path, Rule::LevelsConfig) {
            _ if board.is_some() => findings.push(here("there is a `board` too".to_owned(), "keep one")),
            Ok(Some(file)) => game.plan.curations[index].board = Some(file.value),
            Ok(None) if name.contains(char::is_control) => {
                findings.push(here("a backslash in the path was read as an escape".to_owned(), "write `/` instead"));
            }
            Ok(None) => findings.push(here(format!("{path} is missing"), "give a path from the plan's folder")),
            Err(finding) => findings.push(*finding),
        }
    }
    // A registered game takes `5.0` for 5, and whatever loads its pack may not.
    if game.engine_name().is_some() {
        for board in game.plan.curations.iter_mut().filter_map(|curation| curation.board.as_mut()) {
            make_whole(board);
        }
    }
    findings
}

pub(super) fn validate(game: &Game) -> Vec<Finding> {
    let mut mistakes = Mistakes::new(&game.source);
    let (mut places, mut placed) = (BTreeSet::new(), BTreeSet::new());
    for (index, curation) in game.plan.curations.iter().enumerate() {
        let table = format!("/curate/{index}");
        check_keys(curation, &table, &mut mistakes);
        let place = curation.place();
        if curation.level.is_some() == curation.date.is_some() {
            mistakes.add(&table, "a curation is for one `level` or one `date`", "give exactly one of them");
        } else if !has_slot(game, place) {
            mistakes.add(&table, format!("the plan has no {place}"), "levels count from 1 across packs; correct it");
        } else if !places.insert(place) {
            mistakes.add(&table, format!("{place} is curated twice"), "keep one table; a released one can be deleted");
        }
        if let Some(id) = &curation.released {
            check_released(game, &format!("{table}/released"), id, &mut mistakes);
            if !placed.insert(id) || game.plan.retired.iter().any(|retired| retired.id == *id) {
                let message = format!("{id} is placed twice, or both placed and retired");
                mistakes.add(&format!("{table}/released"), message, "keep one");
            }
        }
    }
    for (index, retired) in game.plan.retired.iter().enumerate() {
        check_released(game, &format!("/retire/{index}/id"), &retired.id, &mut mistakes);
    }
    for (index, waiver) in game.plan.waivers.iter().enumerate() {
        check_released(game, &format!("/waive/{index}/id"), &waiver.id, &mut mistakes);
        if waiver.rule == Rule::ReleasedChanged {
            mistakes.add(&format!("/waive/{index}/rule"), "`released-changed` cannot be waived", "use `unpin`");
        }
    }
    mistakes.found
}

fn has_slot(game: &Game, place: Place) -> bool {
    match place {
        Place::Level(number) => {
            (1..=game.plan.packs.iter().map(|pack| u64::from(pack.levels)).sum()).contains(&number.into())
        }
        Place::Date(date) => game.plan.daily.as_ref().is_some_and(|daily| (daily.from..=daily.until).contains(&date)),
    }
}

fn check_released(game: &Game, pointer: &str, id: &str, mistakes: &mut Mistakes) {
    if !game.lock.entries.contains_key(id) {
        mistakes.add(
            pointer,
            format!("no released level has the id `{id}`"),
            "copy the id from `show` or the pack file",
        );
    }
}

fn check_keys(curation: &Curation, table: &str, mistakes: &mut Mistakes) {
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
        ("stars", curation.stars.is_some() && !is_hand_made, "goes with a hand-made board"),
        (
            "line",
            curation.line.is_some() && !is_hand_made && curation.seed.is_none() && curation.released.is_none(),
            "goes with `board`, `seed` or `released`",
        ),
    ];
    for (key, _, demand) in rules.into_iter().filter(|(_, is_broken, _)| *is_broken) {
        mistakes.add(&format!("{table}/{key}"), format!("`{key}` {demand}"), "correct or remove it");
    }
    if let Some(Err(cause)) = curation.stars.map(|stars| stars.validate()) {
        mistakes.add(&format!("{table}/stars"), cause, "correct the star rule");
    }
}
