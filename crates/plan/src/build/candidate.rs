//! One seed's board, and whether it is fit for a slot.

use levelwright_engine::{EngineError, Fault, StarRule};
use serde_json::Value;

use crate::finding::BareFinding;
use crate::formats::shipped::check_numbers;
use crate::game::{DuplicateKey, Slot};
use crate::rejection::Stop;
use crate::search::Searches;
use crate::shaping::{Gauge, Sample, fits_line, fits_measures, fits_proofs, fits_win_rate, shaped_stars, turn};
use crate::{Entry, Level, PlannedGame, Rejection, Rule, StoredProof, Tally};

/// A board that is not yet proved.
pub(super) struct Drawn {
    /// `None` for a hand-made board.
    pub(super) seed: Option<u32>,
    pub(super) board: Value,
    pub(super) key: DuplicateKey,
    /// The runs that the bot has played on it, in turning its dial.
    pub(super) sample: Sample,
}

/// What a board that is fit ships with.
pub(super) struct Assessment {
    pub(super) stars: StarRule,
    pub(super) proof: StoredProof,
    pub(super) overlooked_win: Option<u32>,
}

/// A proved board in its slot.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) level: Level,
    pub(super) key: DuplicateKey,
    /// The length of a win that is shorter than the line, and that `min_moves` did not see.
    pub(super) overlooked_win: Option<u32>,
}

impl Drawn {
    pub(super) fn new(game: &PlannedGame, seed: Option<u32>, board: Value) -> Result<Self, EngineError> {
        Ok(Self { seed, key: game.key_of(&board)?, board, sample: Sample::default() })
    }

    /// The same, with the slot's dial turned, if it has one.
    pub(super) fn turned(
        game: &PlannedGame,
        searches: &Searches,
        slot: &Slot,
        seed: Option<u32>,
        board: Value,
    ) -> Result<Self, Stop> {
        let (board, sample) = turn(game, searches, slot, board)?;
        Ok(Self { sample, ..Self::new(game, seed, board)? })
    }
}

impl Candidate {
    pub(super) fn new(
        game: &PlannedGame,
        slot: &Slot,
        drawn: Drawn,
        assessment: Assessment,
    ) -> Result<Self, EngineError> {
        let (Drawn { seed, board, key, .. }, Assessment { stars, proof, overlooked_win }) = (drawn, assessment);
        check_numbers(&board).map_err(|cause| EngineError::new(Fault::Input, cause))?;
        let (id, difficulty) = (game.id_of(&board)?, slot.difficulty);
        let entry = Entry { id, seed, difficulty, stars, title: None, author: None, board };
        Ok(Self { level: Level::new(slot.place, entry, proof), key, overlooked_win })
    }
}

/// The seed's board, as the game makes it.
pub(super) fn deal(game: &PlannedGame, seed: u32, difficulty: u8) -> Result<Value, Stop> {
    match game.create(seed, difficulty) {
        Err(error) if error.fault == Fault::NoBoard => Err(Rejection::from_game(error.message).into()),
        result => Ok(result?),
    }
}

/// The seed's board for this slot.
pub(super) fn draw(game: &PlannedGame, searches: &Searches, slot: &Slot, seed: u32) -> Result<Drawn, Stop> {
    Drawn::turned(game, searches, slot, Some(seed), deal(game, seed, slot.difficulty)?)
}

/// Proves and measures the board. Each band is tested as soon as it can be, so that an unfit board costs little.
pub(super) fn assess(game: &PlannedGame, searches: &Searches, slot: &Slot, drawn: &Drawn) -> Result<Assessment, Stop> {
    let board = &drawn.board;
    if !slot.shape.without.is_empty() && slot.shape.without.contains(&game.id_of(board)?) {
        return Err(Rejection::LeftOut.into());
    }
    let gauge = Gauge::new(game, searches, slot, board);
    let played = gauge.play(drawn.sample.clone(), &slot.wanted_rate().map_or(0..=100, |wanted| wanted.accepted))?;
    let bot = played.record;
    fits_win_rate(slot, bot.as_ref())?;
    let known = gauge.best_line(played);
    let found = searches.judge(game, slot.difficulty).candidate(board, game.settings.generator, known.as_deref())??;
    let mut proof = StoredProof::new(found.claims.clone(), searches.shared(&found.line));
    proof.facts.bot = bot;
    gauge.add_own_measures(&mut proof)?;
    fits_line(game, slot, &found, &proof)?;
    let stars = shaped_stars(game, slot, board, &found, bot.as_ref())?;
    gauge.add_our_measures(&mut proof)?;
    fits_measures(slot, &proof)?;
    gauge.add_proofs(&mut proof)?;
    if slot.shape.is_minimal && proof.facts.minimal.is_none() && game.engine.simpler(board)?.is_none() {
        return Err(Rejection::Lacks("with no `simpler` for `minimal` to compare".to_owned()).into());
    }
    fits_proofs(slot, &proof)?;
    Ok(Assessment { stars, proof, overlooked_win: found.overlooked_win })
}

pub(super) fn no_candidate(slot: &Slot, tally: &Tally) -> BareFinding {
    let mut message =
        format!("no candidate fits at difficulty {} in {} tries: {tally}", slot.difficulty, tally.total());
    if let Some(wanted) = slot.wanted_rate() {
        message += &format!(
            "\nThe slot takes a bot's win rate of {}% to {}%.",
            wanted.accepted.start(),
            wanted.accepted.end()
        );
    }
    for band in tally.bands() {
        message += &format!("\n{band}");
    }
    if let Some(unknown) = &tally.first_unknown {
        message += &format!("\nOf the first that was over budget, {}", unknown.message);
    }
    BareFinding::new(Rule::PlanFailure, message, tally.advice())
}
