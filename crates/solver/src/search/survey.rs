//! Finds a board's par, and then the position from which a win is farthest.
//!
//! One A* pass does both. It keeps its edges, so once it has seen every position, a walk backwards from the wins gives
//! each its distance with no more help from the game. Moves therefore need not be reversible.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use levelwright_engine::{Outcome, Rng, Search, Survey, SurveyRequest, Sweep};
use serde_json::Value;

use super::registry::{ROOT, Registry, Room, Tag};
use crate::rules::{Child, Fallible, Rules};

/// A game may have no board for a position, as in the middle of a turn. So many are tried.
const POSITIONS_OFFERED: usize = 64;
const NO_EDGE: u32 = u32::MAX;
const NO_WIN: u32 = u32::MAX;

/// Surveys a board from its start.
pub fn survey<R: Rules>(rules: &mut R, request: &SurveyRequest) -> Fallible<Survey> {
    let root = rules.start()?;
    match rules.outcome(&root) {
        Outcome::Playing => {}
        Outcome::Won => return Ok(Survey::at_once(Search::Solved(0))),
        Outcome::Lost => return Ok(Survey::at_once(Search::Unsolvable)),
    }
    let mut chart = Chart::new(rules, &root, request);
    let par = chart.find_par(rules)?;
    let mut survey = Survey { nodes_to_par: chart.expanded, ..Survey::at_once(par) };
    if let (Search::Solved(par), Some(sweep)) = (&survey.par, request.sweep)
        && *par >= request.worth_from
        && chart.see_the_rest(rules)?
    {
        survey.is_whole = true;
        survey.moved = chart.best_start(rules, sweep)?;
    }
    Ok(Survey { nodes: chart.expanded, ..survey })
}

/// A position that waits to be expanded. The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// No win through it takes fewer moves.
    total: u32,
    left: u32,
    id: u32,
}

/// A move, in the list of those that lead to one position.
struct Edge {
    from: u32,
    next: u32,
}

/// The positions that have been met, and the moves between them.
struct Chart<R: Rules> {
    registry: Registry<R>,
    open: BinaryHeap<Reverse<Waiting>>,
    /// For each position, the first of the edges that lead to it. Edges are kept only for a sweep.
    first_edge: Vec<u32>,
    edges: Vec<Edge>,
    keeps_edges: bool,
    /// The positions from which one move wins.
    last_steps: Vec<u32>,
    shortest_win: u32,
    worth_from: u32,
    /// How many positions must be expanded before a par of `worth_from` can be known.
    below_worth: u32,
    expanded: u32,
    max_nodes: u32,
    room: Room,
    children: Vec<Child<R>>,
}

impl<R: Rules> Chart<R> {
    fn new(rules: &R, root: &R::Position, request: &SurveyRequest) -> Self {
        Self {
            registry: Registry::new(R::state(root), Tag::of(rules, root)),
            open: BinaryHeap::from([Reverse(Waiting { total: 1, left: 1, id: ROOT })]),
            first_edge: vec![NO_EDGE],
            edges: Vec::new(),
            keeps_edges: request.sweep.is_some(),
            last_steps: Vec::new(),
            shortest_win: NO_WIN,
            worth_from: request.worth_from,
            below_worth: 0,
            expanded: 0,
            max_nodes: request.limits.max_nodes,
            room: Room::of(request.limits),
            children: Vec::new(),
        }
    }

    fn find_par(&mut self, rules: &mut R) -> Fallible<Search<u32>> {
        while self.open.peek().is_some_and(|next| next.0.total < self.shortest_win) {
            // A batch may run on past the win, so it is kept small beside the work done.
            if self.below_worth > self.max_nodes || !self.expand(rules, 8 + self.expanded as usize / 8)? {
                return Ok(Search::OutOfBudget);
            }
        }
        Ok(if self.shortest_win == NO_WIN { Search::Unsolvable } else { Search::Solved(self.shortest_win) })
    }

    /// Returns whether the limits allowed it.
    fn see_the_rest(&mut self, rules: &mut R) -> Fallible<bool> {
        while !self.open.is_empty() {
            if self.registry.len() > self.max_nodes || !self.expand(rules, usize::MAX)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Expands up to `most` of the positions with the least total. Returns whether the limits allowed it.
    fn expand(&mut self, rules: &mut R, most: usize) -> Fallible<bool> {
        let size = most.min(rules.batch_size(self.registry.state(ROOT))).min((self.max_nodes - self.expanded) as usize);
        let (layer, mut batch) = (self.open.peek().map(|next| next.0.total), Vec::new());
        while batch.len() < size
            && self.open.peek().map(|next| next.0.total) == layer
            && let Some(Reverse(Waiting { total, left, id })) = self.open.pop()
        {
            // A position that has since been reached sooner waits twice.
            if self.registry.record(id).depth == total - left {
                batch.push((id, total - left));
            }
        }
        self.expanded += batch.len() as u32;
        let (mut children, mut has_room) = (std::mem::take(&mut self.children), size > 0);
        if !batch.is_empty() {
            rules.request(batch.iter().map(|&(id, _)| self.registry.state(id)));
            rules.receive(&mut children)?;
        }
        for child in children.drain(..) {
            has_room = has_room && self.absorb(rules, &child.position, batch[child.parent])?;
        }
        self.children = children;
        Ok(has_room)
    }

    /// Takes one child in. Returns whether there was room for it.
    fn absorb(&mut self, rules: &R, position: &R::Position, (parent, depth): (u32, u32)) -> Fallible<bool> {
        let depth = depth + 1;
        match rules.outcome(position) {
            Outcome::Playing => {}
            Outcome::Lost => return Ok(true),
            Outcome::Won => {
                self.shortest_win = self.shortest_win.min(depth);
                self.last_steps.push(parent);
                return Ok(true);
            }
        }
        let (state, tag) = (R::state(position), Tag::of(rules, position));
        let (id, is_sooner) = match self.registry.find(state, tag) {
            Some(id) => {
                let is_sooner = depth < self.registry.record(id).depth;
                if is_sooner {
                    self.registry.reach_sooner(id, state, parent, depth);
                }
                (id, is_sooner)
            }
            None if self.registry.overflow(self.room)?.is_some() => return Ok(false),
            None => {
                self.first_edge.push(NO_EDGE);
                (self.registry.add(state, tag, parent, depth), true)
            }
        };
        if is_sooner {
            let left = rules.min_moves(position).unwrap_or(1).clamp(1, 1 << 30);
            self.open.push(Reverse(Waiting { total: depth + left, left, id }));
            self.below_worth += u32::from(depth + left < self.worth_from);
        }
        if self.keeps_edges {
            let next = std::mem::replace(&mut self.first_edge[id as usize], self.edges.len() as u32);
            self.edges.push(Edge { from: parent, next });
            self.registry.count(2 * size_of::<Edge>() as u64);
        }
        Ok(true)
    }

    /// Each position that can win, with the fewest moves that it takes, by rising moves.
    fn distances(&self) -> Vec<(u32, u32)> {
        let (mut is_met, mut met) = (vec![false; self.first_edge.len()], Vec::new());
        let mut meet = |met: &mut Vec<(u32, u32)>, id: u32, moves: u32| {
            if !std::mem::replace(&mut is_met[id as usize], true) {
                met.push((id, moves));
            }
        };
        for &id in &self.last_steps {
            meet(&mut met, id, 1);
        }
        let mut next = 0;
        while let Some(&(id, moves)) = met.get(next) {
            let mut edge = self.first_edge[id as usize];
            while edge != NO_EDGE {
                meet(&mut met, self.edges[edge as usize].from, moves + 1);
                edge = self.edges[edge as usize].next;
            }
            next += 1;
        }
        met
    }

    /// The board at the best position that the game has one for, and its par; `None` if that is the start.
    fn best_start(&self, rules: &mut R, sweep: Sweep) -> Fallible<Option<(Value, u32)>> {
        let mut starts = self.distances();
        starts.retain(|&(_, moves)| moves <= sweep.farthest);
        Rng::new(sweep.seed).shuffle(&mut starts);
        starts.sort_by_key(|&(_, moves)| Reverse(moves.min(sweep.far_enough)));
        for (id, moves) in starts.into_iter().take(POSITIONS_OFFERED) {
            if id == ROOT {
                break;
            }
            if let Some(board) = rules.board_at(self.registry.state(id))? {
                return Ok(Some((board, moves)));
            }
        }
        Ok(None)
    }
}
