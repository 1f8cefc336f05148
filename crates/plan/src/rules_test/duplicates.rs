//! Boards that a game counts as one puzzle must be as hard as each other.

use std::collections::HashMap;

use levelwright_engine::{Certainty, Limits, Question, Request, StarKind, Verdict, counted, make_whole, sorted_json};
use serde_json::Value;

use super::Subject;
use super::interview::{Interview, Query};
use super::promise::{Breach, Ledger, Promise, Tested};
use crate::{PlannedGame, Rule};

const MOST_PAIRS: usize = 6;

pub(super) fn test(interview: &mut Interview, subjects: &[&Subject], limits: Limits, ledger: &mut Ledger) -> Tested {
    let game = interview.game;
    for query in [Query::Identity, Query::Canonical] {
        let (mut first_with_form, mut pairs) = (HashMap::new(), Vec::new());
        for &subject in subjects {
            let mut form =
                interview.ask(&query, &subject.board).map_err(|breach| breach.with("board", &subject.board))?;
            make_whole(&mut form);
            let first: &Subject = first_with_form.entry(sorted_json(&form)).or_insert(subject);
            if first.board != subject.board {
                pairs.push((first, &subject.board));
            }
        }
        for (one, other) in pairs.into_iter().take(MOST_PAIRS) {
            compare(game, query.method(), one, other, limits, ledger)?;
        }
    }
    for subject in subjects.iter().take(MOST_PAIRS) {
        let twins = game.engine().symmetries(&subject.board).map_err(|error| Breach::of(Promise::Duplicates, error))?;
        if let Some(twin) = twins.iter().rfind(|twin| **twin != subject.board) {
            compare(game, "symmetries", subject, twin, limits, ledger)?;
        }
    }
    Ok(())
}

fn compare(
    game: &PlannedGame,
    method: &str,
    one: &Subject,
    other: &Value,
    limits: Limits,
    ledger: &mut Ledger,
) -> Tested {
    let question = Question::new(StarKind::Par, limits.budget(), game.settings.tuning.knobs(one.difficulty));
    let settle = |board: &Value| match game.engine().search(board, &Request::new(question, limits)) {
        Err(error) => Err(Breach::of(Promise::Duplicates, error).with("board", board).with_no_example()),
        Ok(answer) => Ok(match answer.verdict {
            Verdict::Proved(proof) if proof.claims.par == Some(Certainty::Proved) => {
                Some(format!("takes {}", counted(proof.line.len(), "move")))
            }
            Verdict::Unsolvable(_) => Some("cannot be won".to_owned()),
            _ => None,
        }),
    };
    let Some(this) = settle(&one.board)? else { return Ok(()) };
    let Some(that) = settle(other)? else { return Ok(()) };
    ledger.count(Promise::Duplicates, 1);
    if this == that {
        return Ok(());
    }
    let what = format!("by `{method}` two boards are one puzzle, but one {this} and the other {that}");
    let breach =
        Breach::new(Promise::Duplicates, Rule::DuplicateLevel, what, "leave out only what does not affect play");
    Err(breach.with("one", &one.board).with("the other", other))
}
