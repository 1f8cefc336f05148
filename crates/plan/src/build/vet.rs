//! Finds what is wrong with a plan's own choices, in a moment, before any long search.

use std::collections::HashMap;

use levelwright_engine::{Answer, Limits, Request, Verdict};
use rayon::prelude::*;
use serde_json::Value;

use super::failures::{for_each_slot, summarise};
use super::layout::{Layout, occupied};
use super::{choose, curate};
use crate::finding::BareFinding;
use crate::game::{Curation, DuplicateKey, Slot, Source};
use crate::search::Searches;
use crate::{Content, Finding, Place, PlannedGame, Rule};

/// The positions to expand in seeing whether a new board plainly has no win.
const GLANCE_NODES: u32 = 1000;

/// A board that stands in a slot whatever is generated.
#[derive(Clone)]
struct Fixture {
    place: Place,
    id: String,
    key: DuplicateKey,
}

/// The layout of a plan in which nothing is plainly wrong. A board that is committed has been through all this before.
pub(super) fn vet<'a>(game: &PlannedGame, committed: &Content, layout: Layout<'a>) -> Result<Layout<'a>, Vec<Finding>> {
    if !layout.findings.is_empty() {
        return Err(layout.findings);
    }
    let slots = game.schedule.slots();
    let committed: HashMap<_, _> = committed.all().map(|level| (&level.entry.id, &level.entry.board)).collect();
    let inspect = |(slot, curation): (Slot, &Curation)| {
        let refusal = |finding| Box::new(curate::refusal(game, curation, finding));
        let Some((_, board)) = choose::board_of(game, &slot, curation).map_err(refusal)? else { return Ok(None) };
        let key = game.key_of(&board).map_err(|error| refusal(error.into()))?;
        let id = match &curation.source {
            Source::HandMade { same_as: Some(id), .. } => id.clone(),
            _ => game.id_of(&board).map_err(|error| refusal(error.into()))?,
        };
        let is_new = committed.get(&id) != Some(&&board);
        if is_new && !choose::is_dialled(&slot, curation) {
            glance(game, &slot, curation, &board).map_err(refusal)?;
        }
        match layout.pinned.get(&slot.place) {
            Some(holder) if holder.entry.id != id => Err(occupied(game, curation, holder).into()),
            _ => Ok(Some((Fixture { place: slot.place, id, key }, is_new))),
        }
    };
    let mut findings = impossible_pars(game, &layout, &slots);
    match for_each_slot(curate::curated_slots(&slots, &layout), inspect) {
        Ok(inspected) => {
            let (fixtures, are_new): (Vec<_>, Vec<_>) = inspected.into_iter().flatten().unzip();
            if are_new.contains(&true) {
                findings.extend(twins(game, &layout, &fixtures));
            }
        }
        Err(failures) => findings.extend(curate::with_skips(game, &layout, failures)),
    }
    if findings.is_empty() { Ok(layout) } else { Err(findings) }
}

/// Refuses a board that is won at the start, whose given line does not win, or that a short search shows to be no level.
fn glance(game: &PlannedGame, slot: &Slot, curation: &Curation, board: &Value) -> Result<(), BareFinding> {
    let nothing_known = Searches::default();
    let judge = nothing_known.judge(game, slot.difficulty);
    if let Some(line) = curation.line()
        && let Some(finding) = judge.must_win(board, line)?
    {
        return Err(finding);
    }
    if let Some(finding) = judge.won_at_the_start(board)? {
        return Err(finding);
    }
    if curation.line().is_some() {
        return Ok(());
    }
    let mut question = game.question(slot.difficulty);
    let mut limits = game.settings.limits;
    // A game's own prover is only promised the plan's budget.
    if !game.engine.about().has_own_prover {
        limits = Limits { max_nodes: GLANCE_NODES.min(limits.max_nodes), prove_nodes: 0, ..limits };
        question.budget = limits.budget();
    }
    let answer = match game.settings.search {
        Some(_) => game.engine.search(board, &Request::new(question, limits))?,
        None => Answer::from(game.engine.prove(board, &question)?),
    };
    if matches!(answer.verdict, Verdict::Unsolvable(_) | Verdict::NotUnique(_) | Verdict::NeedsGuess(_)) {
        judge.weigh(board, answer, None)??;
    }
    Ok(())
}

/// A finding for each of `curated` that is the same puzzle as an earlier one, or as a released one.
fn twins(game: &PlannedGame, layout: &Layout, curated: &[Fixture]) -> Vec<Finding> {
    let released =
        layout.pinned.par_iter().filter(|(place, _)| curated.binary_search_by_key(*place, |it| it.place).is_err());
    let released: Vec<Fixture> = released
        .map(|(&place, locked)| {
            let id = locked.entry.id.clone();
            let key = game.key_of(&locked.entry.board).unwrap_or_else(|_| DuplicateKey::of_id(&id));
            Fixture { place, id, key }
        })
        .collect();
    let (mut holders, mut findings) = (HashMap::new(), Vec::new());
    for (index, fixture) in released.iter().chain(curated).enumerate() {
        let keys = [fixture.key.clone(), DuplicateKey::of_id(&fixture.id)];
        let twin: Option<&&Fixture> = keys.iter().find_map(|key| holders.get(key));
        if index >= released.len()
            && let Some(twin) = twin
        {
            findings.push(curate::collision(game, layout, fixture.place, &fixture.id, twin.place, &twin.id));
        }
        for key in keys {
            holders.entry(key).or_insert(fixture);
        }
    }
    summarise(findings, 0)
}

/// A finding for each slot to be generated whose listed par lies outside its own band.
fn impossible_pars(game: &PlannedGame, layout: &Layout, slots: &[Slot]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for slot in slots {
        let (place, bands) = (slot.place, slot.bands);
        if let Some(par) = slot.listed_par()
            && !(bands.min_par.unwrap_or(0)..=bands.max_par.unwrap_or(u32::MAX)).contains(&par)
            && !layout.pinned.contains_key(&place)
            && !layout.pending.get(&place).is_some_and(|curation| curation.fixes_a_board())
        {
            let message = format!("`par` asks for {par}, which `min_par` or `max_par` rules out");
            let finding = BareFinding::new(Rule::PlanFailure, message, "correct the list or the band");
            findings.push(game.in_plan(place, finding.of(place)).at(place));
        }
    }
    summarise(findings, 0)
}
