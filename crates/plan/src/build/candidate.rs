//! One seed's board, and whether it is fit for a slot.

use levelwright_engine::{EngineError, Fault, Proof, StarRule};
use serde_json::Value;

use crate::finding::BareFinding;
use crate::formats::shipped::check_numbers;
use crate::game::{DuplicateKey, SearchSettings, Slot};
use crate::rejection::Unfit;
use crate::search::{Searches, is_proved};
use crate::{Entry, Level, PlannedGame, Rejection, Rule, StoredProof, Tally};

/// A board that is not yet proved.
pub(super) struct Drawn {
    /// `None` for a hand-made board.
    pub(super) seed: Option<u32>,
    pub(super) board: Value,
    pub(super) key: DuplicateKey,
}

/// A proved board in its slot.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) level: Level,
    pub(super) key: DuplicateKey,
    /// The length of a win that is shorter than the line, and that `min_moves` did not see.
    pub(super) overlooked_win: Option<u32>,
}

impl Candidate {
    pub(super) fn new(game: &PlannedGame, slot: &Slot, drawn: Drawn, proof: Proof) -> Result<Self, EngineError> {
        let Drawn { seed, board, key } = drawn;
        check_numbers(&board).map_err(|cause| EngineError::new(Fault::Input, cause))?;
        let entry = Entry { id: game.id_of(&board)?, seed, difficulty: slot.difficulty, stars: proof.stars, board };
        let level = Level::new(slot.place, entry, StoredProof { claims: proof.claims, line: proof.line });
        Ok(Self { level, key, overlooked_win: proof.overlooked_win })
    }
}

/// The seed's board, or why it gives none.
pub(super) fn draw(game: &PlannedGame, seed: u32, difficulty: u8) -> Result<Result<Drawn, Rejection>, EngineError> {
    match game.create(seed, difficulty) {
        Ok(board) => Ok(Ok(Drawn { seed: Some(seed), key: game.key_of(&board)?, board })),
        Err(error) if error.fault == Fault::NoBoard => Ok(Err(Rejection::from_game(error.message))),
        Err(error) => Err(error),
    }
}

/// The board's proof, or why it is unfit for the slot.
pub(super) fn assess(
    game: &PlannedGame,
    searches: &Searches,
    slot: &Slot,
    drawn: &Drawn,
) -> Result<Result<Proof, Unfit>, EngineError> {
    let proof = searches.judge(game, slot.difficulty).candidate(&drawn.board, game.settings.generator)?;
    Ok(proof.and_then(|proof| fits(game, slot, &proof).map(|()| proof).map_err(Unfit::from)))
}

/// Whether the plan's `require` is not met.
pub(super) fn lacks_proof(game: &PlannedGame, proof: &Proof) -> bool {
    game.settings.search.as_ref().is_some_and(SearchSettings::needs_proof) && !is_proved(proof)
}

pub(super) fn fits(game: &PlannedGame, slot: &Slot, proof: &Proof) -> Result<(), Rejection> {
    if lacks_proof(game, proof) {
        return Err(Rejection::NotProved);
    }
    let (bands, listed) = (slot.bands, slot.listed_par());
    if let StarRule::Par { par } = proof.stars {
        within(par, bands.min_par, bands.max_par)?;
        within(par, listed, listed)?;
    } else if bands.min_par.or(bands.max_par).or(listed).is_some() {
        return Err(Rejection::NoPar);
    }
    if let Some(band) = bands.rating {
        within(proof.claims.rating.ok_or(Rejection::NoRating)?, band.min, band.max)?;
    }
    within(proof.fewest_moves, bands.min_moves, None)
}

fn within<T: Ord>(value: T, least: Option<T>, most: Option<T>) -> Result<(), Rejection> {
    if least.is_some_and(|least| value < least) {
        Err(Rejection::TooEasy)
    } else if most.is_some_and(|most| value > most) {
        Err(Rejection::TooHard)
    } else {
        Ok(())
    }
}

pub(super) fn no_candidate(slot: &Slot, tally: &Tally) -> BareFinding {
    let mut message =
        format!("no candidate fits at difficulty {} in {} tries: {tally}", slot.difficulty, tally.total());
    if let Some(unknown) = &tally.first_unknown {
        message += &format!("\nOf the first that was over budget, {}", unknown.message);
    }
    BareFinding::new(Rule::PlanFailure, message, tally.advice())
}
