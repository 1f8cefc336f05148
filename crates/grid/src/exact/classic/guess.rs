//! Where the classic search guesses.

use super::planes::{BAND, Crowding, FIRSTS, ROW, Words};

/// For each bit of a word, the cells of its band that share its row or box.
const NEAR: [u32; 32] = {
    let mut near = [0; 32];
    let mut bit = 0;
    while bit < 29 {
        near[bit] = (ROW << (bit / 10 * 10) | (7 * FIRSTS) << (bit % 10 / 3 * 3)) & BAND;
        bit += 1;
    }
    near
};

/// A candidate to try, as its word and its bit. Of the cells with fewest candidates, it is the one that sees most open
/// cells, since both branches then reach furthest.
#[inline(always)]
pub(super) fn choose(words: &Words, crowding: &Crowding) -> (usize, u32) {
    let Crowding { two: open, three } = crowding;
    let pairs = [open[0] & !three[0], open[1] & !three[1], open[2] & !three[2]];
    let choices = if pairs == [0; 3] { least_crowded(words, open) } else { pairs };
    let mut best = 0;
    for band in 0..3 {
        let elsewhere = u64::from(open[(band + 1) % 3]) << 32 | u64::from(open[(band + 2) % 3]);
        let mut cells = choices[band];
        while cells != 0 {
            let bit = cells.trailing_zeros();
            cells &= cells - 1;
            let column = (u64::from(FIRSTS) << 32 | u64::from(FIRSTS)) << (bit % 10);
            let seen = (open[band] & NEAR[bit as usize]).count_ones() + (elsewhere & column).count_ones();
            best = best.max(seen << 8 | (band as u32) << 5 | bit);
        }
    }
    let (band, cell) = ((best >> 5 & 3) as usize, 1 << (best & 31));
    let mut digits = 0_u32;
    for digit in 0..9 {
        digits |= u32::from(words[4 * digit + band] & cell != 0) << digit;
    }
    (4 * digits.trailing_zeros() as usize + band, cell)
}

/// The open cells with the fewest candidates.
fn least_crowded(words: &Words, open: &[u32; 3]) -> [u32; 3] {
    // more_than[count][band]: the cells with more candidates than that.
    let mut more_than = [[0; 3]; 10];
    for plane in words.chunks_exact(4).take(9) {
        for band in 0..3 {
            (1..9).rev().for_each(|count| more_than[count][band] |= more_than[count - 1][band] & plane[band]);
            more_than[0][band] |= plane[band];
        }
    }
    let at_most = |crowded: &[u32; 3]| std::array::from_fn(|band| open[band] & !crowded[band]);
    more_than.iter().map(at_most).find(|cells| *cells != [0; 3]).unwrap_or(*open)
}
