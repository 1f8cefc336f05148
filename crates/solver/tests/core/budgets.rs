//! Limits, hints and keys on mazes that are built to test them.

use levelwright_engine::{
    Budget, Certainty, Fault, Limit, Limits, Method, Outcome, Question, Request, StarKind, Verdict,
};
use levelwright_solver::{prove_as_released, search};

use crate::maze::{Key, Maze, MinMoves};

/// Every room has two new ones behind it, and the last room of the last row leads to the win.
fn tree(depth: u32) -> Maze {
    let rooms = (1 << (depth + 1)) - 1;
    Maze::plain((0..rooms).map(|room| match room {
        _ if 2 * room + 2 < rooms => vec![2 * room + 1, 2 * room + 2],
        _ if room == rooms - 1 => vec![rooms],
        _ => Vec::new(),
    }))
}

fn corridor(length: usize) -> Maze {
    Maze::plain((0..length).map(|room| vec![room + 1]))
}

fn first_win(max_nodes: u32) -> Limits {
    Limits { prove_nodes: 0, ..Limits::of_nodes(max_nodes) }
}

#[test]
fn unknown_names_its_limit_its_methods_and_a_lower_bound() {
    for (limits, limit, bound) in [
        (first_win(127), Limit::Nodes, 8),
        (Limits { max_states: Some(128), ..first_win(9999) }, Limit::States, 7),
        (Limits { max_memory: 128 * 88, ..first_win(9999) }, Limit::Memory, 7),
    ] {
        let answer = tree(11).search(StarKind::Par, limits).unwrap();
        let shortfall = answer.shortfall.unwrap();
        assert_eq!((answer.verdict, shortfall.limit, answer.lower_bound), (Verdict::Unknown, limit, bound));
        assert_eq!(shortfall.tried, [Method::BreadthFirst]);
        assert_eq!(shortfall.missing_hints, ["distance", "minMoves", "symmetryKey"]);
    }
}

#[test]
fn exact_hints_prove_a_par_in_about_a_node_a_move() {
    let answer = Maze { min_moves: MinMoves::Exact, ..tree(8) }.search(StarKind::Par, Limits::default()).unwrap();
    assert_eq!((answer.lower_bound, answer.nodes, answer.shortfall), (9, 9, None));
}

#[test]
fn a_batching_game_is_not_asked_for_more_than_the_budget() {
    let maze = Maze { batch: 128, ..tree(11) };
    let mut rules = maze.play();
    let question = Question::new(StarKind::Par, Budget::default(), &serde_json::Value::Null);
    assert_eq!(search(&mut rules, &Request::new(question, first_win(1000))).unwrap().nodes, 1000);
    assert_eq!(rules.expanded, 1000);
}

#[test]
fn a_win_that_was_met_is_kept_as_the_best_known_score() {
    let mut maze = Maze::plain((0..400).map(|room| vec![room + 1, 401 + room]));
    for score in 0..400 {
        maze.rooms.push(crate::maze::Room { doors: Vec::new(), outcome: Outcome::Won, score, noise: 0 });
    }
    let Verdict::Proved(proof) = maze.search(StarKind::Score, Limits::of_nodes(50)).unwrap().verdict else { panic!() };
    assert!(proof.claims.best_score.is_none() && proof.line.len() >= 40, "{proof:?}");
}

#[test]
fn the_games_own_line_is_shortened_and_a_bad_one_is_told() {
    // Each room also has a door that skips the next.
    let mut maze = Maze::plain((0..300).map(|room| vec![room + 1, (room + 2).min(300)]));
    maze.solve = Some(vec!["0".to_owned(); 300]);
    let par = |maze: &Maze, limits| match maze.search(StarKind::Par, limits).unwrap().verdict {
        Verdict::Proved(proof) => (proof.line.len(), proof.claims.par.unwrap()),
        other => panic!("{other:?}"),
    };
    assert_eq!(par(&maze, first_win(1)), (300, Certainty::BestKnown));
    assert_eq!(par(&maze, Limits::default()), (150, Certainty::Proved));
    maze.solve = Some(vec!["9".to_owned()]);
    let told = maze.search(StarKind::Par, first_win(1)).unwrap().shortfall.unwrap().failed_solve.unwrap();
    assert!(told.contains("illegal move 1"), "{told}");
}

#[test]
fn one_key_for_every_position_is_never_unsolvable_in_either_search() {
    let question = Question::new(StarKind::Par, Budget::default(), &serde_json::Value::Null);
    for (maze, expected) in [(tree(11), Err(Fault::UnsoundKey)), (corridor(5000), Ok(Verdict::Unknown))] {
        let maze = Maze { key: Key::Constant, ..maze };
        let by_core = maze.search(StarKind::Par, Limits::default()).map(|answer| answer.verdict);
        for verdict in [by_core, prove_as_released(&mut maze.play(), &question)] {
            assert_eq!(verdict.map_err(|error| error.fault), expected);
        }
    }
}

#[test]
fn one_key_for_every_position_does_not_prove_a_given_line() {
    let mut maze = Maze { key: Key::Constant, ..corridor(2000) };
    maze.solve = Some(vec!["0".to_owned(); 2000]);
    assert_eq!(maze.search(StarKind::Par, Limits::default()).unwrap_err().fault, Fault::UnsoundKey);
}

#[test]
fn a_player_who_is_boxed_in_has_no_win_though_only_the_counter_changes() {
    let maze = Maze { key: Key::NoCounter, move_limit: Some(40), ..Maze::plain([vec![0]]) };
    assert!(matches!(maze.search(StarKind::Par, Limits::default()).unwrap().verdict, Verdict::Unsolvable(_)));
}
