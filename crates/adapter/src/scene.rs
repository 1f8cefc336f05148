//! A position of a game in another language, as a player meets it.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use levelwright_engine::{EngineError, Outcome, Scene, View};
use levelwright_solver::{self as solver, Fingerprint, Rules};
use serde_json::Value;

use crate::protocol::{LineParams, Method};
use crate::rules::{Piped, Position};
use crate::session::Session;

const MOST_POSITIONS_REMEMBERED: usize = 2_000;
/// Each description costs a round trip, in which the game plays the whole line again.
const MOST_CHOICES_DESCRIBED: usize = 200;

/// The positions that players have reached lately, so that a move costs one round trip however long the line is.
#[derive(Default)]
pub(crate) struct Trail(Mutex<HashMap<Fingerprint, Position>>);

impl Trail {
    fn positions(&self) -> MutexGuard<'_, HashMap<Fingerprint, Position>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The scene after `moves`; `None` for a game that has only `replay`.
    pub(crate) fn scene(
        &self,
        session: &mut Session,
        board: &Value,
        moves: &[String],
    ) -> Result<Option<Scene>, EngineError> {
        if !session.can_search() {
            return Ok(None);
        }
        let fields = session.fields;
        let mut rules = Piped::new(session, board, fields);
        let position = self.reach(&mut rules, &board.to_string(), moves)?;
        let mut scene = solver::scene_at(&mut rules, &position)?;
        scene.state = serde_json::from_str(Piped::state(&position)).ok().filter(Value::is_object);
        if !session.has(Method::Describe) {
            return Ok(Some(scene));
        }
        let description: String = session.call(Method::Describe, &LineParams { board, moves })?;
        if fields.view || is_drawn_as_well(&scene.view, &description) {
            scene.description = Some(description);
            return Ok(Some(scene));
        }
        scene.view = View::Rows(description);
        let are_few = scene.choices.len() <= MOST_CHOICES_DESCRIBED;
        for choice in &mut scene.choices {
            choice.after = None;
            if are_few {
                let moves = &[moves, std::slice::from_ref(&choice.name)].concat();
                choice.after = Some(View::Rows(session.call(Method::Describe, &LineParams { board, moves })?));
            }
        }
        Ok(Some(scene))
    }

    fn reach(&self, rules: &mut Piped, board: &str, moves: &[String]) -> Result<Position, EngineError> {
        let known = |moves: &[String]| self.positions().get(&Fingerprint::of(&(board, moves))).cloned();
        let mut position = known(moves);
        if position.is_none()
            && let Some((last, earlier)) = moves.split_last()
            && let Some(before) = known(earlier)
            && rules.outcome(&before) == Outcome::Playing
        {
            position = rules.play(&before, last)?.ok();
        }
        let position = match position {
            Some(position) => position,
            None => solver::position_after(rules, moves)?,
        };
        let mut positions = self.positions();
        if positions.len() >= MOST_POSITIONS_REMEMBERED {
            positions.clear();
        }
        positions.insert(Fingerprint::of(&(board, moves)), position.clone());
        Ok(position)
    }
}

/// Whether a state shows the board no worse than its description does.
fn is_drawn_as_well(state: &View, description: &str) -> bool {
    let View::Rows(state) = state else { return false };
    let rows = state.replace('/', "\n");
    let is_only_a_summary = rows.contains('\n') && !description.trim().contains('\n');
    is_only_a_summary || description.replace('/', "\n").starts_with(&rows)
}
