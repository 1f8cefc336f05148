//! Finds out what a board is worth, within a climber's allowance.
//!
//! A survey is cheap, and trusts `boardAt` to keep a position as it is. So whatever is told to the user, a level or the
//! highest par, is first proved by the exact search on the board itself, and replayed.

use levelwright_engine::{
    Aim, Certainty, EngineError, Fault, Limits, Question, Request, Search, StarKind, Survey, SurveyRequest, Sweep,
    Verdict,
};
use serde_json::Value;

use super::standing::fit;
use super::{GrownLevel, Growth, GrowthEffort, GrowthError};
use crate::{measure, nearest};

const OUR_MEASURES: [&str; 2] = ["lines", "traps"];

/// A board that can be won, on which a climber may stand.
#[derive(Clone)]
pub(super) struct Foothold {
    pub(super) board: Value,
    pub(super) par: u32,
    /// The positions that it took to learn this.
    pub(super) size: u32,
    /// Whether no other start on this board is worth looking for.
    pub(super) is_swept: bool,
    /// A shortest line, once the par is proved.
    pub(super) line: Option<Vec<String>>,
    /// How well its measures fit their bands: 1 within them all. They are taken only when the par is right.
    pub(super) fit: Option<f64>,
}

impl Foothold {
    /// The level that it is, if it is all that was asked for.
    pub(super) fn level(&self) -> Option<GrownLevel> {
        if self.fit != Some(1.0) {
            return None;
        }
        Some(GrownLevel { board: self.board.clone(), par: self.par, moves: self.line.clone()? })
    }
}

/// What became of a board.
#[derive(Clone)]
pub(super) enum Sighting {
    Foothold(Foothold),
    TooLarge,
    Useless,
}

pub(super) struct Scout<'a> {
    growth: &'a Growth<'a>,
    /// Since the round began.
    pub(super) effort: GrowthEffort,
    /// The most that this round may spend.
    pub(super) allowance: u64,
    /// Whether a board that `boardAt` made has had another par than its position had.
    doubts_board_at: bool,
    has_checked_names: bool,
}

impl<'a> Scout<'a> {
    pub(super) fn new(growth: &'a Growth<'a>) -> Self {
        Self { growth, effort: GrowthEffort::default(), allowance: 0, doubts_board_at: false, has_checked_names: false }
    }

    /// The plan's limits, for a search of at most so many positions.
    fn limits(&self, nodes: u32) -> Limits {
        let max_nodes = self.allowance.saturating_sub(self.effort.nodes).min(nodes.into()) as u32;
        Limits { max_nodes, prove_nodes: 0, ..self.growth.game.settings.limits }
    }

    /// What the plan allows one search to find a win.
    pub(super) fn most_nodes(&self) -> u32 {
        self.growth.game.settings.limits.max_nodes
    }

    /// What it allows to find a win and prove it best.
    fn most_nodes_to_prove(&self) -> u32 {
        self.most_nodes().saturating_add(self.growth.game.settings.limits.prove_nodes)
    }

    /// Keeps the first reason, and passes on any error that is not the game's refusal of a board.
    pub(super) fn note_refusal(&mut self, error: EngineError) -> Result<Sighting, GrowthError> {
        if error.fault != Fault::Input {
            return Err(error.into());
        }
        self.effort.refused += 1;
        self.effort.first_refusal.get_or_insert(error.message);
        Ok(Sighting::Useless)
    }

    /// Surveys a board on at most so many positions.
    pub(super) fn look(
        &mut self,
        board: Value,
        nodes: u32,
        worth_from: u32,
        sweep: Option<Sweep>,
    ) -> Result<Sighting, GrowthError> {
        let (engine, limits) = (&self.growth.game.engine, self.limits(nodes.min(self.most_nodes())));
        let Survey { par, nodes, nodes_to_par, is_whole, moved } =
            match engine.survey(&board, &SurveyRequest { limits, worth_from, sweep }) {
                Ok(survey) => survey,
                Err(error) => return self.note_refusal(error),
            };
        self.effort.nodes += u64::from(nodes);
        let size = if is_whole { nodes } else { nodes_to_par };
        let foothold = |board, par| Foothold { board, par, size, is_swept: is_whole, line: None, fit: None };
        let par = match par {
            Search::Solved(par) => par,
            Search::Unsolvable => {
                self.effort.unsolvable += 1;
                return Ok(Sighting::Useless);
            }
            // A prover of the game's own may reach where a survey cannot. A small survey is all that it is worth then.
            Search::OutOfBudget if engine.about().has_own_prover => {
                return self.confirm(Foothold { size: 0, ..foothold(board, 0) }, true);
            }
            Search::OutOfBudget => {
                self.effort.over_the_limits += u64::from(limits.max_nodes == self.most_nodes());
                return Ok(Sighting::TooLarge);
            }
        };
        if let Some((moved, expected)) = moved {
            match self.confirm(foothold(moved, expected), self.doubts_board_at)? {
                Sighting::Foothold(it) if it.par == expected => return Ok(Sighting::Foothold(it)),
                Sighting::Foothold(it) if it.par > par => {
                    self.doubts_board_at = true;
                    return Ok(Sighting::Foothold(it));
                }
                Sighting::Foothold(_) | Sighting::Useless => self.doubts_board_at = true,
                Sighting::TooLarge => {}
            }
        }
        self.confirm(foothold(board, par), false)
    }

    /// Proves the par if anything hangs on it, and takes the measures if it is right.
    fn confirm(&mut self, mut foothold: Foothold, is_doubtful: bool) -> Result<Sighting, GrowthError> {
        if !is_doubtful && self.growth.par_gap(foothold.par) > 0 && foothold.par <= self.effort.highest_par {
            return Ok(Sighting::Foothold(foothold));
        }
        let line = match self.prove(&foothold.board) {
            Ok(Search::Solved(line)) => line,
            Ok(Search::Unsolvable) => return Ok(Sighting::Useless),
            Ok(Search::OutOfBudget) => return Ok(Sighting::TooLarge),
            Err(error) => return self.note_refusal(error),
        };
        foothold.par = line.len() as u32;
        self.effort.highest_par = self.effort.highest_par.max(foothold.par);
        self.check_names(&foothold.board, &line)?;
        if self.growth.par_gap(foothold.par) == 0 {
            foothold.fit = Some(self.fit(&foothold, &line)?);
        }
        Ok(Sighting::Foothold(Foothold { line: Some(line), ..foothold }))
    }

    /// A line that is proved shortest and wins when it is replayed.
    fn prove(&mut self, board: &Value) -> Result<Search<Vec<String>>, EngineError> {
        let (game, limits) = (self.growth.game, self.limits(self.most_nodes_to_prove()));
        let question =
            Question::new(StarKind::Par, limits.budget(), game.settings.tuning.knobs(self.growth.difficulty));
        let answer = game.engine.search(board, &Request { aim: Aim::Proof, ..Request::new(question, limits) })?;
        self.effort.nodes += u64::from(answer.nodes);
        let line = match answer.verdict {
            Verdict::Proved(proof) if proof.claims.par == Some(Certainty::Proved) => proof.line,
            Verdict::Proved(_) | Verdict::Unknown => return Ok(Search::OutOfBudget),
            _ => return Ok(Search::Unsolvable),
        };
        let replay = game.engine.replay(board, &line)?;
        if !replay.won() {
            let cause = format!("search found a win, but on replay that line {}", replay.explain(&line));
            return Err(EngineError::new(Fault::Malformed, format!("{cause}\nthe board: {board}")));
        }
        Ok(Search::Solved(line))
    }

    /// A misspelt measure is refused at the first win, and not after a whole climb.
    fn check_names(&mut self, board: &Value, line: &[String]) -> Result<(), GrowthError> {
        if self.growth.bands.is_empty() || std::mem::replace(&mut self.has_checked_names, true) {
            return Ok(());
        }
        let own = self.growth.game.engine.measure(board, line)?.unwrap_or_default();
        let known: Vec<&str> = own.keys().map(String::as_str).chain(OUR_MEASURES).collect();
        let Some((name, _)) = self.growth.bands.iter().find(|(name, _)| !known.contains(&name.as_str())) else {
            return Ok(());
        };
        let fix = match nearest(name, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("use one of `{}`", known.join("`, `")),
        };
        Err(GrowthError::Refused(format!("there is no measure `{name}`; {fix}")))
    }

    fn fit(&mut self, foothold: &Foothold, line: &[String]) -> Result<f64, EngineError> {
        let own = self.growth.game.engine.measure(&foothold.board, line)?.unwrap_or_default();
        let mut product = 1.0;
        for (name, band) in self.growth.bands {
            let value = match own.get(name) {
                None if OUR_MEASURES.contains(&name.as_str()) => self.our_measure(name, foothold, line)?,
                value => value.copied(),
            };
            let seen = self.effort.measures.entry(name.clone()).or_default();
            match value {
                Some(value) => {
                    seen.widen(value);
                    seen.outside += u64::from(!band.contains(value));
                }
                None => seen.unknown += 1,
            }
            product *= fit(*band, value);
        }
        Ok(product)
    }

    /// These do not tell their effort, so each try counts as all that it was allowed, and the first is allowed little.
    fn our_measure(&mut self, name: &str, foothold: &Foothold, line: &[String]) -> Result<Option<i64>, EngineError> {
        let mut nodes = foothold.size.saturating_add(foothold.size / 4 + foothold.par + 1);
        loop {
            let limits = self.limits(nodes.min(self.most_nodes_to_prove()));
            self.effort.nodes += u64::from(limits.max_nodes);
            let value = measure(&*self.growth.game.engine, &foothold.board, line, &[name], limits)?.remove(name);
            if value.is_some() || limits.max_nodes < nodes || nodes == u32::MAX {
                return Ok(value);
            }
            nodes = nodes.saturating_mul(4);
        }
    }
}
