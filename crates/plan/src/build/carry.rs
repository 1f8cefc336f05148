//! Carries the released entries over, and proves them again under today's rules.

use std::collections::HashMap;

use levelwright_engine::{Certainty, Claims, EngineError, Fault, Replay, StarRule};
use rayon::prelude::*;
use serde_json::Value;

use super::Builder;
use super::candidate::Candidate;
use crate::finding::BareFinding;
use crate::formats::lock::Locked;
use crate::game::{DuplicateKey, Slot, Stars, slot_at};
use crate::judge::{Recheck, unproved, wrong_par};
use crate::rejection::Stop;
use crate::shaping::{Gauge, Sample, shaped_stars};
use crate::{BotRecord, Finding, Level, Place, Rule, StoredProof};

/// How a released entry fares under today's rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Condition {
    /// How the released line now ends, when it no longer earns three stars.
    pub(crate) broken_line: Option<String>,
    /// The star rule that the board would get today.
    pub(crate) fresh: Option<StarRule>,
    pub(crate) findings: Vec<BareFinding>,
    /// Whether a line has been found that is shorter than a par which was only the best known. That is no fault.
    pub(crate) is_par_beaten: bool,
    /// Whether its table now gives other stars than it was released with, though nothing is wrong with those.
    pub(crate) has_older_stars: bool,
    /// Whether a change of score is only inferred, from a lock that recorded none.
    is_score_presumed: bool,
    overlooked_win: Option<u32>,
}

impl Condition {
    pub(super) fn only_warns(&self, rule: Rule) -> bool {
        (self.is_par_beaten && rule == Rule::WrongPar) || (self.is_score_presumed && rule == Rule::ScoreChanged)
    }
}

impl Builder<'_> {
    pub(super) fn carry_released(&mut self) -> Result<(), Box<Finding>> {
        let game = self.game;
        let carry = |(&place, locked): (&Place, &&Locked)| {
            let carried = self.carry(place, locked);
            self.step();
            (place, carried)
        };
        let carried: Vec<_> = self.layout.pinned.par_iter().map(carry).collect();
        let kept = game.lock.entries.par_iter().filter(|(id, _)| !self.layout.freed.contains(id.as_str()));
        // A board that today's rules refuse has no key, and has been reported if it is still in play.
        let keys: HashMap<&String, DuplicateKey> = kept
            .map(|(id, locked)| (id, game.key_of(&locked.entry.board).unwrap_or_else(|_| DuplicateKey::of_id(id))))
            .collect();
        for (place, result) in carried {
            let (level, condition) = result.map_err(|error| game.failure_at(place, error))?;
            let id = &level.entry.id;
            let key = keys.get(id).cloned().unwrap_or_else(|| DuplicateKey::of_id(id));
            let overlooked_win = condition.overlooked_win;
            self.built.conditions.insert(id.clone(), condition);
            self.filled.insert(place, Candidate { level, key, overlooked_win });
        }
        self.reserved = keys.into_values().collect();
        Ok(())
    }

    fn carry(&self, place: Place, locked: &Locked) -> Result<(Level, Condition), EngineError> {
        let mut level = Level::new(place, locked.entry.clone(), locked.proof.clone());
        let condition = match self.prove_again(&mut level, locked) {
            Ok(condition) => condition,
            Err(error) if error.fault == Fault::Input => {
                level.proof = Some(StoredProof::new(Claims::default(), locked.proof.line.clone()));
                let finding = BareFinding::new(Rule::Unsolvable, &error.message, "make the game accept it again");
                Condition {
                    broken_line: Some(format!("cannot start: {error}")),
                    findings: vec![finding],
                    ..Condition::default()
                }
            }
            Err(error) => return Err(error),
        };
        Ok((level, condition))
    }

    fn prove_again(&self, level: &mut Level, locked: &Locked) -> Result<Condition, EngineError> {
        let (id, board, released_line) = (&locked.entry.id, &locked.entry.board, &locked.proof.line[..]);
        let curation = self.layout.attached.get(id.as_str());
        let has_begun = level.place.has_begun(self.clock.begun);
        let judge = self.searches.judge(self.game, locked.entry.difficulty);
        let replay = self.game.engine.replay(board, released_line)?;
        let is_broken = replay.stars(&locked.entry.stars) < 3;
        let broken_line = if is_broken { Some(replay.explain(released_line).to_string()) } else { None };
        // The plan's line matters once it is news: a shorter one, or one that stands in for a broken one.
        let known = match curation.and_then(|curation| curation.line()) {
            Some(line) if judge.must_win(board, line)?.is_none() => line,
            _ => released_line,
        };
        let mut recheck = judge.recheck(board, &locked.entry.stars, Some(known))?;
        let slot = self.slot_of(level);
        let gauge = Gauge::new(self.game, &self.searches, &slot, board);
        let bot = if recheck.fresh.is_some() { gauge.play(Sample::default(), &(0..=100))?.record } else { None };
        let fresh = self.fresh_stars(&slot, board, &recheck, bot.as_ref())?;
        let mut is_rerated = false;
        if !has_begun {
            if let Some(fresh) = fresh
                && (curation.is_some_and(|it| it.rerates()) || self.game.lock.taken_stars(id) == Some(fresh))
            {
                (level.entry.stars, is_rerated) = (fresh, true);
                recheck = judge.recheck(board, &fresh, Some(known))?;
            }
            if let Some((_, listing)) = self.game.released_listings.get(id) {
                listing.credit(&mut level.entry);
            }
            if let Some(difficulty) = curation.and_then(|curation| curation.difficulty) {
                level.entry.difficulty = difficulty;
            }
        }
        let mut is_score_presumed = false;
        if !is_rerated && let Some((message, is_presumed)) = self.changed_score(locked, &replay, &recheck) {
            recheck.findings.push(BareFinding::new(Rule::ScoreChanged, message, ""));
            is_score_presumed = is_presumed;
        }
        // Under `moves`, only the released line tells what par was.
        let has_slack = matches!(level.entry.stars, StarRule::Moves { .. });
        if has_slack
            && !is_rerated
            && let Some(found) = &recheck.fresh
        {
            recheck.findings.splice(..0, wrong_par(released_line.len() as u32, found));
        }
        let Recheck { fresh: found, mut proof, findings } = recheck;
        let overlooked_win = found.and_then(|proof| proof.overlooked_win);
        if let Some(proof) = &mut proof {
            proof.facts.bot = bot;
            gauge.add_the_rest(proof)?;
        }
        let has_own_stars = self.game.tuned.stars.contains_key(id)
            || self.layout.about(level.place, id).any(|curation| curation.sets_stars());
        let has_older_stars = slot.shape.stars != Stars::AsFound
            && !has_begun
            && !has_own_stars
            && findings.is_empty()
            && fresh.is_some_and(|fresh| fresh != level.entry.stars);
        let was_proved = locked.proof.claims.par == Some(Certainty::Proved);
        let is_par_beaten = !was_proved && !is_broken && findings.iter().any(|it| it.rule == Rule::WrongPar);
        // A waiver may keep the entry in the game, and what is stored for it must still be true.
        let mut proof = proof.unwrap_or_else(|| StoredProof::new(Claims::default(), released_line.to_vec()));
        if !has_slack && findings.iter().any(|finding| finding.rule == Rule::WrongPar) {
            proof.claims.par = None;
        }
        level.proof = Some(proof);
        let explain = |finding: BareFinding| {
            let mut finding = unproved(finding);
            if let Some(how) = &broken_line {
                finding.message += &format!("; its released line {how}");
            }
            let rerate = format!("take today's stars with `levelwright rerate {} --reason WHY`", self.game.id());
            finding.with_fix(match (fresh, has_begun) {
                _ if is_par_beaten => format!("leave it, as players lose nothing; or {rerate}"),
                (Some(_), _) => format!("undo the rule change, {rerate}, or `[[waive]]` this for {id}"),
                (None, false) => {
                    format!("undo the rule change, `unpin` or `[[retire]]` it, or `[[waive]]` this for {id}")
                }
                (None, true) => {
                    format!(
                        "undo the rule change, or `[[waive]]` this for {id}, since a date that has begun never changes"
                    )
                }
            })
        };
        let findings = findings.into_iter().map(explain).collect();
        Ok(Condition {
            broken_line,
            fresh,
            findings,
            is_par_beaten,
            has_older_stars,
            is_score_presumed,
            overlooked_win,
        })
    }

    /// A released level's slot, at the difficulty that it was made at.
    fn slot_of(&self, level: &Level) -> Slot<'_> {
        let slot = slot_at(&self.slots, level.place).expect("a released entry is pinned only to a slot");
        Slot { difficulty: level.entry.difficulty, ..slot }
    }

    /// The star rule that the board would get today. Where its table's does not suit it, that is the prover's.
    fn fresh_stars(
        &self,
        slot: &Slot,
        board: &Value,
        recheck: &Recheck,
        bot: Option<&BotRecord>,
    ) -> Result<Option<StarRule>, EngineError> {
        let Some(found) = &recheck.fresh else { return Ok(None) };
        match shaped_stars(self.game, slot, board, found, bot) {
            Ok(stars) => Ok(Some(stars)),
            Err(Stop::Unfit(_)) => Ok(Some(found.stars)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// How scoring differs from the release, and whether that rests only on what its thresholds suggest.
    fn changed_score(&self, locked: &Locked, replay: &Replay, recheck: &Recheck) -> Option<(String, bool)> {
        let StarRule::Score { thresholds: [.., three] } = locked.entry.stars else { return None };
        let Some(StarRule::Score { thresholds: [.., three_today] }) = recheck.fresh.as_ref().map(|proof| proof.stars)
        else {
            return None;
        };
        let best = locked.proof.claims.best_score;
        // Version 1 stored no score. A line that earned three stars where only the best score does, scored that.
        let scored = if best == Some(three) { locked.score.or(best) } else { locked.score };
        let line_changed = |then| format!("its released line scored {then}, and now scores {}", replay.score);
        if let Some(then) = scored
            && replay.won()
            && replay.score != then
        {
            return Some((line_changed(then), false));
        }
        match (best, recheck.proof.as_ref().and_then(|proof| proof.claims.best_score)) {
            (Some(then), Some(now)) if now != then => {
                Some((format!("the best score was {then}, and is now {now}"), false))
            }
            (Some(then), None) if three_today > then => {
                Some((format!("the best score was {then}, and a line now scores {three_today}"), false))
            }
            (None, _) if scored.is_none() && replay.won() && replay.score > three => {
                let is_by_search = locked.curation.is_none() && !self.game.engine.about().has_own_prover;
                if is_by_search { Some((line_changed(three), true)) } else { None }
            }
            _ => None,
        }
    }
}
