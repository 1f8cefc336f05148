//! Learns weights from lessons, by ranking pairs of positions.

use std::collections::{BTreeSet, VecDeque};

use levelwright_engine::{Guide, Lesson, Rng, Sight};

use super::dead_ends::DeadEnds;
use super::differ::{Differ, Term};
use super::feature::{SLOTS, Slot, WEIGHT_SCALE, fold, rate};
use super::picture::{OUTSIDE, Picture, Rows, Symbol};
use super::spans::Spans;

/// The oldest examples are dropped once they hold more features than this.
const MOST_FEATURES: usize = 24 << 20;
const MOST_PAIRS_OF_A_LESSON: usize = 2000;
/// With fewer examples than this, each is trained on several times over.
const FEWEST_UPDATES: usize = 6000;
const HINT_RATE: f32 = 0.1;
/// Before any training, a game's own distance and least number of moves are believed, and its score is not.
const FIRST_HINT_WEIGHTS: [f32; 3] = [0.5, 0.5, 0.0];

/// The features of a worse position less those of a better one, so its value should be above zero.
struct Example {
    terms: Box<[Term]>,
    hints: [f32; 3],
}

/// A weight, and the sum of its squared gradients, which slows it down as it is used (AdaGrad).
#[derive(Clone, Copy)]
struct Weight {
    value: f32,
    squares: f32,
}

impl Weight {
    fn new(value: f32) -> Self {
        Self { value, squares: 0.1 }
    }

    #[inline]
    fn nudge(&mut self, gradient: f32, rate: f32) {
        self.squares += gradient * gradient;
        self.value += rate * gradient / self.squares.sqrt();
    }
}

pub(super) struct Trainer {
    weights: Vec<Weight>,
    hint_weights: [Weight; 3],
    /// How much each hint changes in a move, where it does; 0 until it has.
    hint_steps: [f32; 3],
    seen: BTreeSet<Symbol>,
    moved: BTreeSet<Symbol>,
    examples: VecDeque<Example>,
    features: usize,
    /// How many of the last examples have not been trained on.
    fresh: usize,
    differ: Differ,
    dead_ends: DeadEnds,
    rng: Rng,
}

impl Trainer {
    pub(super) fn new() -> Self {
        Self {
            weights: vec![Weight::new(0.0); SLOTS],
            hint_weights: FIRST_HINT_WEIGHTS.map(Weight::new),
            hint_steps: [0.0; 3],
            seen: BTreeSet::new(),
            moved: BTreeSet::new(),
            examples: VecDeque::new(),
            features: 0,
            fresh: 0,
            differ: Differ::new(),
            dead_ends: DeadEnds::new(),
            rng: Rng::new(1),
        }
    }

    /// Takes in a batch of lessons. What is scenery is settled from all of them first.
    pub(super) fn add(&mut self, lessons: &[Lesson]) {
        for lesson in lessons {
            self.observe(lesson);
        }
        let scenery = self.scenery();
        for lesson in lessons {
            self.add_examples(lesson, &scenery);
        }
        while self.features > MOST_FEATURES
            && let Some(oldest) = self.examples.pop_front()
        {
            self.features -= oldest.terms.len();
        }
    }

    fn scenery(&self) -> Vec<Symbol> {
        self.seen.difference(&self.moved).copied().collect()
    }

    /// Notes which symbols move along a line, and how fast its hints change.
    fn observe(&mut self, lesson: &Lesson) {
        let line = &lesson.sights[..lesson.line];
        let (pictures, _) = draw_all(line);
        self.seen.extend(pictures[0].cells.iter().filter(|&&symbol| symbol != OUTSIDE));
        for [before, after] in pictures.array_windows() {
            for (&was, &is) in before.cells.iter().zip(&after.cells).filter(|(was, is)| was != is) {
                self.moved.extend([was, is]);
            }
        }
        for (hint, step) in self.hint_steps.iter_mut().enumerate() {
            let (mut sum, mut changes) = (0.0, 0.0);
            for [before, after] in
                line.array_windows().filter(|[before, after]| before.hints[hint] != after.hints[hint])
            {
                sum += (before.hints[hint] - after.hints[hint]).abs();
                changes += 1.0;
            }
            if *step == 0.0 && changes > 0.0 && f32::is_finite(sum) {
                *step = sum / changes;
            }
        }
    }

    fn add_examples(&mut self, lesson: &Lesson, scenery: &[Symbol]) {
        let mut pairs = lesson.pairs.clone();
        for step in 1..lesson.line as u32 {
            pairs.push((step, step - 1));
            pairs.push((step, self.rng.below(step)));
        }
        let (pictures, start_size) = draw_all(&lesson.sights);
        let mut spans = Spans::new(&pictures[0], scenery);
        self.dead_ends.start_lesson();
        self.differ
            .features_along(&pictures[..lesson.line], &mut spans, &mut |slot| self.dead_ends.seen_on_the_line(slot));
        for &(better, worse) in self.rng.sample(&mut pairs, MOST_PAIRS_OF_A_LESSON) {
            let (better, worse) = (better as usize, worse as usize);
            let terms = self.differ.terms(&pictures[worse], &pictures[better], start_size, &mut spans);
            let mut hints = [0.0; 3];
            for (hint, step) in self.hint_steps.into_iter().enumerate().filter(|(_, step)| *step > 0.0) {
                let change = lesson.sights[worse].hints[hint] - lesson.sights[better].hints[hint];
                hints[hint] = (change / step).clamp(-100.0, 100.0);
            }
            for term in terms.iter().filter(|term| term.count() > 0.0) {
                self.dead_ends.seen_in_vain(term.slot());
            }
            self.features += terms.len();
            self.fresh += 1;
            self.examples.push_back(Example { terms, hints });
        }
    }

    /// Trains on the new examples, mixed with old ones so that those are not forgotten.
    pub(super) fn train(&mut self) {
        let (all, fresh) = (self.examples.len(), std::mem::take(&mut self.fresh).min(self.examples.len()));
        for _ in 0..fresh.max(FEWEST_UPDATES.min(4 * fresh)) {
            for among in [fresh, all, all] {
                let index = all - 1 - self.rng.below(among as u32) as usize;
                self.learn(index);
            }
        }
    }

    fn learn(&mut self, index: usize) {
        let Example { terms, hints } = &self.examples[index];
        let mut margin = 0.0;
        for term in terms {
            margin += self.weights[term.slot() as usize].value * term.count();
        }
        for (hint, weight) in hints.iter().zip(&self.hint_weights) {
            margin += hint * weight.value;
        }
        let error = chance_of_error(margin);
        if error < 0.01 {
            return;
        }
        for term in terms {
            self.weights[term.slot() as usize].nudge(error * term.count(), rate(term.slot()));
        }
        for (hint, weight) in hints.iter().zip(&mut self.hint_weights) {
            weight.nudge(error * hint, HINT_RATE);
        }
    }

    pub(super) fn guide(&self, lessons: u32, leads: bool) -> Guide {
        let stored =
            |(slot, weight): (Slot, &Weight)| ((weight.value + self.dead_ends.penalty(slot)) * WEIGHT_SCALE) as i16;
        let weights: Vec<i16> = (0..).zip(&self.weights).map(stored).collect();
        let mut hint_weights = [0.0; 3];
        for (hint, step) in self.hint_steps.into_iter().enumerate().filter(|(_, step)| *step > 0.0) {
            hint_weights[hint] = self.hint_weights[hint].value / step;
        }
        let scenery = self.scenery();
        let words =
            weights.chunks(4).map(|four| four.iter().fold(0, |word, &weight| word << 16 | weight as u16 as u64));
        let words = words.chain(hint_weights.map(|weight| weight.to_bits().into()));
        let fingerprint = words.chain(scenery.iter().map(|&symbol| symbol.into())).fold(lessons.into(), fold);
        Guide { weights: weights.into(), hint_weights, scenery, lessons, leads, fingerprint }
    }
}

/// 1 / (1 + e^margin), with the power worked out by squaring, since a system's `exp` may differ in its last bit.
fn chance_of_error(margin: f32) -> f32 {
    let mut power = 1.0 + margin.clamp(-16.0, 16.0) / 64.0;
    for _ in 0..6 {
        power *= power;
    }
    1.0 / (1.0 + power)
}

/// The pictures of a level's sights, all of one size; and the size that the first has by itself.
fn draw_all(sights: &[Sight]) -> (Vec<Picture>, (usize, usize)) {
    let mut all = Vec::new();
    let mut size = (0, 0);
    for sight in sights {
        let mut rows = Rows::default();
        rows.read(&sight.view);
        size = (size.0.max(rows.size().0), size.1.max(rows.size().1));
        all.push(rows);
    }
    let draw = |rows: &Rows| {
        let mut picture = Picture::default();
        picture.draw(rows, size);
        picture
    };
    (all.iter().map(draw).collect(), all[0].size())
}
