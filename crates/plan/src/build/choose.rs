//! Finds and proves the board of one curation.

use std::collections::HashSet;

use levelwright_engine::{Proof, StarRule};
use serde_json::Value;

use super::candidate::{Candidate, Drawn, assess, draw, lacks_proof, no_candidate};
use crate::finding::BareFinding;
use crate::game::{Curation, DuplicateKey, Slot, Source};
use crate::judge::{Judge, unproved};
use crate::search::Searches;
use crate::{PlannedGame, Rejection, Rule, Tally};

/// A hand-made board, or the board of a fixed seed. `None` for a curation that fixes no new board.
pub(super) fn board_of(game: &PlannedGame, slot: &Slot, curation: &Curation) -> Result<Option<Drawn>, BareFinding> {
    match &curation.source {
        Source::Seed { seed, .. } => draw(game, *seed, slot.difficulty)?.map(Some).map_err(|reason| {
            BareFinding::new(Rule::PlanFailure, format!("seed {seed} gives no board: {reason}"), "choose another seed")
        }),
        Source::HandMade { board, stars, .. } => {
            if let Some(stars) = stars
                && stars.kind() != game.settings.star_kind
            {
                let message = format!("`stars` is {stars}, but the game's rule is {}", game.settings.star_kind);
                return Err(BareFinding::new(Rule::PackConfig, message, "correct or remove `stars`"));
            }
            Ok(Some(Drawn { seed: None, key: game.key_of(board)?, board: board.clone() }))
        }
        Source::Usual | Source::Reroll(_) | Source::Released { .. } => Ok(None),
    }
}

/// That board, proved.
pub(super) fn fixed(
    game: &PlannedGame,
    searches: &Searches,
    slot: &Slot,
    curation: &Curation,
) -> Result<Option<Candidate>, BareFinding> {
    let Some(drawn) = board_of(game, slot, curation)? else { return Ok(None) };
    let (stars, same_as) = match &curation.source {
        Source::HandMade { stars, same_as, .. } => (*stars, same_as.as_ref()),
        Source::Usual | Source::Reroll(_) | Source::Seed { .. } | Source::Released { .. } => (None, None),
    };
    let proof = prove(game, searches, slot, &drawn.board, stars, curation.line())?;
    let mut candidate = Candidate::new(game, slot, drawn, proof)?;
    if let Some(id) = same_as {
        candidate.level.entry.id.clone_from(id);
    }
    Ok(Some(candidate))
}

fn prove(
    game: &PlannedGame,
    searches: &Searches,
    slot: &Slot,
    board: &Value,
    stars: Option<StarRule>,
    line: Option<&[String]>,
) -> Result<Proof, BareFinding> {
    let judge = searches.judge(game, slot.difficulty);
    if let Some(line) = line
        && let Some(finding) = judge.must_win(board, line)?
    {
        return Err(finding);
    }
    let proof = match stars {
        None => judge.given(board, line)?.map_err(unproved)?,
        Some(stars) => prove_stars(&judge, board, stars, line)?,
    };
    if lacks_proof(game, &proof) {
        let message = format!("{} is only the best known, and the plan requires a proof", proof.stars);
        return Err(BareFinding::new(Rule::PlanFailure, message, Rejection::NotProved.advice()));
    }
    Ok(proof)
}

fn prove_stars(judge: &Judge, board: &Value, stars: StarRule, line: Option<&[String]>) -> Result<Proof, BareFinding> {
    let recheck = judge.recheck(board, &stars, line)?;
    if let Some(finding) = recheck.findings.into_iter().next() {
        return Err(unproved(finding));
    }
    let stored = recheck.proof.unwrap_or_default();
    let mut proof = Proof::new(stars, stored.line);
    proof.claims = stored.claims;
    Ok(proof)
}

/// The `count`-th fit candidate from attempt `first` on whose board is not taken.
pub(super) fn rerolled(
    game: &PlannedGame,
    searches: &Searches,
    slot: &Slot,
    first: u32,
    count: u32,
    is_taken: impl Fn(&DuplicateKey) -> bool,
) -> Result<Candidate, BareFinding> {
    let (mut passed_over, mut tally) = (HashSet::new(), Tally::default());
    let mut attempt = first;
    while tally.total() < game.settings.max_tries {
        let drawn = draw(game, game.schedule.seed(slot.place, attempt), slot.difficulty)?;
        attempt += 1;
        match drawn {
            Err(reason) => tally.count(reason),
            Ok(drawn) if is_taken(&drawn.key) || passed_over.contains(&drawn.key) => tally.count(Rejection::Duplicate),
            Ok(drawn) => match assess(game, searches, slot, &drawn)? {
                Err(reason) => tally.count(reason),
                Ok(proof) if passed_over.len() as u32 + 1 >= count => {
                    return Ok(Candidate::new(game, slot, drawn, proof)?);
                }
                Ok(_) => {
                    passed_over.insert(drawn.key);
                    tally = Tally::default();
                }
            },
        }
    }
    Err(no_candidate(slot, &tally))
}
