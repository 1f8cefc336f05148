//! The games that ship with Levelwright.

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

use self::grid_puzzle::{Deduction, GridGame};
pub use pig::pig_thresholds;

/// Every built-in engine, under the name that a plan gives it. A new game is one module and one line here.
pub fn registry() -> Vec<(&'static str, Arc<dyn Engine>)> {
    vec![
        ("lights-out", Arc::new(Typed::with_prover(lights_out::LightsOut, lights_out::Algebra))),
        ("pig", Arc::new(Typed::with_prover(pig::Pig, pig::TurnSearch))),
        ("skyline", Arc::new(Typed::with_prover(GridGame::<skyline::Tuning>::default(), Deduction))),
        ("sudoku", Arc::new(Typed::with_prover(GridGame::<sudoku::Tuning>::default(), Deduction))),
    ]
}

/// The built-in engine of that name.
pub fn engine(name: &str) -> Option<Arc<dyn Engine>> {
    registry().into_iter().find(|(known, _)| *known == name).map(|(_, engine)| engine)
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
