//! Breadth-first searches: the shortest win, and the best score.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use levelwright_engine::{Budget, Outcome, Search};
use rustc_hash::FxHashSet;

use super::{Effort, Space};

/// The answer of a search over `S`, with the work that it took.
type Searched<T, S> = Result<(Search<T>, Effort), <S as Space>::Error>;

/// A shortest line from `start` to a win.
pub fn bfs<S: Space>(space: &mut S, start: S::Node, budget: Budget) -> Searched<Vec<S::Step>, S> {
    let mut shortest = None;
    let (finished, effort) = explore(space, start, budget, |_, line| {
        shortest = Some(line());
        ControlFlow::Break(())
    })?;
    Ok((answer(finished, shortest), effort))
}

/// What [`best_score`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scored<Step> {
    /// The highest score of any win.
    pub best: i32,
    /// A shortest line that earns it.
    pub line: Vec<Step>,
    /// The lowest score among the wins met.
    pub lowest: i32,
    /// The length of the shortest win.
    pub(crate) fewest_moves: u32,
}

/// The highest-scoring win. It visits every position, since a win found early proves nothing about the best.
pub fn best_score<S: Space>(space: &mut S, start: S::Node, budget: Budget) -> Searched<Scored<S::Step>, S> {
    let (finished, found, effort) = best_met(space, start, budget)?;
    Ok((answer(finished, found), effort))
}

/// Whether every position was visited, the best of the wins met, and the work that it took.
type Met<S> = (bool, Option<Scored<<S as Space>::Step>>, Effort);

pub(super) fn best_met<S: Space>(space: &mut S, start: S::Node, budget: Budget) -> Result<Met<S>, S::Error> {
    let mut found: Option<Scored<S::Step>> = None;
    let (finished, effort) = explore(space, start, budget, |score, line| {
        match &mut found {
            None => {
                let line = line();
                found = Some(Scored { best: score, fewest_moves: line.len() as u32, line, lowest: score });
            }
            Some(found) if score > found.best => (found.best, found.line) = (score, line()),
            Some(found) => found.lowest = found.lowest.min(score),
        }
        ControlFlow::Continue(())
    })?;
    Ok((finished, found, effort))
}

fn answer<T>(finished: bool, found: Option<T>) -> Search<T> {
    match (finished, found) {
        (false, _) => Search::OutOfBudget,
        (true, Some(found)) => Search::Solved(found),
        (true, None) => Search::Unsolvable,
    }
}

/// Shows `on_win` each win, nearest first, with its score and a way to get its line.
/// Returns whether the walk ended by itself or by `on_win`, rather than by the budget.
fn explore<S: Space>(
    space: &mut S,
    start: S::Node,
    budget: Budget,
    mut on_win: impl FnMut(i32, &dyn Fn() -> Vec<S::Step>) -> ControlFlow<()>,
) -> Result<(bool, Effort), S::Error> {
    let mut effort = Effort::default();
    match space.outcome(&start) {
        Outcome::Playing => effort.states = 1,
        Outcome::Lost => return Ok((true, effort)),
        Outcome::Won => {
            let _ = on_win(space.score(&start), &Vec::new);
            return Ok((true, effort));
        }
    }
    let mut seen = FxHashSet::from_iter([space.key(&start)]);
    // Nodes are numbered as they are queued, from 0 for the start; `trail[n - 1]` leads to node n.
    let mut trail: Vec<(u32, S::Step)> = Vec::new();
    let mut queue = VecDeque::from([start]);
    let (mut batch, mut children) = (Vec::new(), Vec::new());
    while !queue.is_empty() {
        let count = S::BATCH.min(queue.len()).min((budget.nodes - effort.nodes) as usize);
        if count == 0 {
            return Ok((false, effort));
        }
        batch.clear();
        batch.extend(queue.drain(..count));
        space.expand(&batch, &mut children)?;
        let first = effort.nodes;
        effort.nodes += count as u32;
        for (offset, step, child) in children.drain(..) {
            let parent = first + offset as u32;
            match space.outcome(&child) {
                Outcome::Lost => {}
                Outcome::Won => {
                    if on_win(space.score(&child), &|| line_to(&trail, parent, &step)).is_break() {
                        return Ok((true, effort));
                    }
                }
                Outcome::Playing => {
                    if seen.insert(space.key(&child)) {
                        if effort.states >= budget.states {
                            return Ok((false, effort));
                        }
                        effort.states += 1;
                        trail.push((parent, step));
                        queue.push_back(child);
                    }
                }
            }
        }
    }
    Ok((true, effort))
}

fn line_to<Step: Clone>(trail: &[(u32, Step)], mut node: u32, last: &Step) -> Vec<Step> {
    let mut line = vec![last.clone()];
    while node > 0 {
        let (parent, step) = &trail[node as usize - 1];
        line.push(step.clone());
        node = *parent;
    }
    line.reverse();
    line
}
