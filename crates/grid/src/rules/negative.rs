//! Rules about the edges that carry no mark.

use std::collections::BTreeSet;

use super::Rule;
use super::prelude::*;

rule_data! {
    /// Neighbours with no dot between them are not consecutive. This is also the negative form of the white dot.
    pub struct NonConsecutive {}

    /// Neighbours with no dot between them are not in the ratio of any black dot in the puzzle, or 1:2 if it has none.
    pub struct NegativeRatio {}

    /// Neighbours with no X or V between them do not add up to 5 or 10.
    pub struct NegativeXv {}
}

fn dot(rule: &Rule) -> Option<[Cell; 2]> {
    match rule {
        Rule::WhiteDot(dot) => Some(dot.cells),
        Rule::BlackDot(dot) => Some(dot.cells),
        _ => None,
    }
}

fn x_or_v(rule: &Rule) -> Option<[Cell; 2]> {
    if let Rule::Xv(mark) = rule { Some(mark.cells) } else { None }
}

fn unmarked(puzzle: &Document, mark: fn(&Rule) -> Option<[Cell; 2]>) -> Vec<[Cell; 2]> {
    let marks = puzzle.rules.iter().filter_map(|clue| mark(&clue.rule));
    let marked: BTreeSet<[Cell; 2]> = marks.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    super::chess::pairs(&[(0, 1), (1, 0)], puzzle.size).filter(|edge| !marked.contains(edge)).collect()
}

impl NonConsecutive {
    /// The edges that the rule applies to.
    #[doc(hidden)]
    pub fn edges(&self, puzzle: &Document) -> Vec<[Cell; 2]> {
        unmarked(puzzle, dot)
    }
}

impl NegativeRatio {
    /// The edges that the rule applies to.
    #[doc(hidden)]
    pub fn edges(&self, puzzle: &Document) -> Vec<[Cell; 2]> {
        unmarked(puzzle, dot)
    }

    /// The ratios that it forbids there.
    #[doc(hidden)]
    pub fn ratios(&self, puzzle: &Document) -> Vec<u32> {
        let ratio = |rule: &Rule| if let Rule::BlackDot(dot) = rule { Some(dot.ratio.into()) } else { None };
        let ratios: BTreeSet<u32> = puzzle.rules.iter().filter_map(|clue| ratio(&clue.rule)).collect();
        if ratios.is_empty() { vec![2] } else { ratios.into_iter().collect() }
    }
}

impl NegativeXv {
    /// The edges that the rule applies to.
    #[doc(hidden)]
    pub fn edges(&self, puzzle: &Document) -> Vec<[Cell; 2]> {
        unmarked(puzzle, x_or_v)
    }
}

impl Meaning for NonConsecutive {
    fn validate(&self, _: &Document) -> Result<(), String> {
        Ok(())
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        Cell::all(puzzle.size).collect()
    }

    fn check(&self, judge: &mut Judge) {
        for edge in self.edges(judge.puzzle) {
            judge.pair(edge, |a, b| a.abs_diff(b) != 1, "neighbours with no dot must not be consecutive");
        }
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        model.relate(self.edges(puzzle), |a, b| a + 1 != b && b + 1 != a);
    }
}

impl Meaning for NegativeRatio {
    fn validate(&self, _: &Document) -> Result<(), String> {
        Ok(())
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        Cell::all(puzzle.size).collect()
    }

    fn check(&self, judge: &mut Judge) {
        let edges = self.edges(judge.puzzle);
        for ratio in self.ratios(judge.puzzle) {
            for &edge in &edges {
                let demand = format_args!("neighbours with no dot must not be in the ratio 1:{ratio}");
                judge.pair(edge, |a, b| a.max(b) != a.min(b) * ratio, demand);
            }
        }
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        let ratios = self.ratios(puzzle);
        model.relate(self.edges(puzzle), |a, b| ratios.iter().all(|ratio| a * ratio != b && b * ratio != a));
    }
}

impl Meaning for NegativeXv {
    fn validate(&self, _: &Document) -> Result<(), String> {
        Ok(())
    }

    fn cells(&self, puzzle: &Document) -> Vec<Cell> {
        Cell::all(puzzle.size).collect()
    }

    fn check(&self, judge: &mut Judge) {
        for edge in self.edges(judge.puzzle) {
            let demand = "neighbours with no X or V must not add up to 5 or 10";
            judge.pair(edge, |a, b| ![5, 10].contains(&(a + b)), demand);
        }
    }

    fn constrain(&self, puzzle: &Document, model: &mut Model) {
        model.relate(self.edges(puzzle), |a, b| a + b != 5 && a + b != 10);
    }
}
