//! A model compiled for propagation: who is woken by a change to each cell, and the loop that runs them.

use std::collections::BTreeMap;

use super::cell_set::CellSet;
use super::grid::Masks;
use super::houses::{Pointing, hidden_singles};
use super::linear::Linear;
use super::model::{Equation, Watcher};
use super::relation::{Relation, Support};
use super::roster::Roster;
use super::{Grid, Model, Spot, derived, mask, tight};

/// Houses beyond this many still forbid repeats, but are not searched for hidden singles.
pub(super) const MAX_HOUSES: usize = 128;

/// A list for each cell, in one allocation.
struct PerCell<T> {
    starts: [u32; 257],
    items: Vec<T>,
}

impl<T> PerCell<T> {
    /// The entries must come in the order of their cells.
    fn new(entries: impl Iterator<Item = (Spot, T)>) -> Self {
        let mut lists = Self { starts: [0; 257], items: Vec::with_capacity(entries.size_hint().0) };
        for (cell, item) in entries {
            lists.starts[usize::from(cell) + 1] += 1;
            lists.items.push(item);
        }
        (0..256).for_each(|cell| lists.starts[cell + 1] += lists.starts[cell]);
        lists
    }

    #[inline]
    fn of(&self, cell: Spot) -> &[T] {
        &self.items[self.starts[usize::from(cell)] as usize..self.starts[usize::from(cell) + 1] as usize]
    }
}

/// Who found a contradiction.
#[derive(Clone, Copy)]
pub(super) enum Culprit {
    Cell(Spot),
    House(usize),
    Watcher(usize),
}

pub(super) struct Network {
    size: usize,
    /// The candidates before any given.
    pub(super) start: Masks,
    /// The groups that hold every digit.
    pub(super) houses: Vec<Vec<Spot>>,
    pub(super) roster: Roster,
    /// How tightly the rules bind each cell: where to guess before any conflict is known.
    pub(super) tightness: Vec<u32>,
    peers: PerCell<Spot>,
    /// For each cell, the cells in a relation with it, and that relation's place in `supports`.
    arcs: PerCell<(Spot, u32)>,
    supports: Vec<Support>,
    houses_of: Vec<u128>,
    equations: Vec<Equation>,
    /// Empty until the first search that needs reinforcing.
    slacks: Vec<u32>,
}

fn pointing(house: &[Spot]) -> Watcher {
    Watcher { cells: house.to_vec(), propagator: Box::new(Pointing(house.to_vec())) }
}

fn peer_sets(model: &Model) -> Vec<CellSet> {
    let mut peers = vec![CellSet::default(); model.size * model.size];
    for group in &model.distinct {
        let members = CellSet::of(group);
        for &cell in group {
            peers[usize::from(cell)] = peers[usize::from(cell)] | members;
            peers[usize::from(cell)].remove(cell);
        }
    }
    // Equal cells share their peers. If they are peers themselves, their relation already has no solution.
    for (from, to) in model.equal.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        for peer in peers[usize::from(from)].iter().filter(|&peer| peer != to) {
            peers[usize::from(to)].insert(peer);
            peers[usize::from(peer)].insert(to);
        }
    }
    peers
}

/// One relation for each ordered pair of cells, joining all that the rules say about the two.
fn joined_relations(model: &Model, peers: &[CellSet]) -> Vec<([Spot; 2], Relation)> {
    let mut arcs = Vec::new();
    for pairs in &model.pairs {
        let converse = pairs.relation.converse(model.size);
        arcs.extend(pairs.cells.iter().flat_map(|&[a, b]| [([a, b], pairs.relation), ([b, a], converse)]));
    }
    arcs.sort_unstable_by_key(|arc| u16::from_be_bytes(arc.0));
    arcs.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 = kept.1.and(&later.1);
        }
        same
    });
    for (_, relation) in arcs.iter_mut().filter(|([a, b], _)| peers[usize::from(*a)].contains(*b)) {
        *relation = relation.without_equals();
    }
    arcs
}

impl Network {
    pub(super) fn new(mut model: Model) -> (Self, Grid) {
        let (size, cells) = (model.size, model.size * model.size);
        let leftovers = derived::leftover_houses(size, &model.distinct);
        model.distinct.extend(leftovers);
        let peers = peer_sets(&model);
        let mut start = [0; 256];
        start[..cells].fill(mask::up_to(size));
        model.limits.iter().for_each(|&(cell, digits)| start[usize::from(cell)] &= digits);
        for group in model.distinct.iter().filter(|group| group.len() > size) {
            start[usize::from(group[0])] = 0;
        }

        let mut tightness = vec![0; cells];
        let (mut supports, mut known) = (Vec::new(), BTreeMap::new());
        let arcs = PerCell::new(joined_relations(&model, &peers).into_iter().map(|([from, to], relation)| {
            let support = *known.entry(relation).or_insert_with(|| {
                supports.push(Support::new(&relation));
                supports.len() as u32 - 1
            });
            tightness[usize::from(from)] += 2;
            (from, (to, support))
        }));

        model.distinct.retain(|group| group.len() == size);
        model.distinct.truncate(MAX_HOUSES);
        let houses = model.distinct;
        let mut houses_of = vec![0; cells];
        for (index, house) in houses.iter().enumerate() {
            house.iter().for_each(|&cell| houses_of[usize::from(cell)] |= 1 << index);
        }

        let derived = derived::sums(size, &houses, &model.equations);
        let sum = |equation, redundant| (Linear::new(equation, size, &peers).into_watcher(), redundant);
        let mut watchers: Vec<_> = model.equations.iter().map(|equation| sum(equation, false)).collect();
        watchers.extend(derived.iter().map(|equation| sum(equation, true)));
        watchers.extend(model.watchers.into_iter().map(|watcher| ((watcher.cells.len(), watcher), false)));
        watchers.extend(houses[2 * size..].iter().map(|house| ((usize::MAX, pointing(house)), true)));
        // The cheap and sharp ones go first.
        watchers.sort_by_key(|((cost, _), _)| *cost);
        for ((_, Watcher { cells, .. }), _) in &watchers {
            cells.iter().for_each(|&cell| tightness[usize::from(cell)] += (12 / cells.len() as u32).max(1));
        }
        let roster = Roster::new(cells, watchers.into_iter().map(|((_, watcher), redundant)| (watcher, redundant)));

        let peer_lists = (0..=Spot::MAX).zip(&peers).flat_map(|(cell, set)| set.iter().map(move |peer| (cell, peer)));
        let network = Self {
            size,
            start,
            houses,
            roster,
            tightness,
            peers: PerCell::new(peer_lists),
            arcs,
            supports,
            houses_of,
            equations: model.equations,
            slacks: Vec::new(),
        };
        (network, Grid::new(size, peers))
    }

    /// Brings in the deductions that repay their cost only in a long search. Returns each cell's least slack in a sum.
    pub(super) fn reinforce(&mut self) -> &[u32] {
        let (size, cells) = (self.size, self.size * self.size);
        if self.slacks.is_empty() {
            self.slacks = vec![u32::MAX; cells];
            let covers = |houses: &&[Vec<Spot>]| CellSet::of(&houses.concat()).len() == cells;
            let tilings: Vec<_> = self.houses.chunks(size).take(3).filter(covers).collect();
            let mut sums = Vec::new();
            for tight::Sum { groups, total, slack } in tight::sums(size, &tilings, &self.equations) {
                // The cells of a short sum are known to be tight already.
                for &cell in groups.iter().filter(|_| groups.len() > 3).flat_map(|group| &group.cells) {
                    self.slacks[usize::from(cell)] = self.slacks[usize::from(cell)].min(slack);
                }
                sums.push(Linear::of_groups(groups, total).into_watcher());
            }
            sums.sort_by_key(|(cost, _)| *cost);
            let lines = self.houses[..2 * size].iter().map(|line| pointing(line));
            self.roster.enlist(cells, lines.chain(sums.into_iter().map(|it| it.1)).map(|watcher| (watcher, true)));
        }
        self.roster.call_everyone();
        &self.slacks
    }

    pub(super) fn cells_of<'a>(&'a self, culprit: &'a Culprit) -> &'a [Spot] {
        match culprit {
            Culprit::Cell(cell) => std::slice::from_ref(cell),
            Culprit::House(house) => &self.houses[*house],
            Culprit::Watcher(watcher) => self.roster.cells_of(*watcher),
        }
    }

    /// Follows up the grid's logged changes until nothing more changes.
    pub(super) fn propagate(&mut self, grid: &mut Grid) -> Result<(), Culprit> {
        let result = self.run(grid);
        if result.is_err() {
            grid.logged = 0;
            self.roster.quiet();
        }
        result
    }

    #[inline]
    fn run(&mut self, grid: &mut Grid) -> Result<(), Culprit> {
        let mut stale_houses = 0_u128;
        loop {
            stale_houses |= self.follow_changes(grid)?;
            while stale_houses != 0 && grid.logged == 0 {
                let house = stale_houses.trailing_zeros() as usize;
                stale_houses &= stale_houses - 1;
                hidden_singles(&self.houses[house], grid).map_err(|_| Culprit::House(house))?;
            }
            if grid.logged == 0 {
                self.roster.run(grid).map_err(Culprit::Watcher)?;
            }
            if grid.logged == 0 {
                return Ok(());
            }
        }
    }

    /// Applies peers and relations, wakes watchers, and returns the houses that changed.
    #[inline]
    fn follow_changes(&mut self, grid: &mut Grid) -> Result<u128, Culprit> {
        let (mut next, mut houses) = (0, 0);
        while next < grid.logged {
            let (cell, candidates) = grid.change(next);
            next += 1;
            if grid[cell] == 0 {
                return Err(Culprit::Cell(cell));
            }
            if grid[cell] != candidates {
                continue; // It has changed again, and is further down the log.
            }
            if mask::is_single(candidates) {
                self.peers.of(cell).iter().for_each(|&peer| grid.narrow(peer, !candidates));
            }
            for &(other, support) in self.arcs.of(cell) {
                grid.narrow(other, self.supports[support as usize].of(candidates));
            }
            houses |= self.houses_of[usize::from(cell)];
            self.roster.wake_for(cell);
        }
        grid.logged = 0;
        Ok(houses)
    }
}
