//! Tries the candidates of a sum's empty cells together.

use crate::logic::prelude::*;

/// The most empty cells that a person tries together.
pub(super) const MOST_FITTED: usize = 5;
const REMEMBERED: usize = 512;

type Options = [u16; MOST_FITTED];

/// Empty cells, each with its factor and candidates, and what they must add up to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Question {
    pub(super) cells: [Spot; MOST_FITTED],
    pub(super) factors: [i32; MOST_FITTED],
    pub(super) options: Options,
    pub(super) count: usize,
    pub(super) total: i32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Answer {
    /// The candidates of each cell that some filling uses.
    pub(super) fitting: Options,
    /// How many digits were tried.
    pub(super) work: u64,
}

/// Recent answers: most sums are unchanged from one scan to the next.
#[derive(Default)]
pub(crate) struct Memory(Vec<Option<(Question, Answer)>>);

impl Memory {
    pub(super) fn answer(&mut self, layout: &Layout, question: &Question) -> Answer {
        self.0.resize(REMEMBERED, None);
        let mut hash = question.total as u32;
        for (&cell, &options) in question.cells.iter().zip(&question.options) {
            hash = (hash.rotate_left(5) ^ (u32::from(cell) << 16 | u32::from(options))).wrapping_mul(0x9E37_79B9);
        }
        match &mut self.0[(hash >> 16) as usize % REMEMBERED] {
            Some((asked, answer)) if asked == question => *answer,
            stale => stale.insert((*question, work_out(layout, question))).1,
        }
    }
}

fn work_out(layout: &Layout, question: &Question) -> Answer {
    let (mut fit, mut options) = (Fit { layout, question, kept: [0; MOST_FITTED], tried: 0 }, question.options);
    for at in 0..question.count {
        for digit in mask::singles(options[at]) {
            let mut trial = options;
            trial[at] = digit;
            if fit.kept[at] & digit == 0 && !fit.fill(0, trial, question.total) {
                options[at] ^= digit;
            }
        }
    }
    Answer { fitting: options, work: fit.tried }
}

/// The least and the most that a term can be.
#[inline]
pub(super) fn span(options: u16, factor: i32) -> (i32, i32) {
    let (low, high) = (factor * mask::lowest(options), factor * mask::highest(options));
    if factor > 0 { (low, high) } else { (high, low) }
}

struct Fit<'a> {
    layout: &'a Layout,
    question: &'a Question,
    /// The digits of the fillings found so far.
    kept: Options,
    tried: u64,
}

impl Fit<'_> {
    fn fill(&mut self, at: usize, options: Options, left: i32) -> bool {
        let &Question { ref cells, ref factors, count, .. } = self.question;
        self.tried += 1;
        let spans = (at..count).map(|it| span(options[it], factors[it]));
        let (least, most) = spans.fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
        if !(least..=most).contains(&left) {
            return false;
        }
        if at == count {
            return true;
        }
        let mut peers = [0; MOST_FITTED];
        for later in at + 1..count {
            peers[later] = mask::only_if(self.layout.sees(cells[at], cells[later]), u16::MAX);
        }
        for digit in mask::singles(options[at]) {
            let rest = std::array::from_fn(|it| options[it] & !(peers[it] & digit));
            if self.fill(at + 1, rest, left - factors[at] * mask::lowest(digit)) {
                self.kept[at] |= digit;
                return true;
            }
        }
        false
    }
}
