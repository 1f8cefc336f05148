//! A full grid with its rules drawn on it: what a puzzle is carved from.

use levelwright_engine::Rng;

use super::marks::Marker;
use super::sample::{self, Sample};
use super::{Family, Rejection, Request};
use crate::exact::Solver;
use crate::logic::engine::Engine;
use crate::logic::layout::Layout;
use crate::rules::{AntiKing, AntiKnight, Diagonal, NonConsecutive, Side, Skyscraper, Slope};
use crate::{Document, Puzzle, Regions};

/// The compiled rules are kept from grid to grid for as long as they stay the same.
pub(super) struct Canvas {
    /// The rules that hold before there is a grid.
    bare: Engine,
    /// Those and the marks, where the families have any.
    marked: Option<Engine>,
    /// For the rules of [`Self::engine`], skyscraper clues aside.
    solver: Option<Solver>,
    pub(super) solution: Vec<u8>,
}

fn bare_document(request: &Request, regions: Regions) -> Document {
    let mut document = Document::new(request.size, regions);
    for family in &request.families {
        match family {
            Family::Diagonal => {
                [Slope::Rising, Slope::Falling].into_iter().for_each(|slope| document.add(Diagonal { slope }))
            }
            Family::AntiKnight => document.add(AntiKnight {}),
            Family::AntiKing => document.add(AntiKing {}),
            Family::NonConsecutive => document.add(NonConsecutive {}),
            _ => {}
        }
    }
    document
}

pub(super) fn valid(document: Document) -> Puzzle {
    Puzzle::new(document).expect("the generator draws only well-formed rules")
}

impl Canvas {
    pub(super) fn new(request: &Request) -> Self {
        let towers = request.has(Family::Skyscrapers);
        let mut document = bare_document(request, if towers { Regions::None } else { Regions::Boxes });
        if towers {
            // One clue gives the layout its sights; their counts are filled in for each grid.
            document.add(Skyscraper { side: Side::Top, line: 1, count: 1 });
        }
        Self { bare: Engine::new(Layout::new(&document)), marked: None, solver: None, solution: Vec::new() }
    }

    pub(super) fn engine(&mut self) -> &mut Engine {
        self.marked.as_mut().unwrap_or(&mut self.bare)
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.marked.as_ref().unwrap_or(&self.bare).layout
    }

    /// The exact solver of a puzzle with no skyscraper clues.
    pub(super) fn solver(&mut self) -> &mut Solver {
        let document = &self.marked.as_ref().unwrap_or(&self.bare).layout.document;
        self.solver.get_or_insert_with(|| Solver::new(&valid(document.clone())))
    }

    /// The rules, with these of the skyscraper clues.
    pub(super) fn document(&self, sights: u64) -> Document {
        let (layout, mut document) = (self.layout(), self.layout().document.clone());
        if !layout.sights.is_empty() {
            let kept = layout.sights.iter().enumerate().filter(|&(at, _)| sights >> at & 1 != 0);
            let mut clues: Vec<_> =
                kept.map(|(_, it)| Skyscraper { side: it.side, line: it.line, count: it.count }).collect();
            clues.sort_by_key(|clue| (clue.side, clue.line));
            document.rules = clues.into_iter().map(Into::into).collect();
        }
        document
    }

    /// Draws a new grid, and the regions, marks and clues that go with it.
    pub(super) fn redraw(&mut self, request: &Request, rng: &mut Rng) -> Result<(), Rejection> {
        let irregular = request.has(Family::Irregular);
        if irregular {
            let puzzle = valid(bare_document(request, sample::jigsaw(request.size, rng)));
            (self.bare, self.solver) = (Engine::new(Layout::new(&puzzle)), None);
        }
        self.bare.layout.sights.iter_mut().for_each(|sight| sight.count = 0);
        let guesses = self.bare.layout.area() as u32 * if irregular || request.size > 9 { 5 } else { 40 };
        self.solution = match sample::full_grid(&self.bare.layout, rng, guesses) {
            Sample::Grid(grid) => grid.digits(&self.bare.layout),
            Sample::Impossible if !irregular => return Err(Rejection::Impossible),
            Sample::Impossible | Sample::OutOfGuesses => return Err(Rejection::NoGrid),
        };
        for sight in &mut self.bare.layout.sights {
            let mut tallest = 0;
            for height in sight.cells[..request.size.into()].iter().map(|&cell| self.solution[usize::from(cell)]) {
                sight.count += u8::from(height > tallest);
                tallest = tallest.max(height);
            }
        }
        let marks = Marker::new(request.size, &self.solution, request.density, rng).draw(&request.families);
        let marks = marks.ok_or(Rejection::NoMarks)?;
        if !marks.is_empty() {
            let mut document = self.bare.layout.document.clone();
            document.rules.extend(marks);
            (self.marked, self.solver) = (Some(Engine::new(Layout::new(&document))), None);
        }
        Ok(())
    }
}
