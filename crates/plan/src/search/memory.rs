//! Committed search results: reading those that still hold, and writing this run's.

use std::collections::HashMap;

use levelwright_engine::{Certainty, Proof, Question, StarKind, StarRule, level_id};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::formats::searches::{Found, RecordedBudget, SearchRecord};
use crate::game::SearchSettings;
use crate::stored::Stored;
use crate::{Facts, Level, PlannedGame, StoredProof};

/// A board, and all that is asked about it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Subject(String);

impl Subject {
    pub(crate) fn new(board: &Value, question: &Question) -> Self {
        Self(level_id(&json!([board, question.kind, question.tuning])))
    }

    pub(crate) fn of_level(game: &PlannedGame, level: &Level) -> Self {
        Self::new(&level.entry.board, &game.question(level.entry.difficulty))
    }

    fn seal(&self, proof: &Proof) -> String {
        level_id(&json!([self.0, proof.stars, proof.claims, proof.line, proof.fewest_moves]))
    }

    /// `None` where nothing was measured that is worth keeping.
    fn seal_of_measures(&self, proof: &StoredProof) -> Option<String> {
        if proof.facts == Facts::default() && proof.claims.unique.is_none() {
            return None;
        }
        Some(level_id(&json!([self.0, proof])))
    }
}

/// The result of a search.
#[derive(Clone)]
pub(crate) struct Recalled {
    pub(crate) proof: Proof,
    budget: Option<RecordedBudget>,
    /// Whether it stands as it is. If not, its line is still a start for a new search.
    pub(crate) is_current: bool,
    /// What was measured of the level, if the result is current and that has not been edited.
    pub(super) measured: Option<StoredProof>,
}

/// Whether no search could better it.
pub(crate) fn is_proved(proof: &Proof) -> bool {
    match proof.stars.kind() {
        StarKind::Par => proof.claims.par == Some(Certainty::Proved),
        StarKind::Score => proof.claims.best_score.is_some(),
        _ => true,
    }
}

fn budget_of(game: &PlannedGame) -> RecordedBudget {
    RecordedBudget::new(game.settings.limits, game.settings.search.as_ref().is_some_and(SearchSettings::needs_proof))
}

impl Recalled {
    pub(super) fn searched(game: &PlannedGame, proof: Proof) -> Self {
        let budget = if is_proved(&proof) { None } else { Some(budget_of(game)) };
        Self { proof, budget, is_current: true, measured: None }
    }

    /// What is written for `level`, which this result proves.
    pub(crate) fn record(self, subject: &Subject, level: &Level, curation: Option<String>) -> SearchRecord {
        let Self { proof, budget, .. } = self;
        let seal = subject.seal(&proof);
        let fewest_moves = Some(proof.fewest_moves).filter(|&moves| moves as usize != proof.line.len());
        let (stored, mut found) = (level.proof.clone().unwrap_or_default(), None);
        if (proof.stars, &proof.claims, &proof.line[..]) != (level.entry.stars, &stored.claims, &stored.line[..]) {
            let line = if proof.line == *stored.line { None } else { Some(proof.line) };
            found = Some(Found { stars: proof.stars, claims: proof.claims, line });
        }
        SearchRecord { seal, curation, fewest_moves, budget, found, measured: subject.seal_of_measures(&stored) }
    }
}

/// The result behind each committed entry that has a line.
pub(super) fn read(game: &PlannedGame, settings: &SearchSettings, stored: &Stored) -> HashMap<Subject, Recalled> {
    let are_rules_the_same = stored.rules.as_ref() == Some(&settings.rules);
    let recall = |level: &&Level| {
        let (subject, record) = (Subject::of_level(game, level), stored.searches.get(&level.entry.id));
        let proof = proof_of(level, record)?;
        let is_current = are_rules_the_same
            && record.is_some_and(|record| {
                let is_outgrown = record.budget.map_or(!is_proved(&proof), |then| budget_of(game).exceeds(&then));
                record.seal == subject.seal(&proof) && !is_outgrown
            })
            && still_holds(game, &level.entry.board, &proof);
        let mut measured = None;
        if is_current
            && let (Some(stored), Some(SearchRecord { measured: Some(seal), .. })) = (&level.proof, record)
            && subject.seal_of_measures(stored).as_ref() == Some(seal)
        {
            measured = Some(stored.clone());
        }
        Some((subject, Recalled { proof, budget: record.and_then(|record| record.budget), is_current, measured }))
    };
    stored.content.all().collect::<Vec<_>>().par_iter().filter_map(recall).collect()
}

fn proof_of(level: &Level, record: Option<&SearchRecord>) -> Option<Proof> {
    let stored = level.proof.as_ref()?;
    let (stars, claims, line) = match record.and_then(|record| record.found.as_ref()) {
        Some(found) => (found.stars, &found.claims, found.line.as_deref().unwrap_or(&stored.line)),
        None => (level.entry.stars, &stored.claims, &stored.line[..]),
    };
    let mut proof = Proof::new(stars, line);
    proof.claims = claims.clone();
    proof.fewest_moves = record.and_then(|record| record.fewest_moves).unwrap_or(proof.fewest_moves);
    Some(proof)
}

/// A line that now scores more than it did shows a change of rules, as one that scores less does.
fn still_holds(game: &PlannedGame, board: &Value, proof: &Proof) -> bool {
    let Ok(replay) = game.engine.replay(board, &proof.line) else { return false };
    let score_then = match proof.stars {
        StarRule::Score { thresholds: [.., three] } if !game.engine.about().has_own_prover => Some(three),
        _ => proof.claims.best_score,
    };
    replay.stars(&proof.stars) == 3 && score_then.is_none_or(|score| replay.score == score)
}

/// Where each committed dial stands, by the rest of its board.
pub(super) fn dial_settings(game: &PlannedGame, stored: &Stored) -> HashMap<String, i32> {
    let mut settings = HashMap::new();
    for Level { place, entry, .. } in stored.content.all() {
        if let Some(dial) = game.schedule.dial_at(*place)
            && let Some(setting) = dial.read(&entry.board)
            && (dial.min..=dial.max).contains(&setting)
        {
            settings.insert(dial.hash_of_the_rest(&entry.board), setting);
        }
    }
    settings
}
