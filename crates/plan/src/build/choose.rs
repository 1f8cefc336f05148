//! Finds and proves the board of one curation.

use std::collections::HashSet;

use levelwright_engine::{Proof, StarRule};
use serde_json::Value;

use super::candidate::{Assessment, Candidate, Drawn, assess, deal, draw, no_candidate};
use crate::finding::BareFinding;
use crate::game::{Curation, DuplicateKey, Slot, Source};
use crate::judge::{Judge, unproved};
use crate::rejection::Stop;
use crate::search::Searches;
use crate::shaping::{Gauge, fits_whole, lacks_proof, shaped_stars};
use crate::{PlannedGame, Rejection, Rule, StoredProof, Tally};

/// A hand-made board, or a fixed seed with its board. `None` for a curation that fixes no new board.
pub(super) fn board_of(
    game: &PlannedGame,
    slot: &Slot,
    curation: &Curation,
) -> Result<Option<(Option<u32>, Value)>, BareFinding> {
    match &curation.source {
        Source::Seed { seed, .. } => match deal(game, *seed, slot.difficulty) {
            Ok(board) => Ok(Some((Some(*seed), board))),
            Err(Stop::Failed(error)) => Err(error.into()),
            Err(Stop::Unfit(unfit)) => {
                let message = format!("seed {seed} gives no board: {}", unfit.reason);
                Err(BareFinding::new(Rule::PlanFailure, message, "choose another seed"))
            }
        },
        Source::HandMade { board, stars, .. } => {
            if let Some(stars) = stars {
                is_of_the_games_kind(game, stars)?;
            }
            Ok(Some((None, board.clone())))
        }
        Source::Usual | Source::Reroll(_) | Source::Released { .. } => Ok(None),
    }
}

pub(super) fn is_of_the_games_kind(game: &PlannedGame, stars: &StarRule) -> Result<(), BareFinding> {
    if stars.kind() == game.settings.star_kind {
        return Ok(());
    }
    let message = format!("`stars` is {stars}, but the game's rule is {}", game.settings.star_kind);
    Err(BareFinding::new(Rule::PackConfig, message, "correct or remove `stars`"))
}

/// Whether the slot's dial is turned on this curation's board. One that is written in the plan stays as it is.
pub(super) fn is_dialled(slot: &Slot, curation: &Curation) -> bool {
    slot.shape.dial.is_some() && (curation.listing().is_some() || matches!(curation.source, Source::Seed { .. }))
}

/// That board, proved. The slot's bands hold for a level of a file, and not for one that the plan picks out.
pub(super) fn fixed(
    game: &PlannedGame,
    searches: &Searches,
    slot: &Slot,
    curation: &Curation,
) -> Result<Option<Candidate>, BareFinding> {
    let Some((seed, board)) = board_of(game, slot, curation)? else { return Ok(None) };
    let drawn = if is_dialled(slot, curation) {
        Drawn::turned(game, searches, slot, seed, board)?
    } else {
        Drawn::new(game, seed, board)?
    };
    let (stars, same_as) = match &curation.source {
        Source::HandMade { stars, same_as, .. } => (*stars, same_as.as_ref()),
        Source::Usual | Source::Reroll(_) | Source::Seed { .. } | Source::Released { .. } => (None, None),
    };
    let gauge = Gauge::new(game, searches, slot, &drawn.board);
    let played = gauge.play(drawn.sample.clone(), &(0..=100))?;
    let (bot, bots_line) = (played.record, gauge.best_line(played));
    let found = prove(game, searches, slot, &drawn.board, stars, curation.line().or(bots_line.as_deref()))?;
    let mut proof = StoredProof::new(found.claims.clone(), found.line.clone());
    proof.facts.bot = bot;
    gauge.add_the_rest(&mut proof)?;
    if curation.listing().is_some() {
        fits_whole(game, slot, &found, &proof).map_err(|unfit| unfit.refusal())?;
    }
    let stars = match stars {
        Some(stars) => stars,
        None => shaped_stars(game, slot, &drawn.board, &found, bot.as_ref())?,
    };
    let mut candidate =
        Candidate::new(game, slot, drawn, Assessment { stars, proof, overlooked_win: found.overlooked_win })?;
    if let Some(id) = same_as {
        candidate.level.entry.id.clone_from(id);
    }
    if let Some(listing) = curation.listing() {
        if slot.shape.without.contains(&candidate.level.entry.id) {
            let message = "`without` lists it, and is only for generated levels";
            return Err(BareFinding::new(Rule::LevelsConfig, message, "leave it out with `skip` in `take`"));
        }
        listing.credit(&mut candidate.level.entry);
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
        return Err(with_looser_stars(unproved(finding), stars, recheck.fresh.map(|proof| proof.stars)));
    }
    let stored = recheck.proof.unwrap_or_default();
    let mut proof = Proof::new(stars, &*stored.line);
    proof.claims = stored.claims;
    Ok(proof)
}

/// Someone who asks for a par above the true one wants easier stars.
pub(super) fn with_looser_stars(finding: BareFinding, asked: StarRule, found: Option<StarRule>) -> BareFinding {
    match (asked, found) {
        (StarRule::Par { par }, Some(StarRule::Par { par: least })) if par > least => {
            let looser = format!("stars = {{ kind = \"moves\", three = {par}, two = {} }}", par.saturating_add(2));
            finding.with_fix(format!(
                "for looser stars, write `{looser}`, or give the pack `slack`; or set par to {least}"
            ))
        }
        _ => finding,
    }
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
        let seed = game.schedule.seed(slot.place, attempt);
        attempt += 1;
        let assessed = draw(game, searches, slot, seed).and_then(|drawn| {
            if is_taken(&drawn.key) || passed_over.contains(&drawn.key) {
                return Err(Rejection::Duplicate.into());
            }
            Ok((assess(game, searches, slot, &drawn)?, drawn))
        });
        match assessed {
            Err(Stop::Failed(error)) => return Err(error.into()),
            Err(Stop::Unfit(unfit)) => tally.count(*unfit),
            Ok((assessment, drawn)) if passed_over.len() as u32 + 1 >= count => {
                return Ok(Candidate::new(game, slot, drawn, assessment)?);
            }
            Ok((_, drawn)) => {
                passed_over.insert(drawn.key);
                tally = Tally::default();
            }
        }
    }
    Err(no_candidate(slot, &tally))
}
