//! Every search against plain relaxation, on random graphs with cycles, dead ends and several goals.

use std::convert::Infallible;

use levelwright_engine::{Budget, Engine, Fault, Game, Limits, Outcome, Question, Request, Search, StarKind, replay};
use levelwright_solver::{Moves, Space, Typed, best_score, bfs, greedy_move, ida_star, witness};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// For each place: where it leads, its kind (0 wins, 1 loses), its score, and how much of the true distance to admit.
type Map = Vec<(Vec<usize>, u8, i32, u32)>;
struct Maze;

impl Game for Maze {
    type Board = Map;
    type State = usize;
    type Move = usize;
    type Tuning = ();

    fn start(&self, _: &Map) -> Result<usize, String> {
        Ok(0)
    }
    fn moves(&self, map: &Map, at: &usize) -> Vec<usize> {
        map[*at].0.clone()
    }
    fn apply(&self, map: &Map, at: &usize, to: &usize) -> Result<usize, String> {
        if map[*at].0.contains(to) { Ok(*to) } else { Err("no such door".into()) }
    }
    fn outcome(&self, map: &Map, at: &usize) -> Outcome {
        *[Outcome::Won, Outcome::Lost].get(map[*at].1 as usize).unwrap_or(&Outcome::Playing)
    }
    fn describe(&self, _: &Map, at: &usize) -> String {
        at.to_string()
    }
    fn score(&self, map: &Map, at: &usize) -> i32 {
        map[*at].2
    }
    /// Never too high, but not consistent from one place to the next.
    fn estimate(&self, map: &Map, at: &usize) -> Option<u32> {
        Some(wins_from(map, *at).iter().map(|win| win.0).min().unwrap_or(7).min(map[*at].3))
    }
}

/// The distance and score of every win in reach.
fn wins_from(map: &Map, start: usize) -> Vec<(u32, i32)> {
    let mut distance = vec![u32::MAX; map.len()];
    distance[start] = 0;
    for _ in 0..map.len() {
        for (from, place) in map.iter().enumerate().filter(|(_, place)| place.1 > 1) {
            for &to in &place.0 {
                distance[to] = distance[to].min(distance[from].saturating_add(1));
            }
        }
    }
    map.iter().zip(distance).filter(|(place, far)| place.1 == 0 && *far < u32::MAX).map(|(p, far)| (far, p.2)).collect()
}

fn maps() -> impl Strategy<Value = Map> {
    (2usize..24)
        .prop_flat_map(|n| prop::collection::vec((prop::collection::vec(0..n, 0..4), 0u8..12, -5i32..20, 0u32..8), n))
}

fn replayed(map: &Map, line: &[usize]) -> (u32, i32) {
    let replay = replay(&Maze, map, &line.iter().map(usize::to_string).collect::<Vec<_>>()).unwrap();
    assert!(replay.won());
    (replay.moves, replay.score)
}

fn expected<T>(value: Option<T>) -> Search<T> {
    value.map_or(Search::Unsolvable, Search::Solved)
}

struct Batched<'a>(Moves<'a, Maze>);

impl Space for Batched<'_> {
    type Node = usize;
    type Step = usize;
    type Key = usize;
    type Error = Infallible;
    const BATCH: usize = 5;

    fn key(&self, node: &usize) -> usize {
        *node
    }
    fn outcome(&self, node: &usize) -> Outcome {
        self.0.outcome(node)
    }
    fn score(&self, node: &usize) -> i32 {
        self.0.score(node)
    }
    fn expand(&mut self, nodes: &[usize], children: &mut Vec<(usize, usize, usize)>) -> Result<(), Infallible> {
        self.0.expand(nodes, children)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn searches_are_exact(map in maps()) {
        let wins = wins_from(&map, 0);
        let shortest = expected(wins.iter().map(|win| win.0).min());
        let Ok((by_bfs, _)) = bfs(&mut Moves::new(&Maze, &map), 0, Budget::default());
        prop_assert_eq!(&by_bfs.map(|line| replayed(&map, &line).0), &shortest);
        let (by_ida, _) = ida_star(&Maze, &map, &0, Budget::default());
        prop_assert_eq!(&by_ida.map(|line| replayed(&map, &line).0), &shortest);
        let Ok((scored, _)) = best_score(&mut Moves::new(&Maze, &map), 0, Budget::default());
        let scores = || wins.iter().map(|win| win.1);
        let range = expected(scores().min().zip(scores().max()).map(|(lowest, best)| (lowest, best, best)));
        prop_assert_eq!(scored.map(|found| (found.lowest, found.best, replayed(&map, &found.line).1)), range);
    }

    #[test]
    fn a_small_budget_is_kept_and_gives_the_truth_or_nothing(map in maps(), nodes in 0u32..30, states in 1u32..8) {
        let budget = Budget::new(nodes, states);
        let wins = wins_from(&map, 0);
        let shortest = expected(wins.iter().map(|win| win.0).min());
        let Ok(plain) = bfs(&mut Moves::new(&Maze, &map), 0, budget);
        let Ok(batched) = bfs(&mut Batched(Moves::new(&Maze, &map)), 0, budget);
        prop_assert_eq!(&plain.0, &batched.0);
        for (answer, effort) in [plain, ida_star(&Maze, &map, &0, budget)] {
            prop_assert!(effort.nodes <= nodes && effort.states <= states);
            prop_assert!(answer == Search::OutOfBudget || answer.map(|line| replayed(&map, &line).0) == shortest);
        }
        let Ok((scored, _)) = best_score(&mut Moves::new(&Maze, &map), 0, budget);
        let best = expected(wins.iter().map(|win| win.1).max());
        prop_assert!(scored == Search::OutOfBudget || scored.map(|found| found.best) == best);
    }

    #[test]
    fn what_ida_star_proves_the_core_proves_on_the_same_max_nodes(map in maps(), nodes in 1u32..30) {
        let (released, _) = ida_star(&Maze, &map, &0, Budget::new(nodes, u32::MAX));
        let question = Question::new(StarKind::Par, Budget::default(), &serde_json::Value::Null);
        let answer = Typed::new(Maze).search(&serde_json::json!(map), &Request::new(question, Limits::of_nodes(nodes)));
        prop_assert!(released == Search::OutOfBudget || answer.unwrap().shortfall.is_none());
    }

    #[test]
    fn the_bot_repeats_itself_and_never_says_unsolvable(map in maps(), seed in any::<u32>()) {
        let choose = |at: &usize, rng: &mut _| greedy_move(&Maze, &map, at, rng);
        let run = || witness(&Maze, &map, &0, seed, Budget::new(40, 40), choose);
        prop_assert_eq!(run(), run());
        prop_assert_ne!(run().map(|line| replayed(&map, &line)), Search::Unsolvable);
    }
}

fn corridor() -> serde_json::Value {
    serde_json::json!([[[1, 2], 9, 0, 0], [[2], 9, 0, 0], [[3], 9, 0, 0], [[], 0, 0, 0]])
}

#[test]
fn a_hint_is_the_first_move_of_a_shortest_line() {
    let hint = |moves: &[String], nodes| Typed::new(Maze).hint(&corridor(), moves, Limits::of_nodes(nodes)).unwrap();
    assert_eq!(hint(&[], 99), Search::Solved(Some("2".into())));
    assert_eq!(hint(&["2".into()], 99), Search::Solved(Some("3".into())));
    assert_eq!(hint(&["2".into(), "3".into()], 99), Search::Solved(None));
    assert_eq!(hint(&[], 0), Search::OutOfBudget);
}

#[test]
fn the_bot_finds_its_way_down_a_corridor() {
    let map: Map = serde_json::from_value(corridor()).unwrap();
    let found = witness(&Maze, &map, &0, 1, Budget::default(), |at, rng| greedy_move(&Maze, &map, at, rng));
    assert!(matches!(found, Search::Solved(line) if line.ends_with(&[2, 3])));
}

#[test]
fn a_panic_in_a_game_is_an_error() {
    assert_eq!(Typed::new(Maze).replay(&serde_json::json!([]), &[]).unwrap_err().fault, Fault::Crash);
}

/// A refactor must leave these as they are.
#[test]
fn searches_take_the_same_effort() {
    let place = |at: usize| (vec![(3 * at + 1) % 40, (at + 7) % 40], if at == 33 { 0 } else { 9 }, 0, 0);
    let map: Map = (0..40).map(place).collect();
    let Ok((_, by_bfs)) = bfs(&mut Moves::new(&Maze, &map), 0, Budget::default());
    let (_, by_ida) = ida_star(&Maze, &map, &0, Budget::default());
    assert_eq!([by_bfs, by_ida].map(|effort| (effort.nodes, effort.states)), [(24, 31), (50, 31)]);
}
