//! Sets of distinct digits with a given size and sum.

use std::sync::OnceLock;

use super::mask;

const SUMS: usize = 137;

/// Every set of digits below a limit, sorted by count, then sum, then mask.
struct Table {
    starts: Vec<u32>,
    sets: Vec<u16>,
}

impl Table {
    fn new(digits: usize) -> Self {
        let key = |set: u16| mask::count(set) * SUMS + mask::sum(set) as usize;
        let mut sets: Vec<u16> = (0..=mask::up_to(digits)).collect();
        sets.sort_by_cached_key(|&set| key(set));
        let starts = (0..=17 * SUMS).map(|wanted| sets.partition_point(|&set| key(set) < wanted) as u32).collect();
        Self { starts, sets }
    }
}

/// The sets of `count` digits, all within `digits`, that add up to `sum`.
#[inline]
pub(crate) fn of(count: usize, sum: i32, digits: u16) -> impl Iterator<Item = u16> {
    near(count, sum, digits).iter().copied().filter(move |set| set & !digits == 0)
}

/// Those, among others with the same count and sum.
#[inline]
pub(super) fn near(count: usize, sum: i32, digits: u16) -> &'static [u16] {
    // Most puzzles never need the large table, and the small one stays in the cache.
    static SMALL: OnceLock<Table> = OnceLock::new();
    static LARGE: OnceLock<Table> = OnceLock::new();
    let table =
        if digits < 1 << 9 { SMALL.get_or_init(|| Table::new(9)) } else { LARGE.get_or_init(|| Table::new(16)) };
    match usize::try_from(sum) {
        Ok(sum) if sum < SUMS && count <= 16 => {
            let key = count * SUMS + sum;
            &table.sets[table.starts[key] as usize..table.starts[key + 1] as usize]
        }
        _ => &[],
    }
}

/// Deals all of `digits` to two groups of cells so that the inner group adds up to `sum`. Returns the digits that each
/// group can get: none for both if there is no way.
pub(crate) fn split(inner: &[u16], outer: &[u16], digits: u16, sum: i32) -> (u16, u16) {
    let union = |masks: &[u16]| masks.iter().fold(0, |all, mask| all | mask) & digits;
    let meets = |masks: &[u16], set: u16| masks.iter().all(|mask| mask & set != 0);
    let must_be_inner = digits & !union(outer);
    of(inner.len(), sum, union(inner))
        .filter(|&set| must_be_inner & !set == 0 && meets(inner, set) && meets(outer, digits & !set))
        .fold((0, 0), |(inner, outer), set| (inner | set, outer | digits & !set))
}
