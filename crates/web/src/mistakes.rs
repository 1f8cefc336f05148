//! Which of a player's entries are wrong.

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{Options, Solver, Verdict};

/// The cells to erase so that the grid can be finished. It is empty if none is wrong, or if `nodes` cannot tell which.
pub(crate) fn wrong_entries(puzzle: &Puzzle, solver: &mut Solver, digits: &[u8], nodes: u64) -> Vec<usize> {
    let entries: Vec<usize> = (0..digits.len()).filter(|&at| digits[at] != 0 && puzzle.givens[at] == 0).collect();
    let unlike = |solution: &[u8]| -> Vec<usize> {
        entries.iter().copied().filter(|&at| solution[at] != 0 && digits[at] != solution[at]).collect()
    };
    // Only the setter's digits clear fog, whatever else the rules would allow.
    if let (Some(_), Some(solution)) = (&puzzle.fog, &puzzle.solution) {
        return unlike(solution);
    }
    let any = Options::default().limit(1).max_nodes(nodes);
    if solver.solve(digits, &any).verdict() != Verdict::Unsolvable {
        return Vec::new();
    }
    if let Some(solution) = solver.solve(&puzzle.givens, &Options::default().limit(2).max_nodes(nodes)).unique() {
        return unlike(solution);
    }
    // Among several solutions no digit is wrong by itself, but one may be all that stands in the way.
    for &at in &entries {
        let mut without = digits.to_vec();
        without[at] = 0;
        if !solver.solve(&without, &any).solutions.is_empty() {
            return vec![at];
        }
    }
    Vec::new()
}
