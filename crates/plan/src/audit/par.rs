//! Judges the par that a file states.

use levelwright_engine::{Certainty, Proof, StarRule, counted};

use super::row::{Check, RowVerdict};
use crate::Rule;
use crate::finding::BareFinding;
use crate::judge::wrong_par;

/// With no proof, the level has a finding already, so its par gets one only where that says more.
pub(super) fn judge_par(
    par: u32,
    proof: Option<&Proof>,
    lower_bound: u32,
    verdict: RowVerdict,
) -> (Check, Option<BareFinding>) {
    if verdict == RowVerdict::Unsolvable {
        return (Check::Failed, None);
    }
    if let Some(finding) = proof.and_then(|proof| wrong_par(par, proof)) {
        return (Check::Failed, Some(finding));
    }
    let least = counted(lower_bound as usize, "move");
    if par < lower_bound {
        let message = format!("par is {par}, but a win takes at least {least}");
        return (Check::Failed, Some(BareFinding::new(Rule::WrongPar, message, "raise par")));
    }
    let Some(proof) = proof else { return (Check::Unknown, None) };
    let (message, fix) = match proof.stars {
        StarRule::Par { .. } if proof.claims.par == Some(Certainty::Proved) => return (Check::Passed, None),
        StarRule::Par { par: known } if known > par => {
            let moves = counted(known as usize, "move");
            let message = format!("par is {par}, but the best line known has {moves} and the search did not finish");
            (message, "give a line that meets par, or raise `--prove-nodes`")
        }
        StarRule::Par { .. } => {
            let bound = if lower_bound > 1 { format!("; a win takes at least {least}") } else { String::new() };
            let message = format!("par is {par} and a line meets it, but it is not proved to be the shortest{bound}");
            (message, "raise `--prove-nodes`")
        }
        other => {
            let message = format!("its par of {par} was not checked, since it was judged by {}", other.kind());
            (message, "use `--star-rule par` if the game has that rule, or take the par out")
        }
    };
    (Check::Unknown, Some(BareFinding::new(Rule::Unknown, message, fix)))
}
