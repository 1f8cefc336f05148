//! A position as bit masks, and the fast way to place all of its singles.

use super::layout::Layout;
use crate::exact::{Spot, mask};

#[derive(Clone)]
pub(crate) struct State {
    /// The candidates of each empty cell; none for a filled one.
    pub(crate) open: [u16; 256],
    /// The digit of each filled cell, as a mask.
    pub(crate) placed: [u16; 256],
    pub(crate) empty: u16,
    /// Which of the layout's sights are in force. The generator takes clues away by clearing bits.
    pub(crate) sights: u64,
}

impl State {
    /// An empty grid, with every clue in force.
    pub(crate) fn blank(layout: &Layout) -> Self {
        let mut open = [0; 256];
        open[..layout.area()].fill(layout.all_digits);
        let sights = layout.sights.iter().rev().fold(0, |set, sight| set << 1 | u64::from(sight.count > 0));
        Self { open, placed: [0; 256], empty: layout.area() as u16, sights }
    }

    pub(crate) fn of(layout: &Layout, digits: &[u8]) -> Self {
        let mut state = Self::blank(layout);
        for (cell, &digit) in layout.all_spots().zip(digits).filter(|&(_, &digit)| digit != 0) {
            state.place(layout, cell, mask::of(digit.into()));
        }
        state
    }

    #[inline]
    pub(crate) fn open(&self, cell: Spot) -> u16 {
        self.open[usize::from(cell)]
    }

    #[inline]
    pub(crate) fn placed(&self, cell: Spot) -> u16 {
        self.placed[usize::from(cell)]
    }

    /// What the cell may hold: its digit, or its candidates.
    #[inline]
    pub(crate) fn options(&self, cell: Spot) -> u16 {
        self.open(cell) | self.placed(cell)
    }

    #[inline]
    pub(crate) fn open_in(&self, cells: &[Spot]) -> u16 {
        cells.iter().fold(0, |all, &cell| all | self.open(cell))
    }

    #[inline]
    pub(crate) fn placed_in(&self, cells: &[Spot]) -> u16 {
        cells.iter().fold(0, |all, &cell| all | self.placed(cell))
    }

    /// The digits that are candidates in exactly one of the cells.
    #[inline]
    pub(super) fn lone_digits(&self, cells: &[Spot]) -> u16 {
        let (once, twice) = self.tally(cells);
        once & !twice
    }

    #[inline]
    fn tally(&self, cells: &[Spot]) -> (u16, u16) {
        cells.iter().fold((0, 0), |(once, twice), &cell| (once | self.open(cell), twice | once & self.open(cell)))
    }

    pub(crate) fn digits(&self, layout: &Layout) -> Vec<u8> {
        self.placed[..layout.area()].iter().map(|&digit| mask::highest(digit) as u8).collect()
    }

    /// Fills a cell, unless it is filled already, and takes the digit from its peers.
    #[inline]
    pub(crate) fn place(&mut self, layout: &Layout, cell: Spot, digit: u16) {
        if self.placed(cell) == 0 {
            self.fill(cell, digit);
            layout.peer_lists[usize::from(cell)].iter().for_each(|&peer| self.open[usize::from(peer)] &= !digit);
        }
    }

    #[inline]
    fn fill(&mut self, cell: Spot, digit: u16) {
        (self.open[usize::from(cell)], self.placed[usize::from(cell)]) = (0, digit);
        self.empty -= 1;
    }

    /// Places naked and hidden singles until none is left. Returns false if it meets a dead end, and the state is then
    /// of no more use.
    pub(crate) fn place_singles(&mut self, layout: &Layout) -> bool {
        match &layout.lanes {
            Some(lanes) => lanes.place_singles(layout, self),
            None => self.place_singles_in_turn(layout),
        }
    }

    /// The same, and a house with no place for a digit is sure to count as a dead end.
    pub(crate) fn place_singles_strictly(&mut self, layout: &Layout) -> bool {
        self.place_singles(layout) && (layout.lanes.is_some() || self.starved_house(layout).is_none())
    }

    pub(super) fn place_singles_in_turn(&mut self, layout: &Layout) -> bool {
        let mut queue = Queue { cells: [0; 256], length: 0 };
        for cell in layout.all_spots() {
            queue.push_if(cell, (self.placed(cell) == 0) & mask::is_single(self.open(cell)));
        }
        if !self.drain(layout, &mut queue) {
            return false;
        }
        let mut quiet_houses = 0;
        for house in layout.houses.iter().cycle() {
            if self.empty == 0 || quiet_houses == layout.houses.len() {
                break;
            }
            quiet_houses += 1;
            let (once, twice) = self.tally(&house.cells);
            if once == twice {
                continue;
            }
            for &cell in &house.cells {
                let lone = self.open(cell) & once & !twice;
                self.open[usize::from(cell)] = if lone == 0 { self.open(cell) } else { mask::lowest_bit(lone) };
                queue.push_if(cell, lone != 0);
            }
            if !self.drain(layout, &mut queue) {
                return false;
            }
            quiet_houses = 0;
        }
        true
    }

    /// Places the queued cells, and every naked single that follows.
    #[inline]
    fn drain(&mut self, layout: &Layout, queue: &mut Queue) -> bool {
        while queue.length > 0 {
            queue.length -= 1;
            let cell = queue.cells[queue.length % 256];
            let digit = self.open(cell);
            if digit == 0 {
                return false;
            }
            self.fill(cell, digit);
            for &peer in &layout.peer_lists[usize::from(cell)] {
                let before = self.open(peer);
                let after = before & !digit;
                self.open[usize::from(peer)] = after;
                queue.push_if(peer, !mask::is_single(before) & mask::is_single(after));
            }
        }
        true
    }

    /// A house, and the digits that have no place left in it.
    pub(crate) fn starved_house(&self, layout: &Layout) -> Option<(usize, u16)> {
        let missing = |cells: &[Spot]| cells.iter().fold(layout.all_digits, |left, &cell| left & !self.options(cell));
        layout.houses.iter().map(|house| missing(&house.cells)).enumerate().find(|&(_, digits)| digits != 0)
    }
}

/// Cells that are down to one candidate. Each enters once, so there is always room.
struct Queue {
    cells: [Spot; 256],
    length: usize,
}

impl Queue {
    /// Has no branch, since the test is a coin toss to the processor.
    #[inline]
    fn push_if(&mut self, cell: Spot, wanted: bool) {
        self.cells[self.length % 256] = cell;
        self.length += usize::from(wanted);
    }
}
