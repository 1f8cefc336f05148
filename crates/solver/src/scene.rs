//! Shows a position to a player.

use levelwright_engine::{Choice, Outcome, Scene};

use crate::rules::{Fallible, Rules};

/// The position's view and its moves.
pub fn scene_at<R: Rules>(rules: &mut R, position: &R::Position) -> Fallible<Scene> {
    let outcome = rules.outcome(position);
    let mut choices = Vec::new();
    if outcome == Outcome::Playing {
        for child in rules.children(R::state(position))? {
            choices.push(Choice { name: child.mv.to_string(), after: Some(rules.view(&child.position)) });
        }
    }
    let (view, score) = (rules.view(position), rules.score(position));
    Ok(Scene { view, description: None, state: None, outcome, score, choices })
}
