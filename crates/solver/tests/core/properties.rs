//! No claim is false, whatever the budget and however the search is steered.

use levelwright_engine::{Answer, Budget, Certainty, Fault, Limits, Question, StarKind, Verdict};
use levelwright_solver::{prove_as_released, replay};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maze::{Key, Maze, MinMoves, mazes};

fn honest() -> impl Strategy<Value = Maze> {
    mazes(vec![MinMoves::Absent, MinMoves::Exact, MinMoves::Weak], vec![Key::Absent, Key::NoCounter, Key::Symmetry])
}

fn kinds() -> impl Strategy<Value = StarKind> {
    prop::sample::select(vec![StarKind::Par, StarKind::Score])
}

fn any_limits() -> impl Strategy<Value = Limits> {
    (0u32..60, 0u32..90, prop::option::of(1u32..40), 1u64..20_000).prop_map(
        |(max_nodes, prove_nodes, max_states, max_memory)| Limits { max_nodes, prove_nodes, max_states, max_memory },
    )
}

/// Holds every claim of `answer` to brute force. Returns whether it claims to be final.
fn is_true_and_final(maze: &Maze, answer: &Answer) -> bool {
    let wins = maze.wins_from(0, maze.move_limit);
    let shortest = wins.iter().map(|win| win.0).min();
    assert!(answer.lower_bound <= shortest.unwrap_or(u32::MAX), "{answer:?}");
    match &answer.verdict {
        Verdict::Proved(proof) => {
            let played = replay(&mut maze.play(), &proof.line).unwrap();
            assert_eq!(played.stars(&proof.stars), 3, "{answer:?}");
            if proof.claims.par == Some(Certainty::Proved) {
                assert_eq!(Some(played.moves), shortest);
                assert_eq!(answer.lower_bound, played.moves);
            }
            if proof.claims.best_score.is_some() {
                assert_eq!(
                    (proof.claims.best_score, Some(played.score)),
                    (Some(played.score), wins.iter().map(|win| win.1).max())
                );
                assert_eq!(Some(proof.fewest_moves), shortest);
            }
            proof.claims.par == Some(Certainty::Proved) || proof.claims.best_score.is_some()
        }
        Verdict::Unsolvable(_) => {
            assert_eq!(shortest, None);
            true
        }
        other => {
            assert!(*other == Verdict::Unknown && answer.shortfall.is_some(), "{answer:?}");
            false
        }
    }
}

/// A board that is won at the start is no level, under any rule.
fn is_a_level(maze: &Maze) -> bool {
    maze.rooms[0].outcome != levelwright_engine::Outcome::Won
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn with_honest_hints_and_room_every_answer_is_exact(maze in honest(), kind in kinds()) {
        prop_assume!(is_a_level(&maze));
        prop_assert!(is_true_and_final(&maze, &maze.search(kind, Limits::default()).unwrap()));
    }

    #[test]
    fn any_limits_are_kept_and_give_the_truth_or_nothing(maze in honest(), kind in kinds(), limits in any_limits()) {
        prop_assume!(is_a_level(&maze));
        let answer = maze.search(kind, limits).unwrap();
        is_true_and_final(&maze, &answer);
        prop_assert!(answer.nodes <= limits.max_nodes + limits.prove_nodes);
        prop_assert_eq!(answer, maze.search(kind, limits).unwrap());
    }

    #[test]
    fn what_the_released_search_proves_is_proved_on_the_same_max_nodes(
        maze in mazes(vec![MinMoves::Absent], vec![Key::Absent, Key::NoCounter]),
        kind in kinds(),
        max_nodes in 1u32..50,
    ) {
        prop_assume!(is_a_level(&maze));
        let question = Question::new(kind, Budget::new(max_nodes, u32::MAX), &serde_json::Value::Null);
        if prove_as_released(&mut maze.play(), &question).unwrap() != Verdict::Unknown {
            prop_assert!(is_true_and_final(&maze, &maze.search(kind, Limits::of_nodes(max_nodes)).unwrap()));
        }
    }

    /// These mazes are small enough for the sample to take in all of them.
    #[test]
    fn a_lying_least_number_of_moves_is_caught_or_does_no_harm(maze in mazes(vec![MinMoves::Lying], vec![Key::Absent])) {
        let maze = Maze { move_limit: None, ..maze };
        match maze.search(StarKind::Par, Limits::default()) {
            Ok(answer) => prop_assert!(is_true_and_final(&maze, &answer)),
            Err(error) => prop_assert!(error.fault == Fault::UnsoundHint && error.message.contains("the position: room")),
        }
    }

    #[test]
    fn a_lying_key_never_hides_every_win_of_a_small_game(maze in mazes(vec![MinMoves::Absent], vec![Key::Lying, Key::Constant])) {
        let maze = Maze { move_limit: None, ..maze };
        match maze.search(StarKind::Par, Limits::default()).map(|answer| answer.verdict) {
            Ok(Verdict::Proved(proof)) => prop_assert!(replay(&mut maze.play(), &proof.line).unwrap().won()),
            Ok(_) => prop_assert_eq!(maze.wins_from(0, None), []),
            Err(error) => prop_assert_eq!(error.fault, Fault::UnsoundKey),
        }
    }
}
