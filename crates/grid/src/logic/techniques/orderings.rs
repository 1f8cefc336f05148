//! Every ordering of a line's candidates, against one clue or both.
//!
//! Orderings are never listed. The set of heights in the first few cells already tells the tallest tower before and
//! after the next cell, so a pass over those sets, each with the counts seen so far as bits, covers them all.

use super::orderings_packed as packed;
use super::towers::{Line, each_line};
use crate::logic::prelude::*;

type Heights = [u16; 16];

/// A line's candidates and its two counts, of which the far one may be 0 for none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Question {
    heights: Heights,
    counts: [u8; 2],
}

const REMEMBERED: usize = 512;

/// Working memory, and recent answers: most lines are unchanged from one scan to the next.
pub(crate) struct Memory {
    answers: Vec<(Question, Heights)>,
    sets: Vec<u16>,
    reached: Vec<u128>,
    viable: Vec<u128>,
}

impl Memory {
    pub(crate) fn new(layout: &Layout) -> Self {
        let (answers, sets) = if layout.sights.is_empty() { (0, 0) } else { (REMEMBERED, 1 << layout.size) };
        let answers = vec![Default::default(); answers];
        Self { answers, sets: Vec::with_capacity(sets), reached: vec![0; sets], viable: vec![0; sets] }
    }

    fn slot(question: &Question) -> usize {
        let seed = u32::from(u16::from_le_bytes(question.counts));
        let hash = question.heights.iter().fold(seed, |hash, &it| hash.rotate_left(7) ^ u32::from(it));
        (hash.wrapping_mul(0x9E37_79B9) >> 16) as usize % REMEMBERED
    }

    /// The heights that each cell has in some ordering that meets the counts.
    fn support(&mut self, question: Question, size: usize) -> Heights {
        let (asked, answer) = self.answers[Self::slot(&question)];
        if asked == question {
            return answer;
        }
        let heights = match question.counts {
            [count, 0] if size <= packed::MAX_SIZE => packed::support(&question.heights[..size], count.into()),
            _ => self.work_out(&question, size),
        };
        for asked in [question, Question { heights, ..question }] {
            self.answers[Self::slot(&asked)] = (asked, heights);
        }
        heights
    }

    fn work_out(&mut self, question: &Question, size: usize) -> Heights {
        let [near, far] = question.counts.map(u32::from);
        let mut support = [0; 16];
        if near + far > size as u32 + 1 {
            return support;
        }
        // Bit `seen from near + stride * seen from far`. The spare column catches a near count that overshoots.
        let (all, stride) = (mask::up_to(size), near + 2);
        let allowed = (0..=far).fold(0_u128, |bits, row| bits | ((2 << near) - 1) << (row * stride));
        let far_stride = if far == 0 { 0 } else { stride };
        let shift =
            |set: u16, height: u16| u32::from(height > set) + far_stride * u32::from(height > all ^ set ^ height);

        self.sets.clear();
        self.sets.push(0);
        self.reached[0] = 1;
        let mut at = 0;
        while let Some(&set) = self.sets.get(at).filter(|&&set| set != all) {
            let counts = self.reached[usize::from(set)];
            for height in mask::singles(question.heights[mask::count(set)] & !set) {
                let (next, after) = (set | height, counts << shift(set, height) & allowed);
                if after != 0 && self.reached[usize::from(next)] == 0 {
                    self.sets.push(next);
                }
                self.reached[usize::from(next)] |= after;
            }
            at += 1;
        }

        self.viable[usize::from(all)] = 1 << (near + far * stride);
        for &set in self.sets[..at].iter().rev() {
            let (position, counts) = (mask::count(set), self.reached[usize::from(set)]);
            for height in mask::singles(question.heights[position] & !set) {
                let works = self.viable[usize::from(set | height)] >> shift(set, height) & counts;
                self.viable[usize::from(set)] |= works;
                support[position] |= if works == 0 { 0 } else { height };
            }
        }
        for &set in &self.sets {
            (self.reached[usize::from(set)], self.viable[usize::from(set)]) = (0, 0);
        }
        support
    }
}

pub(crate) fn one_clue(view: &View, out: &mut Findings) -> Flow {
    each_line(view, |line| {
        narrow(view, out, line, 0);
        out.report(view, || explain(view, line, format!("shows {} from there", line.count)))
    })
}

pub(crate) fn both_clues(view: &View, out: &mut Findings) -> Flow {
    each_line(view, |line| {
        let Some(facing) = line.facing.filter(|facing| facing.side > line.sight.side) else { return GO_ON };
        narrow(view, out, line, facing.count);
        out.report(view, || {
            let shows = format!("shows {} from there and {} from the {}", line.count, facing.count, facing.side.name());
            explain(view, line, shows).clues([facing.clue])
        })
    })
}

fn narrow(view: &View, out: &mut Findings, line: &Line, far: u8) {
    let mut heights = [0; 16];
    heights.iter_mut().zip(line.cells).for_each(|(heights, &cell)| *heights = view.state.options(cell));
    let support = out.orderings.support(Question { heights, counts: [line.sight.count, far] }, line.cells.len());
    if support != heights {
        line.cells.iter().zip(support).for_each(|(&cell, heights)| out.keep(view, cell, heights));
    }
}

fn explain<'a>(view: &View<'a>, line: &Line, shows: String) -> Why<'a> {
    let spell = |&cell: &Spot| digits_of(view.state.options(cell)).map(crate::digit_char).collect::<String>();
    let candidates: Vec<String> = line.cells.iter().map(spell).collect();
    let reasoning = format!(
        "looks along the candidates {}. Try the ways to order them with no repeat: a height can stay only where some \
         ordering with it {shows}.",
        candidates.join(", ")
    );
    line.because(view.layout, reasoning)
}

#[cfg(test)]
mod tests {
    use levelwright_engine::Rng;

    use super::*;

    #[test]
    fn the_packed_pass_agrees_with_the_general_one() {
        let (mut rng, mut pruned) = (Rng::new(1), 0);
        for _ in 0..20_000 {
            let size = 3 + rng.below(7) as usize;
            let (count, mut heights) = (1 + rng.below(size as u32) as u8, [0; 16]);
            heights[..size].fill_with(|| (rng.below(1 << size) | rng.below(1 << size)) as u16);
            let mut memory = Memory { answers: vec![], sets: vec![], reached: vec![0; 512], viable: vec![0; 512] };
            let expected = memory.work_out(&Question { heights, counts: [count, 0] }, size);
            assert_eq!(packed::support(&heights[..size], count.into()), expected, "{count} on {heights:?}");
            pruned += u32::from(expected != heights && expected != [0; 16]);
        }
        assert!(pruned > 5_000, "only {pruned} lines were narrowed");
    }
}
