//! The games that ship with Levelwright.
//!
//! This crate serves the `levelwright` command and the browser player. All of it is hidden and may change in any release.
//!
//! ```
//! let board = serde_json::json!({"rows": ["##.", "#..", "..."]});
//! let lights_out = levelwright_games::engine("lights-out").unwrap();
//! assert!(lights_out.replay(&board, &["r1c1".to_owned()])?.won());
//! # Ok::<(), levelwright_engine::EngineError>(())
//! ```

mod grid_puzzle;
mod lights_out;
mod pig;
#[doc(hidden)]
pub mod play;
mod skyline;
mod sudoku;

use std::sync::Arc;

use levelwright_engine::Engine;
use levelwright_solver::Typed;

use self::grid_puzzle::{Deduction, GridGame, Knobs};
#[doc(hidden)]
pub use self::pig::pig_thresholds;

/// The `board_format` of an engine whose boards are puzzle documents.
#[doc(hidden)]
pub const GRID_PUZZLE: &str = "grid-puzzle";

/// Every built-in engine, under the name that a plan gives it. A new game is one module and one line here.
#[doc(hidden)]
pub fn registry() -> Vec<(&'static str, Arc<dyn Engine>)> {
    vec![
        ("lights-out", Arc::new(Typed::with_prover(lights_out::LightsOut, lights_out::Algebra))),
        ("pig", Arc::new(Typed::with_prover(pig::Pig, pig::TurnSearch))),
        ("skyline", grid_engine::<skyline::Tuning>()),
        ("sudoku", grid_engine::<sudoku::Tuning>()),
    ]
}

/// The built-in engine of that name.
#[doc(hidden)]
pub fn engine(name: &str) -> Option<Arc<dyn Engine>> {
    registry().into_iter().find(|(known, _)| *known == name).map(|(_, engine)| engine)
}

fn grid_engine<K: Knobs>() -> Arc<dyn Engine> {
    Arc::new(Typed::with_prover(GridGame::<K>::default(), Deduction).with_board_format(GRID_PUZZLE))
}

/// Refuses a knob outside `range`.
fn in_range(knob: &str, value: Option<u32>, range: std::ops::RangeInclusive<u32>) -> Result<(), String> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(format!("`{knob}` is {value}, and must be from {} to {}", range.start(), range.end()))
        }
        _ => Ok(()),
    }
}
