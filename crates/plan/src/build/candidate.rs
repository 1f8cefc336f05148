//! One seed's board, and whether it is fit for a slot.

use std::collections::BTreeMap;
use std::fmt;

use levelwright_engine::{EngineError, Fault, Proof, StarRule};
use serde_json::Value;

use crate::formats::shipped::check_numbers;
use crate::game::{Key, Slot};
use crate::judge::{DOES_NOT_REPLAY, OVER_BUDGET};
use crate::{Entry, Game, Level, Witness};

pub(super) const DUPLICATE: &str = "duplicate";
const TOO_EASY: &str = "too easy";
const TOO_HARD: &str = "too hard";

/// How many candidates were turned down, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<String, u32>);

impl Tally {
    /// Each reason and its count, the commonest first.
    pub fn reasons(&self) -> Vec<(&str, u32)> {
        let mut reasons: Vec<_> = self.0.iter().map(|(reason, &count)| (reason.as_str(), count)).collect();
        reasons.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        reasons
    }

    /// How many in all.
    pub fn total(&self) -> u32 {
        self.0.values().sum()
    }

    pub(super) fn of(&self, reason: &str) -> u32 {
        self.0.get(reason).copied().unwrap_or(0)
    }

    pub(super) fn count(&mut self, reason: &str) {
        self.add(reason, 1);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(reason, &count)| self.add(reason, count));
    }

    fn add(&mut self, reason: &str, count: u32) {
        *self.0.entry(reason.to_owned()).or_default() += count;
    }

    /// What to change, going by the commonest reason.
    pub(super) fn advice(&self) -> &'static str {
        match self.reasons().first().map(|(reason, _)| *reason) {
            Some(DUPLICATE) => "this tuning has run out of boards: make them larger, or ask for fewer levels",
            Some(TOO_EASY) => "raise the tuning or the difficulty, widen the band, or raise `max_tries`",
            Some(TOO_HARD) => "lower the tuning or the difficulty, widen the band, or raise `max_tries`",
            Some(OVER_BUDGET) => "raise `max_nodes` and `max_states`, or make boards smaller",
            Some(DOES_NOT_REPLAY) => "mend the game's prover, which disagrees with its rules",
            _ => "change the tuning, or raise `max_tries`",
        }
    }
}

impl fmt::Display for Tally {
    /// The five usual reasons always appear, so that a zero rules a cause out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = [DUPLICATE, TOO_EASY, TOO_HARD, OVER_BUDGET, "unsolvable"];
        let others = self.reasons().into_iter().filter(|(reason, _)| !usual.contains(reason)).take(5);
        let counts = usual.iter().map(|reason| (*reason, self.of(reason))).chain(others);
        f.write_str(&counts.map(|(reason, count)| format!("{count} {reason}")).collect::<Vec<_>>().join(", "))
    }
}

/// A board that is not yet proved.
pub(super) struct Drawn {
    /// `None` for a hand-made board.
    pub(super) seed: Option<u32>,
    pub(super) board: Value,
    pub(super) key: Key,
}

/// A proved board in its slot.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) level: Level,
    pub(super) key: Key,
}

impl Candidate {
    pub(super) fn new(game: &Game, slot: &Slot, drawn: Drawn, proof: Proof) -> Result<Self, EngineError> {
        let Drawn { seed, board, key } = drawn;
        check_numbers(&board).map_err(|cause| EngineError::new(Fault::Input, cause))?;
        let entry = Entry { id: game.id_of(&board)?, seed, difficulty: slot.difficulty, stars: proof.stars, board };
        Ok(Self { level: Level::new(slot.place, entry, Witness { claims: proof.claims, line: proof.line }), key })
    }
}

/// The seed's board, or why it gives none.
pub(super) fn draw(game: &Game, seed: u32, difficulty: u8) -> Result<Result<Drawn, String>, EngineError> {
    match game.create(seed, difficulty) {
        Ok(board) => Ok(Ok(Drawn { seed: Some(seed), key: game.key_of(&board)?, board })),
        Err(error) if error.fault == Fault::NoBoard => Ok(Err(error.message)),
        Err(error) => Err(error),
    }
}

/// The board's proof, or why it is unfit for the slot.
pub(super) fn assess(game: &Game, slot: &Slot, drawn: &Drawn) -> Result<Result<Proof, String>, EngineError> {
    let proof = game.judge(slot.difficulty).candidate(&drawn.board, game.generator())?;
    Ok(proof.and_then(|proof| fits(slot, &proof).map(|()| proof).map_err(str::to_owned)))
}

fn fits(slot: &Slot, proof: &Proof) -> Result<(), &'static str> {
    let within = |value: u32, least: Option<u32>, most: Option<u32>| match value {
        _ if least.is_some_and(|least| value < least) => Err(TOO_EASY),
        _ if most.is_some_and(|most| value > most) => Err(TOO_HARD),
        _ => Ok(()),
    };
    let bands = &slot.bands;
    let listed = bands.par.map(|list| list[slot.index as usize]);
    if let StarRule::Par { par } = proof.stars {
        within(par, bands.min_par, bands.max_par)?;
        within(par, listed, listed)?;
    } else if bands.min_par.or(bands.max_par).or(listed).is_some() {
        return Err("with no par for the band to read");
    }
    if let Some(band) = bands.rating {
        let rating = proof.claims.rating.ok_or("with no rating for the band to read")?;
        within(rating.into(), band.min.map(u32::from), band.max.map(u32::from))?;
    }
    within(proof.fewest_moves, bands.min_moves, None)
}
