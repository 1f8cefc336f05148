//! Looks for a second won position.
//!
//! Positions count as one when they have one key or symmetry key, so that neither a move counter nor a swap of two
//! like pieces makes a second solution. But a key only promises one future, and may forget how the board was filled
//! in. So where it merges states that no move counter tells apart, a second sweep keeps those apart.

use levelwright_engine::{Fault, Limit, Limits, Outcome, WonPositions};

use super::registry::{ROOT, Registry, Room, Tag};
use crate::rules::{Child, Fallible, Rules};
use crate::twins::Twins;

/// So many pairs of states with one key are compared, to test the key.
const TWINS_COMPARED: u32 = 64;

/// Counts a board's won positions up to two, by expanding at most `max_nodes` positions.
pub fn won_positions<R: Rules>(rules: &mut R, limits: Limits) -> Fallible<WonPositions> {
    let root = rules.start()?;
    match rules.outcome(&root) {
        Outcome::Playing => {}
        Outcome::Won => return Ok(WonPositions::One),
        Outcome::Lost => return Ok(WonPositions::None),
    }
    let room = Room::of(limits);
    let mut by_key = Sweep::new(rules, &root, room, None);
    let found = by_key.run(rules, limits.max_nodes)?;
    if found != WonPositions::One || !by_key.has_merged_unlike_states {
        return Ok(found);
    }
    let mut by_state = Sweep::new(rules, &root, by_key.registry.leaves(room), Some(&by_key.registry));
    by_state.run(rules, limits.max_nodes - by_key.expanded)
}

struct Win<R: Rules> {
    parent: u32,
    moves: u32,
    position: R::Position,
}

/// A breadth-first pass. It meets each position by a shortest line, and so with the most moves left on any counter.
struct Sweep<'a, R: Rules> {
    /// Its order is that of the queue.
    registry: Registry<R>,
    expanded: u32,
    room: Room,
    /// In the second sweep, what the first one met.
    by_key: Option<&'a Registry<R>>,
    /// The win that the next is compared with.
    win: Option<Win<R>>,
    has_merged_unlike_states: bool,
    twins: Twins<R>,
    twins_taken: u32,
}

impl<'a, R: Rules> Sweep<'a, R> {
    fn new(rules: &R, root: &R::Position, room: Room, by_key: Option<&'a Registry<R>>) -> Self {
        let tag = if by_key.is_some() { Tag::of_state(R::state(root)) } else { Tag::of(rules, root) };
        Self {
            registry: Registry::new(R::state(root), tag),
            expanded: 0,
            room,
            by_key,
            win: None,
            has_merged_unlike_states: false,
            twins: Twins::default(),
            twins_taken: 0,
        }
    }

    fn run(&mut self, rules: &mut R, max_nodes: u32) -> Fallible<WonPositions> {
        let mut children = Vec::new();
        while self.expanded < self.registry.len() {
            if self.expanded == max_nodes {
                return Ok(WonPositions::Unknown(Limit::Nodes));
            }
            let first = self.expanded;
            let batch = rules.batch_size(self.registry.state(first)) as u32;
            self.expanded = first.saturating_add(batch).min(self.registry.len()).min(max_nodes);
            rules.request((first..self.expanded).map(|id| self.registry.state(id)));
            rules.receive(&mut children)?;
            for Child { parent, position, .. } in children.drain(..) {
                let parent = first + parent as u32;
                let moves = self.registry.record(parent).depth + 1;
                let ending = match rules.outcome(&position) {
                    Outcome::Playing => self.take_position(rules, &position, parent, moves)?.map(WonPositions::Unknown),
                    Outcome::Won => self.take_win(rules, Win { parent, moves, position })?,
                    Outcome::Lost => None,
                };
                if let Some(ending) = ending {
                    return Ok(ending);
                }
            }
        }
        std::mem::take(&mut self.twins).compare(rules, false)?;
        Ok(if self.win.is_some() { WonPositions::One } else { WonPositions::None })
    }

    /// Returns the limit that leaves no room for the position, if one does.
    fn take_position(&mut self, rules: &R, position: &R::Position, parent: u32, depth: u32) -> Fallible<Option<Limit>> {
        let (state, mut tag) = (R::state(position), Tag::of(rules, position));
        if let Some(by_key) = self.by_key {
            if by_key.find(state, tag).is_some_and(|id| by_key.record(id).depth < depth) {
                return Ok(None);
            }
            tag = Tag::of_state(state);
        }
        let Some(id) = self.registry.find(state, tag) else {
            let limit = self.registry.overflow(self.room)?;
            if limit.is_none() {
                self.registry.add(state, tag, parent, depth);
            }
            return Ok(limit);
        };
        let twin = (self.registry.state(id), self.registry.record(id).depth);
        if tag.is_key() && twin.0 != state {
            self.has_merged_unlike_states |= twin.1 == depth && !rules.has_symmetry(position);
            if self.twins_taken < TWINS_COMPARED {
                self.twins.add(twin, (state, depth));
                self.twins_taken += 1;
            }
        }
        Ok(None)
    }

    /// Returns the answer, if this win settles it.
    fn take_win(&mut self, rules: &mut R, win: Win<R>) -> Fallible<Option<WonPositions>> {
        if let Some(earlier) = &self.win {
            if !rules.have_one_key(&earlier.position, &win.position) {
                return Ok(Some(WonPositions::Several([self.line_to(rules, earlier)?, self.line_to(rules, &win)?])));
            }
            let is_keyed = rules.key(&win.position).is_some() && !rules.has_symmetry(&win.position);
            if is_keyed && earlier.moves == win.moves && R::state(&earlier.position) != R::state(&win.position) {
                if self.by_key.is_some() {
                    let lines = [self.line_to(rules, earlier)?, self.line_to(rules, &win)?];
                    return Ok(Some(WonPositions::AlikeByKey(lines)));
                }
                self.has_merged_unlike_states = true;
            }
        }
        self.win = Some(win);
        Ok(None)
    }

    /// A registry holds no moves, so they are found again.
    fn line_to(&self, rules: &mut R, win: &Win<R>) -> Fallible<Vec<String>> {
        let path = self.registry.path_to(win.parent);
        let mut line = Vec::new();
        let mut from = self.registry.state(ROOT);
        for to in path.iter().map(|&id| self.registry.state(id)).chain([R::state(&win.position)]) {
            let Some(child) = rules.children(from)?.into_iter().find(|child| R::state(&child.position) == to) else {
                let what = format!("gave other moves when it was asked again\nthe state: {}", rules.show(from));
                return Err(rules.blame(Fault::Nondeterministic, what));
            };
            line.push(child.mv.to_string());
            from = to;
        }
        Ok(line)
    }
}
