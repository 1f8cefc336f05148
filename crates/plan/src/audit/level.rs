//! Searches and judges one level of an audit.

use levelwright_engine::{
    Answer, Certainty, EngineError, Fault, Guide, Proof, Question, Request, Verdict, level_id, make_whole, sorted_json,
};
use levelwright_solver::Studied;

use super::Audit;
use super::minimal::minimality;
use super::par::judge_par;
use super::row::{Check, Row, RowVerdict};
use super::stated::Stated;
use super::unique::uniqueness;
use crate::finding::BareFinding;
use crate::judge::{Judge, Prover};
use crate::search::with_rounds;
use crate::{FileLevel, Rule};

pub(super) struct Judged {
    pub(super) id: String,
    pub(super) canonical: Option<String>,
    /// Whether that form is other than the board as it is written.
    pub(super) is_reduced: bool,
    /// Whether the game had no `simpler` to judge it by.
    pub(super) lacks_simpler: bool,
    /// How the game itself failed on it.
    pub(super) failure: Option<EngineError>,
    pub(super) findings: Vec<BareFinding>,
    pub(super) row: Row,
}

impl Audit<'_> {
    pub(super) fn judge(
        &self,
        index: usize,
        stated: &Result<Stated, EngineError>,
        question: Question,
        studied: &Studied,
        guide: Option<&Guide>,
    ) -> Judged {
        let level = &self.levels[index];
        let row = Row {
            nodes: studied.nodes,
            generated: studied.generated,
            ..Row::new(index, level.name.clone(), RowVerdict::Unknown)
        };
        let mut judged = Judged {
            id: level.id_as_written(),
            canonical: None,
            is_reduced: false,
            lacks_simpler: false,
            failure: None,
            findings: Vec::new(),
            row,
        };
        // Each check that is due stays unknown until it is decided, whatever comes between.
        let due = |is_due: bool| if is_due { Some(Check::Unknown) } else { None };
        judged.row.checks.stated_par = due(level.par.is_some());
        judged.row.checks.answer = due(level.moves.is_some() || level.answer.is_some());
        (judged.row.checks.unique, judged.row.checks.minimal) = (due(self.checks_unique), due(self.checks_minimal));
        let stated = stated.as_ref().map_err(Clone::clone);
        match stated.and_then(|stated| self.fill(&mut judged, level, stated, question, studied, guide)) {
            Ok(()) => {}
            Err(error) if error.fault == Fault::Input => {
                judged.row = Row::new(index, level.name.clone(), RowVerdict::BadBoard);
                judged.findings = vec![error.into()];
            }
            Err(error) if error.fault == Fault::OutOfMemory => {
                judged.findings.push(BareFinding::from(error).with_fix("lower `--max-memory` or `--jobs`"));
            }
            Err(error) => {
                judged.findings.push(error.clone().into());
                (judged.failure, judged.row.has_failed_the_game) = (Some(error), true);
            }
        }
        judged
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
        let board = stated.board;
        judged.findings.clone_from(&stated.findings);
        judged.row.checks.answer = stated.answer;
        if stated.has_unread_answer && self.is_strict {
            let message =
                "its stored answer was not checked, since it was not recognised as a line of the game's moves";
            let fix = "if it is one, name its key with `--moves`; if not, rename the key";
            judged.findings.push(BareFinding::new(Rule::Unknown, message, fix));
        }
        let judge = Judge::new(self.engine, question, Prover::Audit);
        let identity = self.engine.identity(board)?;
        judged.id = level_id(&identity);
        let mut canonical = self.engine.canonical(board)?;
        judged.is_reduced = canonical != sorted_json(&identity);
        // `5.0` and `5` make one puzzle, unless the game insists on the first.
        let mut whole = board.clone();
        if make_whole(&mut whole) {
            canonical = self.engine.canonical(&whole).unwrap_or(canonical);
        }
        judged.canonical = Some(canonical);
        if let Some(finding) = judge.won_at_the_start(board)? {
            judged.row.solve(&Proof::of_par(Vec::<String>::new(), Certainty::Proved), 0);
            judged.row.checks.stated_par = level.par.and(Some(Check::Failed));
            (judged.row.checks.unique, judged.row.checks.minimal) = (None, None);
            judged.findings.push(finding);
            return Ok(());
        }
        let answer = self.search(stated, question, studied, guide)?;
        judged.row.take_answer(&answer);
        let lower_bound = answer.lower_bound;
        let proof = match judge.weigh(board, answer, stated.line.as_deref())? {
            Ok(proof) => {
                judged.row.solve(&proof, self.engine.replay(board, &proof.line)?.score);
                if proof.claims.guess_free == Some(false) {
                    judged.findings.push(BareFinding::new(Rule::NeedsGuess, "it needs a guess", "add a clue"));
                }
                Some(proof)
            }
            Err(finding) => {
                judged.findings.push(finding);
                None
            }
        };
        if let Some(par) = level.par {
            let (check, finding) = judge_par(par, proof.as_ref(), lower_bound, judged.row.verdict);
            judged.row.checks.stated_par = Some(check);
            judged.findings.extend(finding);
        }
        let Some(proof) = proof else { return Ok(()) };
        if judged.row.checks.unique == Some(Check::Unknown) {
            let found = uniqueness(self.engine, board, self.limits)?;
            (judged.row.checks.unique, judged.row.solutions) = (Some(found.check), found.solutions);
            judged.findings.extend(found.finding);
        }
        if self.checks_minimal {
            let request = Request { known: Some(&proof.line), guide, ..Request::new(question, self.limits) };
            self.look_for_needless_pieces(judged, stated, &request)?;
        }
        Ok(())
    }

    fn look_for_needless_pieces(
        &self,
        judged: &mut Judged,
        stated: &Stated,
        request: &Request,
    ) -> Result<(), EngineError> {
        let Some(simpler) = self.engine.simpler(stated.board)? else {
            judged.lacks_simpler = true;
            return Ok(());
        };
        let Some(par) = judged.row.par else {
            let message = format!("needless pieces are told by par, and it was judged by {}", request.question.kind);
            judged.findings.push(BareFinding::new(Rule::Unknown, message, "use `--star-rule par`"));
            return Ok(());
        };
        let least = judged.row.lower_bound.unwrap_or(1).min(par);
        let found = minimality(self.engine, simpler, least..=par, request)?;
        (judged.row.checks.minimal, judged.row.needless) = (Some(found.check), found.needless);
        judged.findings.extend(found.finding);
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
        Ok(with_rounds(self.engine.search(stated.board, &request)?, studied))
    }
}
