use std::collections::BTreeSet;

use levelwright_engine::Rng;
use levelwright_grid::generate::Family;
use levelwright_grid::logic::{Candidate, Ending, Grade, Hint, Logic, Position, Technique};
use levelwright_grid::rules::{Side, Skyscraper};
use levelwright_grid::{Cell, Document, Puzzle, Regions};
use serde_json::json;

use crate::{cell, made, proved, puzzle};

/// Every instance of every technique, wherever a solve needs more than an easy step.
#[test]
fn every_technique_fires_and_is_sound() {
    let mut fired = BTreeSet::new();
    let others = [(Family::Skyscrapers, 6), (Family::Killer, 9), (Family::AntiKnight, 9), (Family::Irregular, 7)];
    let sources = (0..300).map(|seed| (Family::Classic, 9, seed)).chain(others.map(|(family, size)| (family, size, 1)));
    for (family, size, seed) in sources {
        let generated = made(family, size, Grade::Master, seed);
        let is_true = |it: &Candidate| generated.solution[it.cell.index(size)] == it.digit;
        let (mut logic, mut position) = (proved(&generated.puzzle), Position::default());
        for (number, taken) in logic.solve().steps.iter().enumerate() {
            fired.insert(taken.technique);
            for &technique in Technique::ALL.iter().filter(|_| taken.grade > Grade::Medium || number == 0) {
                // There are thousands of chains in most positions.
                if technique == Technique::Aic && seed > 1 {
                    continue;
                }
                for step in logic.instances(&position, technique) {
                    assert!(step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true), "{step:?}");
                    assert!(!step.evidence.cells.is_empty() && step.explanation.reasoning.ends_with('.'), "{step:?}");
                    fired.insert(technique);
                }
            }
            position = logic.apply(&position, taken);
        }
        assert_eq!(position.digits, generated.solution);
    }
    let of_houses = Technique::ALL.iter().filter(|it| it.grade() >= Grade::Hard);
    assert_eq!(of_houses.filter(|it| !fired.contains(it)).collect::<Vec<_>>(), [] as [&Technique; 0]);
}

#[test]
fn orderings_keep_exactly_the_heights_that_some_ordering_uses() {
    let seen = |line: &[u8]| (0..5).filter(|&at| line[..at].iter().all(|&nearer| nearer < line[at])).count() as u8;
    let lines = (0..5_u32.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|at| (code / 5_u32.pow(at) % 5) as u8));
    let lines: Vec<[u8; 5]> = lines.filter(|line| (0..5).all(|height| line.contains(&height))).collect();
    let mut rng = Rng::new(5);
    for _ in 0..300 {
        let [near, far] = [(); 2].map(|()| 1 + rng.below(4) as u8);
        let masks = [(); 5].map(|()| (rng.below(31) + 1) as u16 | 1 << rng.below(5));
        let mut document = Document::new(5, Regions::None);
        document.add(Skyscraper { side: Side::Left, line: 1, count: near });
        document.add(Skyscraper { side: Side::Right, line: 1, count: far });
        let mut position = Position::default();
        position.candidates = masks.to_vec();
        let mut logic = Logic::new(&Puzzle::new(document).unwrap());
        for technique in [Technique::LineOrderings, Technique::BothClues] {
            let fits = |line: &&[u8; 5]| {
                let backwards: Vec<u8> = line.iter().rev().copied().collect();
                let far_met = technique == Technique::LineOrderings || seen(&backwards) == far;
                seen(&line[..]) == near
                    && far_met
                    && line.iter().zip(masks).all(|(height, mask)| mask >> height & 1 == 1)
            };
            let expected = [0, 1, 2, 3, 4].map(|at| lines.iter().filter(fits).fold(0, |all, line| all | 1 << line[at]));
            let steps = logic.instances(&position, technique);
            let step = steps.iter().find(|step| step.evidence.clues[0] == 0);
            assert_eq!(step.map_or(masks.to_vec(), |it| logic.apply(&position, it).candidates[..5].to_vec()), expected);
        }
    }
}

#[test]
fn rectangles_wait_for_a_proof_and_keep_clear_of_rules() {
    let uses_one =
        |logic: &mut Logic| logic.solve().steps.into_iter().find(|it| it.technique.id().contains("rectangle"));
    let (generated, step) = (0..)
        .map(|seed| made(Family::Classic, 9, Grade::Master, seed))
        .find_map(|it| uses_one(&mut proved(&it.puzzle)).map(|step| (it, step)))
        .unwrap();
    assert_eq!(uses_one(&mut Logic::new(&generated.puzzle)), None);
    let corner = step.evidence.cells[0];
    let mut marked = generated.puzzle.into_document();
    marked.add(levelwright_grid::rules::Killer { cells: vec![corner], sum: None });
    let steps = proved(&Puzzle::new(marked).unwrap()).solve().steps;
    assert!(
        !steps.iter().any(|it| it.technique.id().contains("rectangle") && it.evidence.cells[..4].contains(&corner))
    );
}

#[test]
fn a_wrong_entry_or_a_missing_candidate_comes_before_any_step() {
    let generated = made(Family::Classic, 9, Grade::Medium, 1);
    let mut logic = proved(&generated.puzzle);
    let legal = logic.candidates(&Position::default());
    let at = legal.iter().position(|it| it.count_ones() > 1).unwrap();
    let wrong = legal[at] & !(1 << (generated.solution[at] - 1));
    let mut entered = Position::new(vec![0; 81]);
    entered.digits[at] = wrong.trailing_zeros() as u8 + 1;
    let mut noted = Position::default();
    noted.candidates = legal;
    noted.candidates[at] = wrong;
    for position in [entered, noted] {
        assert!(matches!(logic.hint(&position), Hint::Mistake(it) if it.cells == [Cell::at(at, 9)]));
    }
    assert_eq!(logic.hint(&Position::new(generated.solution)), Hint::Solved);
}

#[test]
fn hints_alone_take_a_player_with_no_candidates_to_the_end() {
    for (family, size, grade) in [(Family::Skyscrapers, 6, Grade::Expert), (Family::Killer, 6, Grade::Medium)] {
        let generated = made(family, size, grade, 2);
        let (mut logic, mut position) = (proved(&generated.puzzle), Position::new(generated.puzzle.givens.clone()));
        let mut pruned = false;
        while let Hint::Steps { steps } = logic.hint_to_digit(&position) {
            let plain = logic.solve_from(&position, &|_| false).steps;
            pruned |= steps.len() <= plain.iter().position(|step| !step.placements.is_empty()).unwrap();
            let placed = steps.last().unwrap().placements[0];
            position.digits[placed.cell.index(size)] = placed.digit;
        }
        assert!(pruned);
        assert_eq!(position.digits, generated.solution);
    }
}

#[test]
fn hints_keep_out_of_the_fog() {
    let generated = made(Family::Classic, 9, Grade::Easy, 3);
    let (mut logic, mut position) = (proved(&generated.puzzle), Position::default());
    let Hint::Steps { steps } = logic.hint(&position) else { panic!("an easy puzzle has a first step") };
    position.hidden = steps[0].cells().collect();
    let Hint::Steps { steps } = logic.hint(&position) else { panic!("and this one has another") };
    assert!(steps[0].cells().all(|cell| !position.hidden.contains(&cell)));
    position.hidden = Cell::all(9).collect();
    assert_eq!(logic.hint(&position), Hint::Hidden);
}

#[test]
fn a_step_has_four_stages() {
    let rules = json!([{"type": "killer", "cells": ["r1c1", "r1c2"], "sum": 3}]);
    let step = Logic::new(&puzzle(json!({"size": 4, "regions": "boxes", "rules": rules}))).solve().steps.remove(0);
    let expected = json!({
        "look": "Look at the cage at r1c1.",
        "technique": "Cage combinations",
        "reasoning": "The cage at r1c1 needs 3 from 2 empty cells, and the candidates allow only 1+2.",
        "effect": "Remove 3 and 4 from r1c1 and r1c2.",
    });
    assert_eq!(json!(step.explanation), expected);
}

#[test]
fn a_contradiction_names_its_rule_and_cells() {
    let rules = json!([{"type": "killer", "cells": ["r1c1", "r1c2"], "sum": 8}]);
    let path = Logic::new(&puzzle(json!({"size": 4, "regions": "boxes", "rules": rules}))).solve();
    let Ending::Contradiction(it) = path.ending else { panic!("two different digits up to 4 cannot make 8") };
    assert!(it.message.contains("cage at r1c1") && it.clues == [0] && it.cells == [cell("r1c1")], "{it:?}");
}

#[test]
fn ratings_rise_with_the_grade_and_fall_with_the_givens() {
    let total = |grade| (0..4).map(|seed| u32::from(made(Family::Classic, 9, grade, seed).rate().rating)).sum::<u32>();
    assert!(Grade::ALL.map(total).is_sorted_by(|a, b| a < b));
    let generated = made(Family::Classic, 9, Grade::Easy, 0);
    let mut fuller = generated.puzzle.clone().into_document();
    fuller.givens[..36].copy_from_slice(&generated.solution[..36]);
    assert!(proved(&Puzzle::new(fuller).unwrap()).rate().rating < generated.rate().rating);
}

#[test]
fn steps_name_their_chess_moves_and_their_numbers() {
    let says = |puzzle: &Puzzle, words: &str| {
        let all: Vec<String> =
            Logic::new(puzzle).solve().steps.into_iter().map(|it| it.explanation.reasoning).collect();
        assert!(all.iter().any(|it| it.contains(words)), "{words}: {all:#?}");
    };
    says(&made(Family::AntiKnight, 9, Grade::Medium, 2).puzzle, "By a knight's move (anti-knight), r2c8 sees r3c6.");
    let with = |rule| puzzle(json!({"size": 4, "regions": "boxes", "rules": [rule]}));
    says(&with(json!({"type": "sandwich", "side": "left", "line": 1, "sum": 2})), "they have 1 cell between them");
    says(&with(json!({"type": "x-sum", "side": "left", "line": 1, "sum": 3})), "only if X is 2.");
    let arrow = json!({"type": "arrow", "bulb": ["r1c1"], "cells": ["r1c2", "r1c3"]});
    says(&with(arrow), "r1c2 + r1c3 is 2 to 8 and r1c1 is 1 to 4");
}
