//! The fast path for classic 9x9. One routine is compiled for each instruction set and chosen at run time, so every
//! machine, wasm included, makes the same guesses and gives the same answers.

mod guess;
mod planes;

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x32};

use self::planes::{ROW, Words, settle};
use super::outcome::{Stop, Tally};
use crate::{Document, Regions};

pub(super) struct Classic {
    level: Level,
    /// The other branch of each open guess.
    pending: Vec<Words>,
}

/// A cell's band, and its bit in that band's words.
fn locate(cell: usize) -> (usize, usize) {
    (cell / 27, cell % 27 + cell % 27 / 9)
}

#[inline(always)]
fn from_candidates<S: Simd>(simd: S, candidates: &[u16]) -> Words {
    let mut words = [0; 48];
    for band in 0..3 {
        let cells = u16x32::from_slice(simd, &candidates[27 * band - early(band)..][..32]);
        for digit in 0..9 {
            words[4 * digit + band] = word_of((cells & (1 << digit)).simd_ne(0).to_bitmask(), band);
        }
    }
    words
}

/// The last band is read from five cells early, to stay inside the grid.
fn early(band: usize) -> usize {
    if band == 2 { 5 } else { 0 }
}

/// A band's word, from a bit for each cell that was read.
#[inline(always)]
fn word_of(cells: u64, band: usize) -> u32 {
    let bits = cells as u32 >> early(band);
    bits & ROW | (bits & ROW << 9) << 1 | (bits & ROW << 18) << 2
}

#[inline(always)]
fn from_givens<S: Simd>(simd: S, givens: &[u8]) -> Words {
    let mut words = [0; 48];
    for band in 0..3 {
        let cells = u8x32::from_slice(simd, &givens[27 * band - early(band)..][..32]);
        let empty = cells.simd_eq(0).to_bitmask();
        for digit in 0..9 {
            words[4 * digit + band] = word_of(cells.simd_eq(digit as u8 + 1).to_bitmask() | empty, band);
        }
    }
    words
}

fn to_digits(words: &Words) -> Vec<u8> {
    let mut digits = vec![0; 81];
    for (row, cells) in digits.chunks_exact_mut(9).enumerate() {
        for digit in 0..9 {
            cells[(words[4 * digit + row / 3] >> (row % 3 * 10)).trailing_zeros() as usize] = digit as u8 + 1;
        }
    }
    digits
}

#[inline(always)]
fn search<S: Simd>(simd: S, mut words: Words, pending: &mut Vec<Words>, tally: &mut Tally) -> ControlFlow<Stop> {
    pending.clear();
    loop {
        match settle(simd, &mut words) {
            Some(crowding) if crowding.two == [0; 3] => tally.solution(|| to_digits(&words))?,
            Some(crowding) => {
                tally.guess()?;
                let (word, cell) = guess::choose(&words, &crowding);
                let mut other = words;
                other[word] &= !cell;
                words[word] &= cell | !(ROW << (cell.trailing_zeros() / 10 * 10));
                if tally.reversed() {
                    std::mem::swap(&mut words, &mut other);
                }
                pending.push(other);
                continue;
            }
            None => {}
        }
        let Some(next) = pending.pop() else { return ControlFlow::Continue(()) };
        words = next;
    }
}

impl Classic {
    pub(super) fn fitting(puzzle: &Document) -> Option<Self> {
        let fits = puzzle.size == 9 && puzzle.regions == Regions::Boxes && puzzle.rules.is_empty();
        fits.then(|| Self { level: Level::new(), pending: Vec::new() })
    }

    pub(super) fn run_givens(&mut self, givens: &[u8], tally: &mut Tally) -> ControlFlow<Stop> {
        let words = dispatch!(self.level, simd => from_givens(simd, givens));
        self.run_words(words, tally)
    }

    pub(super) fn run(&mut self, candidates: &[u16], tally: &mut Tally) -> ControlFlow<Stop> {
        let words = dispatch!(self.level, simd => from_candidates(simd, candidates));
        self.run_words(words, tally)
    }

    fn run_words(&mut self, words: Words, tally: &mut Tally) -> ControlFlow<Stop> {
        dispatch!(self.level, simd => search(simd, words, &mut self.pending, tally))
    }

    pub(super) fn narrow(&self, candidates: &mut [u16]) -> bool {
        let mut words = dispatch!(self.level, simd => from_candidates(simd, candidates));
        let possible = dispatch!(self.level, simd => settle(simd, &mut words)).is_some();
        for (cell, mask) in candidates.iter_mut().enumerate() {
            let (band, bit) = locate(cell);
            *mask = (0..9).fold(0, |mask, digit| mask | ((words[4 * digit + band] >> bit & 1) as u16) << digit);
        }
        possible
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::Rng;

    use super::*;
    use crate::exact::search::Search;
    use crate::exact::{Options, mask};

    fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![best, Level::fallback()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2), best.as_sse2().map(Level::Sse2)]
                .into_iter()
                .flatten(),
        );
        levels
    }

    #[test]
    fn every_instruction_set_searches_alike_and_counts_as_the_general_solver_does() {
        let empty = Document::new(9, Regions::Boxes);
        let (mut general, mut rng) = (Search::new(&empty), Rng::new(9));
        let options = Options::default().limit(200);
        let mut counts = std::collections::BTreeSet::new();
        for round in 0..600 {
            let mut givens = vec![0; 81];
            for corner in [0, 30] {
                let mut digits: Vec<u8> = (1..=9).collect();
                rng.shuffle(&mut digits);
                (0..9).for_each(|index| givens[corner + index / 3 * 9 + index % 3] = digits[index]);
            }
            let puzzle = crate::Puzzle::new(empty.clone()).unwrap();
            givens = crate::exact::Solver::new(&puzzle).solve(&givens, &options).solutions.remove(0);
            (0..50 + round % 50).for_each(|_| givens[rng.below(81) as usize] = 0);
            if round % 3 == 0 {
                givens[rng.below(81) as usize] = rng.below(9) as u8 + 1;
            }
            let masks: Vec<u16> = givens.iter().map(|&it| if it == 0 { 0x1ff } else { mask::of(it.into()) }).collect();
            let outcome = |run: &mut dyn FnMut(&mut Tally) -> ControlFlow<Stop>| {
                let mut tally = Tally::new(&options);
                let end = run(&mut tally);
                tally.finish(end)
            };
            let best = outcome(&mut |tally| Classic::fitting(&empty).unwrap().run(&masks, tally));
            assert_eq!(best.count, outcome(&mut |tally| general.run(&masks, tally)).count, "{givens:?}");
            assert!(best.solutions.iter().all(|solution| puzzle.is_solved_by(solution)));
            for level in levels() {
                let mut classic = Classic { level, pending: Vec::new() };
                assert_eq!(outcome(&mut |tally| classic.run_givens(&givens, tally)), best, "{level:?}");
            }
            counts.insert(best.count);
        }
        assert!([0, 1, 2, 200].iter().all(|count| counts.contains(count)));
    }
}
