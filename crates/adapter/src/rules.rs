//! A game on one board, through `start` and `expand`, as [`Rules`].

use std::collections::VecDeque;

use levelwright_engine::{EngineError, Fault, Outcome, View};
use levelwright_solver::{Child, Fingerprint, HintNames, Rules, Texts};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::protocol::{BoardParams, Fields, Method, Node, Solved, StateParams};
use crate::reply::{excerpt, plainly_written};
use crate::session::Session;

/// Requests are split at about this size, so that replies stay far below their limit.
const MAX_BATCH_BYTES: usize = 64 << 10;
const MAX_BATCH_STATES: usize = 128;
/// At least what a call of `expand` takes beside its states.
const EXPAND_ENVELOPE_BYTES: usize = 88;

pub(crate) struct Piped<'a> {
    session: &'a mut Session,
    board: &'a Value,
    /// The hints that are read.
    pub(crate) fields: Fields,
    /// For each request that is out: how many states each of its calls holds.
    requests: VecDeque<Vec<usize>>,
}

/// A node, less the hints that were not announced. Texts are JSON as the game wrote it.
#[derive(Clone)]
pub(crate) struct Position {
    state: Box<str>,
    outcome: Outcome,
    score: Option<i32>,
    pub(crate) key: Option<Box<str>>,
    is_symmetry_key: bool,
    min_moves: Option<u32>,
    distance: Option<f32>,
    view: Option<Box<str>>,
}

impl<'a> Piped<'a> {
    pub(crate) fn new(session: &'a mut Session, board: &'a Value, fields: Fields) -> Self {
        Self { session, board, fields, requests: VecDeque::new() }
    }

    fn position(&mut self, node: &Node) -> Result<Position, EngineError> {
        let fields = self.fields;
        let symmetry_key = if fields.symmetry_key { node.symmetry_key } else { None };
        let view = if fields.view { node.view } else { None };
        let min_moves = if fields.min_moves { self.number("minMoves", node.min_moves)? } else { None };
        let distance = if fields.distance { self.number("distance", node.distance)? } else { None };
        Ok(Position {
            state: node.state.get().into(),
            outcome: node.outcome,
            score: node.score.map(|score| score.0),
            key: symmetry_key.or(node.key).map(|key| key.get().into()),
            is_symmetry_key: symmetry_key.is_some(),
            // Rounding down keeps a bound such as 2.0000001 true.
            min_moves: min_moves.map(|moves| moves as u32),
            distance: distance.map(|distance| distance as f32),
            view: view.map(|view| view.get().into()),
        })
    }

    fn number(&mut self, name: &str, value: Option<&RawValue>) -> Result<Option<f64>, EngineError> {
        let Some(text) = value.map(RawValue::get) else { return Ok(None) };
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => {
                Err(self.blame(Fault::Malformed, format!("gave `{name}` as {}, which is no number", excerpt(text))))
            }
        }
    }

    /// Adds one state's children, ordered by move so that a search does not depend on the game's order.
    fn add_family(
        &mut self,
        parent: usize,
        nodes: Vec<Node>,
        children: &mut Vec<Child<Self>>,
    ) -> Result<(), EngineError> {
        let first = children.len();
        for mut node in nodes {
            let mv = node.mv.take().unwrap_or_default();
            if mv.is_empty() || mv.contains(['\n', '\r']) {
                let what = "gave a node whose `move` is missing, empty or more than a line";
                return Err(self.blame(Fault::Malformed, what.to_owned()));
            }
            children.push(Child { parent, mv, position: self.position(&node)? });
        }
        children[first..].sort_by(|a, b| a.mv.cmp(&b.mv));
        match children[first..].array_windows().find(|[a, b]| a.mv == b.mv) {
            Some([twice, _]) => {
                Err(self.blame(Fault::Malformed, format!("listed the move `{}` twice for one state", twice.mv)))
            }
            None => Ok(()),
        }
    }
}

pub(crate) fn solve(session: &mut Session, board: &Value) -> Result<Option<Vec<String>>, EngineError> {
    if !session.has(Method::Solve) {
        return Ok(None);
    }
    let solved: Option<Solved> = session.call(Method::Solve, &BoardParams { board })?;
    Ok(solved.and_then(|solved| solved.moves))
}

impl Rules for Piped<'_> {
    type State = str;
    type Position = Position;
    type Move = String;
    type Store = Texts;

    const HINT_NAMES: HintNames = HintNames { min_moves: "minMoves", symmetry_key: "symmetryKey" };

    fn start(&mut self) -> Result<Position, EngineError> {
        self.session.send(Method::Start, &BoardParams { board: self.board });
        let result = self.session.receive()?;
        let node = self.session.parse(result.text())?;
        self.position(&node)
    }

    fn batch_size(&self, state: &str) -> usize {
        (MAX_BATCH_BYTES / state.len().max(1)).clamp(1, MAX_BATCH_STATES)
    }

    fn request<'s>(&mut self, states: impl Iterator<Item = &'s str>) {
        let states: Vec<&str> = states.collect();
        let longest = states.iter().copied().max_by_key(|state| state.len()).unwrap_or_default();
        // A cap splits only the calls. The batches stay, since the order of a search depends on them.
        let room = self.session.max_request_bytes.saturating_sub(EXPAND_ENVELOPE_BYTES);
        let in_a_call = self.batch_size(longest).min(room / (longest.len() + 1)).max(1);
        let mut calls = Vec::new();
        for states in states.chunks(in_a_call) {
            self.session.send_text(Method::Expand, &format!(r#"{{"states":[{}]}}"#, states.join(",")));
            calls.push(states.len());
        }
        self.requests.push_back(calls);
    }

    fn receive(&mut self, children: &mut Vec<Child<Self>>) -> Result<(), EngineError> {
        let mut parent = 0;
        for states in self.requests.pop_front().unwrap_or_default() {
            let result = self.session.receive()?;
            let families: Vec<Vec<Node>> = self.session.parse(result.text())?;
            if families.len() != states {
                return Err(self.blame(Fault::Malformed, format!("gave {} lists for {states} states", families.len())));
            }
            for family in families {
                self.add_family(parent, family, children)?;
                parent += 1;
            }
        }
        Ok(())
    }

    fn state(position: &Position) -> &str {
        &position.state
    }

    fn outcome(&self, position: &Position) -> Outcome {
        position.outcome
    }

    fn score(&self, position: &Position) -> Option<i32> {
        position.score
    }

    fn key(&self, position: &Position) -> Option<Fingerprint> {
        position.key.as_deref().map(Fingerprint::of)
    }

    fn has_symmetry(&self, position: &Position) -> bool {
        position.is_symmetry_key
    }

    fn min_moves(&self, position: &Position) -> Option<u32> {
        position.min_moves
    }

    fn distance(&self, position: &Position) -> Option<f32> {
        position.distance
    }

    fn view(&self, position: &Position) -> View {
        let json = position.view.as_deref().unwrap_or(&position.state);
        let rows = if json.starts_with('"') { serde_json::from_str(json).ok() } else { None };
        rows.map_or_else(|| View::Json(json.to_owned()), View::Rows)
    }

    fn show(&self, state: &str) -> String {
        excerpt(state)
    }

    fn solve(&mut self) -> Result<Option<Vec<String>>, EngineError> {
        solve(self.session, self.board)
    }

    fn board_at(&mut self, state: &str) -> Result<Option<Value>, EngineError> {
        if !self.session.has(Method::BoardAt) {
            return Ok(None);
        }
        let state = self.session.parse(state)?;
        self.session.call(Method::BoardAt, &StateParams { board: self.board, state })
    }

    fn blame(&mut self, fault: Fault, what: String) -> EngineError {
        self.session.fail(fault, what)
    }

    /// A key that is an object may list its members in another order, and some engines write `5` back as `5.0`.
    fn have_one_key(&self, one: &Position, other: &Position) -> bool {
        let [one, other] = [one, other].map(|position| position.key.as_deref().unwrap_or(&position.state));
        one == other || plainly_written(one) == plainly_written(other)
    }
}
