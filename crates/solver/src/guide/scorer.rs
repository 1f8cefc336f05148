//! Values the positions of one level, at a cost that follows what changed since the last one.

use levelwright_engine::{Guide, Sight};
use rustc_hash::FxHashMap;

use super::feature::WEIGHT_SCALE;
use super::novelty::Novelty;
use super::picture::{Difference, Picture, Rows};
use super::spans::Spans;
use super::windows::{of_patch, of_place, patch_key};

const MOST_PATCHES_REMEMBERED: usize = 1 << 16;

pub(crate) struct Scorer<'a> {
    guide: &'a Guide,
    /// The size of the level's first picture.
    start_size: (usize, usize),
    spans: Spans,
    rows: Rows,
    /// The picture that was last valued, and room for the next.
    last: Picture,
    next: Picture,
    difference: Difference,
    /// For each cell of the last picture, the weight of its patch; and the sum of those and of every place.
    patch_weights: Vec<i32>,
    total: i32,
    known_patches: FxHashMap<u64, i32>,
    novelty: Novelty,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(guide: &'a Guide, start: &Sight) -> Self {
        let (mut rows, mut picture) = (Rows::default(), Picture::default());
        rows.read(&start.view);
        picture.draw(&rows, rows.size());
        Self {
            guide,
            start_size: picture.size(),
            spans: Spans::new(&picture, &guide.scenery),
            rows,
            last: Picture::default(),
            next: Picture::default(),
            difference: Difference::default(),
            patch_weights: Vec::new(),
            total: 0,
            known_patches: FxHashMap::default(),
            novelty: Novelty::new(picture),
        }
    }

    /// Lower is closer to a win.
    pub(crate) fn value(&mut self, sight: &Sight) -> f32 {
        self.rows.read(&sight.view);
        let (width, height) = self.rows.size();
        if width > self.last.width || height > self.last.height || self.last.cells.is_empty() {
            let (start_width, start_height) = self.start_size;
            let size = (width.max(self.last.width).max(start_width), height.max(self.last.height).max(start_height));
            self.last.draw(&Rows::default(), size);
            (self.patch_weights, self.total) = (vec![0; self.last.cells.len()], 0);
        }
        self.next.draw(&self.rows, self.last.size());
        self.follow_changes();
        let (weights, mut total) = (&*self.guide.weights, self.total);
        self.spans.features(&self.last, &mut |slot, count| total += i32::from(weights[slot as usize]) * count);
        let mut value = total as f32 / WEIGHT_SCALE;
        for (hint, weight) in sight.hints.iter().zip(self.guide.hint_weights) {
            value += hint * weight;
        }
        value
    }

    /// Brings the sums from the last picture to the next, which then becomes the last.
    fn follow_changes(&mut self) {
        let weights = &*self.guide.weights;
        self.difference.find(&self.last, &self.next);
        let mut change = 0;
        for &cell in &self.difference.changed {
            of_place(&self.last, cell, self.start_size, &mut |slot| change -= i32::from(weights[slot as usize]));
            of_place(&self.next, cell, self.start_size, &mut |slot| change += i32::from(weights[slot as usize]));
        }
        if self.known_patches.len() > MOST_PATCHES_REMEMBERED {
            self.known_patches.clear();
        }
        for &cell in &self.difference.touched {
            let patch = self.next.patch(cell);
            let weight = *self.known_patches.entry(patch_key(&patch)).or_insert_with(|| {
                let mut sum = 0;
                of_patch(&patch, &mut |slot| sum += i32::from(weights[slot as usize]));
                sum
            });
            change += weight - std::mem::replace(&mut self.patch_weights[cell], weight);
        }
        self.total += change;
        std::mem::swap(&mut self.last, &mut self.next);
    }

    /// Counts the last picture as seen, and says how much it is like those before it.
    pub(crate) fn staleness(&mut self) -> f32 {
        self.novelty.staleness(&self.last)
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::{Rng, View};

    use super::super::feature::SLOTS;
    use super::*;

    #[test]
    fn a_value_does_not_depend_on_which_picture_was_valued_before() {
        let mut rng = Rng::new(3);
        let guide = Guide { weights: (0..SLOTS).map(|_| rng.below(200) as i16 - 100).collect(), ..Guide::default() };
        let mut any = || {
            let text: String =
                (0..rng.below(40)).map(|_| *rng.pick(&['a', 'B', '7', '#', ' ', 'é', '\n']).unwrap()).collect();
            Sight { view: View::Rows(text), hints: [0.0; 3] }
        };
        // Spans are left out by a crowded start, since they remember the walls of the picture that they first saw.
        let start = Sight { view: View::Rows("abcdefghi\n".repeat(9)), hints: [0.0; 3] };
        let mut running = Scorer::new(&guide, &start);
        let mut values = Vec::new();
        for sight in (0..300).map(|_| any()) {
            values.push(running.value(&sight));
            assert_eq!(values.last(), Some(&Scorer::new(&guide, &start).value(&sight)), "{sight:?}");
        }
        values.dedup();
        assert!(values.len() > 250);
    }
}
