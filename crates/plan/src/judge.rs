//! Turns a prover's word into fact, by replaying every line through the game.

use levelwright_engine::{
    Answer, Certainty, Engine, EngineError, Fault, Proof, Question, Replay, StarKind, StarRule, Verdict,
};
use serde_json::Value;

use crate::finding::BareFinding;
use crate::rejection::{MEND_THE_PROVER, Unfit};
use crate::search::{Searches, Spelling, unknown};
use crate::{PlannedGame, Rejection, Rule, StoredProof};

pub(crate) struct Judge<'a> {
    engine: &'a dyn Engine,
    question: Question<'a>,
    prover: Prover<'a>,
}

/// Whose word is judged.
#[derive(Clone, Copy)]
pub(crate) enum Prover<'a> {
    /// The searches of version 1, for a plan with no `[search]`.
    Released,
    /// The search core, or what it found in an earlier run.
    Core(&'a PlannedGame, &'a Searches),
    /// An audit, which brings its own answers to [`Judge::weigh`].
    Audit,
}

/// What became of a board that claims a star rule.
#[derive(Default)]
pub(crate) struct Recheck {
    /// What the prover gives the board today.
    pub(crate) fresh: Option<Proof>,
    /// A line that earns three stars under the claimed rule.
    pub(crate) proof: Option<StoredProof>,
    pub(crate) findings: Vec<BareFinding>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(engine: &'a dyn Engine, question: Question<'a>, prover: Prover<'a>) -> Self {
        Self { engine, question, prover }
    }

    fn ask(&self, board: &Value, question: &Question, known: Option<&[String]>) -> Result<Answer, EngineError> {
        match self.prover {
            Prover::Core(game, searches) => searches.answer(game, board, question, known),
            Prover::Released | Prover::Audit => self.engine.prove(board, question).map(Answer::from),
        }
    }

    fn spelling(&self) -> Spelling {
        match self.prover {
            Prover::Released if !self.engine.about().has_own_prover => Spelling::PlanWithNoSearch,
            Prover::Released | Prover::Core(..) => Spelling::Plan,
            Prover::Audit => Spelling::Flags,
        }
    }

    /// The proof of a generated board, or why it is no level. `known` is a line that a bot won with.
    pub(crate) fn candidate(
        &self,
        board: &Value,
        generator: u32,
        known: Option<&[String]>,
    ) -> Result<Result<Proof, Unfit>, EngineError> {
        if self.won_at_the_start(board)?.is_some() {
            return Ok(Err(Rejection::WonAtStart.into()));
        }
        let answer = self.ask(board, &self.question.of_candidate(generator), known)?;
        let reason = match answer.verdict {
            Verdict::Proved(proof) if self.holds(board, &proof)?.is_ok() => return Ok(Ok(proof)),
            Verdict::Proved(_) => Rejection::DoesNotReplay,
            Verdict::Unsolvable(_) => Rejection::Unsolvable,
            Verdict::NotUnique(_) => Rejection::NotUnique,
            Verdict::NeedsGuess(_) => Rejection::NeedsGuess,
            Verdict::Rejected(words) => Rejection::from_game(words),
            Verdict::Unknown => {
                if let Some(line) = known
                    && let Ok(proof) = self.weigh(board, answer.clone(), Some(line))?
                {
                    return Ok(Ok(proof));
                }
                let unknown = Some(Box::new(unknown(&answer, self.spelling(), "make boards smaller")));
                return Ok(Err(Unfit { unknown, ..Rejection::OverBudget.into() }));
            }
            verdict => return Err(unhandled(&verdict)),
        };
        Ok(Err(reason.into()))
    }

    pub(crate) fn won_at_the_start(&self, board: &Value) -> Result<Option<BareFinding>, EngineError> {
        if !self.engine.replay(board, &[])?.won() {
            return Ok(None);
        }
        Ok(Some(BareFinding::new(Rule::TrivialLevel, "the board is won at the start", "give it something to do")))
    }

    /// The proof of a board that a person chose. `known` is a line that may stand in when search cannot finish.
    pub(crate) fn given(
        &self,
        board: &Value,
        known: Option<&[String]>,
    ) -> Result<Result<Proof, BareFinding>, EngineError> {
        if let Some(finding) = self.won_at_the_start(board)? {
            return Ok(Err(finding));
        }
        let answer = self.ask(board, &self.question, known)?;
        let has_dropped_wins = matches!(self.prover, Prover::Released) && self.question.kind == StarKind::Score;
        if has_dropped_wins && known.is_none() && answer.verdict == Verdict::Unknown {
            return self.weigh(board, answer, self.engine.best_win_met(board, &self.question)?.as_deref());
        }
        self.weigh(board, answer, known)
    }

    /// The same, from the answer of a search that has been made.
    pub(crate) fn weigh(
        &self,
        board: &Value,
        answer: Answer,
        known: Option<&[String]>,
    ) -> Result<Result<Proof, BareFinding>, EngineError> {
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
        let no_win = unknown(&answer, self.spelling(), "give a winning line");
        Ok(match (answer.verdict, win) {
            (Verdict::Proved(proof), Some((line, replay))) if beats(&replay, &proof) => {
                Err(contradiction(format!("the best is {}", proof.stars), line, &replay))
            }
            // The game's `replay` may allow a line that its `expand` does not list.
            (Verdict::Proved(proof), Some((line, replay)))
                if answer.shortfall.is_some() && betters(&replay, &proof) =>
            {
                self.by_line(line, &replay)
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
            (Verdict::Unknown, None) => Err(no_win),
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
        let mut recheck = Recheck { fresh: Some(proof.clone()), ..Recheck::default() };
        if let StarRule::Par { par } = *stars {
            recheck.findings.extend(wrong_par(par, &proof));
        }
        // Under `moves`, the line is all that records par, so it must be the best.
        let known = if matches!(stars, StarRule::Moves { .. }) { None } else { known };
        for line in known.into_iter().chain([&proof.line[..]]) {
            if self.engine.replay(board, line)?.stars(stars) == 3 {
                recheck.proof = Some(StoredProof::new(proof.claims.clone(), line.to_vec()));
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

/// Whether a win is better than the proof's line, whatever is claimed of that.
fn betters(win: &Replay, proof: &Proof) -> bool {
    match proof.stars {
        StarRule::Par { par } => win.moves < par,
        StarRule::Score { thresholds: [.., three] } => win.score > three,
        _ => false,
    }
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
