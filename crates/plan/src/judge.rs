//! Turns a prover's word into fact, by replaying every line through the game.

use levelwright_engine::{
    Budget, Certainty, Engine, EngineError, Fault, Proof, Question, Replay, StarKind, StarRule, Verdict,
};
use serde_json::Value;

use crate::finding::BareFinding;
use crate::rejection::MEND_THE_PROVER;
use crate::{Rejection, Rule, StoredProof};

pub(crate) struct Judge<'a> {
    engine: &'a dyn Engine,
    question: Question<'a>,
}

/// What became of a board that claims a star rule.
#[derive(Default)]
pub(crate) struct Recheck {
    /// The star rule that the board would get today.
    pub(crate) fresh: Option<StarRule>,
    /// A line that earns three stars under the claimed rule.
    pub(crate) proof: Option<StoredProof>,
    pub(crate) findings: Vec<BareFinding>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(engine: &'a dyn Engine, kind: StarKind, budget: Budget, tuning: &'a Value) -> Self {
        Self { engine, question: Question::new(kind, budget, tuning) }
    }

    /// The proof of a generated board, or why it is no level.
    pub(crate) fn candidate(&self, board: &Value, generator: u32) -> Result<Result<Proof, Rejection>, EngineError> {
        if self.engine.replay(board, &[])?.won() {
            return Ok(Err(Rejection::WonAtStart));
        }
        Ok(match self.engine.prove(board, &self.question.of_candidate(generator))? {
            Verdict::Proved(proof) if self.holds(board, &proof)?.is_ok() => Ok(proof),
            Verdict::Proved(_) => Err(Rejection::DoesNotReplay),
            Verdict::Unsolvable(_) => Err(Rejection::Unsolvable),
            Verdict::NotUnique(_) => Err(Rejection::NotUnique),
            Verdict::NeedsGuess(_) => Err(Rejection::NeedsGuess),
            Verdict::Rejected(words) => Err(Rejection::from_game(words)),
            Verdict::Unknown => Err(Rejection::OverBudget),
            verdict => return Err(unhandled(&verdict)),
        })
    }

    /// The proof of a board that a person chose. `known` is a line that may stand in when search cannot finish.
    pub(crate) fn given(
        &self,
        board: &Value,
        known: Option<&[String]>,
    ) -> Result<Result<Proof, BareFinding>, EngineError> {
        if self.engine.replay(board, &[])?.won() {
            let finding =
                BareFinding::new(Rule::TrivialLevel, "the board is won at the start", "give it something to do");
            return Ok(Err(finding));
        }
        let mut win = None;
        if let Some(line) = known {
            let replay = self.engine.replay(board, line)?;
            if replay.won() {
                win = Some((line, replay));
            }
        }
        let contradiction = |claim: String, line: &[String], replay: &Replay| {
            let message = format!("search says that {claim}, yet a given line {}", replay.explain(line));
            BareFinding::new(Rule::ProofFailed, message, "mend the game's list of moves, its key or its estimate")
        };
        Ok(match (self.engine.prove(board, &self.question)?, win) {
            (Verdict::Proved(proof), Some((line, replay))) if beats(&replay, &proof) => {
                Err(contradiction(format!("the best is {}", proof.stars), line, &replay))
            }
            (Verdict::Proved(proof), _) => self.holds(board, &proof)?.map(|()| proof),
            (Verdict::Unsolvable(why), Some((line, replay))) => Err(contradiction(why, line, &replay)),
            (Verdict::Unsolvable(why), None) => Err(BareFinding::new(
                Rule::Unsolvable,
                format!("it cannot be won: {why}"),
                "change the board or take it out",
            )),
            (Verdict::NotUnique(detail), _) => Err(BareFinding::new(
                Rule::NotUnique,
                format!("it has more than one solution: {detail}"),
                "add a clue that tells them apart",
            )),
            (Verdict::NeedsGuess(_), Some((line, replay))) => self.by_line(line, &replay).map(|mut proof| {
                (proof.claims.unique, proof.claims.guess_free) = (Some(true), Some(false));
                proof
            }),
            (Verdict::NeedsGuess(detail), None) => Err(BareFinding::new(
                Rule::NeedsGuess,
                format!("it needs a guess: {detail}"),
                "add a clue, or give a winning line to accept it as it is",
            )),
            (Verdict::Rejected(reason), _) => {
                Err(BareFinding::new(Rule::PlanFailure, reason, "change the board or the tuning"))
            }
            (Verdict::Unknown, Some((line, replay))) => self.by_line(line, &replay),
            (Verdict::Unknown, None) => Err(BareFinding::new(
                Rule::Unknown,
                "no win is known: the search ran out of budget, or the game cannot be searched",
                "give a winning line, or raise the budget of nodes and states",
            )),
            (verdict, _) => return Err(unhandled(&verdict)),
        })
    }

    /// Tests a claimed star rule under today's rules. `known` is the line that proved it before.
    pub(crate) fn recheck(
        &self,
        board: &Value,
        stars: &StarRule,
        known: Option<&[String]>,
    ) -> Result<Recheck, EngineError> {
        let proof = match self.given(board, known)? {
            Ok(proof) => proof,
            Err(finding) => return Ok(Recheck { findings: vec![finding], ..Recheck::default() }),
        };
        let mut recheck = Recheck { fresh: Some(proof.stars), ..Recheck::default() };
        if let StarRule::Par { par } = *stars {
            recheck.findings.extend(wrong_par(par, &proof));
        }
        for line in known.into_iter().chain([&proof.line[..]]) {
            if self.engine.replay(board, line)?.stars(stars) == 3 {
                recheck.proof = Some(StoredProof { claims: proof.claims.clone(), line: line.to_vec() });
                return Ok(recheck);
            }
        }
        let best = self.engine.replay(board, &proof.line)?;
        let message = format!("no known line earns three stars at {stars}; the best {}", best.explain(&proof.line));
        recheck.findings.push(BareFinding::new(
            Rule::StarsUnreachable,
            message,
            format!("ease the star rule to {}", proof.stars),
        ));
        Ok(recheck)
    }

    /// A finding unless `line` wins.
    pub(crate) fn must_win(&self, board: &Value, line: &[String]) -> Result<Option<BareFinding>, EngineError> {
        let replay = self.engine.replay(board, line)?;
        if replay.won() {
            return Ok(None);
        }
        let message = format!("the given line {}", replay.explain(line));
        Ok(Some(BareFinding::new(Rule::ProofFailed, message, "correct the line or the board")))
    }

    fn holds(&self, board: &Value, proof: &Proof) -> Result<Result<(), BareFinding>, EngineError> {
        let replay = self.engine.replay(board, &proof.line)?;
        let cause = if replay.stars(&proof.stars) < 3 {
            format!("its line {}, which is not three stars", replay.explain(&proof.line))
        } else if proof.stars.kind() != self.question.kind {
            format!("the {} rule was asked for", self.question.kind)
        } else if let Err(cause) = proof.stars.validate() {
            cause.to_owned()
        } else {
            return Ok(Ok(()));
        };
        Ok(Err(BareFinding::new(
            Rule::ProofFailed,
            format!("the prover gave {}, but {cause}", proof.stars),
            MEND_THE_PROVER,
        )))
    }

    fn by_line(&self, line: &[String], replay: &Replay) -> Result<Proof, BareFinding> {
        match (self.question.kind, self.question.seconds()) {
            (StarKind::Par, _) => Ok(Proof::of_par(line, Certainty::BestKnown)),
            (StarKind::Score, _) => Ok(Proof::new(StarRule::spanning(replay.score / 2, replay.score), line)),
            (_, Some(seconds)) => Ok(Proof::new(StarRule::Time { seconds }, line)),
            (_, None) => Err(BareFinding::new(
                Rule::PlanFailure,
                "the time rule has no target",
                "add `seconds` to the tuning row",
            )),
        }
    }
}

/// `Verdict` is non-exhaustive, so no match here is full. A new verdict must not pass for "over budget".
fn unhandled(verdict: &Verdict) -> EngineError {
    EngineError::new(Fault::Malformed, format!("the prover gave a verdict that is not handled: {verdict:?}"))
}

/// A level cannot ship on "unknown": it needs a three-star line.
pub(crate) fn unproved(finding: BareFinding) -> BareFinding {
    if finding.rule == Rule::Unknown { BareFinding { rule: Rule::StarsUnreachable, ..finding } } else { finding }
}

/// Whether a win is better than what the prover calls the best.
fn beats(win: &Replay, proof: &Proof) -> bool {
    let is_shorter = proof.claims.par == Some(Certainty::Proved) && (win.moves as usize) < proof.line.len();
    is_shorter || proof.claims.best_score.is_some_and(|best| win.score > best)
}

/// A finding if the proof shows that a claimed par is wrong.
pub(crate) fn wrong_par(par: u32, proof: &Proof) -> Option<BareFinding> {
    let StarRule::Par { par: found } = proof.stars else { return None };
    let is_proved = proof.claims.par == Some(Certainty::Proved);
    if found == par || (found > par && !is_proved) {
        return None;
    }
    let line = if is_proved { "the shortest line" } else { "a known line" };
    let message = format!("par is {par}, but {line} takes {found}");
    Some(BareFinding::new(Rule::WrongPar, message, format!("set par to {found}")))
}
