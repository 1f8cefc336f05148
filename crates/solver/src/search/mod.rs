//! The search core. It finds a win, and then improves on it and proves what it can.

mod beam;
mod best_first;
mod compass;
mod improve;
mod lesson;
mod line;
mod line_count;
mod neighbourhood;
mod open;
mod registry;
mod sample;
mod strategy;
mod survey;
mod traps;
mod won_positions;
mod work;

use levelwright_engine::{
    Aim, Answer, Certainty, Limit, Limits, Outcome, Proof, Question, Replay, Request, Search, Shortfall, StarKind,
    StarRule, Verdict,
};

use self::compass::Compass;
use self::line::Line;
pub(crate) use self::line::test_line;
pub use self::line_count::count_lines;
use self::registry::Room;
use self::strategy::{Ending, Strategy};
pub use self::survey::survey;
pub use self::traps::traps;
pub use self::won_positions::won_positions;
use self::work::{Goal, Work};
use crate::play::position_after;
use crate::prover::verdict_of_line;
use crate::rules::{Fallible, Rules};

/// Searches a board from its start.
pub fn search<R: Rules>(rules: &mut R, request: &Request) -> Fallible<Answer> {
    let (root, question) = (rules.start()?, &request.question);
    match rules.outcome(&root) {
        Outcome::Playing => {}
        Outcome::Won => return Ok(verdict_of_line(Vec::<String>::new(), Certainty::Proved, question).into()),
        Outcome::Lost => return Ok(Verdict::Unsolvable("it is lost at the start".to_owned()).into()),
    }
    let goal = if question.kind == StarKind::Score { Goal::HighestScore } else { Goal::FewestMoves };
    let mut work = work_from(rules, root, goal, request);
    if let Some(known) = request.known {
        start_from(&mut work, known)?;
    }
    let mut failed_solve = None;
    if let Some(moves) = work.rules.solve()? {
        failed_solve = start_from(&mut work, &moves)?.map(|replay| replay.explain(&moves).to_string());
    }
    let mut strategy = Strategy::new(&work, request);
    let ending = strategy.run(&mut work)?;
    let lesson = if request.aim == Aim::Lesson { strategy.lesson(&mut work)? } else { None };
    let shortfall = match ending {
        Ending::Settled => None,
        Ending::Cut(limit) => {
            Some(Shortfall { limit, tried: work.tried.clone(), missing_hints: missing_hints(&work), failed_solve })
        }
    };
    let Work { lower_bound, nodes, nodes_to_win, generated, .. } = work;
    Ok(Answer {
        verdict: verdict(work, ending, question),
        lower_bound,
        nodes,
        nodes_to_win,
        generated,
        shortfall,
        lesson,
    })
}

/// A way to win from the position after `moves`: the shortest that the limits allow.
pub fn finish<R: Rules>(rules: &mut R, moves: &[String], limits: Limits) -> Fallible<Search<Vec<String>>> {
    let root = position_after(rules, moves)?;
    match rules.outcome(&root) {
        Outcome::Playing => {}
        Outcome::Won => return Ok(Search::Solved(Vec::new())),
        Outcome::Lost => return Ok(Search::Unsolvable),
    }
    let request = Request::new(Question::new(StarKind::Par, limits.budget(), &serde_json::Value::Null), limits);
    let mut work = work_from(rules, root, Goal::FewestMoves, &request);
    let ending = Strategy::new(&work, &request).run(&mut work)?;
    Ok(match (work.best, ending) {
        (Some(line), _) => Search::Solved(line.moves),
        (None, Ending::Settled) => Search::Unsolvable,
        (None, Ending::Cut(_)) => Search::OutOfBudget,
    })
}

/// The answer for a game that cannot list its moves. `solved` is the line of its own solver, and how that replays.
pub fn search_by_replay(solved: Option<(Vec<String>, Replay)>, question: &Question) -> Answer {
    let (mut verdict, mut failed_solve) = (Verdict::Unknown, None);
    match solved {
        Some((line, replay)) if !replay.won() => failed_solve = Some(replay.explain(&line).to_string()),
        Some((line, replay)) if question.kind == StarKind::Score => {
            verdict = Verdict::Proved(Proof::new(StarRule::spanning(replay.score / 2, replay.score), line));
        }
        Some((line, _)) => verdict = verdict_of_line(line, Certainty::BestKnown, question),
        None => {}
    }
    let shortfall = Shortfall { limit: Limit::NoSearch, tried: Vec::new(), missing_hints: Vec::new(), failed_solve };
    Answer { shortfall: Some(shortfall), ..verdict.into() }
}

fn work_from<'a, R: Rules>(rules: &'a mut R, root: R::Position, goal: Goal, request: &Request<'a>) -> Work<'a, R> {
    let compass = Compass::new(request.guide, rules, &root);
    Work {
        rules,
        root,
        goal,
        compass,
        room: Room::of(request.limits),
        best: None,
        lower_bound: 1,
        least_of_wins: None,
        nodes: 0,
        nodes_to_win: None,
        generated: 0,
        tried: Vec::new(),
    }
}

/// Takes a line that came from elsewhere. Returns how it ended if it does not win.
fn start_from<R: Rules>(work: &mut Work<R>, moves: &[String]) -> Fallible<Option<Replay>> {
    match Line::played(work.rules, &work.root, moves)? {
        Ok(line) => work.take_line(line).map(|()| None),
        Err(replay) => Ok(Some(replay)),
    }
}

fn verdict<R: Rules>(work: Work<R>, ending: Ending, question: &Question) -> Verdict {
    let is_settled = ending == Ending::Settled;
    let (Some(line), Some((fewest_moves, lowest))) = (work.best, work.least_of_wins) else {
        return if is_settled { Verdict::Unsolvable("no line wins".to_owned()) } else { Verdict::Unknown };
    };
    if work.goal == Goal::FewestMoves {
        let certainty = if is_settled { Certainty::Proved } else { Certainty::BestKnown };
        return verdict_of_line(line.moves, certainty, question);
    }
    // A search that did not finish met good wins only, so the poorest of them says little about a player's.
    let lowest = if is_settled { lowest } else { lowest.min(line.score / 2) };
    let mut proof = Proof::new(StarRule::spanning(lowest, line.score), line.moves);
    proof.fewest_moves = fewest_moves;
    if is_settled {
        proof.claims.best_score = Some(line.score);
    }
    Verdict::Proved(proof)
}

fn missing_hints<R: Rules>(work: &Work<R>) -> Vec<String> {
    let (rules, root) = (&*work.rules, &work.root);
    let hints = [
        ("distance", rules.distance(root).is_some()),
        (R::HINT_NAMES.min_moves, rules.min_moves(root).is_some()),
        (R::HINT_NAMES.symmetry_key, rules.has_symmetry(root)),
    ];
    hints.into_iter().filter(|(_, is_given)| !is_given).map(|(name, _)| name.to_owned()).collect()
}
