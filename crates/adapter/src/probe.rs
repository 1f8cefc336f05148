//! A game's command on one board, as a [`Probe`].

use levelwright_engine::{EngineError, Makeup, Probe, Spot, SpotState};
use levelwright_solver::{Child, Fingerprint, Rules};
use serde_json::Value;

use crate::pool::Pool;
use crate::protocol::{BoardParams, Method, Node};
use crate::reply::{excerpt, plainly_written};
use crate::rules::{Piped, Position};

/// It holds no copy of the game between calls, so after a restart it speaks to a new one.
pub(crate) struct PipedProbe<'a> {
    pub(crate) pool: &'a Pool,
    pub(crate) board: Value,
}

impl PipedProbe<'_> {
    fn on_rules<T>(&self, job: impl FnOnce(&mut Piped) -> Result<T, EngineError>) -> Result<T, EngineError> {
        self.pool.with(|session| {
            let fields = session.fields;
            job(&mut Piped::new(session, &self.board, fields))
        })
    }
}

fn children_of<'a>(rules: &mut Piped<'a>, spots: &[&Spot]) -> Result<Vec<Child<Piped<'a>>>, EngineError> {
    let mut children = Vec::new();
    rules.request(spots.iter().filter_map(|spot| spot.json()));
    rules.receive(&mut children)?;
    Ok(children)
}

fn spot(rules: &Piped, position: &Position) -> Spot {
    let fingerprint = |json: &str| u128::from(Fingerprint::of(&plainly_written(json)));
    Spot {
        state: SpotState::Json(Piped::state(position).into()),
        fingerprint: fingerprint(Piped::state(position)),
        outcome: rules.outcome(position),
        score: rules.score(position),
        key: position.key.as_deref().map(fingerprint),
        has_symmetry: rules.has_symmetry(position),
        min_moves: rules.min_moves(position),
        distance: rules.distance(position),
    }
}

impl Probe for PipedProbe<'_> {
    fn makeup(&self) -> Result<Makeup, EngineError> {
        self.pool.with(|session| {
            session.send(Method::Start, &BoardParams { board: &self.board });
            let reply = session.receive()?;
            let (node, fields): (Node, _) = (session.parse(reply.text())?, session.fields);
            let mut unannounced_hints = Vec::new();
            for (name, given, is_announced) in [
                ("minMoves", node.min_moves, fields.min_moves),
                ("symmetryKey", node.symmetry_key, fields.symmetry_key),
                ("distance", node.distance, fields.distance),
                ("view", node.view, fields.view),
            ] {
                // Some JSON writers cannot leave a member out.
                if !is_announced && given.is_some_and(|json| !matches!(json.get(), "0" | "0.0" | "\"\"")) {
                    unannounced_hints.push(name);
                }
            }
            Ok(Makeup {
                has_own_replay: session.has(Method::Replay),
                min_moves_name: Piped::HINT_NAMES.min_moves,
                symmetry_key_name: Piped::HINT_NAMES.symmetry_key,
                unannounced_hints,
            })
        })
    }

    fn start(&self) -> Result<Spot, EngineError> {
        self.on_rules(|rules| {
            let position = rules.start()?;
            Ok(spot(rules, &position))
        })
    }

    fn expand(&self, spots: &[&Spot]) -> Result<Vec<Vec<(String, Spot)>>, EngineError> {
        self.on_rules(|rules| {
            let mut families: Vec<_> = spots.iter().map(|_| Vec::new()).collect();
            for Child { parent, mv, position } in children_of(rules, spots)? {
                families[parent].push((mv, spot(rules, &position)));
            }
            Ok(families)
        })
    }

    fn count_children(&self, spots: &[&Spot]) -> Result<usize, EngineError> {
        self.on_rules(|rules| Ok(children_of(rules, spots)?.len()))
    }

    fn show(&self, spot: &Spot) -> String {
        excerpt(spot.json().unwrap_or_default())
    }

    fn solve(&self) -> Result<Option<Vec<String>>, EngineError> {
        self.on_rules(|rules| rules.solve())
    }
}
