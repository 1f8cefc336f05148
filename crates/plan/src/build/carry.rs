//! Carries a released entry over, and proves it again under today's rules.

use jiff::civil::Date;
use levelwright_engine::{Claims, EngineError, Fault, StarRule};

use super::curate::unproved;
use crate::finding::Flaw;
use crate::formats::lock::Locked;
use crate::formats::plan::Curation;
use crate::judge::Recheck;
use crate::{Game, Level, Place, Rule, Witness};

/// How a released entry fares under today's rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Condition {
    /// How the released line now ends, when it no longer earns three stars.
    pub(crate) broken_line: Option<String>,
    /// The star rule that the board would get today.
    pub(crate) fresh: Option<StarRule>,
    pub(crate) flaws: Vec<Flaw>,
}

pub(super) fn carry(
    game: &Game,
    place: Place,
    locked: &Locked,
    curation: Option<&Curation>,
    begun: Date,
) -> Result<(Level, Condition), EngineError> {
    let mut level = Level::new(place, locked.entry.clone(), locked.witness.clone());
    match prove_again(game, &mut level, locked, curation, place.date().is_some_and(|date| date <= begun)) {
        Err(error) if error.fault == Fault::Input => {
            level.witness.iter_mut().for_each(|witness| witness.claims = Claims::default());
            let flaws = vec![Flaw::new(Rule::Unsolvable, error.message.clone(), "make the game accept it again")];
            Ok((level, Condition { broken_line: Some(format!("cannot start: {error}")), fresh: None, flaws }))
        }
        result => result.map(|condition| (level, condition)),
    }
}

fn prove_again(
    game: &Game,
    level: &mut Level,
    locked: &Locked,
    curation: Option<&Curation>,
    has_begun: bool,
) -> Result<Condition, EngineError> {
    let (board, released_line) = (&locked.entry.board, &locked.witness.line[..]);
    let judge = game.judge(locked.entry.difficulty);
    let replay = game.engine.replay(board, released_line)?;
    let broken_line = (replay.stars(&locked.entry.stars) < 3).then(|| replay.explain(released_line).to_string());
    // The plan's line matters once it is news: a shorter one, or one that stands in for a broken one.
    let offered = curation.and_then(|curation| curation.line.as_deref());
    let known = match offered {
        Some(line) if judge.must_win(board, line)?.is_none() => line,
        _ => released_line,
    };
    let mut recheck = judge.recheck(board, &locked.entry.stars, Some(known))?;
    let curation = curation.filter(|_| !has_begun);
    if let Some(fresh) = recheck.fresh.filter(|_| curation.is_some_and(|curation| curation.rerate)) {
        level.entry.stars = fresh;
        recheck = judge.recheck(board, &fresh, Some(known))?;
    }
    if let Some(difficulty) = curation.and_then(|curation| curation.difficulty) {
        level.entry.difficulty = difficulty;
    }
    let Recheck { fresh, witness, flaws } = recheck;
    // A waiver may keep the entry in the game, and what is stored for it must still be true.
    level.witness = Some(witness.unwrap_or_else(|| Witness { line: released_line.to_vec(), ..Witness::default() }));
    if let Some(witness) = level.witness.as_mut().filter(|_| flaws.iter().any(|flaw| flaw.rule == Rule::WrongPar)) {
        witness.claims.par = None;
    }
    let id = &locked.entry.id;
    let explain = |flaw: Flaw| {
        let mut flaw = unproved(flaw);
        if let Some(how) = &broken_line {
            flaw.message += &format!("; its released line {how}");
        }
        let remedy = match fresh {
            _ if has_begun => "since a date that has begun never changes".to_owned(),
            Some(_) => format!("rate it again with `released = \"{id}\"` and `rerate = true` in a `[[curate]]` table"),
            None => "`unpin` or `[[retire]]` it".to_owned(),
        };
        flaw.with_fix(format!("undo the rule change, {remedy}, or `[[waive]]` this for {id}"))
    };
    let flaws = flaws.into_iter().map(explain).collect();
    Ok(Condition { broken_line, fresh, flaws })
}
