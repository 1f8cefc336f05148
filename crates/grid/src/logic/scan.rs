//! What a technique reads, and where it reports. One piece of code serves hints and the generator alike: the words
//! of a step are a closure, which runs only when they are wanted.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::clues::fit;
use super::effect::Effect;
use super::layout::{Group, Layout};
use super::state::State;
use super::techniques::{chains, orderings};
use super::words::Why;
use super::{Step, Technique};
use crate::exact::cell_set::CellSet;
pub(super) use crate::exact::mask::position as index;
use crate::exact::{Spot, mask};

/// `Break` once enough has been found.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = ControlFlow::Continue(());

/// A position that stays still while techniques look at it.
pub(super) struct View<'a> {
    pub(super) layout: &'a Layout,
    pub(super) state: &'a State,
    homes: OnceCell<[CellSet; 16]>,
}

impl<'a> View<'a> {
    pub(super) fn new(layout: &'a Layout, state: &'a State) -> Self {
        Self { layout, state, homes: OnceCell::new() }
    }

    /// The empty cells that have this candidate.
    #[inline]
    pub(super) fn homes(&self, digit: u16) -> CellSet {
        let homes = self.homes.get_or_init(|| {
            let mut homes = [CellSet::default(); 16];
            for cell in self.layout.all_spots() {
                mask::singles(self.state.open(cell)).for_each(|digit| homes[index(digit)].insert(cell));
            }
            homes
        });
        homes[index(digit)]
    }

    pub(super) fn digits(&self) -> impl Iterator<Item = u16> + use<> {
        mask::singles(self.layout.all_digits)
    }

    /// The cells with just so many candidates.
    pub(super) fn cells_with(&self, count: usize) -> CellSet {
        let mut cells = CellSet::default();
        self.layout.all_spots().for_each(|it| cells.insert_if(it, mask::count(self.state.open(it)) == count));
        cells
    }

    /// A digit's places in a house, if there are exactly two.
    #[inline]
    pub(super) fn two_places(&self, house: &Group, digit: u16) -> Option<[Spot; 2]> {
        let mut places = (self.homes(digit) & house.set).iter();
        let pair = [places.next()?, places.next()?];
        places.next().is_none().then_some(pair)
    }
}

/// The positions of a mask's bits.
#[inline]
pub(super) fn bits(set: u16) -> impl Iterator<Item = usize> {
    mask::singles(set).map(index)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Gather the effects of any instances, with no words.
    Sweep,
    /// The effect of the first instance, with no words.
    Trace,
    /// The first instance that passes the sieve.
    First,
    /// Every instance that passes the sieve.
    All,
}

/// Which instances are recorded, and how.
pub(super) struct Sieve {
    /// As steps, rather than as bare effects.
    pub(super) words: bool,
    /// Words are built only for an instance that does all this, and a search for effects ends at one.
    pub(super) sought: Option<Effect>,
    /// Clues with none of these cells are passed over.
    pub(super) focus: CellSet,
    /// An instance that touches one of these cells is passed over.
    pub(super) hidden: CellSet,
}

impl Sieve {
    pub(super) fn in_words(hidden: CellSet) -> Self {
        Self { words: true, sought: None, focus: CellSet::ALL, hidden }
    }
}

/// The effects found so far, and the techniques' working memory.
pub(super) struct Findings {
    pub(super) mode: Mode,
    pub(super) technique: Technique,
    removed: [u16; 256],
    any_removed: bool,
    placement: Option<(Spot, u16)>,
    pub(super) sieve: Sieve,
    pub(super) steps: Vec<Step>,
    pub(super) effects: Vec<Effect>,
    /// A count that grows with the time that clues take: 1 for each digit that is tried in a sum.
    pub(super) work: u64,
    pub(super) trail: chains::Trail,
    pub(super) orderings: orderings::Memory,
    pub(super) fits: fit::Memory,
}

impl Findings {
    pub(super) fn new(layout: &Layout) -> Self {
        Self {
            mode: Mode::Sweep,
            technique: Technique::FullHouse,
            removed: [0; 256],
            any_removed: false,
            placement: None,
            sieve: Sieve::in_words(CellSet::default()),
            steps: Vec::new(),
            effects: Vec::new(),
            work: 0,
            trail: chains::Trail::new(layout),
            orderings: orderings::Memory::new(layout),
            fits: fit::Memory::default(),
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, view: &View, cell: Spot, digits: u16) {
        let gone = view.state.open(cell) & digits;
        self.removed[usize::from(cell)] |= gone;
        self.any_removed |= gone != 0;
    }

    #[inline]
    pub(super) fn keep(&mut self, view: &View, cell: Spot, digits: u16) {
        self.remove(view, cell, !digits);
    }

    #[inline]
    pub(super) fn remove_from(&mut self, view: &View, cells: CellSet, digits: u16) {
        cells.iter().for_each(|cell| self.remove(view, cell, digits));
    }

    pub(super) fn place(&mut self, cell: Spot, digit: u16) {
        self.placement = Some((cell, digit));
    }

    #[inline]
    pub(super) fn has_effect(&self) -> bool {
        self.any_removed || self.placement.is_some()
    }

    /// Whether to look for a subset of `size` among so many things. Among fewer than `least`, the things that it leaves
    /// over make an easier subset with the same effect, so only a list of every instance needs it.
    #[inline]
    pub(super) fn is_worth_seeking(&self, size: usize, least: usize, among: usize) -> bool {
        among >= if self.mode == Mode::All { size } else { least }
    }

    /// Ends one instance. If it had no effect, it is not one.
    #[inline]
    pub(super) fn report<'a>(&mut self, view: &View<'a>, why: impl FnOnce() -> Why<'a>) -> Flow {
        match self.mode {
            // After a costly technique, cheaper ones should have their turn at once.
            Mode::Sweep if self.technique < Technique::LineOrderings => GO_ON,
            _ if !self.has_effect() => GO_ON,
            Mode::Sweep | Mode::Trace => ControlFlow::Break(()),
            Mode::First | Mode::All => {
                let why = self.needs_words().then(why);
                self.record(view.layout, why)
            }
        }
    }

    /// Only the words tell which cells an instance rests on, so fog always needs them.
    #[cold]
    fn needs_words(&self) -> bool {
        let has_removed = |&(cell, digits): &(Spot, u16)| self.removed[usize::from(cell)] & digits == digits;
        let is_sought = |it: &Effect| it.placement == self.placement && it.removed.iter().all(has_removed);
        if self.sieve.words { self.sieve.sought.as_ref().is_none_or(is_sought) } else { !self.sieve.hidden.is_empty() }
    }

    #[cold]
    fn record(&mut self, layout: &Layout, why: Option<Why>) -> Flow {
        let mut effect = Effect { removed: Vec::new(), placement: self.placement };
        if self.any_removed {
            effect.removed.extend(layout.all_spots().zip(self.removed).filter(|it| it.1 != 0));
        }
        let Sieve { words, ref sought, hidden, .. } = self.sieve;
        let is_in_view = why.as_ref().is_none_or(|why| ((why.pattern() | effect.cells()) & hidden).is_empty());
        let mut is_last = is_in_view && self.mode == Mode::First;
        if is_in_view && !words {
            is_last |= sought.as_ref().is_some_and(|it| effect.covers(it));
            self.effects.push(effect);
        } else if is_in_view && let Some(why) = why {
            let told = sought.as_ref().unwrap_or(&effect);
            let placements = told.placement.iter().map(|&(cell, digit)| layout.candidate(cell, digit)).collect();
            self.steps.push(why.into_step(self.technique, placements, told.eliminations(layout)));
        }
        if is_last {
            return ControlFlow::Break(());
        }
        self.forget();
        GO_ON
    }

    /// Drops the effects that have not been applied.
    pub(super) fn forget(&mut self) {
        if self.has_effect() {
            (self.removed, self.any_removed, self.placement) = ([0; 256], false, None);
        }
    }

    /// Moves the effects into the position.
    pub(super) fn apply(&mut self, layout: &Layout, state: &mut State) {
        if std::mem::take(&mut self.any_removed) {
            for (open, removed) in state.open.iter_mut().zip(&mut self.removed[..layout.area()]) {
                *open &= !std::mem::take(removed);
            }
        }
        if let Some((cell, digit)) = self.placement.take() {
            state.place(layout, cell, digit);
        }
    }
}

/// Visits each choice of `size` of the `eligible` masks whose union has at most `width` bits, with that union.
pub(super) fn choices(masks: &[u16; 16], eligible: u16, size: usize, width: usize, visit: &mut impl Visit) -> Flow {
    fn extend(
        masks: &[u16; 16],
        mut rest: u16,
        left: usize,
        width: usize,
        so_far: [u16; 2],
        visit: &mut impl Visit,
    ) -> Flow {
        if left == 0 {
            return visit(so_far[0], so_far[1]);
        }
        while mask::count(rest) >= left {
            let next = mask::lowest_bit(rest);
            rest ^= next;
            let union = so_far[1] | masks[index(next)];
            if mask::count(union) <= width {
                extend(masks, rest, left - 1, width, [so_far[0] | next, union], visit)?;
            }
        }
        GO_ON
    }
    extend(masks, eligible, size, width, [0, 0], visit)
}

pub(super) trait Visit: FnMut(u16, u16) -> Flow {}
impl<F: FnMut(u16, u16) -> Flow> Visit for F {}

/// The positions of the masks that have from two to `most` bits.
#[inline]
pub(super) fn narrow_masks(masks: &[u16], most: usize) -> u16 {
    masks.iter().rev().fold(0, |set, &it| set << 1 | u16::from(mask::count(it).wrapping_sub(2) <= most - 2))
}
