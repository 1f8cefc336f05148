//! A canonical arrangement of a classic grid, under relabelling, transposition and swaps of lines and of bands.
//!
//! There are over three million arrangements of a 9x9 grid, so they are not tried in turn. Each line gets a colour that
//! sums up its givens, its band and, round by round, the colours of what it meets. Colours do not depend on the
//! arrangement, so sorting by them is canonical; where two lines tie, each is singled out in turn.

use levelwright_engine::seed::{mix, pair};

/// Only a very regular pattern has more ties than this. Its twins may then get another form, but no other puzzle gets
/// the same one.
const MOST_ARRANGEMENTS: u32 = 20_000;

/// Renames the digits 1, 2, 3... as they first appear.
pub(super) fn in_order_of_appearance(digits: impl Iterator<Item = u8>) -> Vec<u8> {
    let (mut names, mut used) = ([0; 17], 0);
    let rename = |digit: u8| {
        if digit != 0 && names[usize::from(digit)] == 0 {
            used += 1;
            names[usize::from(digit)] = used;
        }
        names[usize::from(digit)]
    };
    digits.map(rename).collect()
}

pub(super) fn least_arrangement(givens: &[u8], height: usize, width: usize) -> Vec<u8> {
    let size = givens.len().isqrt();
    let transposed: Vec<u8> = (0..givens.len()).map(|at| givens[at % size * size + at / size]).collect();
    let mut least = None;
    for givens in [givens, &transposed].into_iter().take(if height == width { 2 } else { 1 }) {
        let mut search = Search { givens, size, blocks: [height, width], left: MOST_ARRANGEMENTS, least: &mut least };
        search.split([[0; 16]; 3]);
    }
    least.unwrap_or_default()
}

/// Of the rows, the columns and the digits.
type Colours = [[u32; 16]; 3];

struct Search<'a> {
    givens: &'a [u8],
    size: usize,
    /// The lines in a band of rows, and in a stack of columns.
    blocks: [usize; 2],
    left: u32,
    least: &'a mut Option<Vec<u8>>,
}

impl Search<'_> {
    fn block_colour(&self, colours: &Colours, axis: usize, line: usize) -> u32 {
        let block = &colours[axis][line - line % self.blocks[axis]..][..self.blocks[axis]];
        block.iter().fold(0, |sum, &colour| sum.wrapping_add(mix(colour ^ 1)))
    }

    fn refined(&self, colours: &Colours) -> Colours {
        let mut next = *colours;
        for (axis, line) in (0..2).flat_map(|axis| (0..self.size).map(move |line| (axis, line))) {
            next[axis][line] = pair(colours[axis][line], self.block_colour(colours, axis, line));
        }
        for (at, &digit) in self.givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let places = [at / self.size, at % self.size, usize::from(digit) - 1];
            let given = (0..3).fold(1, |hash, axis| pair(hash, colours[axis][places[axis]]));
            (0..3).for_each(|axis| next[axis][places[axis]] = next[axis][places[axis]].wrapping_add(given));
        }
        next
    }

    fn is_blank(&self, axis: usize, line: usize) -> bool {
        let (start, step) = if axis == 0 { (line * self.size, 1) } else { (line, self.size) };
        self.givens[start..].iter().step_by(step).take(self.size).all(|&digit| digit == 0)
    }

    fn split(&mut self, mut colours: Colours) {
        for _ in 0..4 {
            colours = self.refined(&colours);
        }
        let size = self.size;
        // Blank lines that tie look the same in any order.
        let lines = (0..2).flat_map(|axis| (0..size).map(move |line| (axis, line)));
        let ties = |&(axis, line): &(usize, usize)| {
            (0..line).any(|other| colours[axis][other] == colours[axis][line]) && !self.is_blank(axis, line)
        };
        let Some((axis, colour)) = lines.filter(ties).map(|(axis, line)| (axis, colours[axis][line])).min() else {
            return self.arrange(&colours);
        };
        for line in (0..size).filter(|&line| colours[axis][line] == colour) {
            if self.left > 0 {
                let mut singled = colours;
                singled[axis][line] = pair(colour, 1);
                self.split(singled);
            }
        }
    }

    fn arrange(&mut self, colours: &Colours) {
        let [rows, columns] = [0, 1].map(|axis| {
            let mut lines: Vec<usize> = (0..self.size).collect();
            lines.sort_by_key(|&it| (self.block_colour(colours, axis, it), it / self.blocks[axis], colours[axis][it]));
            lines
        });
        let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)));
        let grid = in_order_of_appearance(cells.map(|(row, column)| self.givens[row * self.size + column]));
        if self.least.as_ref().is_none_or(|least| grid < *least) {
            *self.least = Some(grid);
        }
        self.left -= 1;
    }
}
