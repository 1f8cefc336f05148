//! A game's positions, through `start` and `expand`.

use levelwright_engine::{Ending, EngineError, Fault, Outcome, Replay, sorted_json};
use levelwright_solver::Space;
use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::protocol::{BoardParams, ExpandParams, Node};
use super::session::{Session, excerpt};

/// Requests are split at about this size, so that replies stay far below their limit.
const MAX_BATCH_BYTES: usize = 64 << 10;
/// Of the states that share a key with another, so many are compared, and then one in so many.
const FIRST_TWINS_COMPARED: u32 = 300;
const COMPARE_EVERY: u32 = 32;
const MOST_KEYS_REMEMBERED: usize = 50_000;

impl Session {
    /// The children of each state, ordered by move so that a search does not depend on the adapter's order.
    pub(super) fn expand(&mut self, states: &[&RawValue]) -> Result<Vec<Vec<(String, Node)>>, EngineError> {
        let largest = states.iter().map(|state| state.get().len()).max().unwrap_or(1);
        let mut families = Vec::with_capacity(states.len());
        for states in states.chunks((MAX_BATCH_BYTES / largest).max(1)) {
            let lists: Vec<Vec<Node>> = self.call("expand", &ExpandParams { states: states.to_vec() })?;
            if lists.len() != states.len() {
                return Err(
                    self.fail(Fault::Malformed, format!("gave {} lists for {} states", lists.len(), states.len()))
                );
            }
            for list in lists {
                families.push(by_move(list).map_err(|what| self.fail(Fault::Malformed, what))?);
            }
        }
        Ok(families)
    }

    pub(super) fn children(&mut self, node: &Node) -> Result<Vec<(String, Node)>, EngineError> {
        if node.outcome != Outcome::Playing {
            return Ok(Vec::new());
        }
        Ok(self.expand(&[&node.state])?.pop().unwrap_or_default())
    }

    /// Plays `moves` until one fails. Returns the position reached, and how the line ended.
    pub(super) fn walk(&mut self, board: &Value, moves: &[String]) -> Result<(Node, Replay), EngineError> {
        let mut node: Node = self.call("start", &BoardParams { board })?;
        for (at, mv) in moves.iter().enumerate() {
            let ending = match self.children(&node)?.into_iter().find(|(name, _)| name == mv) {
                Some((_, child)) => {
                    node = child;
                    continue;
                }
                None if node.outcome == Outcome::Playing => {
                    Ending::Illegal { at, reason: "the game does not list it there".into() }
                }
                None => Ending::EndedEarly { at, outcome: node.outcome },
            };
            let replay = Replay::new(ending, at as u32, node.score.unwrap_or(0));
            return Ok((node, replay));
        }
        let replay = Replay::new(Ending::after(node.outcome), moves.len() as u32, node.score.unwrap_or(0));
        Ok((node, replay))
    }
}

fn by_move(children: Vec<Node>) -> Result<Vec<(String, Node)>, String> {
    let named = |mut child: Node| {
        child.mv.take().filter(|mv| !mv.is_empty() && !mv.contains(['\n', '\r'])).map(|mv| (mv, child))
    };
    let named: Option<Vec<_>> = children.into_iter().map(named).collect();
    let mut named = named.ok_or("gave a node whose `move` is missing, empty or more than a line")?;
    named.sort_by(|a, b| a.0.cmp(&b.0));
    match named.array_windows().find(|[a, b]| a.0 == b.0) {
        Some([(mv, _), _]) => Err(format!("listed the move `{mv}` twice for one state")),
        None => Ok(named),
    }
}

/// The graph to search. On the way it tests the promise that equal keys mean the same future.
pub(super) struct Graph<'a> {
    session: &'a mut Session,
    /// Whether scores are part of the future.
    is_scored: bool,
    first_with_key: FxHashMap<Box<str>, (Box<RawValue>, Outcome)>,
    twins_met: u32,
}

impl<'a> Graph<'a> {
    pub(super) fn new(session: &'a mut Session, is_scored: bool, start: &Node) -> Self {
        let first_with_key =
            start.key.iter().map(|key| (key.get().into(), (start.state.clone(), start.outcome))).collect();
        Self { session, is_scored, first_with_key, twins_met: 0 }
    }

    fn test_keys<'n>(&mut self, nodes: impl Iterator<Item = &'n Node>) -> Result<(), EngineError> {
        let mut twins: Vec<Box<RawValue>> = Vec::new();
        for node in nodes.filter(|node| node.key.is_some()) {
            match self.first_with_key.get(node.key()) {
                None if self.first_with_key.len() < MOST_KEYS_REMEMBERED => {
                    self.first_with_key.insert(node.key().into(), (node.state.clone(), node.outcome));
                }
                // A lost position is never expanded, so it hides nothing by sharing a key, as when moves run out.
                Some((first, outcome))
                    if first.get() != node.state.get() && ![*outcome, node.outcome].contains(&Outcome::Lost) =>
                {
                    if *outcome != node.outcome {
                        return Err(unsound(self.session, first, &node.state, "only one of them is won"));
                    }
                    self.twins_met += 1;
                    let is_sampled =
                        self.twins_met <= FIRST_TWINS_COMPARED || self.twins_met.is_multiple_of(COMPARE_EVERY);
                    if is_sampled && node.outcome == Outcome::Playing {
                        twins.extend([first.clone(), node.state.clone()]);
                    }
                }
                _ => {}
            }
        }
        let families = self.session.expand(&twins.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        for ([first, second], [these, those]) in twins.as_chunks().0.iter().zip(families.as_chunks().0) {
            if let Some(difference) = self.difference(these, those) {
                return Err(unsound(self.session, first, second, &difference));
            }
        }
        Ok(())
    }

    fn difference(&self, these: &[(String, Node)], those: &[(String, Node)]) -> Option<String> {
        let lacks = |list: &[(String, Node)], mv: &String| list.iter().all(|(other, _)| other != mv);
        if let Some((mv, _)) = these.iter().chain(those).find(|(mv, _)| lacks(these, mv) || lacks(those, mv)) {
            return Some(format!("only one of them has the move `{mv}`"));
        }
        let plain = |node: &Node| serde_json::from_str(node.key()).map(|key| sorted_json(&key)).ok();
        let differs = |a: &Node, b: &Node| {
            a.outcome != b.outcome
                || (self.is_scored && a.score != b.score)
                || (a.outcome == Outcome::Playing && a.key() != b.key() && plain(a) != plain(b))
        };
        let ((mv, _), _) = these.iter().zip(those).find(|((_, a), (_, b))| differs(a, b))?;
        Some(format!("the move `{mv}` leads them to different places"))
    }
}

fn unsound(session: &mut Session, first: &RawValue, second: &RawValue, difference: &str) -> EngineError {
    let states = format!("one: {}\nthe other: {}", excerpt(first.get()), excerpt(second.get()));
    session.fail(Fault::UnsoundKey, format!("gives two states one key, but {difference}\n{states}"))
}

impl Space for Graph<'_> {
    type Node = Node;
    type Step = String;
    type Key = Box<str>;
    type Error = EngineError;

    const BATCH: usize = 128;

    fn key(&self, node: &Node) -> Box<str> {
        node.key().into()
    }

    fn outcome(&self, node: &Node) -> Outcome {
        node.outcome
    }

    fn score(&self, node: &Node) -> i32 {
        node.score.unwrap_or(0)
    }

    fn expand(&mut self, nodes: &[Node], children: &mut Vec<(usize, String, Node)>) -> Result<(), EngineError> {
        let families = self.session.expand(&nodes.iter().map(|node| &*node.state).collect::<Vec<_>>())?;
        for (parent, family) in families.into_iter().enumerate() {
            children.extend(family.into_iter().map(|(mv, child)| (parent, mv, child)));
        }
        if self.is_scored && children.iter().any(|(_, _, child)| child.outcome == Outcome::Won && child.score.is_none())
        {
            return Err(self.session.fail(Fault::Malformed, "gave a win with no `score`, which the score rule needs"));
        }
        self.test_keys(children.iter().map(|(_, _, child)| child))
    }
}
