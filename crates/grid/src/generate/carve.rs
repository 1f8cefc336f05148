//! Takes givens and clues away, in order, for as long as the puzzle can still be solved.
//!
//! Testing each removal from scratch would repeat nearly all the work of the one before. Here the list is halved: what
//! follows from everything outside a half is worked out once, for all the removals inside it.

use super::Symmetry;
use super::canvas::{Canvas, valid};
use crate::exact::{self, Options, Spot, Verdict, mask};
use crate::logic::layout::Layout;
use crate::logic::state::State;
use crate::logic::{Grade, Ladder};

/// A search this small costs less than the harder techniques, and when it finds two solutions they need not run.
const GLANCE_NODES: u64 = 60;

/// What is removed or kept as one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    /// The cells that a symmetry ties together, with repeats if there are under four.
    Givens([Spot; 4]),
    /// A skyscraper clue, by its position among the layout's sights.
    Sight(u8),
}

pub(super) fn orbits(layout: &Layout, symmetry: Symmetry) -> Vec<Piece> {
    let orbit = |first: Spot| {
        let mut cell = layout.cell(first);
        let cells = [(); 4].map(|()| {
            cell = symmetry.image(cell, layout.document.size);
            layout.spot(cell)
        });
        cells.iter().all(|&other| other >= first).then_some(Piece::Givens(cells))
    };
    layout.all_spots().filter_map(orbit).collect()
}

impl Canvas {
    pub(super) fn add(&self, state: &mut State, pieces: &[Piece]) {
        let layout = self.layout();
        for piece in pieces {
            match *piece {
                Piece::Sight(at) => state.sights |= 1 << at,
                Piece::Givens(cells) => {
                    cells
                        .iter()
                        .for_each(|&it| state.place(layout, it, mask::of(self.solution[usize::from(it)].into())));
                }
            }
        }
    }
}

/// The exact solver ran out of nodes, or was cancelled.
pub(super) struct Undecided;

pub(super) struct Carver<'a> {
    pub(super) canvas: &'a mut Canvas,
    /// The techniques that must finish the puzzle. With none, one solution is enough.
    pub(super) ladder: Option<Ladder>,
    pub(super) options: Options<'a>,
}

impl Carver<'_> {
    /// The pieces that stay. `base` and all the pieces together must be solvable.
    pub(super) fn carve(&mut self, base: &State, pieces: &[Piece]) -> Result<Vec<Piece>, Undecided> {
        // Work on a line's orderings carries over well between removals; the harder Sudoku patterns do not.
        let shared = Ladder::up_to(if self.canvas.layout().sights.is_empty() { Grade::Easy } else { Grade::Hard });
        let mut kept = Vec::with_capacity(pieces.len());
        self.halve(&mut base.clone(), pieces, self.ladder.map_or(shared, |it| it.and(shared)), &mut kept)?;
        Ok(kept)
    }

    /// `state` holds the pieces kept before these and all the pieces after them.
    fn halve(
        &mut self,
        state: &mut State,
        pieces: &[Piece],
        shared: Ladder,
        kept: &mut Vec<Piece>,
    ) -> Result<(), Undecided> {
        let follows =
            |piece: &Piece| matches!(piece, Piece::Givens(cells) if cells.iter().all(|&it| state.placed(it) != 0));
        if pieces.iter().all(follows) || self.canvas.engine().close(state, shared) {
            return Ok(());
        }
        if let [piece] = *pieces {
            if self.ladder == Some(shared) || !self.is_solvable_without(state, piece)? {
                kept.push(piece);
            }
            return Ok(());
        }
        let (first, second) = pieces.split_at(pieces.len() / 2);
        let (mut with_second, kept_before) = (state.clone(), kept.len());
        self.canvas.add(&mut with_second, second);
        self.halve(&mut with_second, first, shared, kept)?;
        self.canvas.add(state, &kept[kept_before..]);
        self.halve(state, second, shared, kept)
    }

    fn is_solvable_without(&mut self, state: &mut State, piece: Piece) -> Result<bool, Undecided> {
        let Some(ladder) = self.ladder else {
            return self.has_rival(state, piece, self.options).map(|rival| !rival);
        };
        let glance = self.options.max_nodes(GLANCE_NODES);
        let hopeless = self.canvas.layout().sights.is_empty() && self.has_rival(state, piece, glance).unwrap_or(false);
        Ok(!hopeless && self.canvas.engine().close(state, ladder))
    }

    /// Whether there is a second solution without this piece.
    fn has_rival(&mut self, state: &State, piece: Piece, options: Options) -> Result<bool, Undecided> {
        let mut candidates: [u16; 256] = std::array::from_fn(|cell| state.open[cell] | state.placed[cell]);
        let candidates = &mut candidates[..self.canvas.layout().area()];
        let mut limit = 2;
        if let Piece::Givens(cells @ [cell, ..]) = piece
            && cells == [cell; 4]
        {
            candidates[usize::from(cell)] &= !mask::of(self.canvas.solution[usize::from(cell)].into());
            limit = 1;
        }
        let outcome = if self.canvas.layout().sights.is_empty() {
            self.canvas.solver().solve_candidates(candidates, &options.limit(limit))
        } else {
            exact::Solver::new(&valid(self.canvas.document(state.sights)))
                .solve_candidates(candidates, &options.limit(limit))
        };
        if outcome.count < limit && outcome.verdict() == Verdict::Unknown {
            Err(Undecided)
        } else {
            Ok(outcome.count >= limit)
        }
    }
}
