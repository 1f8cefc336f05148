//! Every rule of the registry, true and false, against brute force with the plain checker.

mod logic;
mod sample;

use levelwright_engine::Rng;
use levelwright_grid::exact::{Options, Solver, Stop};
use levelwright_grid::rules::{Clue, KINDS};
use levelwright_grid::{Cell, Document, Puzzle, Regions};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sample::Dice;

/// Every way to fill the houses from the candidates; none if that takes too many steps.
fn fillings(puzzle: &Document, candidates: &[u16]) -> Option<Vec<Vec<u8>>> {
    let size = puzzle.size;
    let (mut grids, mut used) = (vec![(Vec::new(), [0_u16; 96])], 0);
    for cell in Cell::all(size) {
        let region = puzzle.region_of(cell).map_or(cell.row, |region| 32 + region);
        let houses = [cell.row, 16 + cell.col, region].map(usize::from);
        let mut longer = Vec::new();
        for (digits, seen) in &grids {
            for bit in (0..size).filter(|bit| candidates[cell.index(size)] >> bit & 1 == 1) {
                if houses.iter().all(|&house| seen[house] >> bit & 1 == 0) {
                    let mut seen = *seen;
                    houses.iter().for_each(|&house| seen[house] |= 1 << bit);
                    longer.push(([&digits[..], &[bit + 1]].concat(), seen));
                }
            }
        }
        grids = longer;
        used += grids.len();
        if used > 30_000 {
            return None;
        }
    }
    Some(grids.into_iter().map(|(digits, _)| digits).collect())
}

/// Adds a well-formed clue, if it can: mostly one that the grid keeps.
fn add_clue(dice: &mut Dice, document: &mut Document, digits: &[u8], kind: &str, negated: bool) {
    let must_hold = !dice.one_in(6);
    let mut chosen = None;
    for _ in 0..30 {
        let mut clue: Clue = dice.clue(kind, document.size, digits);
        clue.negated = negated;
        if let (true, Some(sum)) = (negated, serde_json::to_value(&clue).unwrap().get("sum").and_then(|it| it.as_u64()))
        {
            let mut changed = serde_json::to_value(&clue).unwrap();
            changed["sum"] = (sum + u64::from(dice.between(0, 1))).into();
            clue = serde_json::from_value(changed).unwrap();
        }
        let mut trial = document.clone();
        trial.add(clue);
        if let Ok(puzzle) = Puzzle::new(trial) {
            let holds = puzzle.is_solved_by(digits);
            chosen = Some(puzzle.into_document());
            if holds || !must_hold {
                break;
            }
        }
    }
    if let Some(chosen) = chosen {
        *document = chosen;
    }
}

/// Whole small grids, and on larger ones the candidates of the clues' own lines, with a few other digits.
fn candidates(dice: &mut Dice, puzzle: &Puzzle, digits: &[u8]) -> Vec<u16> {
    if puzzle.size <= 4 && dice.one_in(2) {
        return vec![u16::MAX; digits.len()];
    }
    let loose: u16 = (0..3).fold(0, |all, _| all | 1 << dice.between(0, puzzle.size - 1));
    let focus =
        puzzle.rules.first().map(|clue| clue.rule.cells(puzzle)).filter(|it| it.len() <= 16).unwrap_or_default();
    let mask = |cell: Cell| {
        let own = 1 << (digits[cell.index(puzzle.size)] - 1);
        let noise = if focus.contains(&cell) || puzzle.size <= 5 { dice.0.next_u32() as u16 } else { 0 };
        own | noise | if own & loose != 0 { loose } else { 0 }
    };
    Cell::all(puzzle.size).map(mask).collect()
}

/// Compares the solver with brute force, and returns how many fillings the rules kept and how many they broke.
fn compare(dice: &mut Dice, document: Document, digits: &[u8]) -> Result<[usize; 2], TestCaseError> {
    let puzzle = Puzzle::new(document).unwrap();
    prop_assert_eq!(&Puzzle::from_json(&puzzle.to_json()).unwrap(), &puzzle);
    let candidates = candidates(dice, &puzzle, digits);
    let context = format!("{} from {candidates:x?}", puzzle.to_json());
    let mut solver = Solver::new(&puzzle);
    let mut narrowed = candidates.clone();
    let possible = solver.narrow(&mut narrowed);
    let survives =
        |grid: &[u8]| possible && grid.iter().zip(&narrowed).all(|(digit, mask)| mask >> (digit - 1) & 1 == 1);
    if puzzle.is_solved_by(digits) {
        prop_assert!(survives(digits), "pruned {digits:?} in {context}");
        let partial: Vec<u8> = digits.iter().map(|&digit| if dice.one_in(3) { 0 } else { digit }).collect();
        prop_assert_eq!(puzzle.check(&partial), [], "{:?} in {}", partial, context);
    }

    let Some(all) = fillings(&puzzle, &candidates) else { return Ok([0, 0]) };
    let solutions: Vec<&Vec<u8>> = all.iter().filter(|grid| puzzle.is_solved_by(grid)).collect();
    for solution in &solutions {
        prop_assert!(survives(solution), "pruned {solution:?} in {context}");
    }
    for reversed in [false, true] {
        let outcome = solver.solve_candidates(&candidates, &Options::default().limit(u64::MAX).reversed(reversed));
        prop_assert_eq!((outcome.count, outcome.stop), (solutions.len() as u64, Stop::Exhausted), "{}", context);
        prop_assert!(outcome.solutions.iter().all(|found| solutions.contains(&found)), "{context}");
    }
    Ok([solutions.len(), all.len() - solutions.len()])
}

/// Runs seeded cases, and insists that between them some fillings passed and some failed.
fn for_seeds(name: &str, cases: u32, build: impl Fn(&mut Dice) -> (Document, Vec<u8>)) {
    let config = Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |_| config.cases);
    let totals = std::cell::Cell::new([0, 0]);
    let result = TestRunner::new(Config { cases, max_shrink_iters: 0, ..config }).run(&any::<u32>(), |seed| {
        let mut dice = Dice(Rng::new(seed));
        let (document, digits) = build(&mut dice);
        let [kept, broken] = compare(&mut dice, document, &digits)?;
        totals.set([totals.get()[0] + kept, totals.get()[1] + broken]);
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(totals.get().iter().all(|&total| total > 0), "{name} was never both kept and broken: {totals:?}");
}

fn any_size(dice: &mut Dice) -> u8 {
    [3, 4, 4, 4, 5, 5, 6, 6, 9, 9, 12, 16][usize::from(dice.between(0, 11))]
}

fn each_kind(negated: bool) {
    for kind in KINDS.iter().filter(|kind| kind.negatable || !negated) {
        for_seeds(kind.id, 150, |dice| {
            let size = any_size(dice);
            let (mut document, digits) = dice.filled_grid(size);
            for _ in 0..dice.between(1, 2) {
                add_clue(dice, &mut document, &digits, kind.id, negated);
            }
            (document, digits)
        });
    }
}

#[test]
fn every_rule_agrees_with_brute_force() {
    each_kind(false);
}

#[test]
fn every_false_clue_agrees_with_brute_force() {
    each_kind(true);
}

#[test]
fn mixed_rules_agree_with_brute_force() {
    for_seeds("a mix", 400, |dice| {
        let size = any_size(dice);
        let (mut document, digits) = dice.filled_grid(size);
        for _ in 0..dice.between(2, 5) {
            let kind = KINDS[usize::from(dice.between(0, KINDS.len() as u8 - 1))];
            let negated = kind.negatable && dice.one_in(5);
            add_clue(dice, &mut document, &digits, kind.id, negated);
        }
        (document, digits)
    });
}

#[test]
fn derived_sums_change_no_count() {
    for_seeds("many sums", 200, |dice| {
        let size = any_size(dice).min(9);
        let (mut document, digits) = dice.filled_grid(size);
        for _ in 0..size * 2 {
            let kind = ["killer", "killer", "killer", "arrow", "little-killer"][usize::from(dice.between(0, 4))];
            let mut trial = document.clone();
            trial.add(dice.clue(kind, size, &digits));
            if Puzzle::new(trial.clone()).is_ok_and(|puzzle| puzzle.is_solved_by(&digits)) {
                document = trial;
            }
        }
        (document, digits)
    });
}

#[test]
fn empty_grids_have_their_known_counts() {
    for (size, regions, count) in [(3, Regions::None, 12), (4, Regions::Boxes, 288), (5, Regions::None, 161_280)] {
        let puzzle = Puzzle::new(Document::new(size, regions)).unwrap();
        assert_eq!(Solver::new(&puzzle).solve(&puzzle.givens, &Options::default().limit(u64::MAX)).count, count);
    }
}
