//! Arithmetic and bookkeeping that a solver would otherwise do on paper. Candidates are 16-bit masks with bit 0 for
//! the digit 1, as [`Logic::candidates`](crate::logic::Logic::candidates) gives them.
//!
//! ```
//! use levelwright_grid::helpers::{self, SumQuestion};
//!
//! let answer = helpers::sums(&SumQuestion::new(9, 3, 7))?;
//! assert_eq!(answer.combinations, [[1, 2, 4]]);
//! # Ok::<(), String>(())
//! ```

mod links;
mod pairs;
mod residuals;
mod sums;

pub use self::links::{cell_links, house_links};
pub use self::pairs::{Relation, pairs};
pub use self::residuals::{Residual, residuals};
pub use self::sums::{SumAnswer, SumQuestion, cage, sums};
