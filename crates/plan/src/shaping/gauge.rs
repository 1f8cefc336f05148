//! Measures what a slot wants to know of one board. What is committed is not measured again.

use std::ops::RangeInclusive;

use levelwright_engine::{Certainty, EngineError, Request};
use serde_json::Value;

use super::bot::{Player, Sample};
use crate::audit::{minimality, uniqueness};
use crate::game::Slot;
use crate::measures::measure;
use crate::search::Searches;
use crate::{BotRecord, Check, PlannedGame, Rejection, StoredProof};

const HIGHEST_RATING: u8 = 100;

pub(crate) struct Gauge<'a> {
    game: &'a PlannedGame,
    slot: &'a Slot<'a>,
    board: &'a Value,
    /// What is committed of this board, if that still holds.
    recorded: Option<&'a StoredProof>,
}

/// What the bot did on a board.
#[derive(Default)]
pub(crate) struct Played {
    /// `None` where no bot plays.
    pub(crate) record: Option<BotRecord>,
    /// Empty if the record is a committed one.
    pub(super) sample: Sample,
}

pub(super) fn no_bot() -> Rejection {
    Rejection::Lacks("with no `start` and `expand` for a bot to play by".to_owned())
}

impl<'a> Gauge<'a> {
    pub(crate) fn new(game: &'a PlannedGame, searches: &'a Searches, slot: &'a Slot, board: &'a Value) -> Self {
        Self { game, slot, board, recorded: searches.recorded(game, board, slot.difficulty) }
    }

    /// Lets the bot go on from `sample`. It stops early at a rate that is plainly outside `wanted`.
    pub(crate) fn play(&self, sample: Sample, wanted: &RangeInclusive<u32>) -> Result<Played, EngineError> {
        let Some(settings) = self.slot.shape.bot else { return Ok(Played::default()) };
        let player = Player { game: self.game, shape: self.slot.shape, settings };
        if let Some(record) = self.recorded.and_then(|proof| proof.facts.bot)
            && player.would_record(&record)
        {
            return Ok(Played { record: Some(record), sample: Sample::default() });
        }
        let Some(sample) = player.play(self.board, sample, wanted)? else { return Ok(Played::default()) };
        Ok(Played { record: Some(player.record(&sample)), sample })
    }

    /// The best line of the bot's, which a search may start from.
    pub(crate) fn best_line(&self, played: Played) -> Option<Vec<String>> {
        played.sample.best_line(self.game.settings.star_kind)
    }

    /// Adds the game's own measures. A plan of version 1 never asked for them, and must build the same bytes.
    pub(crate) fn add_own_measures(&self, proof: &mut StoredProof) -> Result<(), EngineError> {
        let Slot { bands, shape, .. } = self.slot;
        let needs_a_rating = proof.claims.rating.is_none() && (bands.rating.is_some() || shape.order.is_some());
        if self.game.settings.search.is_none() && !needs_a_rating && shape.measure_names().is_empty() {
            return Ok(());
        }
        proof.facts.measures = self.game.engine.measure(self.board, &proof.line)?.unwrap_or_default();
        if let Some(rating @ ..=HIGHEST_RATING) = proof.rating().and_then(|rating| u8::try_from(rating).ok()) {
            proof.claims.rating = Some(rating);
        }
        Ok(())
    }

    /// Adds `lines` and `traps`, where they are wanted.
    pub(crate) fn add_our_measures(&self, proof: &mut StoredProof) -> Result<(), EngineError> {
        let recorded = self.recorded.filter(|recorded| recorded.line == proof.line);
        let mut missing = Vec::new();
        for name in self.slot.shape.measure_names() {
            match recorded.and_then(|recorded| recorded.facts.measures.get(name)) {
                _ if proof.facts.measures.contains_key(name) => {}
                Some(&value) => drop(proof.facts.measures.insert(name.to_owned(), value)),
                None => missing.push(name),
            }
        }
        if !missing.is_empty() {
            let limits = self.game.settings.limits;
            proof.facts.measures.extend(measure(self.game.engine(), self.board, &proof.line, &missing, limits)?);
        }
        Ok(())
    }

    /// Adds whether the level is unique and minimal, where that is wanted and the budget can tell.
    pub(crate) fn add_proofs(&self, proof: &mut StoredProof) -> Result<(), EngineError> {
        let (engine, limits) = (self.game.engine(), self.game.settings.limits);
        if self.slot.shape.is_unique && proof.claims.unique.is_none() {
            proof.claims.unique = match self.recorded.and_then(|recorded| recorded.claims.unique) {
                None => verdict(uniqueness(engine, self.board, limits)?.check),
                known => known,
            };
        }
        if !self.slot.shape.is_minimal {
            return Ok(());
        }
        proof.facts.minimal = self.recorded.and_then(|recorded| recorded.facts.minimal);
        if proof.facts.minimal.is_none()
            && let Some(simpler) = engine.simpler(self.board)?
        {
            let par = proof.line.len() as u32;
            let least = if proof.claims.par == Some(Certainty::Proved) { par } else { 1 };
            let request = Request::new(self.game.question(self.slot.difficulty), limits);
            let request = Request { known: Some(&proof.line), ..request };
            proof.facts.minimal = verdict(minimality(engine, simpler, least..=par, &request)?.check);
        }
        Ok(())
    }

    /// Adds all that the slot wants to know.
    pub(crate) fn add_all(&self, proof: &mut StoredProof) -> Result<(), EngineError> {
        proof.facts.bot = self.play(Sample::default(), &(0..=100))?.record;
        self.add_the_rest(proof)
    }

    /// Adds all but the bot's record.
    pub(crate) fn add_the_rest(&self, proof: &mut StoredProof) -> Result<(), EngineError> {
        self.add_own_measures(proof)?;
        self.add_our_measures(proof)?;
        self.add_proofs(proof)
    }
}

fn verdict(check: Check) -> Option<bool> {
    match check {
        Check::Passed => Some(true),
        Check::Failed => Some(false),
        Check::Unknown => None,
    }
}
