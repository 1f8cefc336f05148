//! The deductions that each variant rule brings. They share no code with the exact solver's propagators, so that
//! tuning those moves no grade.

mod cages;
mod false_clue;
pub(super) mod fit;
pub(crate) mod forty_five;
mod lines;
mod outside;
mod pairs;
mod sums;

pub(super) use self::lines::keep_rising;
use super::prelude::*;
use crate::Document;
use crate::rules::{Entropic, Modular, Rule};

pub(super) struct Deduction {
    /// While these cells stay as they are, it has nothing new to say.
    reads: CellSet,
    run: Box<Finder>,
}

const WORK_OF_A_DEDUCTION: u64 = 8;

type Finder = dyn Fn(&View, &mut Findings) -> Flow + Send + Sync;

/// Runs the clues' deductions of the technique in hand.
pub(super) fn deduce(view: &View, out: &mut Findings) -> Flow {
    for deduction in &view.layout.deductions[out.technique as usize] {
        if !(deduction.reads & out.sieve.focus).is_empty() {
            out.work += WORK_OF_A_DEDUCTION;
            (deduction.run)(view, out)?;
        }
    }
    GO_ON
}

pub(super) fn compile(layout: &mut Layout, puzzle: &Document) {
    for (index, clue) in puzzle.rules.iter().enumerate() {
        let cells = layout.spots(&clue.rule.cells(puzzle));
        let only_adds_peers = matches!(
            clue.rule,
            Rule::ExtraRegion(_)
                | Rule::Diagonal(_)
                | Rule::DisjointGroups(_)
                | Rule::AntiKnight(_)
                | Rule::AntiKing(_)
        );
        if !only_adds_peers {
            layout.judged.push((index, CellSet::of(&cells)));
        }
        let mut it = Compiler { layout, puzzle, clue: index, cells };
        if clue.negated { it.false_clue() } else { it.rule(&clue.rule) }
    }
    forty_five::compile(layout);
}

impl Layout {
    fn add(
        &mut self,
        technique: Technique,
        reads: CellSet,
        run: impl Fn(&View, &mut Findings) -> Flow + Send + Sync + 'static,
    ) {
        self.deductions[technique as usize].push(Deduction { reads, run: Box::new(run) });
    }
}

/// One clue, while it is being turned into deductions.
struct Compiler<'a> {
    layout: &'a mut Layout,
    puzzle: &'a Document,
    clue: usize,
    cells: Vec<Spot>,
}

impl Compiler<'_> {
    fn rule(&mut self, rule: &Rule) {
        let puzzle = self.puzzle;
        match rule {
            // These only add peers, which every technique reads; skyscraper clues have a ladder of their own.
            Rule::ExtraRegion(_) | Rule::Diagonal(_) | Rule::DisjointGroups(_) => {}
            Rule::AntiKnight(_) | Rule::AntiKing(_) | Rule::Skyscraper(_) => {}
            Rule::NonConsecutive(it) => self.non_consecutive(&it.edges(puzzle)),
            Rule::NegativeRatio(it) => self.negative_ratio(&it.edges(puzzle), &it.ratios(puzzle)),
            Rule::NegativeXv(it) => self.negative_xv(&it.edges(puzzle)),
            Rule::Killer(it) => it.sum.into_iter().for_each(|sum| self.cage(sum)),
            Rule::Clones(it) => self.equal(it.cells.iter().zip(&it.copy), "Clones match cell for cell"),
            Rule::Palindrome(it) => {
                let pairs = it.cells.iter().zip(it.cells.iter().rev()).take(it.cells.len() / 2);
                self.equal(pairs, "A palindrome reads the same from both ends");
            }
            Rule::Quadruple(it) => self.quadruple(it.digits.clone()),
            Rule::Minimum(_) => self.compare("A minimum is smaller than its neighbours", |a, b| a < b),
            Rule::Maximum(_) => self.compare("A maximum is larger than its neighbours", |a, b| a > b),
            Rule::Inequality(_) => self.compare("The sign points at the smaller digit", |a, b| a < b),
            Rule::Odd(_) => self.limit(Technique::Parity, self.cells[0], 0x5555, "needs an odd digit"),
            Rule::Even(_) => self.limit(Technique::Parity, self.cells[0], 0xaaaa, "needs an even digit"),
            Rule::Thermometer(_) => self.thermometer(),
            Rule::Arrow(it) => self.arrow(it),
            Rule::Renban(_) => self.renban(),
            Rule::Between(_) => self.between(),
            Rule::Whispers(it) => self.whispers(it),
            Rule::RegionSum(it) => self.equal_sums(&it.runs(puzzle)),
            Rule::Zipper(it) => self.equal_sums(&it.parts()),
            Rule::DoubleArrow(it) => {
                let last = it.cells.len() - 1;
                self.equal_sums(&[vec![it.cells[0], it.cells[last]], it.cells[1..last].to_vec()]);
            }
            Rule::Modular(_) => self.cycle(Modular::class),
            Rule::Entropic(_) => self.cycle(Entropic::class),
            Rule::WhiteDot(it) => self.white_dot(it),
            Rule::BlackDot(it) => self.black_dot(it),
            Rule::Xv(it) => self.x_or_v(it),
            Rule::XSum(it) => self.x_sum(it.sum.into()),
            Rule::Sandwich(it) => self.sandwich(it.sum.into()),
            Rule::LittleKiller(it) => self.total(it.sum),
            Rule::RowIndexer(it) => self.indexer(it.cell),
            Rule::ColumnIndexer(it) => self.indexer(it.cell),
            Rule::BoxIndexer(it) => self.indexer(it.cell),
        }
    }

    /// Adds a deduction over all the clue's cells. `narrow` makes it, and `words` follow the clue's name.
    fn whole(
        &mut self,
        technique: Technique,
        narrow: impl Fn(&View, &mut Findings, &[Spot]) + Send + Sync + 'static,
        words: impl Fn(&View, &[Spot]) -> String + Send + Sync + 'static,
    ) {
        let (clue, cells) = (self.clue, self.cells.clone());
        self.layout.add(technique, CellSet::of(&cells), move |view, out| {
            if view.state.open_in(&cells) == 0 {
                return GO_ON;
            }
            narrow(view, out, &cells);
            out.report(view, || {
                let reasoning = format!("{} {}.", capitalised(&view.layout.clue_name(clue)), words(view, &cells));
                view.layout.because(reasoning).clue(clue, &cells)
            })
        });
    }

    fn limit(&mut self, technique: Technique, cell: Spot, digits: u16, words: &'static str) {
        self.whole(technique, move |view, out, _| out.keep(view, cell, digits), move |_, _| words.to_owned());
    }

    /// Adds the deduction for digits that must be somewhere in the clue's cells.
    fn requires(&mut self, certain: impl Fn(&View, &[Spot]) -> u16 + Send + Sync + 'static) {
        let (clue, cells, set) = (self.clue, self.cells.clone(), CellSet::of(&self.cells));
        self.layout.add(Technique::RequiredDigit, set, move |view, out| {
            let View { layout, state, .. } = *view;
            let open = state.open_in(&cells) & !state.placed_in(&cells);
            for digit in mask::singles(if open == 0 { 0 } else { open & certain(view, &cells) }) {
                let places = view.homes(digit) & set;
                out.remove_from(view, layout.seeing_all(places, view.homes(digit)), digit);
                if places.len() == 1 {
                    out.remove_from(view, places, !digit);
                }
                out.report(view, || {
                    let reasoning = format!(
                        "However {} is filled, it holds {}, which fits only in {}. No cell that sees all of those \
                         places can hold it.",
                        layout.clue_name(clue),
                        all_of(digit),
                        layout.list(places.iter(), "or"),
                    );
                    layout.because(reasoning).clue(clue, &cells).accents(places.iter()).digits(digit)
                })?;
            }
            GO_ON
        });
    }
}
