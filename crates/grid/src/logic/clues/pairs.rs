//! Rules between two cells: a digit with no partner in the other cell is ruled out.

use super::Compiler;
use crate::logic::prelude::*;
use crate::rules::{BlackDot, Whispers, WhiteDot, Xv};

/// For each cell of a pair and each of its digits, the digits that the other may hold.
type Partners = [[u16; 16]; 2];

impl Compiler<'_> {
    fn relate(&mut self, technique: Technique, pairs: &[[Cell; 2]], demand: String, holds: impl Fn(u32, u32) -> bool) {
        let mut partners: Partners = [[0; 16]; 2];
        let digits = 1..=self.layout.size as u32;
        for (a, b) in digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b))).filter(|&(a, b)| holds(a, b)) {
            partners[0][a as usize - 1] |= mask::of(b);
            partners[1][b as usize - 1] |= mask::of(a);
        }
        let pairs: Vec<[Spot; 2]> = pairs.iter().map(|pair| pair.map(|cell| self.layout.spot(cell))).collect();
        let (clue, cells) = (self.clue, CellSet::of(pairs.as_flattened()));
        self.layout.add(technique, cells, move |view, out| {
            let View { layout, state, .. } = *view;
            for pair in pairs.iter().filter(|pair| state.open_in(&pair[..]) != 0) {
                let differ = if layout.sees(pair[0], pair[1]) { u16::MAX } else { 0 };
                for (from, partners) in partners.iter().enumerate() {
                    let mut lonely = state.open(pair[1 - from]);
                    for digit in mask::singles(state.options(pair[from])) {
                        lonely &= !partners[index(digit)] | digit & differ;
                        if lonely == 0 {
                            break;
                        }
                    }
                    out.remove(view, pair[1 - from], lonely);
                }
                out.report(view, || {
                    let [a, b] = pair.map(|cell| format!("{} is {}", layout.cell(cell), any_of(state.options(cell))));
                    let reasoning =
                        format!("{demand}. {a}, and {b}. A digit with no partner in the other cell must go.");
                    layout.because(reasoning).clues([clue]).cells(*pair)
                })?;
            }
            GO_ON
        });
    }

    pub(super) fn white_dot(&mut self, dot: &WhiteDot) {
        let demand = format!("Digits across this white dot differ by {}", dot.difference);
        self.relate(Technique::Kropki, &[dot.cells], demand, |a, b| a.abs_diff(b) == u32::from(dot.difference));
    }

    pub(super) fn black_dot(&mut self, dot: &BlackDot) {
        let demand = format!("Across this black dot, one digit is {} times the other", dot.ratio);
        self.relate(Technique::Kropki, &[dot.cells], demand, |a, b| a.max(b) == a.min(b) * u32::from(dot.ratio));
    }

    pub(super) fn x_or_v(&mut self, mark: &Xv) {
        let demand = format!("Digits across {} add up to {}", if mark.sum == 5 { "a V" } else { "an X" }, mark.sum);
        self.relate(Technique::Xv, &[mark.cells], demand, |a, b| a + b == u32::from(mark.sum));
    }

    /// Compares the clue's first cell with each of its others.
    pub(super) fn compare(&mut self, demand: &str, holds: fn(u32, u32) -> bool) {
        let pair = |&other: &Spot| [self.cells[0], other].map(|cell| self.layout.cell(cell));
        let pairs: Vec<[Cell; 2]> = self.cells[1..].iter().map(pair).collect();
        self.relate(Technique::Inequality, &pairs, demand.to_owned(), holds);
    }

    pub(super) fn equal<'a>(&mut self, pairs: impl Iterator<Item = (&'a Cell, &'a Cell)>, demand: &str) {
        let pairs: Vec<[Cell; 2]> = pairs.map(|(&a, &b)| [a, b]).collect();
        self.relate(Technique::EqualCells, &pairs, demand.to_owned(), |a, b| a == b);
    }

    pub(super) fn whispers(&mut self, line: &Whispers) {
        let pairs: Vec<[Cell; 2]> = line.cells.array_windows().copied().collect();
        let demand = format!("Neighbours on this whisper line differ by at least {}", line.gap);
        self.relate(Technique::Whispers, &pairs, demand, |a, b| a.abs_diff(b) >= line.gap.into());
    }

    /// The cells that a rule about unmarked edges speaks of. It names the marks only if the puzzle has some.
    fn neighbours(&self, edges: &[[Cell; 2]], mark: &str) -> String {
        let size = self.layout.size;
        if edges.len() == 2 * size * (size - 1) {
            "Cells that share an edge".to_owned()
        } else {
            format!("Neighbours with no {mark} between them")
        }
    }

    pub(super) fn non_consecutive(&mut self, edges: &[[Cell; 2]]) {
        let demand = format!("{} are not consecutive", self.neighbours(edges, "dot"));
        self.relate(Technique::UnmarkedEdge, edges, demand, |a, b| a.abs_diff(b) != 1);
    }

    pub(super) fn negative_ratio(&mut self, edges: &[[Cell; 2]], ratios: &[u32]) {
        let (cells, times) = (self.neighbours(edges, "dot"), join(ratios, "or"));
        let demand = format!("{cells} never hold one digit that is {times} times the other");
        self.relate(Technique::UnmarkedEdge, edges, demand, |a, b| ratios.iter().all(|it| a.max(b) != a.min(b) * it));
    }

    pub(super) fn negative_xv(&mut self, edges: &[[Cell; 2]]) {
        let demand = format!("{} do not add up to 5 or 10", self.neighbours(edges, "X or V"));
        self.relate(Technique::UnmarkedEdge, edges, demand, |a, b| a + b != 5 && a + b != 10);
    }

    pub(super) fn indexer(&mut self, cell: Cell) {
        let house: Vec<Cell> = self.cells.iter().map(|&it| self.layout.cell(it)).collect();
        let position = house.iter().take_while(|&&other| other != cell).count() as u32 + 1;
        let within = mask::up_to(house.len());
        self.limit(Technique::Indexer, self.layout.spot(cell), within, "cannot point past the end of its region");
        for (pointer, &target) in (1..).zip(&house).filter(|&(_, &target)| target != cell) {
            let demand = format!("The indexer at {cell} is {pointer} exactly when {target} is {position}");
            let holds = |digit, held| (digit == pointer) == (held == position);
            self.relate(Technique::Indexer, &[[cell, target]], demand, holds);
        }
    }
}
