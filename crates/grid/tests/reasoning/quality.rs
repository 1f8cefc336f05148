use levelwright_grid::Puzzle;
use levelwright_grid::exact::{self, Options, Verdict};
use levelwright_grid::generate::Family;
use levelwright_grid::logic::Grade;
use levelwright_grid::quality::{Audit, Control, Findings, Item, Limits, Minimality, Progress, Role, Unknown, analyse};
use serde_json::json;

use crate::{cell, made, puzzle};

fn findings(puzzle: &Puzzle) -> Findings {
    analyse(puzzle, Limits::default(), &|_| Control::Continue).findings
}

fn audit(puzzle: &Puzzle, limits: Limits, watch: &dyn Fn(Progress) -> Control) -> Audit {
    match analyse(puzzle, limits, watch).findings {
        Findings::Unique(audit) => audit,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_witness_lists_every_cell_that_differs() {
    let puzzle = puzzle(json!({"size": 4, "regions": "boxes", "givens": ["..34", "3412", "..43", "4321"]}));
    let Findings::Ambiguous { witness } = findings(&puzzle) else { panic!("1 and 2 can swap") };
    let cells: Vec<String> = witness.differences.iter().map(ToString::to_string).collect();
    assert_eq!(cells, ["r1c1 (1 or 2)", "r1c2 (2 or 1)", "r3c1 (2 or 1)", "r3c2 (1 or 2)"]);
}

#[test]
fn roles_agree_with_solving_the_puzzle_without_each_item() {
    let generated = made(Family::Skyscrapers, 6, Grade::Easy, 1);
    let audit = audit(&generated.puzzle, Limits::default(), &|_| Control::Continue);
    for it in &audit.items {
        let mut without = generated.puzzle.clone().into_document();
        match it.item {
            Item::Given { cell, .. } => without.givens[cell.index(6)] = 0,
            Item::Clue { index, .. } => drop(without.rules.remove(index)),
            _ => unreachable!(),
        }
        let unique = exact::solve(&Puzzle::new(without).unwrap(), &Options::default()).verdict() == Verdict::Unique;
        assert_eq!(it.role, if unique { Role::Redundant } else { Role::Critical }, "{}", it.item);
    }
    assert!(matches!(audit.minimality, Minimality::NotMinimal { .. }));
    for (heat, &given) in audit.heat.iter().zip(&generated.puzzle.givens) {
        assert_eq!(heat.critical + heat.redundant, 4 + u16::from(given != 0));
    }
}

#[test]
fn a_mark_that_lifts_a_negative_rule_is_critical() {
    let rules = json!([{"type": "minimum", "cell": "r1c1"}, {"type": "minimum", "cell": "r1c2"}]);
    let givens = ["1234", "3412", "2143", "4321"];
    let audit = audit(
        &puzzle(json!({"size": 4, "regions": "boxes", "givens": givens, "rules": rules})),
        Limits::default(),
        &|_| Control::Continue,
    );
    assert_eq!([audit.items[16].role, audit.items[17].role], [Role::Critical, Role::Redundant]);
}

#[test]
fn a_core_holds_only_what_contradicts() {
    let rules = json!([{"type": "odd", "cell": "r4c4"}, {"type": "killer", "cells": ["r1c1", "r1c2"], "sum": 3}]);
    let puzzle =
        puzzle(json!({"size": 4, "regions": "boxes", "givens": ["...1", "....", "3...", "...."], "rules": rules}));
    let Findings::Unsolvable { core } = findings(&puzzle) else { panic!("the cage needs the 1") };
    let items: Vec<String> = core.items.iter().map(ToString::to_string).collect();
    assert_eq!(items, ["the given 1 at r1c4", "the cage at r1c1"]);
    assert_eq!((core.cells, core.unknown), (["r1c1", "r1c2", "r1c4"].map(cell).to_vec(), vec![]));
}

#[test]
fn each_limit_gives_unknown_and_never_a_verdict() {
    let puzzle = made(Family::Classic, 9, Grade::Easy, 5).puzzle;
    let full = audit(&puzzle, Limits::default(), &|_| Control::Continue);
    let limits = |adjust: fn(&mut Limits)| {
        let mut limits = Limits::default();
        adjust(&mut limits);
        limits
    };
    let from_check_3 =
        |control| move |progress: Progress| if progress.checks >= 3 { control } else { Control::Continue };
    for (limits, control, reason) in [
        (limits(|it| it.check_nodes = 0), Control::Continue, Unknown::CheckNodes),
        (limits(|it| it.total_nodes = 2), Control::Continue, Unknown::TotalNodes),
        (limits(|it| it.total_checks = 4), Control::Continue, Unknown::TotalChecks),
        (Limits::default(), Control::Skip, Unknown::CheckSkipped),
        (Limits::default(), Control::Stop, Unknown::Cancelled),
    ] {
        let cut = audit(&puzzle, limits, &from_check_3(control));
        assert!(cut.items.iter().zip(&full.items).all(|(cut, full)| cut == full || cut.role == Role::Unknown(reason)));
        assert!(cut.items.iter().any(|it| it.role == Role::Unknown(reason)) && cut.minimality != Minimality::Proved);
    }
    let stopped = analyse(&puzzle, Limits::default(), &|_| Control::Stop);
    assert_eq!(json!(stopped), json!({"solutions": "unknown", "reason": "cancelled", "checks": 0, "nodes": 0}));
}

#[test]
fn a_core_and_its_explanation_agree() {
    let core = |json| match findings(&puzzle(json)) {
        Findings::Unsolvable { core } => (core.cells, core.contradiction.unwrap()),
        other => panic!("{other:?}"),
    };
    let (cells, why) = core(json!({"size": 4, "regions": "boxes", "givens": ["11..", "....", "..22", "...."]}));
    assert_eq!((cells, why.message.as_str()), (vec![cell("r1c1"), cell("r1c2")], "row 1 repeats 1 in r1c1 and r1c2"));
    let rules = json!([{"type": "odd", "cell": "r4c4"}, {"type": "even", "cell": "r1c1"}]);
    let givens = ["1...", "....", "....", "...."];
    let (cells, why) = core(json!({"size": 4, "regions": "boxes", "givens": givens, "rules": rules}));
    assert_eq!((cells, why.clues), (vec![cell("r1c1")], vec![1]));
}
