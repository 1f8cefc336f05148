//! Turns a prover's word into fact, by replaying every line through the game.

use levelwright_engine::{
    Budget, Certainty, Engine, EngineError, Proof, Question, Replay, StarKind, StarRule, Verdict,
};
use serde_json::Value;

use crate::finding::Flaw;
use crate::{Rule, Witness};

pub(crate) const OVER_BUDGET: &str = "over budget";
pub(crate) const DOES_NOT_REPLAY: &str = "the prover's line does not replay";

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
    pub(crate) witness: Option<Witness>,
    pub(crate) flaws: Vec<Flaw>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(engine: &'a dyn Engine, kind: StarKind, budget: Budget, tuning: &'a Value) -> Self {
        Self { engine, question: Question::new(kind, budget, tuning) }
    }

    /// The proof of a generated board, or in a few words why it is no level.
    pub(crate) fn candidate(&self, board: &Value, generator: u32) -> Result<Result<Proof, String>, EngineError> {
        if self.engine.replay(board, &[])?.won() {
            return Ok(Err("won at the start".to_owned()));
        }
        Ok(Err(match self.engine.prove(board, &self.question.of_candidate(generator))? {
            Verdict::Proved(proof) if self.holds(board, &proof)?.is_ok() => return Ok(Ok(proof)),
            Verdict::Proved(_) => DOES_NOT_REPLAY.to_owned(),
            Verdict::Unsolvable(_) => "unsolvable".to_owned(),
            Verdict::NotUnique(_) => "not unique".to_owned(),
            Verdict::NeedsGuess(_) => "needs a guess".to_owned(),
            Verdict::Rejected(reason) => reason,
            _ => OVER_BUDGET.to_owned(),
        }))
    }

    /// The proof of a board that a person chose. `known` is a line that may stand in when search cannot finish.
    pub(crate) fn given(&self, board: &Value, known: Option<&[String]>) -> Result<Result<Proof, Flaw>, EngineError> {
        if self.engine.replay(board, &[])?.won() {
            let flaw = Flaw::new(Rule::TrivialLevel, "the board is won at the start", "give it something to do");
            return Ok(Err(flaw));
        }
        let known = known.map(|line| self.engine.replay(board, line).map(|replay| (line, replay))).transpose()?;
        let win = known.filter(|(_, replay)| replay.won());
        let contradiction = |claim: String, line: &[String], replay: &Replay| {
            let message = format!("search says that {claim}, yet a given line {}", replay.explain(line));
            Flaw::new(Rule::ProofFailed, message, "mend the game's list of moves, its key or its estimate")
        };
        Ok(match (self.engine.prove(board, &self.question)?, win) {
            (Verdict::Proved(proof), Some((line, replay))) if beats(&replay, &proof) => {
                Err(contradiction(format!("the best is {}", proof.stars), line, &replay))
            }
            (Verdict::Proved(proof), _) => self.holds(board, &proof)?.map(|()| proof),
            (Verdict::Unsolvable(why), Some((line, replay))) => Err(contradiction(why, line, &replay)),
            (Verdict::Unsolvable(why), None) => {
                Err(Flaw::new(Rule::Unsolvable, format!("it cannot be won: {why}"), "change the board or take it out"))
            }
            (Verdict::NotUnique(detail), _) => Err(Flaw::new(
                Rule::NotUnique,
                format!("it has more than one solution: {detail}"),
                "add a clue that tells them apart",
            )),
            (Verdict::NeedsGuess(_), Some((line, replay))) => self.by_line(line, &replay).map(|mut proof| {
                (proof.claims.unique, proof.claims.guess_free) = (Some(true), Some(false));
                proof
            }),
            (Verdict::NeedsGuess(detail), None) => Err(Flaw::new(
                Rule::NeedsGuess,
                format!("it needs a guess: {detail}"),
                "add a clue, or give a winning line to accept it as it is",
            )),
            (Verdict::Rejected(reason), _) => {
                Err(Flaw::new(Rule::PlanFailure, reason, "change the board or the tuning"))
            }
            (_, Some((line, replay))) => self.by_line(line, &replay),
            (_, None) => Err(Flaw::new(
                Rule::Unknown,
                "no win is known: the search ran out of budget, or the game cannot be searched",
                "give a winning line, or raise the budget of nodes and states",
            )),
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
            Err(flaw) => return Ok(Recheck { flaws: vec![flaw], ..Recheck::default() }),
        };
        let mut recheck = Recheck { fresh: Some(proof.stars), ..Recheck::default() };
        if let StarRule::Par { par } = *stars {
            recheck.flaws.extend(par_flaw(par, &proof));
        }
        for line in known.into_iter().chain([&proof.line[..]]) {
            if self.engine.replay(board, line)?.stars(stars) == 3 {
                recheck.witness = Some(Witness { claims: proof.claims.clone(), line: line.to_vec() });
                return Ok(recheck);
            }
        }
        let best = self.engine.replay(board, &proof.line)?;
        let message = format!("no known line earns three stars at {stars}; the best {}", best.explain(&proof.line));
        recheck.flaws.push(Flaw::new(
            Rule::StarsUnreachable,
            message,
            format!("ease the star rule to {}", proof.stars),
        ));
        Ok(recheck)
    }

    /// A flaw unless `line` wins.
    pub(crate) fn must_win(&self, board: &Value, line: &[String]) -> Result<Option<Flaw>, EngineError> {
        let replay = self.engine.replay(board, line)?;
        let message = format!("the given line {}", replay.explain(line));
        Ok((!replay.won()).then(|| Flaw::new(Rule::ProofFailed, message, "correct the line or the board")))
    }

    fn holds(&self, board: &Value, proof: &Proof) -> Result<Result<(), Flaw>, EngineError> {
        let replay = self.engine.replay(board, &proof.line)?;
        let fix = "mend the game's prover, which disagrees with its rules";
        let cause = if replay.stars(&proof.stars) < 3 {
            format!("its line {}, which is not three stars", replay.explain(&proof.line))
        } else if proof.stars.kind() != self.question.kind {
            format!("the {} rule was asked for", self.question.kind)
        } else if let Err(cause) = proof.stars.validate() {
            cause.to_owned()
        } else {
            return Ok(Ok(()));
        };
        Ok(Err(Flaw::new(Rule::ProofFailed, format!("the prover gave {}, but {cause}", proof.stars), fix)))
    }

    fn by_line(&self, line: &[String], replay: &Replay) -> Result<Proof, Flaw> {
        match (self.question.kind, self.question.seconds()) {
            (StarKind::Par, _) => Ok(Proof::of_par(line, Certainty::BestKnown)),
            (StarKind::Score, _) => Ok(Proof::new(StarRule::spanning(replay.score / 2, replay.score), line)),
            (_, Some(seconds)) => Ok(Proof::new(StarRule::Time { seconds }, line)),
            (_, None) => {
                Err(Flaw::new(Rule::PlanFailure, "the time rule has no target", "add `seconds` to the tuning row"))
            }
        }
    }
}

/// Whether a win is better than what the prover calls the best.
fn beats(win: &Replay, proof: &Proof) -> bool {
    let is_shorter = proof.claims.par == Some(Certainty::Proved) && (win.moves as usize) < proof.line.len();
    is_shorter || proof.claims.best_score.is_some_and(|best| win.score > best)
}

/// A flaw if the proof shows that a claimed par is wrong.
pub(crate) fn par_flaw(par: u32, proof: &Proof) -> Option<Flaw> {
    let StarRule::Par { par: found } = proof.stars else { return None };
    let is_proved = proof.claims.par == Some(Certainty::Proved);
    let line = if is_proved { "the shortest line" } else { "a known line" };
    let message = format!("par is {par}, but {line} takes {found}");
    (found < par || (found > par && is_proved))
        .then(|| Flaw::new(Rule::WrongPar, message, format!("set par to {found}")))
}
