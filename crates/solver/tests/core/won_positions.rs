//! The count of won positions is never false, whatever the keys and the budget.

use std::collections::{BTreeSet, HashSet};

use levelwright_engine::{Limit, Limits, Outcome, WonPositions};
use levelwright_solver::{Rules, position_after, won_positions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maze::{Key, Maze, MinMoves, mazes};

/// How many keys the won states have, from a walk over every state that pays no heed to keys.
fn by_brute_force(maze: &Maze) -> usize {
    let mut rules = maze.play();
    let (mut seen, mut won, mut open) = (HashSet::new(), HashSet::new(), vec![rules.start().unwrap()]);
    while let Some(state) = open.pop() {
        match rules.outcome(&state) {
            Outcome::Playing if seen.insert(state) => {
                open.extend(rules.children(&state).unwrap().into_iter().map(|child| child.position));
            }
            Outcome::Won => drop(won.insert(rules.key_or_state(&state))),
            Outcome::Playing | Outcome::Lost => {}
        }
    }
    won.len()
}

/// Holds the answer to brute force. Returns whether it is final.
fn is_true_and_final(maze: &Maze, limits: Limits) -> bool {
    let (mut rules, count) = (maze.play(), by_brute_force(maze));
    match won_positions(&mut rules, limits).unwrap() {
        WonPositions::None => assert_eq!(count, 0),
        WonPositions::One => assert_eq!(count, 1),
        WonPositions::Several(lines) => {
            let [one, other] = lines.map(|line| position_after(&mut rules, &line).unwrap());
            assert!(rules.outcome(&one) == Outcome::Won && rules.outcome(&other) == Outcome::Won);
            assert!(count > 1 && !rules.have_one_key(&one, &other));
        }
        WonPositions::AlikeByKey(lines) => panic!("these keys leave out only a counter or a mirror: {lines:?}"),
        WonPositions::Unknown(_) => {
            assert!(rules.expanded <= limits.max_nodes);
            return false;
        }
    }
    true
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_count_agrees_with_brute_force(
        maze in mazes(vec![MinMoves::Absent], vec![Key::Absent, Key::NoCounter, Key::Symmetry]),
        (max_nodes, max_states, max_memory) in (0u32..40, prop::option::of(1u32..40), 1u64..5000),
    ) {
        prop_assert!(is_true_and_final(&maze, Limits::default()));
        is_true_and_final(&maze, Limits { max_nodes, prove_nodes: 0, max_states, max_memory });
    }
}

#[test]
fn a_counter_or_a_mirror_makes_no_second_solution_once_a_key_leaves_it_out() {
    // The goal is one door away or two, and the second door of a room leads to the mirrored wing.
    let (by_a_detour, by_a_mirror) = (vec![vec![2, 0, 1], vec![2]], vec![vec![1, 1]]);
    let count = |doors: &Vec<Vec<usize>>, key| {
        let maze = Maze { key, move_limit: Some(2), ..Maze::plain(doors.clone()) };
        won_positions(&mut maze.play(), Limits::default()).unwrap()
    };
    assert!(matches!(count(&by_a_detour, Key::Absent), WonPositions::Several(_)));
    assert_eq!(count(&by_a_detour, Key::Symmetry), WonPositions::One);
    assert!(matches!(count(&by_a_mirror, Key::NoCounter), WonPositions::Several(_)));
    assert_eq!(count(&by_a_mirror, Key::Symmetry), WonPositions::One);
    let WonPositions::AlikeByKey(lines) = count(&by_a_mirror, Key::Constant) else { panic!("the key hid a win") };
    assert_eq!(BTreeSet::from(lines.map(|line| line.concat())), ["0", "1"].map(String::from).into());
}

#[test]
fn each_limit_is_named() {
    let maze = Maze::plain((1..50).map(|next| vec![next]));
    let usual = Limits::default();
    for (limits, limit) in [
        (Limits::of_nodes(10), Limit::Nodes),
        (Limits { max_states: Some(10), ..usual }, Limit::States),
        (Limits { max_memory: 500, ..usual }, Limit::Memory),
    ] {
        assert_eq!(won_positions(&mut maze.play(), limits), Ok(WonPositions::Unknown(limit)));
    }
}
