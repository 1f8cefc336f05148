//! Searches and judges one level of an audit.

use levelwright_engine::{
    Answer, EngineError, Fault, Guide, Proof, Question, Request, StarRule, Verdict, counted, level_id,
};
use levelwright_solver::Studied;

use super::Audit;
use super::row::{Row, RowVerdict};
use super::stated::Stated;
use crate::finding::BareFinding;
use crate::judge::{Judge, Prover, wrong_par};
use crate::{FileLevel, Rule};

pub(super) struct Judged {
    pub(super) id: String,
    pub(super) canonical: Option<String>,
    /// Par or rating, where it was measured.
    pub(super) measure: Option<u32>,
    pub(super) findings: Vec<BareFinding>,
    pub(super) row: Row,
}

impl Audit<'_> {
    /// An `Err` is a failure of the game itself, and not of this level.
    pub(super) fn judge(
        &self,
        index: usize,
        stated: &Result<Stated, EngineError>,
        question: Question,
        studied: &Studied,
        guide: Option<&Guide>,
    ) -> Result<Judged, EngineError> {
        let level = &self.levels[index];
        let row = Row {
            nodes: studied.nodes,
            generated: studied.generated,
            ..Row::new(index, level.name.clone(), RowVerdict::Unknown)
        };
        let mut judged =
            Judged { id: level.id_as_written(), canonical: None, measure: None, findings: Vec::new(), row };
        let stated = stated.as_ref().map_err(Clone::clone);
        match stated.and_then(|stated| self.fill(&mut judged, level, stated, question, studied, guide)) {
            Ok(()) => {}
            Err(error) if error.fault == Fault::Input => {
                (judged.row.verdict, judged.findings) = (RowVerdict::BadBoard, vec![error.into()]);
            }
            Err(error) if error.fault == Fault::OutOfMemory => {
                judged.findings.push(BareFinding::from(error).with_fix("lower `--max-memory` or `--jobs`"));
            }
            Err(error) => return Err(error),
        }
        Ok(judged)
    }

    fn fill(
        &self,
        judged: &mut Judged,
        level: &FileLevel,
        stated: &Stated,
        question: Question,
        studied: &Studied,
        guide: Option<&Guide>,
    ) -> Result<(), EngineError> {
        let (board, known) = (stated.board, stated.line.as_deref());
        judged.findings.clone_from(&stated.findings);
        let judge = Judge::new(self.engine, question, Prover::Audit);
        judged.id = level_id(&self.engine.identity(board)?);
        judged.canonical = Some(self.engine.canonical(board)?);
        if let Some(line) = known {
            judged.findings.extend(judge.must_win(board, line)?);
        }
        if let Some(finding) = judge.won_at_the_start(board)? {
            judged.row.solve(&Proof::of_par(Vec::<String>::new(), levelwright_engine::Certainty::Proved), 0);
            judged.findings.push(finding);
            return Ok(());
        }
        let answer = self.search(stated, question, studied, guide)?;
        (judged.row.nodes, judged.row.generated) = (answer.nodes, answer.generated);
        judged.row.verdict = match answer.verdict {
            Verdict::Unsolvable(_) => RowVerdict::Unsolvable,
            Verdict::NotUnique(_) | Verdict::NeedsGuess(_) => RowVerdict::Solved,
            _ => RowVerdict::Unknown,
        };
        let lower_bound = answer.lower_bound;
        if lower_bound > 0 && judged.row.verdict != RowVerdict::Unsolvable {
            judged.row.lower_bound = Some(lower_bound);
        }
        let proof = match judge.weigh(board, answer, known)? {
            Ok(proof) => proof,
            Err(finding) => {
                judged.findings.push(finding);
                judged.findings.extend(level.par.and_then(|par| below_the_bound(par, lower_bound)));
                return Ok(());
            }
        };
        judged.row.solve(&proof, self.engine.replay(board, &proof.line)?.score);
        judged.measure = match proof.stars {
            StarRule::Par { par } => Some(par),
            _ => proof.claims.rating.map(u32::from),
        };
        if proof.claims.guess_free == Some(false) {
            judged.findings.push(BareFinding::new(Rule::NeedsGuess, "it needs a guess", "add a clue"));
        }
        if let Some(par) = level.par {
            let finding = wrong_par(par, &proof).or_else(|| below_the_bound(par, lower_bound));
            judged.findings.extend(finding.or_else(|| unconfirmed(par, &proof.stars)));
        }
        Ok(())
    }

    /// The level's answer, with the work of its rounds added in.
    fn search(
        &self,
        stated: &Stated,
        question: Question,
        studied: &Studied,
        guide: Option<&Guide>,
    ) -> Result<Answer, EngineError> {
        let mut known = stated.line.as_deref();
        match &studied.answer {
            Some(Err(error)) => return Err(error.clone()),
            Some(Ok(answer)) if answer.shortfall.is_none() => {
                return Ok(Answer { nodes: studied.nodes, generated: studied.generated, ..answer.clone() });
            }
            Some(Ok(Answer { verdict: Verdict::Proved(proof), .. })) => known = Some(&proof.line),
            Some(Ok(_)) | None => {}
        }
        let request = Request { spent: studied.nodes, known, guide, ..Request::new(question, self.limits) };
        let mut answer = self.engine.search(stated.board, &request)?;
        answer.nodes = answer.nodes.saturating_add(studied.nodes);
        answer.generated += studied.generated;
        answer.lower_bound = answer.lower_bound.max(studied.lower_bound);
        if let Some(shortfall) = &mut answer.shortfall {
            let later = shortfall.tried.iter().filter(|method| !studied.tried.contains(method));
            shortfall.tried = studied.tried.iter().chain(later).copied().collect();
        }
        Ok(answer)
    }
}

/// A claimed par that no line can meet, though the search did not finish.
fn below_the_bound(par: u32, lower_bound: u32) -> Option<BareFinding> {
    if par >= lower_bound {
        return None;
    }
    let message = format!("par is {par}, but a win takes at least {}", counted(lower_bound as usize, "move"));
    Some(BareFinding::new(Rule::WrongPar, message, "raise par"))
}

/// A claimed par below the best line known, where search could not decide.
fn unconfirmed(par: u32, found: &StarRule) -> Option<BareFinding> {
    let StarRule::Par { par: known } = *found else { return None };
    if known <= par {
        return None;
    }
    let moves = counted(known as usize, "move");
    let message = format!("par is {par}, but the best line known has {moves} and the search did not finish");
    Some(BareFinding::new(Rule::Unknown, message, "give a line that meets par, or raise `--prove-nodes`"))
}
