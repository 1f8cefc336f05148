//! Human logic: explained steps, hints, grades and ratings. The engine always takes the easiest step that makes
//! progress, and gives the same steps on every machine.
//!
//! ```
//! use levelwright_grid::Puzzle;
//! use levelwright_grid::logic::{Ending, Grade, Logic};
//!
//! let puzzle = Puzzle::from_json(r#"{"size":4,"regions":"boxes","givens":["1...","..2.",".3..","...4"]}"#)?;
//! let mut logic = Logic::new(&puzzle);
//! let path = logic.solve();
//! assert_eq!(path.ending, Ending::Solved);
//! assert_eq!(path.steps[0].explanation.technique, "Hidden single");
//! assert_eq!(logic.rate().grade, Grade::Easy);
//! # Ok::<(), levelwright_grid::Invalid>(())
//! ```

pub(crate) mod clues;
mod effect;
pub(crate) mod engine;
mod hint;
mod lanes;
pub(crate) mod layout;
mod moves;
mod path;
mod position;
mod rating;
mod route;
mod scan;
mod shortcuts;
pub(crate) mod state;
mod step;
mod suppose;
mod technique;
mod techniques;
mod telling;
pub(crate) mod words;

use self::engine::Engine;
pub use self::hint::{Hint, Mistake};
use self::layout::Layout;
pub use self::path::{Ending, Path};
pub use self::position::Position;
pub use self::rating::{Rating, Usage};
use self::state::State;
pub use self::step::{Area, Candidate, Contradiction, Evidence, Explanation, Link, Step, Supposition};
pub use self::technique::{Grade, Technique};
pub(crate) use self::technique::{Ladder, Scope, by_id, named_by_id};
use crate::Puzzle;
use crate::exact::{self, Options, Outcome};

/// The logic engine, compiled for one puzzle.
pub struct Logic {
    puzzle: Puzzle,
    engine: Engine,
    unique: Option<Unique>,
}

/// The one solution. Only a finished exact search makes this, and only this unlocks Unique Rectangles.
struct Unique(Vec<u8>);

impl Logic {
    /// Compiles a puzzle. Unique Rectangles stay off until [`prove_unique`](Self::prove_unique) succeeds.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), engine: Engine::new(Layout::new(puzzle)), unique: None }
    }

    /// Runs the exact solver. If it proves that there is one solution, Unique Rectangles come on and hints can tell
    /// a wrong entry from a right one.
    pub fn prove_unique(&mut self, options: &Options) -> Outcome {
        let outcome = exact::solve(&self.puzzle, &options.limit(2));
        if let Some(solution) = outcome.unique() {
            self.unique = Some(Unique(solution.to_vec()));
        }
        outcome
    }

    /// Whether techniques up to this grade solve the puzzle. It builds no explanations.
    #[doc(hidden)]
    pub fn finishes(&mut self, cap: Grade) -> bool {
        let mut state = self.start();
        self.engine.close(&mut state, self.ladder().and(Ladder::up_to(cap))) && self.is_solved(&state)
    }

    fn start(&self) -> State {
        State::of(&self.engine.layout, &self.puzzle.givens)
    }

    fn ladder(&self) -> Ladder {
        Ladder::of(|technique| self.unique.is_some() || !technique.needs_uniqueness())
    }

    fn is_solved(&self, state: &State) -> bool {
        state.empty == 0 && self.puzzle.is_solved_by(&state.digits(&self.engine.layout))
    }
}

/// What every technique's file uses.
mod prelude {
    pub(super) use super::Technique;
    pub(super) use super::layout::{Group, Layout};
    pub(super) use super::scan::{Findings, Flow, GO_ON, View, bits, choices, index, narrow_masks};
    pub(super) use super::words::{Why, all_of, any_of, capitalised, digits_of, join};
    pub(super) use crate::Cell;
    pub(super) use crate::exact::cell_set::CellSet;
    pub(super) use crate::exact::{Spot, mask};
}
