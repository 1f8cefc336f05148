//! A classic grid as a 32-bit word for each digit and band, and the logic that prunes all 27 words at once.
//!
//! A word holds the band's three rows ten bits apart. The spare bit above each row stops a borrow or a carry, so one
//! subtraction works on three rows. A digit's three bands and an empty word make a 128-bit block, and a vector holds as
//! many digits as fit. Everything here is inlined, so that it is compiled for the caller's instruction set.

use fearless_simd::prelude::*;

/// Word `4 * digit + band`, counting both from 0, padded to three of the widest vectors.
pub(super) type Words = [u32; 48];

pub(super) const ROW: u32 = 0x1ff;
/// The first cell of each row.
pub(super) const FIRSTS: u32 = 1 | 1 << 10 | 1 << 20;
pub(super) const BAND: u32 = ROW * FIRSTS;
const GUARDS: u32 = FIRSTS << 9;
/// The first cell of each row of each box.
const TRIADS: u32 = 0o111 * FIRSTS;

/// Every cell, in the words that stand for a digit and a band.
const USED: Words = {
    let mut words = [0; 48];
    let mut index = 0;
    while index < 36 {
        words[index] = if index % 4 < 3 { BAND } else { 0 };
        index += 1;
    }
    words
};

/// Byte indices that turn each block's three bands by one.
const NEXT_BAND: [u8; 64] = {
    let mut bytes = [0; 64];
    let mut index = 0;
    while index < 64 {
        bytes[index] = [4, 8, 0, 12][index / 4 % 4] + index as u8 % 4;
        index += 1;
    }
    bytes
};

/// For each band, the cells with at least two candidates, and with at least three.
pub(super) struct Crowding {
    pub(super) two: [u32; 3],
    pub(super) three: [u32; 3],
}

/// A digit takes one column of each box in each band. Keeps the columns that such a matching can use.
#[inline(always)]
fn lock_stacks<S: Simd>(simd: S, cells: S::u32s) -> S::u32s {
    let next = <S::u32s as SimdBase<S>>::ByteVector::from_slice(simd, &NEXT_BAND[..S::u32s::LEN * 4]);
    let columns = cells | cells >> 10 | cells >> 20;
    let one_on = (columns >> 1 & 0o333) | (columns << 2 & 0o444);
    let two_on = (columns >> 2 & 0o111) | (columns << 1 & 0o666);
    let matched = (one_on & two_on.swizzle_dyn_within_blocks(next)) | (two_on & one_on.swizzle_dyn_within_blocks(next));
    let usable = matched.swizzle_dyn_within_blocks(next);
    cells & (usable | usable << 10 | usable << 20)
}

#[inline(always)]
fn next_row<S: Simd>(cells: S::u32s) -> S::u32s {
    cells >> 10 | cells << 20
}

/// A digit takes one box in each row of a band. Keeps the triads that such a matching can use: none, if there is none.
#[inline(always)]
fn lock_bands<S: Simd>(cells: S::u32s) -> S::u32s {
    let triads = cells | cells >> 1 | cells >> 2;
    let one_on = (triads >> 3 & (0o011 * FIRSTS)) | (triads << 6 & (0o100 * FIRSTS));
    let two_on = (triads >> 6 & FIRSTS) | (triads << 3 & (0o110 * FIRSTS));
    let matched = (one_on & next_row::<S>(two_on)) | (two_on & next_row::<S>(one_on));
    let usable = next_row::<S>(matched) & TRIADS;
    cells & ((usable << 3) - usable)
}

/// Widens guard bits to the rows below them.
#[inline(always)]
fn rows_of<S: Simd>(guards: S::u32s) -> S::u32s {
    guards - (guards >> 9)
}

/// The cells that are a digit's only place in their row.
#[inline(always)]
fn alone_in_row<S: Simd>(cells: S::u32s) -> S::u32s {
    let others = cells & (cells - FIRSTS);
    cells & !rows_of::<S>((others + BAND) & GUARDS)
}

/// Where a digit is some cell's last candidate, clears the rest of that row, even another such cell.
#[inline(always)]
fn place<S: Simd>(cells: S::u32s, crowded: S::u32s) -> S::u32s {
    let placed = cells & !crowded;
    let borrowed = (placed | GUARDS) - FIRSTS;
    (cells & !rows_of::<S>(borrowed & GUARDS)) | (placed & !borrowed)
}

/// How many candidates each cell has, up to three. What a caller does not read is never computed.
#[derive(Clone, Copy)]
struct Counts<S: Simd> {
    one: S::u32s,
    two: S::u32s,
    three: S::u32s,
}

impl<S: Simd> Counts<S> {
    #[inline(always)]
    fn plus(self, one: S::u32s, two: S::u32s, three: S::u32s) -> Self {
        Self {
            one: self.one | one,
            two: self.two | two | (self.one & one),
            three: self.three | three | (self.two & one) | (self.one & two),
        }
    }

    #[inline(always)]
    fn plus_turned<const WORDS: usize>(self) -> Self {
        self.plus(
            self.one.rotate_elements_left::<WORDS>(),
            self.two.rotate_elements_left::<WORDS>(),
            self.three.rotate_elements_left::<WORDS>(),
        )
    }

    /// Counts over all digits, and leaves the result in every block.
    #[inline(always)]
    fn of(simd: S, planes: &[S::u32s]) -> Self {
        let none = S::u32s::splat(simd, 0);
        let mut counts = Self { one: none, two: none, three: none };
        for &plane in planes {
            counts = counts.plus(plane, none, none);
        }
        if S::u32s::LEN >= 8 {
            counts = counts.plus_turned::<4>();
        }
        if S::u32s::LEN >= 16 {
            counts = counts.plus_turned::<8>();
        }
        counts
    }
}

/// Applies singles and locked candidates until nothing changes. Returns none on a contradiction.
#[inline(always)]
pub(super) fn settle<S: Simd>(simd: S, words: &mut Words) -> Option<Crowding> {
    let width = S::u32s::LEN;
    let vectors = 36_usize.div_ceil(width);
    let none = S::u32s::splat(simd, 0);
    let every_cell = S::u32s::from_slice(simd, &USED[..width]);
    let (mut planes, mut unused) = ([none; 9], [none; 9]);
    for index in 0..vectors {
        planes[index] = S::u32s::from_slice(simd, &words[index * width..][..width]);
        unused[index] = !S::u32s::from_slice(simd, &USED[index * width..][..width]) & BAND;
    }
    let mut claimed = none;
    loop {
        let counts = Counts::of(simd, &planes[..vectors]);
        if ((counts.one ^ every_cell) | (counts.two & claimed)).simd_ne(none).any_true() {
            return None;
        }
        let (before, mut alone, mut emptiest) = (planes, [none; 9], !none);
        for index in 0..vectors {
            planes[index] = lock_bands::<S>(lock_stacks(simd, place::<S>(planes[index], counts.two)));
            alone[index] = alone_in_row::<S>(planes[index]);
            emptiest = emptiest.min(planes[index] | unused[index]);
        }
        if emptiest.simd_eq(none).any_true() {
            return None;
        }
        claimed = Counts::of(simd, &alone[..vectors]).one;
        let mut changed = none;
        for index in 0..vectors {
            planes[index] &= alone[index] | !claimed;
            changed |= planes[index] ^ before[index];
        }
        if !changed.simd_ne(none).any_true() {
            break;
        }
    }
    let Counts { two, three, .. } = Counts::of(simd, &planes[..vectors]);
    // A cell that two digits claim keeps both.
    if (two & claimed).simd_ne(none).any_true() {
        return None;
    }
    for index in 0..vectors {
        planes[index].store_slice(&mut words[index * width..][..width]);
    }
    Some(Crowding { two: [two[0], two[1], two[2]], three: [three[0], three[1], three[2]] })
}
