//! A small game whose rules a test can change.

use std::collections::{HashSet, VecDeque};

use levelwright_engine::{
    About, Bot, Certainty, Ending, Engine, EngineError, Fault, Limits, Outcome, Proof, Question, Recipe, Replay,
    Search, StarKind, Verdict,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// Walk to the board's goal. A move is the length of a step.
#[derive(Clone)]
pub(crate) struct Walk {
    pub(crate) steps: Vec<u32>,
    /// Makes the board of a seed, given the tuning's `least`.
    pub(crate) create: fn(u32, u32) -> Value,
}

impl Default for Walk {
    fn default() -> Self {
        Self { steps: vec![1, 2, 3], create: |seed, least| json!({"goal": least + seed % 3, "scenery": seed % 10_000}) }
    }
}

#[derive(Deserialize)]
struct Board {
    /// A goal below zero is the mirror image of the one above.
    goal: i32,
    /// Tells boards with one goal apart.
    #[serde(default)]
    scenery: u32,
}

fn read(board: &Value) -> Result<Board, EngineError> {
    Board::deserialize(board).map_err(|error| EngineError::new(Fault::Input, error.to_string()))
}

impl Walk {
    /// How far there is still to go after `moves`, and how the line ended.
    fn play(&self, board: &Value, moves: &[String]) -> Result<(u32, Replay), EngineError> {
        let mut left = read(board)?.goal.unsigned_abs();
        for (at, mv) in moves.iter().enumerate() {
            let ending = match self.steps_within(left).find(|step| step.to_string() == *mv) {
                Some(step) => {
                    left -= step;
                    continue;
                }
                None if left == 0 => Ending::EndedEarly { at, outcome: Outcome::Won },
                None => Ending::Illegal { at, reason: "there is no such step".to_owned() },
            };
            return Ok((left, Replay::new(ending, at as u32, 0)));
        }
        let ending = if left == 0 { Ending::Won } else { Ending::Unfinished };
        Ok((left, Replay::new(ending, moves.len() as u32, 0)))
    }

    fn steps_within(&self, left: u32) -> impl Iterator<Item = u32> {
        self.steps.iter().copied().filter(move |&step| step <= left)
    }
}

impl Engine for Walk {
    fn about(&self) -> About {
        About::new(&[StarKind::Par, StarKind::Score], Some(1))
    }

    fn check_tuning(&self, _: &Value) -> Result<(), EngineError> {
        Ok(())
    }

    fn create(&self, recipe: &Recipe<Value>) -> Result<Value, EngineError> {
        Ok((self.create)(recipe.seed, recipe.tuning["least"].as_u64().unwrap_or(6) as u32))
    }

    fn prove(&self, board: &Value, question: &Question) -> Result<Verdict, EngineError> {
        let search = self.finish(board, &[], Limits::of_nodes(question.budget.nodes))?;
        Ok(search.verdict(|line| Verdict::Proved(Proof::of_par(line, Certainty::Proved))))
    }

    fn replay(&self, board: &Value, moves: &[String]) -> Result<Replay, EngineError> {
        Ok(self.play(board, moves)?.1)
    }

    fn finish(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Vec<String>>, EngineError> {
        let mut open = VecDeque::from([(self.play(board, moves)?.0, Vec::new())]);
        let (mut seen, mut nodes) = (HashSet::new(), 0);
        while let Some((left, line)) = open.pop_front() {
            if left == 0 {
                return Ok(Search::Solved(line));
            }
            if nodes == limits.max_nodes {
                return Ok(Search::OutOfBudget);
            }
            nodes += 1;
            for step in self.steps_within(left) {
                if seen.insert(left - step) {
                    open.push_back((left - step, [&line[..], &[step.to_string()]].concat()));
                }
            }
        }
        Ok(Search::Unsolvable)
    }

    fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
        Ok(self.steps_within(self.play(board, moves)?.0).map(|step| step.to_string()).collect())
    }

    /// It has no bot.
    fn playout(&self, _: &Value, _: Bot, _: u32, _: u32) -> Result<Option<Vec<String>>, EngineError> {
        Ok(None)
    }

    fn canonical(&self, board: &Value) -> Result<String, EngineError> {
        let Board { goal, scenery } = read(board)?;
        Ok(format!("{} {scenery}", goal.abs()))
    }

    fn describe(&self, board: &Value, moves: &[String]) -> Result<String, EngineError> {
        Ok(format!("{} to go", self.play(board, moves)?.0))
    }
}
