//! A small Rust game with a score, a move limit and measures, for shaping packs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use levelwright_engine::{Game, Outcome, Recipe, Rng, seed};
use levelwright_solver::Typed;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Sandbox;

/// Hop exactly to the goal within `limit` hops, with at least `target` coins. A move is the length of a hop.
pub(crate) struct Hop {
    expanded: Arc<AtomicU32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Board {
    goal: u32,
    hops: Vec<u32>,
    limit: u32,
    target: i32,
    /// Decides the coins on each square; 0 lays none.
    coins: u32,
    scenery: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State {
    at: u32,
    used: u32,
    score: i32,
}

#[derive(Deserialize)]
pub(crate) struct Knobs {
    #[serde(default)]
    coins: bool,
}

impl Game for Hop {
    type Board = Board;
    type State = State;
    type Move = u32;
    type Tuning = Knobs;

    fn create(&self, recipe: &Recipe<Knobs>) -> Result<Board, String> {
        let mut rng = Rng::new(recipe.seed);
        let (goal, hops) = (8 + rng.below(20), [vec![1], vec![1, 2], vec![1, 2, 3]][rng.below(3) as usize].clone());
        let scenery = rng.below(100_000);
        if recipe.tuning.coins {
            return Ok(Board { goal: 20, hops: vec![1, 2, 3], limit: 0, target: 0, coins: 1 + scenery, scenery });
        }
        Ok(Board { goal, hops, limit: 0, target: 0, coins: 0, scenery })
    }

    fn start(&self, _: &Board) -> Result<State, String> {
        Ok(State { at: 0, used: 0, score: 0 })
    }

    fn moves(&self, board: &Board, state: &State) -> Vec<u32> {
        self.expanded.fetch_add(1, Ordering::Relaxed);
        board.hops.iter().copied().filter(|hop| state.at + hop <= board.goal).collect()
    }

    fn apply(&self, board: &Board, state: &State, hop: &u32) -> Result<State, String> {
        if !board.hops.contains(hop) {
            return Err("there is no such hop".to_owned());
        }
        let at = state.at + hop;
        let coins = if board.coins == 0 { 0 } else { seed::pair(board.coins, at) % 100 };
        Ok(State { at, used: state.used + u32::from(board.limit > 0), score: state.score + coins as i32 })
    }

    fn outcome(&self, board: &Board, state: &State) -> Outcome {
        if state.at == board.goal && state.score >= board.target {
            Outcome::Won
        } else if state.at >= board.goal || (board.limit > 0 && state.used == board.limit) {
            Outcome::Lost
        } else {
            Outcome::Playing
        }
    }

    fn describe(&self, board: &Board, state: &State) -> String {
        format!("{} to go", board.goal - state.at)
    }

    fn score(&self, _: &Board, state: &State) -> i32 {
        state.score
    }

    fn measure(&self, board: &Board, _: &[u32]) -> Vec<(&'static str, i64)> {
        vec![("hops", board.hops.len() as i64), ("rating", 3 * i64::from(board.goal))]
    }

    fn simpler(&self, board: &Board) -> Option<Vec<(String, Board)>> {
        let without = |&hop: &u32| {
            let hops = board.hops.iter().copied().filter(|&other| other != hop).collect();
            (format!("the hop of {hop}"), Board { hops, ..board.clone() })
        };
        Some(board.hops.iter().map(without).collect())
    }
}

impl Sandbox {
    /// One pack of Hop under `[search]`, not yet generated, and a count of the positions expanded. `keys` end the plan.
    pub(crate) fn hop(star_rule: &str, levels: u32, keys: &str) -> (Self, Arc<AtomicU32>) {
        let game = json!({"id": "walk", "packCount": 1, "levelsPerPack": levels, "starRule": star_rule});
        let top = "engine = \"walk\"\ngenerator = 1\n[search]\nlearn = false";
        let pack = format!("[[pack]]\nid = \"hops\"\nlevels = {levels}\ndifficulty = {{ from = 0, to = 90 }}");
        let (mut project, expanded) = (Self::of(game, &format!("{top}\n{pack}\n{keys}\n")), Arc::default());
        project.other_game = Some(Arc::new(Typed::new(Hop { expanded: Arc::clone(&expanded) })));
        (project, expanded)
    }

    /// One value from the entry and the proof of each level, in order.
    pub(crate) fn each<T>(&self, value: impl Fn(&Value, &Value) -> T) -> Vec<T> {
        let (pack, proofs) = (self.json(super::PACK_1), self.json(super::PROOFS));
        let of = |level: &Value| value(level, &proofs["proofs"][level["id"].as_str().unwrap()]);
        pack["levels"].as_array().unwrap().iter().map(of).collect()
    }

    pub(crate) fn pars(&self) -> Vec<usize> {
        self.each(|_, proof| proof["line"].as_array().unwrap().len())
    }

    /// Changes how many levels the one pack has, in the plan and the contract.
    pub(crate) fn resize(&mut self, from: u32, to: u32) {
        self.replace(super::PLAN, &format!("levels = {from}"), &format!("levels = {to}"));
        self.edit(levelwright_plan::CONTRACT, |contract| contract["games"][0]["levelsPerPack"] = to.into());
    }
}
