//! The candidates of every cell, and the one interface through which rules prune them.

use super::cell_set::CellSet;
use super::mask;

/// A cell's position in reading order. A byte indexes a 256-cell buffer with no bounds check.
pub(crate) type Spot = u8;

pub(super) type Masks = [u16; 256];

/// A cell, or a rule, has no possibility left.
#[derive(Debug)]
pub(crate) struct Wipeout;

pub(crate) type Pruned = Result<(), Wipeout>;

/// Prunes for one rule. It runs again whenever one of its cells changes, and it must not allocate.
///
/// It may take it that no house has a repeat. It must keep every digit that a solution uses, and must fail when all its
/// cells are fixed and break the rule.
pub(crate) trait Propagator: Send + Sync {
    fn propagate(&self, grid: &mut Grid) -> Pruned;
}

/// More than the changes that 256 cells of 16 candidates can go through, and a power of two.
const LOG_SIZE: usize = 8192;

pub(crate) struct Grid {
    pub(super) masks: Masks,
    size: usize,
    /// For each cell, the cells that must differ from it.
    peers: Vec<CellSet>,
    /// The changes that are yet to be followed up: the cell, and above it the mask that it was left with.
    log: Box<[u32; LOG_SIZE]>,
    pub(super) logged: usize,
    /// The cell that last ran out of candidates.
    pub(super) wiped: Spot,
}

impl std::ops::Index<Spot> for Grid {
    type Output = u16;

    #[inline]
    fn index(&self, cell: Spot) -> &u16 {
        &self.masks[usize::from(cell)]
    }
}

impl Grid {
    pub(super) fn new(size: usize, peers: Vec<CellSet>) -> Self {
        Self { masks: [0; 256], size, peers, log: Box::new([0; LOG_SIZE]), logged: 0, wiped: 0 }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub(super) fn cells(&self) -> &[u16] {
        &self.masks[..self.peers.len()]
    }

    #[inline]
    pub(super) fn differ(&self, a: Spot, b: Spot) -> bool {
        self.peers[usize::from(a)].contains(b)
    }

    /// The masks of up to 16 cells.
    #[inline]
    pub(crate) fn line(&self, cells: &[Spot]) -> [u16; 16] {
        let mut masks = [0; 16];
        masks.iter_mut().zip(cells).for_each(|(mask, &cell)| *mask = self[cell]);
        masks
    }

    /// Logs a cell as changed.
    #[inline]
    pub(super) fn touch(&mut self, cell: Spot) {
        self.log[self.logged % LOG_SIZE] = u32::from(cell) | u32::from(self[cell]) << 16;
        self.logged += 1;
    }

    #[inline]
    pub(super) fn change(&self, index: usize) -> (Spot, u16) {
        let entry = self.log[index % LOG_SIZE];
        (entry as Spot, (entry >> 16) as u16)
    }

    /// Narrows a cell without a branch. An emptied cell is noticed when its change is followed up.
    #[inline]
    pub(super) fn narrow(&mut self, cell: Spot, allowed: u16) {
        let before = self[cell];
        let after = before & allowed;
        self.masks[usize::from(cell)] = after;
        self.log[self.logged % LOG_SIZE] = u32::from(cell) | u32::from(after) << 16;
        self.logged += usize::from(before != after);
    }

    /// Keeps only the allowed candidates of a cell.
    #[inline]
    pub(crate) fn keep(&mut self, cell: Spot, allowed: u16) -> Pruned {
        if self[cell] & allowed == 0 {
            self.wiped = cell;
            return Err(Wipeout);
        }
        self.narrow(cell, allowed);
        Ok(())
    }

    #[inline]
    pub(crate) fn keep_each(&mut self, cells: &[Spot], allowed: &[u16]) -> Pruned {
        cells.iter().zip(allowed).try_for_each(|(&cell, &allowed)| self.keep(cell, allowed))
    }

    /// Each of these digits is somewhere in the cells, of which there are up to 16: places one that has a single home,
    /// and otherwise removes it from the cells that see all its homes.
    pub(crate) fn require(&mut self, cells: &[Spot], digits: u16) -> Pruned {
        let placed = cells.iter().fold(0, |all, &cell| all | mask::only_if(mask::is_single(self[cell]), self[cell]));
        for digit in mask::singles(digits & !placed) {
            let homes = cells.iter().rev().fold(0, |set, &cell| set << 1 | u16::from(self[cell] & digit != 0));
            if homes == 0 {
                return Err(Wipeout);
            }
            let homes_cells = mask::singles(homes).map(|at| cells[mask::position(at)]);
            if mask::is_single(homes) {
                homes_cells.for_each(|home| self.narrow(home, digit));
            } else {
                let seeing = homes_cells.fold(CellSet::ALL, |seeing, home| seeing & self.peers[usize::from(home)]);
                if seeing.iter().fold(0, |all, cell| all | self[cell]) & digit != 0 {
                    seeing.iter().try_for_each(|cell| self.keep(cell, !digit))?;
                }
            }
        }
        Ok(())
    }
}
