//! The features that reach across a picture: how far each thing is from the nearest of each other kind.

use std::collections::{BTreeMap, VecDeque};

use super::feature::{Family, Slot, hash_of, slot};
use super::picture::{OUTSIDE, Picture, Symbol, is_name, uncased};

/// A picture with more things is crowded enough for windows to describe it.
const MOST_THINGS: usize = 40;
/// With more kinds than this, all names count as one kind.
const MOST_KINDS: usize = 8;
const ANY_NAME: Symbol = b'a' as Symbol;
/// On a larger picture, distances take no notice of scenery.
const MOST_CELLS_WALKED: usize = 2048;
const CUT_OFF: u8 = u8::MAX;
const NONE_NEAR: u16 = u16::MAX;
const FARTHEST_NAMED: u8 = 6;

#[derive(Clone, Copy)]
struct Thing {
    cell: usize,
    symbol: Symbol,
    /// An index into the kinds.
    kind: usize,
}

/// A set that is quick to ask about every cell.
struct Symbols(Vec<bool>);

impl Symbols {
    fn of<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> Self {
        let mut set = Vec::new();
        for &symbol in symbols {
            set.resize(set.len().max(usize::from(symbol) + 1), false);
            set[usize::from(symbol)] = true;
        }
        Self(set)
    }

    #[inline]
    fn contains(&self, symbol: Symbol) -> bool {
        self.0.get(usize::from(symbol)) == Some(&true)
    }
}

/// What holds for a whole level, as its first position shows.
pub(super) struct Spans {
    /// Symbols that are no thing: the ground, and walls.
    backdrop: Symbols,
    walls: Symbols,
    merges_names: bool,
    is_crowded: bool,
    kinds: Vec<Symbol>,
    things: Vec<Thing>,
    /// The size of picture that `walks` are for.
    size: (usize, usize),
    /// For each cell, once it is needed: the steps from it to every cell, round walls.
    walks: Vec<Vec<u8>>,
    /// By kind.
    nearest: Vec<u16>,
}

impl Spans {
    /// `scenery` is the symbols that never move.
    pub(super) fn new(start: &Picture, scenery: &[Symbol]) -> Self {
        let mut counts: BTreeMap<Symbol, usize> = BTreeMap::new();
        for &symbol in start.cells.iter().filter(|&&symbol| symbol != OUTSIDE) {
            *counts.entry(symbol).or_default() += 1;
        }
        // Scenery that is rare, such as an exit, is a thing to be near.
        let is_wall = |symbol: &Symbol| counts.get(symbol).is_some_and(|&count| count > 2);
        let walls: Vec<Symbol> = scenery.iter().copied().filter(is_wall).collect();
        counts.retain(|symbol, _| !walls.contains(symbol));
        let ground = counts.iter().max_by_key(|(_, count)| **count).map(|(symbol, _)| *symbol);
        counts.retain(|symbol, _| Some(*symbol) != ground);
        Self {
            backdrop: Symbols::of([OUTSIDE].iter().chain(&ground).chain(&walls)),
            walls: Symbols::of(&walls),
            merges_names: counts.len() > MOST_KINDS,
            is_crowded: counts.values().sum::<usize>() > MOST_THINGS,
            kinds: Vec::new(),
            things: Vec::new(),
            size: (0, 0),
            walks: Vec::new(),
            nearest: Vec::new(),
        }
    }

    /// Gives `add` each feature of `picture`, with how many times it counts.
    pub(super) fn features(&mut self, picture: &Picture, add: &mut impl FnMut(Slot, i32)) {
        if self.is_crowded {
            return;
        }
        self.find_things(picture);
        for index in 0..self.things.len() {
            let thing = self.things[index];
            if self.walks[thing.cell].is_empty() {
                self.walks[thing.cell] = self.walk_from(picture, thing.cell);
            }
            let steps = &self.walks[thing.cell];
            self.nearest.clear();
            self.nearest.resize(self.kinds.len(), NONE_NEAR);
            for others in [&self.things[..index], &self.things[index + 1..]] {
                for other in others {
                    self.nearest[other.kind] = self.nearest[other.kind].min(steps[other.cell].into());
                }
            }
            for (kind, &nearest) in self.kinds.iter().zip(&self.nearest) {
                if let Ok(distance) = u8::try_from(nearest) {
                    of_distance(u64::from(self.kinds[thing.kind]) << 16 | u64::from(*kind), distance, add);
                }
            }
            // A capital often marks where its small letter belongs.
            if is_name(thing.symbol) {
                for capital in self.things.iter().filter(|other| uncased(other.symbol) == (thing.symbol, true)) {
                    of_distance(0, steps[capital.cell], add);
                }
            }
        }
    }

    fn find_things(&mut self, picture: &Picture) {
        if self.size != picture.size() {
            (self.size, self.walks) = (picture.size(), vec![Vec::new(); picture.cells.len()]);
        }
        self.things.clear();
        self.kinds.clear();
        for (cell, &symbol) in picture.cells.iter().enumerate() {
            if self.backdrop.contains(symbol) || self.things.len() == MOST_THINGS {
                continue;
            }
            let merged = if self.merges_names && is_name(symbol) { ANY_NAME } else { symbol };
            let kind = self.kinds.iter().position(|&known| known == merged).unwrap_or(self.kinds.len());
            if kind == self.kinds.len() {
                self.kinds.push(merged);
            }
            self.things.push(Thing { cell, symbol, kind });
        }
    }

    fn walk_from(&self, picture: &Picture, from: usize) -> Vec<u8> {
        let (cells, stride) = (picture.cells.len(), picture.stride());
        if cells > MOST_CELLS_WALKED {
            let straight = |to: usize| (from % stride).abs_diff(to % stride) + (from / stride).abs_diff(to / stride);
            return (0..cells).map(|to| straight(to).min(usize::from(CUT_OFF - 1)) as u8).collect();
        }
        let mut steps = vec![CUT_OFF; cells];
        steps[from] = 0;
        let mut queue = VecDeque::from([from]);
        while let Some(cell) = queue.pop_front() {
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                let is_edge = next < stride || next >= cells - stride || (next + 1) % stride < 2;
                if steps[next] == CUT_OFF && !is_edge && !self.walls.contains(picture.cells[next]) {
                    steps[next] = (steps[cell] + 1).min(CUT_OFF - 1);
                    queue.push_back(next);
                }
            }
        }
        steps
    }
}

#[inline]
fn of_distance(pair: u64, distance: u8, add: &mut impl FnMut(Slot, i32)) {
    let named = if distance == CUT_OFF { CUT_OFF } else { distance.min(FARTHEST_NAMED) };
    add(slot(Family::Span, hash_of([pair << 8 | u64::from(named)])), 1);
    if distance != CUT_OFF {
        add(slot(Family::Length, hash_of([pair])), distance.into());
    }
}
