//! What the browser player needs. The engines are concrete types here, so a linker drops the provers that it never calls.

use levelwright_engine::{Engine, Game, Walk};
use levelwright_solver::Typed;
use serde_json::Value;

use crate::{lights_out, pig};

/// The Lights Out engine.
pub fn lights_out() -> impl Engine {
    Typed::with_prover(lights_out::LightsOut, lights_out::Algebra)
}

/// The Pig engine.
pub fn pig() -> impl Engine {
    Typed::with_prover(pig::Pig, pig::TurnSearch)
}

/// The lights and the moves left, after as many of `moves` as can be played.
pub fn lights_out_view(board: &Value, moves: &[String]) -> Result<Value, String> {
    view(&lights_out::LightsOut, board, moves, lights_out::State::view)
}

/// The die, pot, bank, turns and busts, after as many of `moves` as can be played.
pub fn pig_view(board: &Value, moves: &[String]) -> Result<Value, String> {
    view(&pig::Pig, board, moves, pig::State::view)
}

fn view<G: Game>(game: &G, board: &Value, moves: &[String], show: fn(&G::State) -> Value) -> Result<Value, String> {
    let board: G::Board = serde::Deserialize::deserialize(board).map_err(|error| error.to_string())?;
    let mut walk = Walk::new(game, &board)?;
    walk.play_all(moves);
    Ok(show(walk.state()))
}
