//! Sums: first by their smallest and largest values, then by trying the candidates together.

use super::Compiler;
use super::fit::{MOST_FITTED, Question, span};
use crate::logic::prelude::*;
use crate::rules::Arrow;

/// The most parts of a line that are each compared with every other; more are compared with the next few.
const MOST_COMPARED: usize = 6;

/// The cells' digits, each times its factor, add up to the total.
#[derive(Clone)]
pub(super) struct Sum {
    terms: Vec<(Spot, i32)>,
    total: i32,
}

impl Sum {
    pub(super) fn of(cells: &[Spot], total: i32) -> Self {
        Self::new(cells.iter().map(|&cell| (cell, 1)), total)
    }

    fn new(parts: impl Iterator<Item = (Spot, i32)>, total: i32) -> Self {
        let mut terms: Vec<(Spot, i32)> = Vec::new();
        for (cell, factor) in parts {
            match terms.iter_mut().find(|term| term.0 == cell) {
                Some(term) => term.1 += factor,
                None => terms.push((cell, factor)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Self { terms, total }
    }

    /// The terms whose factors have this sign.
    fn side(&self, layout: &Layout, sign: i32) -> String {
        let spell = |&(cell, factor): &(Spot, i32)| match factor.abs() {
            1 => layout.cell(cell).to_string(),
            times => format!("{times} × {}", layout.cell(cell)),
        };
        self.terms.iter().filter(|term| term.1.signum() == sign).map(spell).collect::<Vec<_>>().join(" + ")
    }

    /// `r1c2 + r1c3 = r1c1`.
    fn equation(&self, layout: &Layout) -> String {
        let side = |sign| self.side(layout, sign);
        let [left, right] = [side(1), side(-1)].map(|it| if it.is_empty() { self.total.to_string() } else { it });
        format!("{left} = {right}")
    }

    /// `r1c2 + r1c3 is 3 to 17 and r1c1 is 1 to 9`.
    fn bounds(&self, view: &View) -> String {
        let side = |sign: i32| {
            let terms = self.terms.iter().filter(|term| term.1.signum() == sign);
            let spans = terms.map(|&(cell, factor)| span(view.state.options(cell), factor.abs()));
            let (least, most) = spans.reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
            let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
            Some(format!("{} is {range}", self.side(view.layout, sign)))
        };
        join([1, -1].into_iter().filter_map(side), "and")
    }

    fn keep_in_range(&self, view: &View, out: &mut Findings) {
        let spans = self.terms.iter().map(|&(cell, factor)| span(view.state.options(cell), factor));
        let (least, most) = spans.clone().fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
        for (&(cell, factor), (low, high)) in self.terms.iter().zip(spans) {
            let room = self.total - (most - high)..=self.total - (least - low);
            let unfit = mask::singles(view.state.open(cell)).filter(|&it| !room.contains(&(factor * mask::lowest(it))));
            out.remove(view, cell, unfit.fold(0, |all, digit| all | digit));
        }
    }

    /// Keeps the candidates of some filling, when the number of empty cells is in range.
    pub(super) fn keep_fitting(&self, view: &View, out: &mut Findings, empty: std::ops::RangeInclusive<usize>) {
        let mut question = Question { total: self.total, ..Question::default() };
        for &(cell, factor) in &self.terms {
            question.total -= factor * mask::highest(view.state.placed(cell));
            if view.state.placed(cell) == 0 {
                let at = question.count;
                if at == *empty.end() {
                    return;
                }
                (question.cells[at], question.factors[at], question.options[at]) =
                    (cell, factor, view.state.open(cell));
                question.count += 1;
            }
        }
        if !empty.contains(&question.count) {
            return;
        }
        let answer = out.fits.answer(view.layout, &question);
        for at in 0..question.count {
            out.keep(view, question.cells[at], answer.fitting[at]);
        }
        out.work += answer.work;
    }
}

impl Compiler<'_> {
    pub(super) fn fit(&mut self, sum: Sum) {
        let words = sum.clone();
        self.whole(Technique::SumFit, move |view, out, _| sum.keep_fitting(view, out, 1..=MOST_FITTED), move |view, _| {
            let equation = words.equation(view.layout);
            format!("needs {equation}. Try the candidates together, with no repeat where cells see each other: some never fit")
        });
    }

    fn sum(&mut self, sum: Sum) {
        let (narrow, words) = (sum.clone(), sum.clone());
        self.whole(
            Technique::SumRange,
            move |view, out, _| narrow.keep_in_range(view, out),
            move |view, _| {
                let (equation, bounds) = (words.equation(view.layout), words.bounds(view));
                format!(
                    "needs {equation}. By their candidates, {bounds}. A digit must go if it misses the sum even with \
                     the other cells at their smallest or largest"
                )
            },
        );
        self.fit(sum);
    }

    pub(super) fn total(&mut self, total: u16) {
        self.sum(Sum::of(&self.cells, total.into()));
    }

    pub(super) fn arrow(&mut self, arrow: &Arrow) {
        let place = |cell: &Cell| 10_i32.pow(arrow.bulb.iter().filter(|&later| later > cell).count() as u32);
        let terms = arrow.cells.iter().map(|it| (*it, 1)).chain(arrow.bulb.iter().map(|it| (*it, -place(it))));
        self.sum(Sum::new(terms.map(|(cell, factor)| (self.layout.spot(cell), factor)), 0));
    }

    pub(super) fn equal_sums(&mut self, parts: &[Vec<Cell>]) {
        for (at, part) in parts.iter().enumerate() {
            for other in parts[at + 1..].iter().take(MOST_COMPARED) {
                let terms = other.iter().map(|&it| (it, 1)).chain(part.iter().map(|&it| (it, -1)));
                self.sum(Sum::new(terms.map(|(cell, factor)| (self.layout.spot(cell), factor)), 0));
            }
        }
    }
}
