//! Iterative-deepening A*, for games that can estimate the moves left.

use levelwright_engine::{Budget, Game, Outcome, Search};
use rustc_hash::FxHashMap;

use super::{Effort, successors};

/// A shortest line from `start` to a win, guided by [`Game::estimate`].
///
/// Positions are remembered up to `budget.states`. Past that the search goes on, slower, in constant memory.
pub fn ida_star<G: Game>(
    game: &G,
    board: &G::Board,
    start: &G::State,
    budget: Budget,
) -> (Search<Vec<G::Move>>, Effort) {
    let mut search = Deepening { game, board, budget, effort: Effort::default(), visits: FxHashMap::default() };
    let answer = match game.outcome(board, start) {
        Outcome::Won => Search::Solved(Vec::new()),
        Outcome::Lost => Search::Unsolvable,
        Outcome::Playing => search.run(start),
    };
    (answer, Effort { states: search.visits.len() as u32, ..search.effort })
}

struct Deepening<'a, G: Game> {
    game: &'a G,
    board: &'a G::Board,
    budget: Budget,
    effort: Effort,
    visits: FxHashMap<G::State, Visit>,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The fewest moves known to reach the position.
    depth: u32,
    /// The bound of the last pass that expanded it at that depth.
    expanded_under: Option<u32>,
}

impl<G: Game> Deepening<'_, G> {
    fn run(&mut self, start: &G::State) -> Search<Vec<G::Move>> {
        let mut bound = self.estimate(start);
        loop {
            match self.pass(start, bound) {
                Err(answer) => return answer,
                Ok(next_bound) => bound = next_bound,
            }
        }
    }

    /// At least 1, since only positions in play are estimated.
    fn estimate(&self, state: &G::State) -> u32 {
        self.game.estimate(self.board, state).unwrap_or(0).max(1)
    }

    /// Walks every line that fits `bound`, on a stack of its own so that depth cannot overflow the thread's.
    /// Gives the next bound, or the answer.
    fn pass(&mut self, start: &G::State, bound: u32) -> Result<u32, Search<Vec<G::Move>>> {
        let mut next_bound: Option<u32> = None;
        let mut line: Vec<G::Move> = Vec::new();
        self.is_new(start, 0, bound, true);
        let mut stack = vec![self.expand(start)?];
        while let Some(siblings) = stack.last_mut() {
            let Some((mv, state)) = siblings.next() else {
                stack.pop();
                line.pop();
                continue;
            };
            let depth = stack.len() as u32;
            match self.game.outcome(self.board, &state) {
                Outcome::Lost => {}
                Outcome::Won => {
                    line.push(mv);
                    return Err(Search::Solved(line));
                }
                Outcome::Playing => {
                    let total = depth.saturating_add(self.estimate(&state));
                    if !self.is_new(&state, depth, bound, total <= bound) {
                        continue;
                    }
                    if total > bound {
                        next_bound = Some(next_bound.map_or(total, |least| least.min(total)));
                    } else {
                        stack.push(self.expand(&state)?);
                        line.push(mv);
                    }
                }
            }
        }
        next_bound.ok_or(Search::Unsolvable)
    }

    /// Whether this way to the position can still matter: none is shorter, and this pass has not been there.
    fn is_new(&mut self, state: &G::State, depth: u32, bound: u32, expanding: bool) -> bool {
        let visit = Visit { depth, expanded_under: expanding.then_some(bound) };
        let has_room = self.visits.len() < self.budget.states as usize;
        match self.visits.get_mut(state) {
            Some(known) if known.depth < depth || (known.depth == depth && known.expanded_under == Some(bound)) => {
                return false;
            }
            Some(known) => *known = visit,
            None if has_room => drop(self.visits.insert(state.clone(), visit)),
            None => {}
        }
        true
    }

    fn expand(&mut self, state: &G::State) -> Result<Siblings<G>, Search<Vec<G::Move>>> {
        if self.effort.nodes >= self.budget.nodes {
            return Err(Search::OutOfBudget);
        }
        self.effort.nodes += 1;
        Ok(successors(self.game, self.board, state).collect::<Vec<_>>().into_iter())
    }
}

type Siblings<G> = std::vec::IntoIter<(<G as Game>::Move, <G as Game>::State)>;
