//! The positions round the best line, with the moves between them: to find short cuts, and to test the game's hints.

use std::collections::VecDeque;

use levelwright_engine::{Method, Outcome};

use super::line::too_high;
use super::registry::{ROOT, Registry, Tag};
use super::work::Work;
use crate::rules::{Fallible, Rules};

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    ShortCuts,
    /// No key is trusted.
    TestingHints,
}

struct Neighbourhood<R: Rules> {
    registry: Registry<R>,
    /// Each move as the positions that it joins.
    moves: Vec<(u32, u32)>,
    /// The positions from which one move wins.
    before_wins: Vec<u32>,
    /// The game's least number of moves, by position.
    claims: Vec<u32>,
}

/// Takes the shortest line among up to `nodes` positions round the best one.
pub(super) fn shorten<R: Rules>(work: &mut Work<R>, nodes: u32) -> Fallible<()> {
    work.note(Method::Neighbourhood);
    let Some(near) = Neighbourhood::explore(work, nodes, Purpose::ShortCuts)? else { return Ok(()) };
    let (distances, parents) = spread(near.registry.len(), near.moves, &[ROOT]);
    let Some(&last) = near.before_wins.iter().min_by_key(|&&id| distances[id as usize]) else { return Ok(()) };
    if distances[last as usize].saturating_add(1) >= work.moves_to_beat() {
        return Ok(());
    }
    let mut path = Vec::new();
    let mut id = last;
    while id != ROOT {
        path.push(id);
        id = parents[id as usize];
    }
    path.reverse();
    work.take_path(&near.registry, &path)
}

/// Fails if one of up to `nodes` positions round the best line is won in fewer moves than the game says it must take.
pub(super) fn test_min_moves<R: Rules>(work: &mut Work<R>, nodes: u32) -> Fallible<()> {
    let Some(near) = Neighbourhood::explore(work, nodes, Purpose::TestingHints)? else { return Ok(()) };
    let backwards = near.moves.iter().map(|&(from, to)| (to, from)).collect();
    let (distances, _) = spread(near.registry.len(), backwards, &near.before_wins);
    let taken = |id: &u32| distances[*id as usize].saturating_add(1);
    match (0..near.registry.len()).filter(|id| near.claims[*id as usize] > taken(id)).min_by_key(taken) {
        Some(id) => Err(too_high(work.rules, near.registry.state(id), near.claims[id as usize], taken(&id) as usize)),
        None => Ok(()),
    }
}

impl<R: Rules> Neighbourhood<R> {
    /// Expands the best line's positions, and then outwards from all of them at once.
    fn explore(work: &mut Work<R>, nodes: u32, purpose: Purpose) -> Fallible<Option<Self>> {
        let Some(line) = &work.best else { return Ok(None) };
        let tag = |rules: &R, position: &R::Position| match purpose {
            Purpose::ShortCuts => Tag::of(rules, position),
            Purpose::TestingHints => Tag::of_state(R::state(position)),
        };
        let registry = Registry::new(R::state(&work.root), tag(work.rules, &work.root));
        let mut near = Self { registry, moves: Vec::new(), before_wins: Vec::new(), claims: Vec::new() };
        near.claims.push(work.moves_left(&work.root));
        let mut last = ROOT;
        for position in &line.positions[1..line.moves.len()] {
            last = near.join(last, position, tag(work.rules, position), work.moves_left(position));
        }
        near.before_wins.push(last);
        let batch_size = work.rules.batch_size(R::state(&work.root)) as u32;
        let (mut expanded, mut children) = (0, Vec::new());
        while expanded < near.registry.len().min(nodes) {
            let batch = expanded..near.registry.len().min(nodes).min(expanded.saturating_add(batch_size));
            work.rules.request(batch.clone().map(|id| near.registry.state(id)));
            work.rules.receive(&mut children)?;
            expanded = batch.end;
            if purpose == Purpose::ShortCuts {
                work.nodes = work.nodes.saturating_add(batch.len() as u32);
                work.generated += children.len() as u64;
            }
            for child in children.drain(..) {
                let (parent, position) = (batch.start + child.parent as u32, &child.position);
                match work.rules.outcome(position) {
                    Outcome::Lost => {}
                    Outcome::Won => near.before_wins.push(parent),
                    Outcome::Playing => {
                        if near.registry.overflow(work.room)?.is_some() {
                            return Ok(Some(near));
                        }
                        let tag = tag(work.rules, position);
                        // A position that will never be expanded leads nowhere.
                        if near.registry.len() < nodes || near.registry.find(R::state(position), tag).is_some() {
                            near.join(parent, position, tag, work.moves_left(position));
                        }
                    }
                }
            }
        }
        Ok(Some(near))
    }

    /// Records a move from `parent` to a position, and returns that position's number.
    fn join(&mut self, parent: u32, position: &R::Position, tag: Tag, claim: u32) -> u32 {
        let state = R::state(position);
        let id = self.registry.find(state, tag).unwrap_or_else(|| {
            self.claims.push(claim);
            self.registry.add(state, tag, parent, 0)
        });
        self.moves.push((parent, id));
        self.registry.count(size_of::<(u32, u32)>() as u64);
        id
    }
}

/// For each of `count` positions: the fewest `moves` from any of `sources`, and the position before it on that way.
fn spread(count: u32, mut moves: Vec<(u32, u32)>, sources: &[u32]) -> (Vec<u32>, Vec<u32>) {
    moves.sort_unstable();
    let (mut distances, mut parents) = (vec![UNREACHED; count as usize], vec![ROOT; count as usize]);
    let mut queue = VecDeque::from_iter(sources.iter().copied());
    for &source in sources {
        distances[source as usize] = 0;
    }
    while let Some(id) = queue.pop_front() {
        let first = moves.partition_point(|&(from, _)| from < id);
        for &(_, to) in moves[first..].iter().take_while(|&&(from, _)| from == id) {
            if distances[to as usize] == UNREACHED {
                (distances[to as usize], parents[to as usize]) = (distances[id as usize] + 1, id);
                queue.push_back(to);
            }
        }
    }
    (distances, parents)
}
