//! The features of one picture less those of another, which is all that training needs of a pair.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::feature::{SLOTS, Slot};
use super::picture::{Difference, Picture};
use super::spans::Spans;
use super::windows::{Patch, of_patch, of_place, patch_key};

const MOST_PATCHES_REMEMBERED: usize = 1 << 18;

/// A slot, and below it a signed count.
#[derive(Clone, Copy)]
pub(super) struct Term(i32);

impl Term {
    const COUNT_BITS: u32 = 11;

    fn new(slot: Slot, count: i32) -> Self {
        let most = (1 << (Self::COUNT_BITS - 1)) - 1;
        Self((slot << Self::COUNT_BITS) as i32 | (count.clamp(-most, most) + most))
    }

    pub(super) fn slot(self) -> Slot {
        (self.0 >> Self::COUNT_BITS) as Slot
    }

    pub(super) fn count(self) -> f32 {
        ((self.0 & ((1 << Self::COUNT_BITS) - 1)) - ((1 << (Self::COUNT_BITS - 1)) - 1)) as f32
    }
}

pub(super) struct Differ {
    difference: Difference,
    /// By slot; all 0 between calls.
    counts: Vec<i32>,
    counted: Vec<Slot>,
    /// Where each patch's features are in `slots`.
    known_patches: FxHashMap<u64, Range<usize>>,
    slots: Vec<Slot>,
}

impl Differ {
    pub(super) fn new() -> Self {
        let (difference, counted, known_patches, slots) = Default::default();
        Self { difference, counts: vec![0; SLOTS], counted, known_patches, slots }
    }

    /// Shows `add` every feature, but for places, of a series of pictures of one size.
    pub(super) fn features_along(&mut self, line: &[Picture], spans: &mut Spans, add: &mut impl FnMut(Slot)) {
        let (mut difference, mut blank) = (std::mem::take(&mut self.difference), Picture::default());
        blank.enlarge(line[0].size());
        for (before, picture) in [&blank].into_iter().chain(line).zip(line) {
            difference.find(before, picture);
            for &cell in &difference.touched {
                for index in self.slots_of(&picture.patch(cell)) {
                    add(self.slots[index]);
                }
            }
            spans.features(picture, &mut |slot, _| add(slot));
        }
        self.difference = difference;
    }

    /// The features of `one` less those of `other`.
    pub(super) fn terms(
        &mut self,
        one: &Picture,
        other: &Picture,
        start_size: (usize, usize),
        spans: &mut Spans,
    ) -> Box<[Term]> {
        let mut difference = std::mem::take(&mut self.difference);
        difference.find(one, other);
        for (picture, sign) in [(one, 1), (other, -1)] {
            for &cell in &difference.touched {
                for index in self.slots_of(&picture.patch(cell)) {
                    self.count(self.slots[index], sign);
                }
            }
            for &cell in &difference.changed {
                of_place(picture, cell, start_size, &mut |slot| self.count(slot, sign));
            }
            spans.features(picture, &mut |slot, count| self.count(slot, sign * count));
        }
        self.difference = difference;
        let mut terms = Vec::new();
        for slot in self.counted.drain(..) {
            match std::mem::take(&mut self.counts[slot as usize]) {
                0 => {}
                count => terms.push(Term::new(slot, count)),
            }
        }
        terms.into()
    }

    fn count(&mut self, slot: Slot, count: i32) {
        self.counts[slot as usize] += count;
        self.counted.push(slot);
    }

    fn slots_of(&mut self, patch: &Patch) -> Range<usize> {
        if self.known_patches.len() > MOST_PATCHES_REMEMBERED {
            self.known_patches.clear();
            self.slots.clear();
        }
        let known = self.known_patches.entry(patch_key(patch)).or_insert_with(|| {
            let start = self.slots.len();
            of_patch(patch, &mut |slot| self.slots.push(slot));
            start..self.slots.len()
        });
        known.clone()
    }
}
