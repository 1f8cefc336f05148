//! The pass of [`super::orderings`] for one clue on a line of up to 9, done for all sets of heights at once.
//!
//! A bit stands for a set of the heights under the tallest, so adding a height to every set is one shift.

use std::array::from_fn;

use crate::exact::mask;

pub(super) const MAX_SIZE: usize = 9;

/// Sets of heights, as bits.
type Sets<const WORDS: usize> = [u64; WORDS];

/// For each height, the sets that it can join: `[0]` those that hide it, and `[1]` those that it is seen above.
static JOINS: [[Sets<4>; 2]; MAX_SIZE - 1] = {
    let mut joins = [[[0; 4]; 2]; MAX_SIZE - 1];
    let mut at = 0;
    while at < joins.len() * 256 {
        let (height, set) = (at / 256, at % 256);
        joins[height][(set < 1 << height) as usize][set / 64] |= ((set >> height & 1 == 0) as u64) << (set % 64);
        at += 1;
    }
    joins
};

#[inline]
fn with<const WORDS: usize>(sets: Sets<WORDS>, height: usize) -> Sets<WORDS> {
    match height {
        6 if WORDS > 1 => from_fn(|word| if word & 1 == 0 { 0 } else { sets[word ^ 1] }),
        7 if WORDS > 2 => from_fn(|word| if word & 2 == 0 { 0 } else { sets[word ^ 2] }),
        _ => sets.map(|word| word << (1 << height)),
    }
}

/// Sets that lacked the height come out as noise, which [`JOINS`] masks off.
#[inline]
fn without<const WORDS: usize>(sets: Sets<WORDS>, height: usize) -> Sets<WORDS> {
    match height {
        6 if WORDS > 1 => from_fn(|word| sets[word ^ 1]),
        7 if WORDS > 2 => from_fn(|word| sets[word ^ 2]),
        _ => sets.map(|word| word >> (1 << height)),
    }
}

/// The heights that each cell has in some ordering in which `count` towers are seen from the first.
pub(super) fn support(heights: &[u16], count: usize) -> [u16; 16] {
    match heights.len() {
        ..=7 => pass::<1>(heights, count),
        8 => pass::<2>(heights, count),
        _ => pass::<4>(heights, count),
    }
}

fn pass<const WORDS: usize>(heights: &[u16], count: usize) -> [u16; 16] {
    let (size, top) = (heights.len(), mask::of(heights.len() as u32));
    let or = |a: Sets<WORDS>, b: Sets<WORDS>| -> Sets<WORDS> { from_fn(|word| a[word] | b[word]) };
    // Lane `seen` holds the sets that show so many towers. Only the tallest leads to lane `count`, and it hides the rest.
    let joins = |height: usize, seen: usize| {
        let [hidden, visible] = JOINS[height].map(|sets| -> Sets<WORDS> { from_fn(|word| sets[word]) });
        let (behind_top, may_rise) =
            (u64::from(seen == count).wrapping_neg(), u64::from(seen + 1 < count).wrapping_neg());
        (or(hidden, visible.map(|word| word & behind_top)), visible.map(|word| word & may_rise))
    };

    // The first tower is always seen.
    let lanes = |at: usize| usize::from(at > 0)..count + 1;

    let mut reached = [[[0; WORDS]; MAX_SIZE + 2]; MAX_SIZE + 1];
    reached[0][0][0] = 1;
    for (at, &options) in heights.iter().enumerate() {
        let [now, next] = reached.get_disjoint_mut([at, at + 1]).expect("a line has at most nine cells");
        for height in mask::singles(options & !top).map(mask::position) {
            for seen in lanes(at) {
                let (stays, rises) = joins(height, seen);
                next[seen] = or(next[seen], with(from_fn(|word| now[seen][word] & stays[word]), height));
                next[seen + 1] = or(next[seen + 1], with(from_fn(|word| now[seen][word] & rises[word]), height));
            }
        }
        if options & top != 0 {
            next[count] = or(next[count], now[count - 1]);
        }
    }

    let (mut support, mut viable) = ([0; 16], [[0; WORDS]; MAX_SIZE + 2]);
    viable[count] = reached[size][count];
    for (at, &options) in heights.iter().enumerate().rev() {
        let (now, next) = (&reached[at], std::mem::replace(&mut viable, [[0; WORDS]; MAX_SIZE + 2]));
        if options & top != 0 {
            viable[count - 1] = from_fn(|word| now[count - 1][word] & next[count][word]);
            support[at] = mask::only_if(viable[count - 1] != [0; WORDS], top);
        }
        for height in mask::singles(options & !top).map(mask::position) {
            let mut any = [0; WORDS];
            for seen in lanes(at) {
                let (stays, rises) = joins(height, seen);
                let (stayed, risen) = (without(next[seen], height), without(next[seen + 1], height));
                let works = from_fn(|word| now[seen][word] & (stayed[word] & stays[word] | risen[word] & rises[word]));
                (viable[seen], any) = (or(viable[seen], works), or(any, works));
            }
            support[at] |= mask::only_if(any != [0; WORDS], 1 << height);
        }
    }
    support
}
