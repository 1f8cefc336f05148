//! `lines` and `traps` agree with brute force, whatever the keys, the hints and the budget.

use std::collections::{HashMap, HashSet};

use levelwright_engine::{Fault, Limits, Outcome, Rng};
use levelwright_solver::{Rules, count_lines, position_after, traps};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maze::{Key, Maze, MinMoves, State, mazes};

/// A line that wins, and is seldom the shortest.
fn any_win(maze: &Maze) -> Option<Vec<String>> {
    let (mut rules, mut rng) = (maze.play(), Rng::new(1));
    for _ in 0..30 {
        let (mut state, mut line) = (rules.start().unwrap(), Vec::new());
        while line.len() < 20 && rules.outcome(&state) == Outcome::Playing {
            let Some(child) = rules.any_child(&state, &mut rng).unwrap() else { break };
            line.push(child.mv.to_string());
            state = child.position;
        }
        if rules.outcome(&state) == Outcome::Won {
            return Some(line);
        }
    }
    None
}

/// Follows every line a move further until some win, with no heed to keys or to what was met before.
fn lines_by_brute_force(maze: &Maze) -> u64 {
    let mut rules = maze.play();
    let mut ends = HashMap::from([(rules.start().unwrap(), 1)]);
    loop {
        let wins = ends.iter().filter(|(state, _)| rules.outcome(state) == Outcome::Won).map(|(_, lines)| lines).sum();
        if wins > 0 {
            return wins;
        }
        for (state, lines) in std::mem::take(&mut ends) {
            if rules.outcome(&state) == Outcome::Playing {
                for child in rules.children(&state).unwrap() {
                    *ends.entry(child.position).or_default() += lines;
                }
            }
        }
    }
}

fn can_win(maze: &Maze, from: State) -> bool {
    let (mut rules, mut seen, mut open) = (maze.play(), HashSet::new(), vec![from]);
    while let Some(state) = open.pop() {
        match rules.outcome(&state) {
            Outcome::Won => return true,
            Outcome::Playing if seen.insert(state) => {
                open.extend(rules.children(&state).unwrap().into_iter().map(|child| child.position));
            }
            Outcome::Playing | Outcome::Lost => {}
        }
    }
    false
}

fn traps_by_brute_force(maze: &Maze, line: &[String]) -> u32 {
    let (mut rules, mut winnable) = (maze.play(), Vec::new());
    for played in 0..line.len() {
        let state = position_after(&mut rules, &line[..played]).unwrap();
        winnable.extend(rules.children(&state).unwrap().iter().map(|child| can_win(maze, child.position)));
    }
    let traps = winnable.iter().filter(|&&can_win| !can_win).count();
    (100.0 * traps as f64 / winnable.len().max(1) as f64).round() as u32
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_agree_with_brute_force_or_say_nothing(
        maze in mazes(vec![MinMoves::Absent, MinMoves::Exact, MinMoves::Weak], vec![Key::Absent, Key::NoCounter, Key::Symmetry]),
        (max_nodes, max_states, max_memory) in (0u32..40, prop::option::of(1u32..40), 1u64..9000),
    ) {
        let Some(line) = any_win(&maze) else { return Ok(()) };
        let (lines, share) = (lines_by_brute_force(&maze), traps_by_brute_force(&maze, &line));
        prop_assert_eq!(count_lines(&mut maze.play(), &line, Limits::default()), Ok(Some(lines)));
        prop_assert_eq!(traps(&mut maze.play(), &line, Limits::default()), Ok(Some(share)));

        let tight = Limits { max_nodes, prove_nodes: 0, max_states, max_memory };
        let (mut counting, mut trapping) = (maze.play(), maze.play());
        prop_assert!(count_lines(&mut counting, &line, tight).unwrap().is_none_or(|counted| counted == lines));
        prop_assert!(traps(&mut trapping, &line, tight).unwrap().is_none_or(|counted| counted == share));
        prop_assert!(counting.expanded.max(trapping.expanded) <= max_nodes + line.len() as u32);
    }
}

fn doors(count: usize) -> Vec<String> {
    vec!["0".to_owned(); count]
}

#[test]
fn the_count_of_lines_saturates() {
    let count = |rooms: usize| {
        let maze = Maze { key: Key::Symmetry, ..Maze::plain((1..=rooms).map(|next| vec![next, next])) };
        count_lines(&mut maze.play(), &doors(rooms), Limits::default())
    };
    assert_eq!([count(63), count(70)], [Ok(Some(1 << 63)), Ok(Some(u64::MAX))]);
}

#[test]
fn a_wasted_move_is_a_trap_only_when_the_counter_has_none_to_spare() {
    for (move_limit, share) in [(2, 50), (3, 0)] {
        let maze = Maze { key: Key::Symmetry, move_limit: Some(move_limit), ..Maze::plain([vec![1, 0], vec![2, 1]]) };
        assert_eq!(traps(&mut maze.play(), &doors(2), Limits::default()), Ok(Some(share)));
    }
}

#[test]
fn a_line_that_does_not_win_is_refused() {
    let maze = Maze::plain([vec![1], vec![2]]);
    assert_eq!(count_lines(&mut maze.play(), &doors(1), Limits::default()).unwrap_err().fault, Fault::Input);
    assert_eq!(traps(&mut maze.play(), &doors(1), Limits::default()).unwrap_err().fault, Fault::Input);
}
