//! A Rust game's `estimate` is held to the lines that are found.

use std::sync::Arc;

use levelwright_engine::{Game, Outcome, Recipe};
use levelwright_plan::Rule;
use levelwright_solver::Typed;

use crate::support::{Sandbox, assert_refused};

/// Count down to zero by ones and twos. The estimate is the true one times this factor.
struct Countdown(u32);

impl Game for Countdown {
    type Board = u32;
    type State = u32;
    type Move = u32;
    type Tuning = ();

    fn create(&self, recipe: &Recipe<()>) -> Result<u32, String> {
        Ok(6 + recipe.seed % 20)
    }

    fn start(&self, board: &u32) -> Result<u32, String> {
        Ok(*board)
    }

    fn moves(&self, _: &u32, _: &u32) -> Vec<u32> {
        vec![1, 2]
    }

    fn apply(&self, _: &u32, left: &u32, step: &u32) -> Result<u32, String> {
        left.checked_sub(*step).ok_or_else(|| "it passes zero".to_owned())
    }

    fn outcome(&self, _: &u32, left: &u32) -> Outcome {
        if *left == 0 { Outcome::Won } else { Outcome::Playing }
    }

    fn describe(&self, _: &u32, left: &u32) -> String {
        format!("{left} to go")
    }

    fn estimate(&self, _: &u32, left: &u32) -> Option<u32> {
        Some(self.0 * left.div_ceil(2))
    }
}

fn project(factor: u32, settings: &str) -> Sandbox {
    let mut project = Sandbox::one_pack(2, settings);
    project.other_game = Some(Arc::new(Typed::new(Countdown(factor))));
    project
}

#[test]
fn a_true_estimate_gives_no_finding() {
    for settings in ["", "[search]"] {
        let mut project = project(1, settings);
        project.settle();
        assert!(project.check().is_empty());
    }
}

#[test]
fn one_that_is_too_high_is_an_error_under_search() {
    let words = "`estimate` as 3 for a position that is won in 1 move";
    assert_refused(project(3, "[search]").generate(), Rule::EngineHint, words);
}

#[test]
fn and_a_warning_in_a_plan_whose_boards_may_not_move() {
    let mut project = project(3, "");
    project.settle();
    let findings = project.check();
    assert!(
        matches!(&findings[..], [it] if it.rule == Rule::EngineHint && it.message.contains("to go")),
        "{findings:#?}"
    );
}
