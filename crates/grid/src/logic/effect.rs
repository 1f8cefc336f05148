//! What one instance of a technique changes.

use super::layout::Layout;
use super::state::State;
use super::words::digits_of;
use super::{Candidate, Step};
use crate::exact::cell_set::CellSet;
use crate::exact::{Spot, mask};

/// A cell, and one or more digits as a mask.
pub(super) type Marks = (Spot, u16);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub(super) removed: Vec<Marks>,
    pub(super) placement: Option<Marks>,
}

impl Effect {
    pub(super) fn cells(&self) -> CellSet {
        let mut cells = CellSet::default();
        for &(cell, _) in self.removed.iter().chain(&self.placement) {
            cells.insert(cell);
        }
        cells
    }

    pub(super) fn eliminations(&self, layout: &Layout) -> Vec<Candidate> {
        let mut eliminations = Vec::new();
        for &(cell, digits) in &self.removed {
            eliminations.extend(digits_of(digits).map(|digit| Candidate { cell: layout.cell(cell), digit }));
        }
        eliminations
    }

    /// How many of the other's changes this one makes too.
    pub(super) fn shared_with(&self, other: &Self) -> usize {
        let mut shared = usize::from(self.placement.is_some() && self.placement == other.placement);
        for &(cell, digits) in &other.removed {
            if let Some(own) = self.removed.iter().find(|own| own.0 == cell) {
                shared += mask::count(own.1 & digits);
            }
        }
        shared
    }

    pub(super) fn covers(&self, other: &Self) -> bool {
        self.shared_with(other) == other.shared_with(other)
    }

    /// The part of it that is still to be done in this position, if any is.
    pub(super) fn left_in(&self, state: &State) -> Option<Self> {
        let open = |&(cell, digits): &Marks| (cell, digits & state.open(cell));
        let removed: Vec<Marks> = self.removed.iter().map(open).filter(|it| it.1 != 0).collect();
        let placement = self.placement.filter(|it| open(it).1 != 0);
        if removed.is_empty() && placement.is_none() { None } else { Some(Self { removed, placement }) }
    }
}

impl State {
    pub(super) fn make(&mut self, layout: &Layout, effect: &Effect) {
        for &(cell, digits) in &effect.removed {
            self.open[usize::from(cell)] &= !digits;
        }
        if let Some((cell, digit)) = effect.placement {
            self.place(layout, cell, digit);
        }
    }

    pub(super) fn take(&mut self, layout: &Layout, step: &Step) {
        let marks = |it: &Candidate| (layout.spot(it.cell), mask::of(it.digit.into()));
        let removed = step.eliminations.iter().map(marks).collect();
        self.make(layout, &Effect { removed, placement: step.placements.first().map(marks) });
    }
}
