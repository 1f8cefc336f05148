//! Counts the moves along a line after which no win is left.
//!
//! Each move that leaves the line starts a search for any position that is known to win. The searches share what they
//! expand and what they settle. A key may leave out a move counter, so a win carries over only to a twin that was
//! reached as soon or sooner, and a loss only to one that was reached as late or later.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use levelwright_engine::{Limits, Outcome};
use rustc_hash::FxHashMap;

use super::line::Line;
use super::registry::{ROOT, Registry, Room, Tag};
use crate::rules::{Child, Fallible, Fingerprint, Rules};

/// What a position is counted as beyond the registry's share: its node, its edges' list and its key's entries.
const BYTES_FOR_EACH: u64 = 160;

/// The per cent of the legal moves along `line` after which no win is left, to the nearest; `None` when the limits are
/// too low to tell. `line` must win.
pub fn traps<R: Rules>(rules: &mut R, line: &[String], limits: Limits) -> Fallible<Option<u32>> {
    let line = Line::winning(rules, line)?;
    let mut graph = Graph::new(rules, &line.positions[0], limits);
    let mut on_line = Vec::new();
    for (depth, position) in (0..line.len()).zip(&line.positions) {
        let Some(id) = graph.id_of(position)? else { return Ok(None) };
        graph.note_win(id, depth, line.len() - depth);
        on_line.push(id);
    }
    let (mut moves, mut traps) = (0u64, 0);
    for (depth, id) in (1..).zip(on_line) {
        if !graph.expand(&[id])? {
            return Ok(None);
        }
        for edge in graph.nodes[id as usize].edges.clone().unwrap_or_default() {
            let is_winnable = match edge {
                Edge::Wins => true,
                Edge::Loses => false,
                Edge::To(child) => match graph.can_win(child, depth)? {
                    Some(can_win) => can_win,
                    None => return Ok(None),
                },
            };
            moves += 1;
            traps += u64::from(!is_winnable);
        }
    }
    Ok(Some(((100 * traps + moves / 2) / moves.max(1)) as u32))
}

#[derive(Clone, Copy)]
enum Edge {
    Wins,
    Loses,
    To(u32),
}

/// One state, whatever its key.
struct Node {
    /// The number of its key.
    key: u32,
    /// How far from a win the game thinks it is.
    guess: i32,
    /// `None` until it is expanded.
    edges: Option<Vec<Edge>>,
    /// The length of a line that wins from it.
    wins_in: Option<u32>,
    is_lost: bool,
}

/// What is known of the states that share a key.
#[derive(Clone, Copy, Default)]
struct Known {
    /// The most moves after which one of them could win, and how many more that took.
    wins: Option<(u32, u32)>,
    /// The fewest moves after which one of them could not.
    lost_from: Option<u32>,
}

/// How one search came to a key.
#[derive(Clone, Copy)]
struct Visit {
    id: u32,
    depth: u32,
    /// The index of the visit before it.
    parent: Option<usize>,
}

struct Graph<'a, R: Rules> {
    rules: &'a mut R,
    registry: Registry<R>,
    nodes: Vec<Node>,
    key_numbers: FxHashMap<Fingerprint, u32>,
    known: Vec<Known>,
    room: Room,
    nodes_left: u32,
}

impl<'a, R: Rules> Graph<'a, R> {
    fn new(rules: &'a mut R, root: &R::Position, limits: Limits) -> Self {
        let registry = Registry::new(R::state(root), Tag::of_state(R::state(root)));
        let (nodes, key_numbers, known) = Default::default();
        let nodes_left = limits.max_nodes.saturating_add(limits.prove_nodes);
        let mut graph = Self { rules, registry, nodes, key_numbers, known, room: Room::of(limits), nodes_left };
        graph.add_node(root);
        graph
    }

    fn add_node(&mut self, position: &R::Position) {
        let new_key = self.known.len() as u32;
        let key = self.rules.key(position).map_or(new_key, |key| *self.key_numbers.entry(key).or_insert(new_key));
        if key == new_key {
            self.known.push(Known::default());
        }
        let guess = match self.rules.distance(position) {
            Some(distance) => distance as i32,
            None => self.rules.min_moves(position).unwrap_or(0) as i32,
        };
        self.nodes.push(Node { key, guess, edges: None, wins_in: None, is_lost: false });
        self.registry.count(BYTES_FOR_EACH);
    }

    /// The number of a position in play; `None` if there is no room for it.
    fn id_of(&mut self, position: &R::Position) -> Fallible<Option<u32>> {
        let (state, tag) = (R::state(position), Tag::of_state(R::state(position)));
        if let Some(id) = self.registry.find(state, tag) {
            return Ok(Some(id));
        }
        if self.registry.overflow(self.room)?.is_some() {
            return Ok(None);
        }
        self.add_node(position);
        Ok(Some(self.registry.add(state, tag, ROOT, 0)))
    }

    /// Gives each of these nodes its edges. Returns whether the limits allowed it.
    fn expand(&mut self, ids: &[u32]) -> Fallible<bool> {
        let mut ids: Vec<u32> = ids.iter().copied().filter(|&id| self.nodes[id as usize].edges.is_none()).collect();
        ids.sort_unstable();
        ids.dedup();
        let Some(nodes_left) = self.nodes_left.checked_sub(ids.len() as u32) else { return Ok(false) };
        self.nodes_left = nodes_left;
        let (mut children, mut edges) = (Vec::new(), vec![Vec::new(); ids.len()]);
        self.rules.request(ids.iter().map(|&id| self.registry.state(id)));
        self.rules.receive(&mut children)?;
        self.registry.count((children.len() * size_of::<Edge>()) as u64);
        for Child { parent, position, .. } in children {
            edges[parent].push(match self.rules.outcome(&position) {
                Outcome::Won => Edge::Wins,
                Outcome::Lost => Edge::Loses,
                Outcome::Playing => match self.id_of(&position)? {
                    Some(id) => Edge::To(id),
                    None => return Ok(false),
                },
            });
        }
        for (id, edges) in ids.into_iter().zip(edges) {
            self.nodes[id as usize].edges = Some(edges);
        }
        Ok(true)
    }

    fn known(&self, id: u32) -> Known {
        self.known[self.nodes[id as usize].key as usize]
    }

    fn note_win(&mut self, id: u32, depth: u32, moves: u32) {
        let node = &mut self.nodes[id as usize];
        node.wins_in = Some(moves);
        let known = &mut self.known[node.key as usize];
        known.wins = known.wins.max(Some((depth, moves)));
    }

    /// The length of a line that is known to win from a node that was reached in `depth` moves.
    fn wins_in(&self, id: u32, depth: u32) -> Option<u32> {
        match self.known(id).wins {
            Some((latest, moves)) if depth <= latest => Some(moves),
            _ => self.nodes[id as usize].wins_in,
        }
    }

    /// Lower is searched sooner. Twins of positions that win come first, since they are likely to win the same way.
    fn rank(&self, id: u32, depth: u32) -> (u32, i64) {
        let by_guess = 2 * i64::from(self.nodes[id as usize].guess) + i64::from(depth);
        (self.known(id).wins.map_or(u32::MAX, |(_, moves)| moves), by_guess)
    }

    /// Whether a win is left from a node that was reached in `depth` moves; `None` when the limits end the search.
    fn can_win(&mut self, start: u32, depth: u32) -> Fallible<Option<bool>> {
        let (mut visits, mut soonest, mut open) = (Vec::<Visit>::new(), FxHashMap::default(), BinaryHeap::new());
        let mut arrivals = vec![(Edge::To(start), None)];
        loop {
            for (edge, parent) in arrivals.drain(..) {
                let depth = parent.map_or(depth, |parent: usize| visits[parent].depth + 1);
                let id = match edge {
                    Edge::To(id) => id,
                    Edge::Loses => continue,
                    Edge::Wins => {
                        self.note_path(&visits, parent, 0);
                        return Ok(Some(true));
                    }
                };
                if let Some(moves) = self.wins_in(id, depth) {
                    self.note_path(&visits, parent, moves);
                    return Ok(Some(true));
                }
                let Node { key, is_lost, .. } = self.nodes[id as usize];
                let is_lost = is_lost || self.known(id).lost_from.is_some_and(|from| from <= depth);
                if !is_lost && soonest.get(&key).is_none_or(|&soonest| depth < soonest) {
                    soonest.insert(key, depth);
                    open.push(Reverse((self.rank(id, depth), visits.len())));
                    visits.push(Visit { id, depth, parent });
                }
            }
            let size = self.rules.batch_size(self.registry.state(start)).min(1 + visits.len().isqrt() / 2);
            let batch: Vec<usize> = std::iter::from_fn(|| open.pop()).take(size).map(|Reverse((_, at))| at).collect();
            if batch.is_empty() {
                break;
            }
            if !self.expand(&batch.iter().map(|&at| visits[at].id).collect::<Vec<_>>())? {
                return Ok(None);
            }
            for at in batch {
                let edges = self.nodes[visits[at].id as usize].edges.iter().flatten();
                arrivals.extend(edges.map(|&edge| (edge, Some(at))));
            }
        }
        for Visit { id, depth, .. } in visits {
            self.nodes[id as usize].is_lost = true;
            let known = &mut self.known[self.nodes[id as usize].key as usize];
            known.lost_from = Some(known.lost_from.map_or(depth, |from| from.min(depth)));
        }
        Ok(Some(false))
    }

    /// Notes that `last`, and each visit on the way to it, can win: one move and then `moves` more win from `last`.
    fn note_path(&mut self, visits: &[Visit], mut last: Option<usize>, mut moves: u32) {
        while let Some(Visit { id, depth, parent }) = last.map(|at| visits[at]) {
            moves += 1;
            self.note_win(id, depth, moves);
            last = parent;
        }
    }
}
