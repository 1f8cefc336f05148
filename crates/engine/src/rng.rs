//! The random stream. Its output is part of every stored seed, so it never changes.

use crate::seed::{GOLDEN, mix};

/// A seeded sfc32 stream that gives the same draws on every platform.
///
/// ```
/// # use levelwright_engine::Rng;
/// let mut dice = Rng::new(42);
/// assert_eq!([dice.below(6), dice.below(6), dice.below(6)], [3, 4, 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rng {
    words: [u32; 4],
}

impl Rng {
    /// Starts the stream of `seed`.
    pub fn new(seed: u32) -> Self {
        let mut rng = Self { words: [1u32, 2, 3, 4].map(|k| mix(seed.wrapping_add(k.wrapping_mul(GOLDEN)))) };
        for _ in 0..12 {
            rng.next_u32();
        }
        rng
    }

    /// Starts from four raw words, with no mixing or warm-up: for checking a port against test vectors.
    #[doc(hidden)]
    pub fn from_words(words: [u32; 4]) -> Self {
        Self { words }
    }

    /// The next 32 bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let [a, b, c, d] = self.words;
        let output = a.wrapping_add(b).wrapping_add(d);
        self.words = [b ^ (b >> 9), c.wrapping_mul(9), c.rotate_left(21).wrapping_add(output), d.wrapping_add(1)];
        output
    }

    /// An unbiased draw from `0..n`. It draws even when `n` is 1.
    ///
    /// # Panics
    /// When `n` is 0.
    #[inline]
    pub fn below(&mut self, n: u32) -> u32 {
        assert!(n > 0, "Rng::below needs a range of at least 1");
        loop {
            let output = self.next_u32();
            let remainder = output % n;
            // The last, partial block of n values would favour small results.
            if output - remainder <= n.wrapping_neg() {
                return remainder;
            }
        }
    }

    /// Shuffles `items` in place.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.index(i + 1));
        }
    }

    /// One of `items`, or `None` (without a draw) when there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() { None } else { items.get(self.index(items.len())) }
    }

    /// Moves `count` random items (or all, if there are fewer) to the front and returns them.
    pub fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        let count = count.min(items.len());
        for i in 0..count {
            items.swap(i, i + self.index(items.len() - i));
        }
        &items[..count]
    }

    fn index(&mut self, len: usize) -> usize {
        self.below(u32::try_from(len).expect("a list to draw from has under 2^32 items")) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn below_rejects_exactly_the_partial_block() {
        for n in [1, 6, 1 << 31, (1 << 31) + 1, 3_000_000_000, u32::MAX] {
            let limit = (1u64 << 32) - (1u64 << 32) % u64::from(n);
            let (mut rng, mut raw) = (Rng::new(n), Rng::new(n));
            for _ in 0..200 {
                let kept = std::iter::repeat_with(|| raw.next_u32()).find(|&x| u64::from(x) < limit).unwrap();
                assert_eq!(rng.below(n), kept % n);
            }
        }
    }

    #[test]
    fn the_raw_stream_is_sfc32() {
        let mut rng = Rng::from_words([1, 2, 3, 4]);
        assert_eq!([rng.next_u32(), rng.next_u32(), rng.next_u32()], [7, 34, 56_623_200]);
    }

    #[test]
    fn list_draws_are_pinned() {
        let letters = *b"abcdefgh";
        assert_eq!(Rng::new(42).pick(&letters), Some(&b'h'));
        let mut shuffled = letters;
        Rng::new(42).shuffle(&mut shuffled);
        assert_eq!(&shuffled, b"fbdeacgh");
        assert_eq!(Rng::new(42).sample(&mut letters.clone(), 3), b"hae");
    }

    #[test]
    fn short_lists_do_not_panic() {
        assert_eq!(Rng::new(1).pick::<u8>(&[]), None);
        assert_eq!(Rng::new(1).sample(&mut [7], 5), [7]);
    }
}
