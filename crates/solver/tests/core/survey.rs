//! A survey's par and its farthest start agree with brute force.

use std::collections::BTreeSet;

use levelwright_engine::{Limits, Outcome, Search, SurveyRequest, Sweep};
use levelwright_solver::survey;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maze::{Key, Maze, MinMoves, mazes};

fn par_from(maze: &Maze, room: usize) -> Option<u32> {
    maze.wins_from(room, maze.move_limit).iter().map(|win| win.0).min()
}

/// The rooms in play that can be reached and have a board, and the first, which needs none.
fn starts(maze: &Maze) -> BTreeSet<usize> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![0]);
    while let Some(room) = open.pop() {
        if maze.rooms[room].outcome == Outcome::Playing && seen.insert(room) {
            open.extend(&maze.rooms[room].doors);
        }
    }
    seen.retain(|&room| room == 0 || maze.rooms[room].noise != 8);
    seen
}

fn any_maze() -> impl Strategy<Value = Maze> {
    mazes(vec![MinMoves::Absent, MinMoves::Exact, MinMoves::Weak], vec![Key::Absent, Key::NoCounter, Key::Symmetry])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_par_is_right_or_unknown(maze in any_maze(), max_nodes in 0u32..30) {
        let par = par_from(&maze, 0).map_or(Search::Unsolvable, Search::Solved);
        let ample = survey(&mut maze.play(), &SurveyRequest { limits: Limits::default(), worth_from: 0, sweep: None }).unwrap();
        prop_assert_eq!(&ample.par, &par);

        let (mut rules, sweep) = (maze.play(), Sweep { farthest: 9, far_enough: 9, seed: 0 });
        let tight = survey(&mut rules, &SurveyRequest { limits: Limits::of_nodes(max_nodes), worth_from: 0, sweep: Some(sweep) }).unwrap();
        prop_assert!(tight.par == par || tight.par == Search::OutOfBudget);
        prop_assert!(tight.nodes == rules.expanded && tight.nodes <= max_nodes);
    }

    #[test]
    fn a_sweep_finds_the_farthest_start(maze in any_maze(), farthest in 1u32..20, seed: u32) {
        let maze = Maze { move_limit: None, ..maze };
        let Some(par @ 1..) = par_from(&maze, 0) else { return Ok(()) };
        let sweep = Sweep { farthest, far_enough: u32::MAX, seed };
        let found = survey(&mut maze.play(), &SurveyRequest { limits: Limits::default(), worth_from: 0, sweep: Some(sweep) }).unwrap();
        let best = starts(&maze).into_iter().filter_map(|room| par_from(&maze, room)).filter(|&it| it <= farthest).max();
        prop_assert!(found.is_whole);
        match found.moved {
            Some((room, moves)) => {
                prop_assert_eq!(par_from(&maze, room.as_u64().unwrap() as usize), Some(moves));
                prop_assert_eq!(best, Some(moves));
            }
            None => prop_assert!(best.is_none_or(|best| best == par)),
        }
    }
}
