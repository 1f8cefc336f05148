use levelwright_grid::generate::Family;
use levelwright_grid::helpers::{self, Relation, SumQuestion};
use levelwright_grid::logic::{Grade, Link, Position};
use levelwright_grid::{Cell, Puzzle};
use serde_json::json;

use crate::{cell, made, puzzle};

#[test]
fn sums_follow_positions_exclusions_and_eliminations() {
    let mut question = SumQuestion::new(9, 3, 10);
    assert_eq!(helpers::sums(&question).unwrap().combinations, [[1, 2, 7], [1, 3, 6], [1, 4, 5], [2, 3, 5]]);
    (question.excluded, question.eliminated, question.positions) = (vec![7], vec![vec![6, 3, 1]], vec![0b11, 0b11011]);
    let answer = helpers::sums(&question).unwrap();
    assert_eq!(json!(answer.combinations), json!([[1, 4, 5], [2, 3, 5]]));
    assert_eq!((answer.positions, answer.certain), (vec![0b11, 0b11000, 0b11100], vec![5]));

    let mut repeating = SumQuestion::new(9, 3, 7);
    (repeating.repeats, repeating.required, repeating.eliminated) = (true, vec![1], vec![vec![5, 1, 1]]);
    let answer = helpers::sums(&repeating).unwrap();
    assert_eq!(json!([answer.combinations, answer.eliminated]), json!([[[1, 2, 4], [1, 3, 3]], [[1, 1, 5]]]));
    (repeating.size, repeating.cells, repeating.total) = (16, 16, 136);
    assert!(helpers::sums(&repeating).unwrap_err().contains("too many"));
    assert!(helpers::sums(&SumQuestion::new(9, 0, 3)).is_err());
}

#[test]
fn a_cage_reads_the_position() {
    let rules = json!([{"type": "killer", "cells": ["r1c1", "r1c2"], "sum": 5}]);
    let puzzle = puzzle(json!({"size": 4, "regions": "boxes", "rules": rules}));
    let question = helpers::cage(&puzzle, &Position::new(vec![0, 0, 4]), 0).unwrap();
    assert_eq!(helpers::sums(&question).unwrap().combinations, [[2, 3]]);
    assert_eq!(helpers::cage(&puzzle, &Position::default(), 1), None);
}

#[test]
fn residuals_add_up_in_the_solution() {
    let generated = made(Family::Killer, 9, Grade::Easy, 1);
    let all = helpers::residuals(&generated.puzzle, &Position::new(generated.solution.clone()), &[]);
    assert!(all.iter().any(|it| it.outside) && all.iter().any(|it| !it.outside));
    assert!(all.iter().all(|it| it.remaining == 0 && it.sum > 0));
    let two_rows: Vec<Cell> = Cell::all(9).take(18).collect();
    let mut position = Position::default();
    let chosen = helpers::residuals(&generated.puzzle, &position, &two_rows);
    assert!(!chosen.is_empty() && chosen.iter().all(|it| it.houses == ["row 1", "row 2"]));
    position.hidden = vec![cell("r1c1")];
    assert_eq!(helpers::residuals(&generated.puzzle, &position, &two_rows), []);
}

#[test]
fn pairs_fit_their_mark_and_candidates() {
    assert_eq!(helpers::pairs(6, Relation::Ratio(2), [0b110, 0]), [[2, 1], [2, 4], [3, 6]]);
    assert_eq!(helpers::pairs(9, Relation::Sum(10), [0b11000, 0]), [[4, 6]]);
    assert_eq!(helpers::pairs(4, Relation::Difference(3), [0, 0]), [[1, 4], [4, 1]]);
    assert_eq!(helpers::pairs(3, Relation::Greater, [0, 0b10]), [[3, 2]]);
}

#[test]
fn links_are_strong_where_there_are_only_two() {
    let puzzle: Puzzle = puzzle(json!({"size": 4, "regions": "boxes", "givens": ["...4", "....", "3...", "...."]}));
    let spell = |links: Vec<Link>| {
        let ones = links.into_iter().filter(|it| it.from.digit != 2 && it.to.digit != 2 || it.from.cell == it.to.cell);
        ones.map(|it| format!("{} {} {}", it.from, if it.strong { "strong" } else { "weak" }, it.to))
            .collect::<Vec<_>>()
    };
    let row: Vec<Cell> = Cell::all(4).take(4).collect();
    let in_row = spell(helpers::house_links(&puzzle, &Position::default(), &row));
    for link in ["r1c1=1 strong r1c1=2", "r1c2=1 weak r1c2=2", "r1c2=3 strong r1c3=3", "r1c1=1 weak r1c3=1"] {
        assert!(in_row.contains(&link.to_owned()), "{link} in {in_row:?}");
    }
    let from_cell = spell(helpers::cell_links(&puzzle, &Position::default(), cell("r1c2")));
    assert!(
        from_cell.contains(&"r1c2=3 strong r2c2=3".to_owned()) && from_cell.iter().all(|it| it.starts_with("r1c2"))
    );
}

#[test]
fn digits_repeat_only_in_cells_that_do_not_see_each_other() {
    let mut question = SumQuestion::new(9, 2, 14);
    (question.repeats, question.rivals) = (true, vec![0b10, 0b01]);
    assert_eq!(helpers::sums(&question).unwrap().combinations, [[5, 9], [6, 8]]);
    // The middle cell sees both of the others, which may match.
    (question.cells, question.total, question.rivals) = (3, 4, vec![0b010, 0b101, 0b010]);
    assert_eq!(helpers::sums(&question).unwrap().positions, [0b01, 0b10, 0b01]);
}
