//! Finds a win for the sample to grow round, and holds a game's own solver and prover to what the sample shows.

use levelwright_engine::{Certainty, Limits, Outcome, Request, Verdict, counted};

use super::Subject;
use super::promise::{Breach, Ledger, Promise, Tested};
use super::sample::Sample;
use crate::{PlannedGame, Rule};

/// The nodes along `line`, if it wins.
pub(super) fn winning(sample: &mut Sample, line: &[String]) -> Tested<Option<Vec<usize>>> {
    let passed = sample.follow(line)?;
    Ok(if sample.spot(passed[passed.len() - 1]).outcome == Outcome::Won { Some(passed) } else { None })
}

/// The nodes along the line of the game's `solve`, if it gives one.
pub(super) fn test_solve(sample: &mut Sample, ledger: &mut Ledger) -> Tested<Option<Vec<usize>>> {
    let Some(line) = sample.probe.solve().map_err(|error| Breach::of(Promise::Solve, error))? else { return Ok(None) };
    ledger.count(Promise::Solve, 1);
    let passed = sample.follow(&line)?;
    let (played, fix) = (passed.len() - 1, "give a line that wins, or null");
    let breach = |what: String| Breach::new(Promise::Solve, Rule::ProofFailed, what, fix);
    match (sample.spot(passed[played]).outcome, line.get(played)) {
        (Outcome::Won, _) => Ok(Some(passed)),
        (Outcome::Playing, Some(mv)) => {
            let what = format!("the line from `solve` has an illegal move {} (`{mv}`)", played + 1);
            Err(breach(what).with_line("moves", &line[..=played]))
        }
        // It may be a bot, which does not always win.
        _ => Err(breach("the line from `solve` does not win".to_owned()).with_line("moves", &line).warning()),
    }
}

pub(super) fn search(game: &PlannedGame, subject: &Subject, limits: Limits) -> Tested<Verdict> {
    let request = Request::new(game.question(subject.difficulty), limits);
    let answer = game.engine().search(&subject.board, &request);
    Ok(answer.map_err(|error| Breach::of(Promise::Moves, error).with_no_example())?.verdict)
}

/// `shortest` is the sample's shortest win.
pub(super) fn test_prover(
    game: &PlannedGame,
    subject: &Subject,
    verdict: &Verdict,
    shortest: Option<&[String]>,
    ledger: &mut Ledger,
) -> Tested {
    let breach = |rule, what: String| Breach::new(Promise::Prover, rule, what, "mend the prover, or claim less");
    let claim = match verdict {
        Verdict::Proved(proof) => {
            let replay = game.engine().replay(&subject.board, &proof.line);
            let replay = replay.map_err(|error| Breach::of(Promise::Prover, error))?;
            if !replay.won() {
                let what = format!("the prover's line {}", replay.explain(&proof.line));
                return Err(breach(Rule::ProofFailed, what).with_line("moves", &proof.line));
            }
            let is_beaten = shortest.is_some_and(|line| line.len() < proof.line.len());
            if is_beaten && proof.claims.par == Some(Certainty::Proved) {
                Some(format!("no win takes fewer than {}", counted(proof.line.len(), "move")))
            } else {
                None
            }
        }
        Verdict::Unsolvable(_) => Some("the board cannot be won".to_owned()),
        _ => return Ok(()),
    };
    ledger.count(Promise::Prover, 1);
    let (Some(claim), Some(line)) = (claim, shortest) else { return Ok(()) };
    Err(breach(Rule::WrongPar, format!("the prover says that {claim}")).with_line("this wins", line))
}
