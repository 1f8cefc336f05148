//! The combinations of a Killer cage.

use super::Compiler;
use super::sums::Sum;
use crate::exact::combinations;
use crate::logic::prelude::*;

const LISTED: usize = 8;

/// How many cells are empty, and what they must add up to.
fn remainder(view: &View, cells: &[Spot], total: i32) -> (usize, i32) {
    let placed = view.state.placed_in(cells);
    (cells.len() - mask::count(placed), total - mask::sum(placed))
}

/// The sets of digits that the empty cells can take.
fn sets<'a>(view: &'a View, cells: &'a [Spot], total: i32) -> impl Iterator<Item = u16> {
    let ((count, sum), state) = (remainder(view, cells, total), view.state);
    let sets = combinations::of(count, sum, state.open_in(cells));
    sets.filter(move |set| cells.iter().all(|&cell| state.open(cell) & set | state.placed(cell) != 0))
}

impl Compiler<'_> {
    pub(super) fn cage(&mut self, sum: u16) {
        let total = i32::from(sum);
        let narrow = move |view: &View, out: &mut Findings, cells: &[Spot]| {
            let possible = sets(view, cells, total).fold(0, |all, set| all | set);
            cells.iter().for_each(|&cell| out.keep(view, cell, possible));
        };
        self.whole(Technique::KillerCombinations, narrow, move |view, cells| {
            let (count, sum) = remainder(view, cells, total);
            let sets: Vec<u16> = sets(view, cells, total).collect();
            let spell = |&set: &u16| digits_of(set).map(|it| it.to_string()).collect::<Vec<_>>().join("+");
            let ways = match sets.len() {
                0 => "no combination of their candidates makes that".to_owned(),
                1..=LISTED => format!("the candidates allow only {}", join(sets.iter().map(spell), "or")),
                _ => format!("its combinations use only {}", all_of(sets.iter().fold(0, |all, set| all | set))),
            };
            let cells = if count == 1 { "its last cell".to_owned() } else { format!("{count} empty cells") };
            format!("needs {sum} from {cells}, and {ways}")
        });
        self.requires(move |view, cells| sets(view, cells, total).fold(u16::MAX, |all, set| all & set));
        self.fit(Sum::of(&self.cells, total));
    }
}
