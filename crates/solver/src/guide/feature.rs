//! A feature's place among the weights.

const SLOT_BITS: u32 = 20;
const FAMILY_BITS: u32 = 3;
/// How many weights a guide has.
pub(super) const SLOTS: usize = 1 << SLOT_BITS;
/// A stored weight is a real one times this.
pub(super) const WEIGHT_SCALE: f32 = 1024.0;

/// The kinds of feature. Each learns at its own rate, since the more particular ones are the easier to overfit.
#[derive(Clone, Copy)]
pub(super) enum Family {
    /// A window as it stands.
    Literal,
    /// The same, where it holds letters or digits, which are often interchangeable.
    Lettered,
    /// A window, however it is turned or mirrored.
    Turned,
    /// Which cells of a window are equal, or how their numbers differ.
    Pattern,
    /// A symbol at a place.
    Place,
    /// How far one thing is from another, as one of a few distances.
    Span,
    /// The same, as a length, which carries over to larger boards.
    Length,
}

/// An index into the weights, whose lowest bits are its family.
pub(super) type Slot = u32;

pub(super) fn slot(family: Family, hash: u64) -> Slot {
    let spread = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - (SLOT_BITS - FAMILY_BITS));
    (spread as u32) << FAMILY_BITS | family as u32
}

impl Family {
    pub(super) fn has(self, slot: Slot) -> bool {
        slot % (1 << FAMILY_BITS) == self as u32
    }
}

/// The learning rate of the slot's family.
#[inline]
pub(super) fn rate(slot: Slot) -> f32 {
    const IN_ORDER_OF_FAMILY: [f32; 1 << FAMILY_BITS] = [0.02, 0.01, 0.06, 0.06, 0.03, 0.06, 0.03, 0.0];
    IN_ORDER_OF_FAMILY[slot as usize % IN_ORDER_OF_FAMILY.len()]
}

/// Folds one more word into a hash.
#[inline]
pub(super) fn fold(hash: u64, word: u64) -> u64 {
    let mixed = (hash ^ word).wrapping_add(0x2545_F491_4F6C_DD1D).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mixed ^ (mixed >> 32)
}

#[inline]
pub(super) fn hash_of<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(0, fold)
}
