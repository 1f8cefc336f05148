//! The shortest way to a win from each position of a sample, and the hints that it refutes.

use std::collections::VecDeque;

use levelwright_engine::{Makeup, Outcome, counted};

use super::promise::{Breach, Ledger, Promise, Tested};
use super::sample::Sample;
use crate::Rule;

/// For each node: the fewest moves to a win within the sample, if it has one.
pub(super) struct Wins(Vec<Option<usize>>);

impl Wins {
    pub(super) fn of(sample: &Sample) -> Self {
        let count = sample.nodes.len();
        let (mut parents, mut moves_left, mut queue) = (vec![Vec::new(); count], vec![None; count], VecDeque::new());
        for (id, node) in sample.nodes.iter().enumerate() {
            for edge in sample.edges(id) {
                parents[edge.to].push(id);
            }
            if node.spot.outcome == Outcome::Won {
                moves_left[id] = Some(0);
                queue.push_back((id, 0));
            }
        }
        while let Some((id, moves)) = queue.pop_front() {
            for &parent in &parents[id] {
                if moves_left[parent].is_none() {
                    moves_left[parent] = Some(moves + 1);
                    queue.push_back((parent, moves + 1));
                }
            }
        }
        Self(moves_left)
    }

    pub(super) fn line_from(&self, sample: &Sample, mut id: usize) -> Option<Vec<String>> {
        let mut line = Vec::new();
        for left in (0..self.0[id]?).rev() {
            let edge = sample.edges(id).iter().find(|edge| self.0[edge.to] == Some(left))?;
            line.push(edge.mv.clone());
            id = edge.to;
        }
        Some(line)
    }

    pub(super) fn test_min_moves(&self, sample: &Sample, makeup: &Makeup, ledger: &mut Ledger) -> Tested {
        let mut refuted = Vec::new();
        for (id, node) in sample.nodes.iter().enumerate() {
            let (Some(claimed), Some(taken @ 1..)) = (node.spot.min_moves, self.0[id]) else { continue };
            ledger.count(Promise::MinMoves, 1);
            if claimed as usize > taken {
                refuted.push((node.depth + taken, taken, id, claimed));
            }
        }
        let Some((_, taken, id, claimed)) = refuted.into_iter().min() else { return Ok(()) };
        let (name, taken) = (makeup.min_moves_name, counted(taken, "move"));
        let what = format!("the game gives `{name}` as {claimed} for a position that is won in {taken}");
        let fix = "count only moves that every win must make; a rough guess belongs in `distance`";
        let breach = sample.at(id, Breach::new(Promise::MinMoves, Rule::EngineHint, what, fix));
        Err(breach.with_line("then this wins", &self.line_from(sample, id).unwrap_or_default()))
    }

    /// The `distance` at the start, and the lowest one move before a win, where those are far enough apart to compare.
    pub(super) fn distances(&self, sample: &Sample) -> Option<(f32, f32)> {
        if self.0[0]? < 3 {
            return None;
        }
        let last = (0..sample.nodes.len()).filter(|&id| self.0[id] == Some(1));
        Some((sample.spot(0).distance?, last.filter_map(|id| sample.spot(id).distance).reduce(f32::min)?))
    }
}

/// A distance only guides, so it can be poor but not wrong. One that rises on every board is upside down.
pub(super) fn test_distance(distances: &[(f32, f32)], ledger: &mut Ledger) -> Tested {
    ledger.count(Promise::Distance, distances.len());
    if distances.len() < 2 || distances.iter().any(|(start, last)| last <= start) {
        return Ok(());
    }
    let (start, last) = distances[0];
    let what = format!("`distance` rises towards a win on every board, as from {start} at the start to {last}");
    Err(Breach::new(Promise::Distance, Rule::EngineHint, what, "give a lower number where a win looks closer")
        .warning())
}
