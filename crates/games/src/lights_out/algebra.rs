//! Exact par by linear algebra over GF(2).
//!
//! Presses commute and undo themselves, so a solution is a set of cells. Once the top row's presses are chosen, each
//! light left on can only be put out from below, which fixes every other row. What is left in the bottom row is linear
//! in that choice: a system with one unknown for each column. Its solutions differ by *quiet patterns*, which change
//! no light, and the shortest line is the lightest of them.

use levelwright_engine::{Budget, Question, Search, Verdict};
use levelwright_solver::{Prover, prove_by_line};

use super::lights::Lights;
use super::{Board, LightsOut, Press, State};

pub(crate) struct Algebra;

impl Prover<LightsOut> for Algebra {
    fn finish(&self, _: &LightsOut, _: &Board, state: &State, budget: Budget) -> Search<Vec<Press>> {
        match fewest_presses(state.lights, budget) {
            Search::Solved(line) if state.moves_left.is_some_and(|left| line.len() > left as usize) => {
                Search::Unsolvable
            }
            answer => answer,
        }
    }

    fn prove(&self, game: &LightsOut, board: &Board, start: &State, question: &Question) -> Verdict {
        match self.finish(game, board, start, question.budget) {
            Search::Unsolvable => Verdict::Unsolvable(match fewest_presses(start.lights, question.budget) {
                Search::Solved(line) => format!("it takes {} presses, which is over its move limit", line.len()),
                _ => "by parity, no set of presses puts every light out".to_owned(),
            }),
            answer => prove_by_line(answer, question),
        }
    }
}

/// Each solution that is weighed costs a node.
fn fewest_presses(lights: Lights, budget: Budget) -> Search<Vec<Press>> {
    let dark = Lights::dark(lights.height(), lights.width());
    let mut system = System::default();
    let mut quiet = Vec::new();
    for column in 0..lights.width() {
        let (effect, top) = system.reduce(chase(dark, 1 << column).1, 1 << column);
        if effect == 0 { quiet.push(chase(dark, top).0) } else { system.pivots.push((effect, top)) }
    }
    let (unreachable, top) = system.reduce(chase(lights, 0).1, 0);
    if unreachable != 0 {
        return Search::Unsolvable;
    }
    let solutions = 1u64 << quiet.len();
    if solutions > u64::from(budget.nodes) {
        return Search::OutOfBudget;
    }
    let mut presses = chase(lights, top).0;
    let mut lightest = presses;
    // Gray code: each step adds one quiet pattern.
    for step in 1..solutions {
        let pattern = &quiet[step.trailing_zeros() as usize];
        (0..lights.height()).for_each(|row| presses.flip_row(row, pattern.row(row)));
        if presses.lit() < lightest.lit() {
            lightest = presses;
        }
    }
    let pressed = lightest.cells().filter(|&(row, column)| lightest.is_lit(row, column));
    Search::Solved(pressed.map(|(row, column)| Press { row, column }).collect())
}

/// Presses `top` in the top row and chases the lights down. Returns the cells pressed and the bottom row left over.
fn chase(mut lights: Lights, top: u32) -> (Lights, u32) {
    let mut pressed = Lights::dark(lights.height(), lights.width());
    for row in 0..lights.height() {
        let columns = if row == 0 { top } else { lights.row(row - 1) };
        lights.press_row(row, columns);
        pressed.flip_row(row, columns);
    }
    (pressed, lights.row(lights.height() - 1))
}

/// Independent effects on the bottom row, each with the top-row presses that cause it.
#[derive(Default)]
struct System {
    pivots: Vec<(u32, u32)>,
}

impl System {
    fn reduce(&self, mut effect: u32, mut top: u32) -> (u32, u32) {
        for &(pivot, pivot_top) in &self.pivots {
            if effect ^ pivot < effect {
                effect ^= pivot;
                top ^= pivot_top;
            }
        }
        (effect, top)
    }
}

#[cfg(test)]
mod tests {
    use levelwright_engine::{Game, replay};
    use levelwright_solver::{Moves, bfs};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn lights(rows: &str) -> Lights {
        rows.split(" / ").map(str::to_owned).collect::<Vec<_>>().try_into().unwrap()
    }

    #[test]
    fn parity_proves_a_board_unsolvable_on_no_budget() {
        let board = lights("-x--- / --x-- / xx--- / --x-- / -xxx-");
        assert_eq!(fewest_presses(board, Budget::new(0, 0)), Search::Unsolvable);
        let two_mover = lights("-x--- / xxx-- / -x-x- / --xxx / ---x-");
        assert_eq!(fewest_presses(two_mover, Budget::default()).map(|line| line.len()), Search::Solved(2));
        assert_eq!(fewest_presses(two_mover, Budget::new(3, 3)), Search::OutOfBudget);
    }

    #[test]
    fn the_largest_board_is_solved() {
        let mut board = Lights::dark(32, 32);
        board.press(31, 31);
        board.press(7, 0);
        assert_eq!(fewest_presses(board, Budget::new(1 << 20, 1)).map(|line| line.len()), Search::Solved(2));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn algebra_agrees_with_breadth_first_search(
            height in 1usize..=4, width in 1usize..=4, bits in any::<u16>(), max_moves in prop::option::of(1u32..5),
        ) {
            let mut rows = Lights::dark(height, width);
            (0..height).for_each(|row| rows.flip_row(row, u32::from(bits) >> (4 * row) & ((1 << width) - 1)));
            let board = Board { rows, max_moves };
            let start = LightsOut.start(&board).unwrap();
            let Ok((searched, _)) = bfs(&mut Moves::new(&LightsOut, &board), start.clone(), Budget::default());
            let solved = Algebra.finish(&LightsOut, &board, &start, Budget::default()).map(|line| {
                let line: Vec<String> = line.iter().map(Press::to_string).collect();
                assert!(replay(&LightsOut, &board, &line).unwrap().won());
                line.len()
            });
            prop_assert_eq!(solved, searched.map(|line| line.len()));
        }
    }
}
