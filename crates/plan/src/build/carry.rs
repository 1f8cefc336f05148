//! Carries the released entries over, and proves them again under today's rules.

use std::collections::HashMap;

use levelwright_engine::{Certainty, Claims, EngineError, Fault, StarRule};
use rayon::prelude::*;

use super::Builder;
use super::candidate::Candidate;
use crate::finding::BareFinding;
use crate::formats::lock::Locked;
use crate::game::DuplicateKey;
use crate::judge::{Recheck, unproved};
use crate::{Finding, Level, Place, Rule, StoredProof};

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
    overlooked_win: Option<u32>,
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
                level.proof = Some(StoredProof { claims: Claims::default(), line: locked.proof.line.clone() });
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
        if !has_begun && let Some(curation) = curation {
            if curation.rerates()
                && let Some(fresh) = recheck.fresh
            {
                level.entry.stars = fresh;
                recheck = judge.recheck(board, &fresh, Some(known))?;
            }
            if let Some(difficulty) = curation.difficulty {
                level.entry.difficulty = difficulty;
            }
        }
        let Recheck { fresh, proof, findings, overlooked_win } = recheck;
        let was_proved = locked.proof.claims.par == Some(Certainty::Proved);
        let is_par_beaten = !was_proved && !is_broken && findings.iter().any(|it| it.rule == Rule::WrongPar);
        // A waiver may keep the entry in the game, and what is stored for it must still be true.
        let mut proof =
            proof.unwrap_or_else(|| StoredProof { claims: Claims::default(), line: released_line.to_vec() });
        if findings.iter().any(|finding| finding.rule == Rule::WrongPar) {
            proof.claims.par = None;
        }
        level.proof = Some(proof);
        let explain = |finding: BareFinding| {
            let mut finding = unproved(finding);
            if let Some(how) = &broken_line {
                finding.message += &format!("; its released line {how}");
            }
            let remedy = if has_begun {
                "since a date that has begun never changes".to_owned()
            } else if fresh.is_some() {
                format!("rate it again with `released = \"{id}\"` and `rerate = true` in a `[[curate]]` table")
            } else {
                "`unpin` or `[[retire]]` it".to_owned()
            };
            match (is_par_beaten, has_begun) {
                (true, true) => return finding.with_fix(format!("`[[waive]]` this for {id}, {remedy}")),
                (true, false) => return finding.with_fix(format!("leave it, as players lose nothing; or {remedy}")),
                (false, _) => {}
            }
            finding.with_fix(format!("undo the rule change, {remedy}, or `[[waive]]` this for {id}"))
        };
        let findings = findings.into_iter().map(explain).collect();
        Ok(Condition { broken_line, fresh, findings, is_par_beaten, overlooked_win })
    }
}
