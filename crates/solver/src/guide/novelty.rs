//! How often a search has seen the like of a position. Preferring what is rare gets it out of ruts that look promising.

use rustc_hash::FxHashMap;

use super::picture::{OUTSIDE, Picture, Symbol};

pub(super) struct Novelty {
    start: Picture,
    /// How often each symbol has been seen at each place where the start does not have it.
    sightings: FxHashMap<(u32, Symbol), u32>,
}

impl Novelty {
    pub(super) fn new(start: Picture) -> Self {
        Self { start, sightings: FxHashMap::default() }
    }

    /// Counts a picture as seen. Returns about the base 2 logarithm of how often its rarest cell has been.
    pub(super) fn staleness(&mut self, picture: &Picture) -> f32 {
        if self.start.size() != picture.size() {
            self.start.enlarge(picture.size());
            self.sightings.clear();
        }
        let mut rarest = None;
        for (cell, (&now, &then)) in picture.cells.iter().zip(&self.start.cells).enumerate() {
            if now != then && now != OUTSIDE {
                let count = self.sightings.entry((cell as u32, now)).or_default();
                *count = count.saturating_add(1);
                rarest = Some(rarest.unwrap_or(u32::MAX).min(*count));
            }
        }
        // The bits of a float are its logarithm, scaled, and straight between the powers of two.
        let bits = (rarest.unwrap_or(1) as f32).to_bits() - 1f32.to_bits();
        bits as f32 / (1 << 23) as f32
    }
}
