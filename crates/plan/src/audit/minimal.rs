//! Whether every piece of a level changes its par.

use std::ops::RangeInclusive;

use levelwright_engine::{Engine, EngineError, Fault, Request, Simpler, Verdict};
use serde_json::Value;

use super::row::Check;
use crate::Rule;
use crate::finding::{BareFinding, some_of};

pub(crate) struct Minimality {
    pub(crate) check: Check,
    pub(super) finding: Option<BareFinding>,
    /// The names of the pieces without which par is the same.
    pub(super) needless: Vec<String>,
}

/// Searches each simpler board. The level's own true par lies within `par`.
pub(crate) fn minimality(
    engine: &dyn Engine,
    simpler: Vec<Simpler>,
    par: RangeInclusive<u32>,
    request: &Request,
) -> Result<Minimality, EngineError> {
    let (mut needless, mut undecided, mut refusal) = (Vec::new(), Vec::new(), None);
    for Simpler { name, board } in simpler {
        match par_of(engine, &board, request) {
            Ok(None) => {}
            Ok(Some(other)) if other.end() < par.start() || other.start() > par.end() => {}
            Ok(Some(other)) if other == par && par.start() == par.end() => needless.push(name),
            Ok(Some(_)) => undecided.push(name),
            Err(error) if error.fault == Fault::Input => {
                refusal.get_or_insert(format!("the game refuses its own board without {name}: {error}"));
            }
            Err(error) => return Err(error),
        }
    }
    let (check, finding) = if !needless.is_empty() {
        let pieces = if needless.len() == 1 { "" } else { "any one of " };
        let message = format!("par is still {} without {pieces}{}", par.end(), some_of(&needless));
        (Check::Failed, Some(BareFinding::new(Rule::NotMinimal, message, "take one out, and audit the level again")))
    } else if let Some(message) = refusal {
        (Check::Unknown, Some(BareFinding::new(Rule::Unknown, message, "make `simpler` give only legal boards")))
    } else if !undecided.is_empty() {
        let message = format!("the search could not tell whether par changes without {}", some_of(&undecided));
        (Check::Unknown, Some(BareFinding::new(Rule::Unknown, message, "raise `--max-nodes` and `--prove-nodes`")))
    } else {
        (Check::Passed, None)
    };
    Ok(Minimality { check, finding, needless })
}

/// Where the board's par lies; `None` if it cannot be won.
fn par_of(engine: &dyn Engine, board: &Value, request: &Request) -> Result<Option<RangeInclusive<u32>>, EngineError> {
    let answer = engine.search(board, request)?;
    let most = match answer.verdict {
        Verdict::Unsolvable(_) => return Ok(None),
        Verdict::Proved(proof) if engine.replay(board, &proof.line)?.won() => proof.line.len() as u32,
        _ => u32::MAX,
    };
    Ok(Some(answer.lower_bound.min(most)..=most))
}
