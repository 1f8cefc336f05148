//! Search counters, which a refactor must leave as they are. A change that means to move them updates the numbers, and
//! shows with `cargo xtask bench` that it was worth it.

use levelwright_grid::Puzzle;
use levelwright_grid::exact::{Options, Verdict, solve};
use levelwright_grid::generate::{Family, Generator, Request};
use levelwright_grid::logic::Grade;
use serde_json::json;

fn guesses(puzzle: &Puzzle) -> u64 {
    let outcome = solve(puzzle, &Options::default());
    assert_ne!(outcome.verdict(), Verdict::Unknown);
    outcome.nodes
}

#[test]
fn generators_make_the_same_tries_and_the_solver_the_same_guesses() {
    let requests = [
        (Family::Classic, 9, Grade::Master),
        (Family::Skyscrapers, 7, Grade::Expert),
        (Family::Killer, 9, Grade::Hard),
        (Family::Thermo, 9, Grade::Expert),
        (Family::AntiKnight, 9, Grade::Hard),
    ];
    let counters = requests.map(|(family, size, grade)| {
        let mut generator = Generator::new(Request::new(&[family], size, Some(grade))).unwrap();
        let made = (1..=5).map(|seed| generator.generate(seed).unwrap());
        made.fold((0, 0), |(tries, nodes), it| (tries + it.tries, nodes + guesses(&it.puzzle)))
    });
    assert_eq!(counters, [(47, 15), (21, 27), (57, 0), (9, 14), (10, 22)]);
}

/// No one diagonal is near its limit, but together they want more large digits than their boxes have.
#[test]
fn sums_that_are_tight_only_together_are_refuted_at_the_first_restart() {
    let diagonal =
        |start, sum| json!({ "type": "little-killer", "start": start, "direction": "down-right", "sum": sum });
    let rules = [diagonal("r1c1", 52), diagonal("r2c1", 51), diagonal("r1c2", 51), diagonal("r3c1", 45)];
    let puzzle = serde_json::from_value(json!({ "format": 1, "size": 9, "regions": "boxes", "rules": rules })).unwrap();
    let outcome = solve(&puzzle, &Options::default());
    assert_eq!((outcome.verdict(), outcome.nodes), (Verdict::Unsolvable, 137));
}
