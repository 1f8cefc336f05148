//! The pairs of digits that fit a mark between two cells.

use serde::{Deserialize, Serialize};

use crate::exact::mask;
use crate::logic::words::digits_of;

/// What a mark says of two different digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Relation {
    /// They differ by this: 1 for a white dot.
    Difference(u8),
    /// One is so many times the other: 2 for a black dot.
    Ratio(u8),
    /// They add up to this: 5 for a V, 10 for an X.
    Sum(u8),
    /// The first is the smaller.
    Less,
    /// The first is the larger.
    Greater,
}

/// The ordered pairs of different digits up to `size` that fit. A cell's mask of 0 means any digit.
pub fn pairs(size: u8, relation: Relation, candidates: [u16; 2]) -> Vec<[u8; 2]> {
    let all = mask::range(1, size.into());
    let [first, second] = candidates.map(|it| if it == 0 { all } else { it & all });
    let fits = |&[a, b]: &[u8; 2]| match relation {
        _ if a == b => false,
        Relation::Difference(by) => a.abs_diff(b) == by,
        Relation::Ratio(times) => a.min(b).checked_mul(times) == Some(a.max(b)),
        Relation::Sum(total) => a + b == total,
        Relation::Less => a < b,
        Relation::Greater => a > b,
    };
    digits_of(first).flat_map(|a| digits_of(second).map(move |b| [a, b])).filter(fits).collect()
}
