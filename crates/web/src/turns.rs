//! Games that are played as a line of moves: Lights Out and Pig.

use levelwright_engine::{Ending, Engine, Limits, Recipe, Search, level_id};
use levelwright_games::play;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Answer, Prospect, read, text, write};

type View = fn(&Value, &[String]) -> Result<Value, String>;

/// The position after `moves`. It fails if they cannot all be played.
#[wasm_bindgen]
pub fn position(engine: &str, board: &str, moves: &str) -> Answer {
    let (board, moves): (Value, Vec<String>) = (read(board)?, read(moves)?);
    match engine {
        "lights-out" => position_in(&play::lights_out(), play::lights_out_view, &board, &moves),
        "pig" => position_in(&play::pig(), play::pig_view, &board, &moves),
        _ => Err(unknown(engine)),
    }
}

fn position_in(engine: &impl Engine, view: View, board: &Value, moves: &[String]) -> Answer {
    let replay = engine.replay(board, moves).map_err(text)?;
    let outcome = match replay.ending {
        Ending::Won => "won",
        Ending::Lost => "lost",
        Ending::Unfinished => "playing",
        _ => return Err(format!("the line {}", replay.explain(moves))),
    };
    write(&json!({
        "outcome": outcome,
        "score": replay.score,
        "legal": engine.moves(board, moves).map_err(text)?,
        "view": view(board, moves)?,
        "boardHash": level_id(&engine.identity(board).map_err(text)?),
    }))
}

/// Whether the position can still be won within `nodes` of search, and the first move and length of a shortest win.
#[wasm_bindgen]
pub fn advice(engine: &str, board: &str, moves: &str, nodes: u32) -> Answer {
    let (board, moves): (Value, Vec<String>) = (read(board)?, read(moves)?);
    let limits = Limits::of_nodes(nodes);
    let search = match engine {
        "lights-out" => play::lights_out().finish(&board, &moves, limits),
        "pig" => play::pig().finish(&board, &moves, limits),
        _ => return Err(unknown(engine)),
    };
    let search = search.map_err(text)?;
    let line = if let Search::Solved(line) = &search { &line[..] } else { &[] };
    write(&json!({"prospect": Prospect::from(&search), "move": line.first(), "length": line.len()}))
}

/// A board for the endless run that a manifest describes.
#[wasm_bindgen]
pub fn endless(engine: &str, mode: &str, seed: u32) -> Answer {
    #[derive(Deserialize)]
    struct Mode {
        difficulty: u8,
        generator: u32,
        tuning: Value,
    }
    let mode: Mode = read(mode)?;
    let recipe = Recipe::new(seed, mode.difficulty, &mode.tuning).for_generator(mode.generator);
    match engine {
        "pig" => write(&play::pig().create(&recipe).map_err(text)?),
        _ => Err(format!("the player has no endless run for `{engine}`")),
    }
}

fn unknown(engine: &str) -> String {
    format!("the player has no engine `{engine}`")
}
