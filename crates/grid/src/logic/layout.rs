//! A puzzle's regions and rules, compiled for the techniques.

use super::clues::{self, Deduction};
use super::lanes::Lanes;
use super::technique::{Ladder, Scope, Technique};
use crate::exact::cell_set::CellSet;
use crate::exact::{Spot, mask};
use crate::rules::{Rule, Side};
use crate::{Cell, Document};

/// Cells in which no digit repeats. With a row's worth of cells it is a house, and holds every digit.
pub(crate) struct Group {
    pub(crate) cells: Vec<Spot>,
    pub(crate) set: CellSet,
    label: Label,
}

#[derive(Clone, Copy)]
enum Label {
    Numbered(&'static str, usize),
    /// The group that the clue at this position makes.
    Clue(usize),
}

/// A line of cells as one skyscraper clue sees it.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) side: Side,
    /// The row or column, from 1.
    pub(crate) line: u8,
    /// The clue's number, or 0 where there is none.
    pub(crate) count: u8,
    /// The clue's position among the rules.
    pub(crate) clue: usize,
    /// Nearest first.
    pub(crate) cells: [Spot; 16],
}

pub(crate) struct Layout {
    pub(crate) size: usize,
    pub(crate) all_digits: u16,
    pub(crate) document: Document,
    /// Rows, columns, regions, then the houses that rules add.
    pub(crate) houses: Vec<Group>,
    /// Groups of three or more cells that are smaller than a house.
    pub(crate) part_houses: Vec<Group>,
    pub(crate) houses_of: Vec<Vec<u16>>,
    pub(crate) peers: Vec<CellSet>,
    pub(crate) peer_lists: Vec<Vec<Spot>>,
    pub(super) lanes: Option<Lanes>,
    /// Two for each line, so that `index ^ 1` faces `index`. Empty when there is no skyscraper clue.
    pub(crate) sights: Vec<Sight>,
    /// The cells that some rule reads.
    pub(super) ruled: CellSet,
    /// The place and the cells of each clue that a candidate could break.
    pub(super) judged: Vec<(usize, CellSet)>,
    /// What the clues bring, by technique.
    pub(super) deductions: Vec<Vec<Deduction>>,
    /// The techniques that can apply here.
    pub(crate) ladder: Ladder,
}

impl Layout {
    /// The document must be valid.
    pub(crate) fn new(puzzle: &Document) -> Self {
        let size = usize::from(puzzle.size);
        let mut document = Document::new(puzzle.size, puzzle.regions.clone());
        document.rules.clone_from(&puzzle.rules);
        let mut layout = Self {
            size,
            all_digits: mask::up_to(size),
            document,
            houses: Vec::new(),
            part_houses: Vec::new(),
            houses_of: vec![Vec::new(); size * size],
            peers: vec![CellSet::default(); size * size],
            peer_lists: Vec::new(),
            lanes: None,
            sights: Vec::new(),
            ruled: CellSet::default(),
            judged: Vec::new(),
            deductions: Technique::ALL.iter().map(|_| Vec::new()).collect(),
            ladder: Ladder::of(|_| false),
        };
        for house in puzzle.houses() {
            layout.add_group(&house.cells, Label::Numbered(house.kind.name(), house.index.into()));
        }
        for (index, clue) in puzzle.rules.iter().enumerate() {
            layout.ruled = layout.ruled | CellSet::of(&layout.spots(&clue.rule.cells(puzzle)));
            if !clue.negated {
                layout.add_rule(index, &clue.rule, puzzle);
            }
        }
        layout.peer_lists = layout.peers.iter().map(|peers| peers.iter().collect()).collect();
        layout.lanes = Lanes::of(&layout);
        clues::compile(&mut layout, puzzle);
        let latin = layout.peer_lists.iter().all(|peers| peers.len() == 2 * (size - 1));
        layout.ladder = Ladder::of(|technique| match technique.scope() {
            Scope::Any | Scope::Unique => true,
            Scope::Regions => !latin,
            Scope::Towers => !layout.sights.is_empty(),
            Scope::Clue => !layout.deductions[technique as usize].is_empty(),
        });
        layout
    }

    fn add_rule(&mut self, index: usize, rule: &Rule, puzzle: &Document) {
        for (position, group) in rule.distinct_groups(puzzle).iter().enumerate() {
            let disjoint = matches!(rule, Rule::DisjointGroups(_));
            self.add_group(
                group,
                if disjoint { Label::Numbered("disjoint group", position) } else { Label::Clue(index) },
            );
        }
        if let Rule::Skyscraper(clue) = rule {
            if self.sights.is_empty() {
                self.sights = self.blank_sights();
            }
            if let Some(sight) = self.sights.iter_mut().find(|it| (it.side, it.line) == (clue.side, clue.line)) {
                (sight.count, sight.clue) = (clue.count, index);
            }
        }
    }

    fn blank_sights(&self) -> Vec<Sight> {
        let size = self.document.size;
        let sight = |side: Side, line| {
            let mut cells = [0; 16];
            cells[..self.size].copy_from_slice(&self.spots(&side.cells(line, size)));
            Sight { side, line, count: 0, clue: 0, cells }
        };
        (1..=size).flat_map(|line| Side::ALL.map(|side| sight(side, line))).collect()
    }

    fn add_group(&mut self, cells: &[Cell], label: Label) {
        let cells = self.spots(cells);
        let set = CellSet::of(&cells);
        for &cell in &cells {
            let peers = &mut self.peers[usize::from(cell)];
            *peers = *peers | set;
            peers.remove(cell);
        }
        if cells.len() == self.size && self.houses.iter().all(|house| house.set != set) {
            cells.iter().for_each(|&cell| self.houses_of[usize::from(cell)].push(self.houses.len() as u16));
            self.houses.push(Group { cells, set, label });
        } else if (3..self.size).contains(&cells.len()) {
            self.part_houses.push(Group { cells, set, label });
        }
    }

    pub(crate) fn area(&self) -> usize {
        self.size * self.size
    }

    pub(crate) fn all_spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.area()).map(|index| index as Spot)
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        cell.index(self.document.size) as Spot
    }

    pub(crate) fn spots(&self, cells: &[Cell]) -> Vec<Spot> {
        cells.iter().map(|&cell| self.spot(cell)).collect()
    }

    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        Cell::at(spot.into(), self.document.size)
    }

    /// The rows, or the columns.
    pub(super) fn lines(&self, rows: bool) -> &[Group] {
        &self.houses[if rows { 0 } else { self.size }..][..self.size]
    }

    pub(crate) fn houses_at(&self, cell: Spot) -> impl Iterator<Item = &Group> {
        self.houses_of[usize::from(cell)].iter().map(|&house| &self.houses[usize::from(house)])
    }

    #[inline]
    pub(crate) fn peers(&self, cell: Spot) -> CellSet {
        self.peers[usize::from(cell)]
    }

    #[inline]
    pub(crate) fn sees(&self, a: Spot, b: Spot) -> bool {
        self.peers[usize::from(a)].contains(b)
    }

    /// Those of `among` that see every one of `cells`.
    #[inline]
    pub(super) fn seeing_all(&self, cells: CellSet, among: CellSet) -> CellSet {
        cells.iter().fold(among, |seeing, cell| seeing & self.peers(cell))
    }

    /// A group as a player would name it: `row 3`, `the cage at r1c1`.
    pub(crate) fn name(&self, group: &Group) -> String {
        match group.label {
            Label::Numbered(kind, index) => format!("{kind} {}", index + 1),
            Label::Clue(clue) => self.clue_name(clue),
        }
    }

    pub(super) fn clue_name(&self, clue: usize) -> String {
        super::words::clue_name(&self.document, clue)
    }
}
