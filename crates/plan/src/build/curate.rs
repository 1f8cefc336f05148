//! Applies one curation.

use std::collections::HashSet;

use levelwright_engine::{Ending, Outcome, Proof};

use super::candidate::{Candidate, DUPLICATE, Drawn, Tally, assess, draw};
use crate::finding::Flaw;
use crate::formats::plan::Curation;
use crate::game::{Key, Slot};
use crate::{Entry, Game, Place, Rule};

/// A hand-made board, or the board of a fixed seed.
pub(super) fn chosen(game: &Game, slot: &Slot, curation: &Curation) -> Result<Candidate, Flaw> {
    let drawn = match (&curation.board, curation.seed) {
        (None, Some(seed)) => draw(game, seed, slot.difficulty)?.map_err(|reason| {
            Flaw::new(Rule::PlanFailure, format!("seed {seed} gives no board: {reason}"), "choose another seed")
        })?,
        (board, _) => {
            let board = board.clone().unwrap_or_default();
            Drawn { seed: None, key: game.key_of(&board)?, board }
        }
    };
    let proof = prove(game, slot, curation, &drawn)?;
    let mut candidate = Candidate::new(game, slot, drawn, proof)?;
    if let Some(id) = &curation.same_as {
        candidate.level.entry.id.clone_from(id);
    }
    Ok(candidate)
}

fn prove(game: &Game, slot: &Slot, curation: &Curation, drawn: &Drawn) -> Result<Proof, Flaw> {
    let (judge, line) = (game.judge(slot.difficulty), curation.line.as_deref());
    if let Some(flaw) = line.map(|line| judge.must_win(&drawn.board, line)).transpose()?.flatten() {
        return Err(flaw);
    }
    let Some(stars) = curation.stars else { return judge.given(&drawn.board, line)?.map_err(unproved) };
    if stars.kind() != game.star_kind() {
        let message = format!("`stars` is {stars}, but the game's rule is {}", game.star_kind());
        return Err(Flaw::new(Rule::PackConfig, message, "correct or remove `stars`"));
    }
    let recheck = judge.recheck(&drawn.board, &stars, line)?;
    if let Some(flaw) = recheck.flaws.into_iter().next() {
        return Err(unproved(flaw));
    }
    let witness = recheck.witness.unwrap_or_default();
    let mut proof = Proof::new(stars, witness.line);
    proof.claims = witness.claims;
    Ok(proof)
}

/// A level cannot ship on "unknown": it needs a three-star line.
pub(super) fn unproved(flaw: Flaw) -> Flaw {
    if flaw.rule == Rule::Unknown { Flaw { rule: Rule::StarsUnreachable, ..flaw } } else { flaw }
}

/// The `count`-th fit candidate from attempt `first` on whose board is not taken.
pub(super) fn rerolled(
    game: &Game,
    slot: &Slot,
    first: u32,
    count: u32,
    is_taken: impl Fn(&Key) -> bool,
) -> Result<Candidate, Flaw> {
    let (mut passed_over, mut tally) = (HashSet::new(), Tally::default());
    let mut attempt = first;
    while tally.total() < game.max_tries() {
        let drawn = draw(game, game.seed(slot.place, attempt), slot.difficulty)?;
        attempt += 1;
        match drawn {
            Err(reason) => tally.count(&reason),
            Ok(drawn) if is_taken(&drawn.key) || passed_over.contains(&drawn.key) => tally.count(DUPLICATE),
            Ok(drawn) => match assess(game, slot, &drawn)? {
                Err(reason) => tally.count(&reason),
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

pub(super) fn no_candidate(slot: &Slot, tally: &Tally) -> Flaw {
    let message = format!("no candidate fits at difficulty {} in {} tries: {tally}", slot.difficulty, tally.total());
    Flaw::new(Rule::PlanFailure, message, tally.advice())
}

/// A flaw for each of the curation's forbidden lines that wins, whole or by its first moves.
pub(super) fn shortcuts(game: &Game, place: Place, entry: &Entry, curation: &Curation) -> Vec<Flaw> {
    let check = |line: &Vec<String>| match game.engine.replay(&entry.board, line) {
        Ok(replay) if matches!(replay.ending, Ending::Won | Ending::EndedEarly { outcome: Outcome::Won, .. }) => {
            let message = format!("the line `{}` must not win, but it does", line.join(" "));
            Some(Flaw::new(Rule::MustNotWin, message, "close the shortcut, in the board or the rules"))
        }
        Ok(_) => None,
        Err(error) => Some(error.into()),
    };
    curation.must_not_win.iter().filter_map(check).map(|flaw| flaw.of(place)).collect()
}
