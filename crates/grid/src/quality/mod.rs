//! The setter's quality lab: what makes a puzzle ambiguous, what makes it impossible, and what it does not need.
//! A search that does not finish gives "unknown", never a verdict.
//!
//! ```
//! use levelwright_grid::Puzzle;
//! use levelwright_grid::quality::{self, Control, Findings, Limits, Minimality};
//!
//! let puzzle = Puzzle::from_json(r#"{"size":4,"regions":"boxes","givens":["1...","..2.",".3..","...4"]}"#)?;
//! let report = quality::analyse(&puzzle, Limits::default(), &|_| Control::Continue);
//! assert!(matches!(report.findings, Findings::Unique(audit) if audit.minimality == Minimality::Proved));
//! # Ok::<(), levelwright_grid::Invalid>(())
//! ```

mod meter;
mod report;

use std::collections::BTreeSet;

use self::meter::Meter;
pub use self::meter::{Control, Limits, Progress};
pub use self::report::{
    Audit, Core, Difference, Findings, Heat, Item, Judged, Minimality, Report, Role, Unknown, Witness,
};
use crate::exact::{Options, Solver, Stop, mask};
use crate::logic::{Contradiction, Ending, Logic};
use crate::rules::Rule;
use crate::{Cell, Document, Puzzle};

/// The generator's budget for showing that one given is needed.
const MINIMAL_NODES: u64 = 200_000;

/// Counts solutions to two, then tests each given and clue by leaving it out. `watch` is called now and then, and can
/// skip a search or stop the analysis; what was found by then is kept.
pub fn analyse(puzzle: &Puzzle, limits: Limits, watch: &dyn Fn(Progress) -> Control) -> Report {
    let items = items(puzzle);
    let meter = Meter::new(limits, items.len() as u32 + 1, watch);
    let mut lab = Lab { puzzle, solver: Solver::new(puzzle), meter };
    let findings = match lab.meter.search(&mut lab.solver, &candidates(&puzzle.givens), 2) {
        Err(reason) => Findings::Unknown { reason },
        Ok(outcome) => match &outcome.solutions[..] {
            [] => Findings::Unsolvable { core: lab.core(items) },
            [solution] => Findings::Unique(lab.audit(items, solution)),
            [first, second, ..] => Findings::Ambiguous { witness: Witness::new(first, second, puzzle.size) },
        },
    };
    Report { findings, checks: lab.meter.progress.checks, nodes: lab.meter.progress.nodes }
}

/// Whether every given of a puzzle with this one solution is needed. It stops at the first that is not.
pub(crate) fn minimal_givens(puzzle: &Puzzle, solution: &[u8], options: Options) -> Minimality {
    let (mut solver, mut roles) = (Solver::new(puzzle), Vec::new());
    for at in (0..solution.len()).filter(|&at| puzzle.givens[at] != 0) {
        let options = options.limit(1).max_nodes(MINIMAL_NODES);
        roles.push(match solver.solve_candidates(&rivals(&puzzle.givens, at), &options).stop {
            Stop::Exhausted => return Minimality::NotMinimal { redundant: 1 },
            Stop::Limit => Role::Critical,
            Stop::Budget => Role::Unknown(Unknown::CheckNodes),
            Stop::Cancelled => Role::Unknown(Unknown::Cancelled),
        });
    }
    Minimality::of(roles.into_iter())
}

fn items(puzzle: &Puzzle) -> Vec<Item> {
    let givens = Cell::all(puzzle.size).zip(&puzzle.givens).filter(|&(_, &digit)| digit != 0);
    let clues =
        (0..puzzle.rules.len()).map(|index| Item::Clue { index, name: crate::logic::words::clue_name(puzzle, index) });
    givens.map(|(cell, &digit)| Item::Given { cell, digit }).chain(clues).collect()
}

fn candidates(givens: &[u8]) -> Vec<u16> {
    givens.iter().map(|&given| if given == 0 { u16::MAX } else { mask::of(given.into()) }).collect()
}

/// The candidates of the solutions that keep every given but this one.
fn rivals(givens: &[u8], at: usize) -> Vec<u16> {
    let mut candidates = candidates(givens);
    candidates[at] = !candidates[at];
    candidates
}

struct Lab<'a> {
    puzzle: &'a Puzzle,
    /// For all the puzzle's rules.
    solver: Solver,
    meter: Meter<'a>,
}

impl Lab<'_> {
    /// The puzzle with only these givens and clues.
    fn with_only<'a>(&self, items: impl Iterator<Item = &'a Item>) -> Puzzle {
        let mut document = Document::new(self.puzzle.size, self.puzzle.regions.clone());
        for item in items {
            match *item {
                Item::Given { cell, digit } => document.givens[cell.index(self.puzzle.size)] = digit,
                Item::Clue { index, .. } => document.add(self.puzzle.rules[index].clone()),
            }
        }
        Puzzle::new(document).expect("a part of a valid puzzle is valid")
    }

    fn solutions_without(&mut self, items: &[Item], left_out: &Item, limit: u64) -> Result<Vec<Vec<u8>>, Unknown> {
        self.meter.admit()?;
        let rest = self.with_only(items.iter().filter(|&item| item != left_out));
        Ok(self.meter.search(&mut Solver::new(&rest), &candidates(&rest.givens), limit)?.solutions)
    }

    /// The cells of a given or a local clue.
    fn cells(&self, item: &Item) -> BTreeSet<Cell> {
        match *item {
            Item::Given { cell, .. } => BTreeSet::from([cell]),
            Item::Clue { index, .. } => {
                let cells: BTreeSet<Cell> = self.puzzle.rules[index].rule.cells(self.puzzle).into_iter().collect();
                if cells.len() < self.puzzle.givens.len() { cells } else { BTreeSet::new() }
            }
        }
    }

    fn audit(&mut self, items: Vec<Item>, solution: &[u8]) -> Audit {
        let (size, mut heat) = (self.puzzle.size, vec![Heat::default(); solution.len()]);
        let mut judged = Vec::new();
        for item in &items {
            let redundant = match item {
                Item::Given { cell, .. } => {
                    let rivals = rivals(&self.puzzle.givens, cell.index(size));
                    self.meter.search(&mut self.solver, &rivals, 1).map(|outcome| outcome.count == 0)
                }
                // Removing a mark can add a restriction, so one solution is not enough: it must be the same one.
                Item::Clue { .. } => self.solutions_without(&items, item, 2).map(|found| found == [solution]),
            };
            let role = redundant.map_or_else(Role::Unknown, |it| if it { Role::Redundant } else { Role::Critical });
            for cell in self.cells(item) {
                let heat = &mut heat[cell.index(size)];
                match role {
                    Role::Critical => heat.critical += 1,
                    Role::Redundant => heat.redundant += 1,
                    Role::Unknown(_) => heat.unknown += 1,
                }
            }
            judged.push(Judged { item: item.clone(), role });
        }
        let minimality = Minimality::of(judged.iter().map(|it| it.role));
        Audit { solution: solution.to_vec(), items: judged, heat, minimality }
    }

    /// Whether this mark exempts its cells from another of the items, so that the rest would mean more without it.
    fn lifts_a_restriction(&self, items: &[Item], mark: &Item) -> bool {
        let rule = |item: &Item| {
            if let Item::Clue { index, .. } = *item { Some(&self.puzzle.rules[index].rule) } else { None }
        };
        items.iter().filter_map(rule).any(|other| match (rule(mark), other) {
            (Some(Rule::WhiteDot(_) | Rule::BlackDot(_)), Rule::NonConsecutive(_) | Rule::NegativeRatio(_))
            | (Some(Rule::Xv(_)), Rule::NegativeXv(_)) => true,
            (Some(Rule::Minimum(a)), Rule::Minimum(b)) => a.cell.borders(b.cell),
            (Some(Rule::Maximum(a)), Rule::Maximum(b)) => a.cell.borders(b.cell),
            _ => false,
        })
    }

    /// What logic finds from these items alone, with clues numbered as in the whole puzzle.
    fn contradiction(&self, items: &[Item]) -> Option<Contradiction> {
        let Ending::Contradiction(mut found) = Logic::new(&self.with_only(items.iter())).solve().ending else {
            return None;
        };
        let index = |item: &Item| if let Item::Clue { index, .. } = *item { Some(index) } else { None };
        let indices: Vec<usize> = items.iter().filter_map(index).collect();
        found.clues.iter_mut().for_each(|clue| *clue = indices[*clue]);
        Some(found)
    }

    /// Drops each item without which there is still no solution.
    fn core(&mut self, mut items: Vec<Item>) -> Core {
        let mut unknown = BTreeSet::new();
        // Global rules go first: while a negative rule stands, dropping a mark would add a restriction.
        let mut order = items.clone();
        // What breaks a rule outright goes last, so that it is what remains.
        let violation = self.puzzle.check(&self.puzzle.givens).into_iter().next();
        let is_blamed = |item: &Item| {
            violation.as_ref().is_some_and(|it| match item {
                Item::Given { cell, .. } => it.cells.contains(cell),
                Item::Clue { index, .. } => it.clue == Some(*index),
            })
        };
        order.sort_by_cached_key(|item| (!self.cells(item).is_empty(), is_blamed(item)));
        for item in order {
            match self.solutions_without(&items, &item, 1) {
                Ok(found) if found.is_empty() && !self.lifts_a_restriction(&items, &item) => {
                    items.retain(|other| *other != item);
                }
                Ok(_) => {}
                Err(reason) => unknown.extend([reason]),
            }
        }
        let cells: BTreeSet<Cell> = items.iter().flat_map(|item| self.cells(item)).collect();
        let contradiction = self.contradiction(&items);
        Core { items, cells: cells.into_iter().collect(), unknown: unknown.into_iter().collect(), contradiction }
    }
}
