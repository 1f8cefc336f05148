//! The searches of version 1, frozen. Their order and node counts decide the bytes of every plan with no `[search]`,
//! so nothing here may change which line is found, or on what budget.

mod breadth;
mod graph;
mod ida;
mod space;

use levelwright_engine::{Question, StarKind, Verdict};

use self::breadth::best_met;
pub use self::breadth::{Scored, best_score, bfs};
use self::graph::Graph;
pub use self::ida::ida_star;
pub(crate) use self::space::successors;
pub use self::space::{Effort, Moves, Space};
use crate::rules::{Fallible, Rules};
use crate::twins::{Doubt, doubt_lone_key};
use crate::{prove_by_line, prove_by_score};

/// The verdict that version 1 gives on a game in another language.
pub fn prove_as_released<R: Rules>(rules: &mut R, question: &Question) -> Fallible<Verdict> {
    let start = rules.start()?;
    let is_scored = question.kind == StarKind::Score;
    let (mut graph, root) = Graph::new(rules, is_scored, start.clone());
    let (verdict, effort) = if is_scored {
        let (best, effort) = best_score(&mut graph, root, question.budget)?;
        (prove_by_score(best), effort)
    } else {
        let (shortest, effort) = bfs(&mut graph, root, question.budget)?;
        (prove_by_line(shortest, question), effort)
    };
    let never_left_the_start = matches!(verdict, Verdict::Unsolvable(_)) && effort.states == 1;
    if never_left_the_start && doubt_lone_key(rules, &start)? == Doubt::Remains {
        return Ok(Verdict::Unknown);
    }
    Ok(verdict)
}

/// The highest-scoring win that the released score search meets before its budget ends.
pub fn best_win_met<R: Rules>(rules: &mut R, question: &Question) -> Fallible<Option<Vec<String>>> {
    let start = rules.start()?;
    let (mut graph, root) = Graph::new(rules, true, start);
    Ok(best_met(&mut graph, root, question.budget)?.1.map(|found| found.line))
}
