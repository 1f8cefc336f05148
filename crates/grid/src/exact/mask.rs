//! Sets of digits as 16-bit masks: bit 0 is the digit 1.

#[inline]
pub(crate) fn of(digit: u32) -> u16 {
    1 << (digit - 1)
}

/// The digits from 1 to `digit`.
#[inline]
pub(crate) fn up_to(digit: usize) -> u16 {
    ((1_u32 << digit) - 1) as u16
}

/// The digits from `low` to `high`, where either may lie outside 1 to 16.
#[inline]
pub(crate) fn range(low: i32, high: i32) -> u16 {
    up_to(high.clamp(0, 16) as usize) & !up_to((low - 1).clamp(0, 16) as usize)
}

/// Whether it holds one digit at most.
#[inline]
pub(crate) fn is_single(mask: u16) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The mask, or nothing. It has no branch, for tests that are a coin toss to the processor.
#[inline]
pub(crate) fn only_if(wanted: bool, mask: u16) -> u16 {
    std::hint::select_unpredictable(wanted, mask, 0)
}

#[inline]
pub(crate) fn lowest(mask: u16) -> i32 {
    mask.trailing_zeros() as i32 + 1
}

/// A single digit's position in a table.
#[inline]
pub(crate) fn position(digit: u16) -> usize {
    digit.trailing_zeros() as usize % 16
}

#[inline]
pub(crate) fn highest(mask: u16) -> i32 {
    16 - mask.leading_zeros() as i32
}

#[inline]
pub(crate) fn lowest_bit(mask: u16) -> u16 {
    mask & mask.wrapping_neg()
}

/// The digits larger than some digit of the mask.
#[inline]
pub(crate) fn above_lowest(mask: u16) -> u16 {
    mask ^ mask.wrapping_neg()
}

/// The digits smaller than some digit of the mask.
#[inline]
pub(crate) fn below_highest(mask: u16) -> u16 {
    (1 << (mask | 1).ilog2()) - 1
}

/// Each digit as a mask of its own, smallest first.
#[inline]
pub(crate) fn singles(mut mask: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let bit = lowest_bit(mask);
        mask ^= bit;
        (bit != 0).then_some(bit)
    })
}

/// A byte's digit count, digit sum and mirror image. Baseline x86-64 has no instruction for any of them.
static BYTES: [[u8; 4]; 256] = {
    let mut table = [[0; 4]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        let sum = table[byte & (byte - 1)][1] + byte.trailing_zeros() as u8 + 1;
        table[byte] = [byte.count_ones() as u8, sum, (byte as u8).reverse_bits(), 0];
        byte += 1;
    }
    table
};

#[inline]
fn bytes(mask: u16) -> [&'static [u8; 4]; 2] {
    [&BYTES[usize::from(mask & 255)], &BYTES[usize::from(mask >> 8)]]
}

#[inline]
pub(crate) fn count(mask: u16) -> usize {
    let [low, high] = bytes(mask);
    usize::from(low[0] + high[0])
}

#[inline]
pub(crate) fn sum(mask: u16) -> i32 {
    let [low, high] = bytes(mask);
    i32::from(low[1] + high[1] + 8 * high[0])
}

/// Each digit d becomes 17 - d.
#[inline]
pub(crate) fn mirror(mask: u16) -> u16 {
    let [low, high] = bytes(mask);
    u16::from(low[2]) << 8 | u16::from(high[2])
}

/// Each digit d becomes d + `by`, or is dropped if that is no digit.
#[inline]
pub(crate) fn shift(mask: u16, by: i32) -> u16 {
    (u64::from(mask) << (by.clamp(-16, 16) + 16) >> 16) as u16
}
