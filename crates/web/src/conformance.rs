//! Every engine whole, and the random stream, so that tests can hold wasm32 to what native code does.

use levelwright_engine::{Fault, Recipe, Rng, StarRule};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Answer, read, text, write};

/// The name of every registered engine.
#[wasm_bindgen]
pub fn engines() -> Answer {
    write(&levelwright_games::registry().into_iter().map(|(name, _)| name).collect::<Vec<_>>())
}

/// The board of a recipe, or as a string the reason that its seed gives none.
#[wasm_bindgen]
pub fn create(recipe: &str) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        engine: String,
        seed: u32,
        difficulty: u8,
        tuning: Value,
    }
    let Request { engine, seed, difficulty, tuning } = read(recipe)?;
    let engine = levelwright_games::engine(&engine).ok_or("no such engine")?;
    match engine.create(&Recipe::new(seed, difficulty, &tuning)) {
        Ok(board) => write(&board),
        Err(error) if error.fault == Fault::NoBoard => write(&error.message),
        Err(error) => Err(error.message),
    }
}

/// The stars that a line earns.
#[wasm_bindgen]
pub fn replay(engine: &str, board: &str, line: &str, rule: &str) -> Result<u8, String> {
    let engine = levelwright_games::engine(engine).ok_or("no such engine")?;
    let replay = engine.replay(&read(board)?, &read::<Vec<String>>(line)?).map_err(text)?;
    Ok(replay.stars(&read::<StarRule>(rule)?))
}

/// A pick, a shuffle and a sample of three from `items`, and draws below `bound`, each from a fresh stream.
#[wasm_bindgen]
pub fn draws(seed: u32, items: &str, bound: u32) -> Answer {
    let items: Vec<char> = items.chars().collect();
    let mut shuffled = items.clone();
    Rng::new(seed).shuffle(&mut shuffled);
    let mut rng = Rng::new(seed);
    let below = [(); 6].map(|()| rng.below(bound));
    write(&json!({
        "pick": Rng::new(seed).pick(&items),
        "shuffle": String::from_iter(shuffled),
        "sample": String::from_iter(Rng::new(seed).sample(&mut items.clone(), 3)),
        "below": below,
    }))
}
